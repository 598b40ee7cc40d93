import { REAL_ZERO } from '../../../math/real.ts';

/** How a pair's bodies move towards each other along a normal. All are speeds. */
export class Approach {
  /** Of their centres. */
  closing = REAL_ZERO;
  /** The most that it would be if either body were stopped. */
  closingIfStopped = REAL_ZERO;
  /** The most that turning adds. */
  turning = REAL_ZERO;
  /** The same from `boundTurning`, and the part of that which grows with the time that is left. */
  boundedTurning = REAL_ZERO;
  curving = REAL_ZERO;
}
