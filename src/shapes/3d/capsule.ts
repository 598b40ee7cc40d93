import { diagonal } from '../../math/tensor.ts';
import { ORIGIN } from '../../math/vec.ts';
import { capsuleOf } from '../capsule.ts';
import type { End } from '../geometry.ts';
import { revolvedSolid, type Slab } from '../revolution.ts';
import type { Solid } from '../shape-type.ts';
import type { TaperedCapsule } from '../tapered-capsule.ts';

/** A cylinder and two half balls, whose centroids are 3r/8 beyond its ends. */
function solidOf(r: number, length: number): Solid {
  const [middle, caps] = [Math.PI * r * r * length, (4 / 3) * Math.PI * r * r * r];
  const along = (middle / 2 + (2 / 5) * caps) * r * r;
  const across =
    (middle * (3 * r * r + length * length)) / 12 +
    caps * ((2 / 5) * r * r + (length * length) / 4 + (3 / 8) * r * length);
  return { volume: middle + caps, center: ORIGIN, inertia: diagonal(across, along, across) };
}

function taperedSolidOf({ ends: [bottom, top], seams, side }: TaperedCapsule): Solid {
  const ball = ({ y, skin }: End, from: number, to: number): Slab => [
    from,
    to,
    (level) => skin * skin - (level - y) * (level - y),
  ];
  return revolvedSolid([
    ball(bottom, bottom.y - bottom.skin, seams[0].y),
    side.slab,
    ball(top, seams[1].y, top.y + top.skin),
  ]);
}

export const capsule = capsuleOf(3, solidOf, taperedSolidOf);
