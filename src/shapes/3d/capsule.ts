import { diagonal } from '../../math/tensor.ts';
import { ORIGIN } from '../../math/vec.ts';
import { capsuleOf } from '../capsule.ts';
import type { Solid } from '../shape-type.ts';

/** A cylinder and two half balls, whose centroids are 3r/8 beyond its ends. */
function solidOf(r: number, length: number): Solid {
  const [middle, caps] = [Math.PI * r * r * length, (4 / 3) * Math.PI * r * r * r];
  const along = (middle / 2 + (2 / 5) * caps) * r * r;
  const across =
    (middle * (3 * r * r + length * length)) / 12 +
    caps * ((2 / 5) * r * r + (length * length) / 4 + (3 / 8) * r * length);
  return { volume: middle + caps, center: ORIGIN, inertia: diagonal(across, along, across) };
}

export const capsule = capsuleOf(solidOf);
