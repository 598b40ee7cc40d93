/** Moves one shape along a line until it meets another: conservative advancement (Mirtich, 1996). */
import { REAL_ZERO } from '../../math/real.ts';
import { Vec } from '../../math/vec.ts';
import { Manifold } from '../../shapes/manifold.ts';
import type { Placed } from '../../shapes/placed.ts';
import type { Space } from '../../state/space.ts';
import { separate } from '../narrow-phase/collide.ts';

/** Each round is a step of Newton's method on a convex function, so even a graze needs few. */
const MOST_ROUNDS = 40;
/** A gap beyond the margin may be understated, and then the steps can creep. After this many, each gap is exact or twice the last. */
const ROUGH_ROUNDS = 8;

export class Cast {
  /** The question: B's whole motion, and the gap that counts as meeting. */
  readonly translation = new Vec();
  tolerance = REAL_ZERO;
  /** How many times the translation B may go. It may be infinite. */
  limit = 1;
  /** The answer: the share of the motion at which they meet, and the normal that they then have. */
  fraction = REAL_ZERO;
  readonly manifold = new Manifold();

  constructor() {
    this.manifold.smooth = false;
  }
}

/** Whether `b` meets `a` on its way. The shapes are as `separate` takes them, and `b` is left where it stopped. */
export function castShapes(a: Placed, b: Placed, cast: Cast, space: Space): boolean {
  const { manifold, translation } = cast;
  const { normal } = manifold;
  manifold.margin = 2 * cast.tolerance;
  cast.fraction = 0;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    separate(a, b, manifold, space);
    if (manifold.separation <= cast.tolerance) return true;
    const closing = -(translation.x * normal.x + translation.y * normal.y + translation.z * normal.z);
    if (!(closing > 0) || closing * (cast.limit - cast.fraction) < manifold.separation - cast.tolerance) return false;
    const advance = Math.min(manifold.separation / closing, cast.limit - cast.fraction);
    if (round >= ROUGH_ROUNDS) manifold.margin = 2 * manifold.separation;
    cast.fraction += advance;
    b.position.x += advance * translation.x;
    b.position.y += advance * translation.y;
    b.position.z += advance * translation.z;
  }
  return true;
}
