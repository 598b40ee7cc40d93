import { diagonal } from '../../math/tensor.ts';
import { ORIGIN } from '../../math/vec.ts';
import { capsuleOf } from '../capsule.ts';
import type { Solid } from '../shape-type.ts';

/** A rectangle and two half discs, whose centroids are 4r/3π beyond its ends. */
function solidOf(r: number, length: number): Solid {
  const [middle, caps] = [2 * r * length, Math.PI * r * r];
  const moment =
    (middle * (4 * r * r + length * length)) / 12 +
    caps * ((r * r) / 2 + (length * length) / 4 + (4 * r * length) / (3 * Math.PI));
  return { volume: middle + caps, center: ORIGIN, inertia: diagonal(0, 0, moment) };
}

export const capsule = capsuleOf(solidOf);
