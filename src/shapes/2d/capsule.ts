import { diagonal } from '../../math/tensor.ts';
import { atan2 } from '../../math/trig.ts';
import { ORIGIN, vec } from '../../math/vec.ts';
import { capsuleOf } from '../capsule.ts';
import type { Solid } from '../shape-type.ts';
import { enclosedSolid } from '../solids.ts';
import type { TaperedCapsule } from '../tapered-capsule.ts';
import { sidesOf } from './rings.ts';

/** A rectangle and two half discs, whose centroids are 4r/3π beyond its ends. */
function solidOf(r: number, length: number): Solid {
  const [middle, caps] = [2 * r * length, Math.PI * r * r];
  const moment =
    (middle * (4 * r * r + length * length)) / 12 +
    caps * ((r * r) / 2 + (length * length) / 4 + (4 * r * length) / (3 * Math.PI));
  return { volume: middle + caps, center: ORIGIN, inertia: diagonal(0, 0, moment) };
}

/** A hexagon through the two centres and the ends of the sides, and a sector at each centre. Moments are about the origin. */
function taperedSolidOf({ ends, seams, sideNormal }: TaperedCapsule): Solid {
  const [left, centers] = [seams.map(({ x, y }) => vec(-x, y, 0)), ends.map(({ y }) => vec(0, y, 0))];
  const middle = enclosedSolid(sidesOf([centers[0], ...seams, centers[1], left[1], left[0]]));
  let { volume } = middle;
  let moment = volume * middle.center.y;
  let polar = middle.inertia.zz + moment * middle.center.y;
  ends.forEach(({ y, skin: r }, top) => {
    const sense = 2 * top - 1;
    const area = r * r * atan2(sideNormal.x, sense * sideNormal.y);
    const own = (sense * 2 * r * r * r * sideNormal.x) / 3;
    volume += area;
    moment += own + area * y;
    polar += area * ((r * r) / 2 + y * y) + 2 * y * own;
  });
  return { volume, center: vec(0, moment / volume, 0), inertia: diagonal(0, 0, polar - (moment * moment) / volume) };
}

export const capsule = capsuleOf(2, solidOf, taperedSolidOf);
