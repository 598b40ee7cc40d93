import { Vec } from '../math/vec.ts';

/** How a pair's bodies move towards each other along a normal. All are speeds. */
export class Approach {
  /** Of their centres. */
  closing = 0;
  /** The most that it would be if either body were stopped. */
  closingIfStopped = 0;
  /** The most that turning adds. */
  turning = 0;
  /** B's, as A sees it. */
  readonly velocity = new Vec();
}
