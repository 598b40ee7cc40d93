import type { int } from '../math/int.ts';
import { REAL_ZERO } from '../math/real.ts';
import { Vec } from '../math/vec.ts';

/** Room for a collider's candidate points, before it reduces them to four (two in 2D). */
const CANDIDATES = 72;

/** How two shapes, A and B, touch or are about to: a collider's answer. */
export class Manifold {
  /** The question: points with a wider gap than this are left out. */
  margin = REAL_ZERO;
  /** Of too many points, one with a gap of this much beyond the least counts half as much as one that touches. */
  play: number = Number.POSITIVE_INFINITY;
  /** Whether the answer is for resting and sliding on, so that sides are preferred to edges. If not, the normal is that of the nearest points. */
  smooth = true;
  /** From A to B. It is set even when there are no points. */
  readonly normal = new Vec();
  /** The gap between the shapes along the normal, negative in overlap. It never exceeds their true distance. */
  separation = REAL_ZERO;
  /** Whether its points are yet to be found, by `findPoints`. */
  unfinished = false;
  count: int = 0;
  /** Three numbers for each point, which lies on B's surface, in the world. */
  readonly points = new Float64Array(3 * CANDIDATES);
  /** The gap along the normal at each point. */
  readonly gaps = new Float64Array(CANDIDATES);
}
