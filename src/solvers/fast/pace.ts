import { Vec } from '../../math/vec.ts';

/** The numbers of the step under way, for the leaves. */
export class Pace {
  dt = 0;
  substeps = 0;
  substep = 0;
  /** What the direct solver takes, if anything. */
  method = 0;
  /** From the start of the step to the start of this substep. */
  elapsed = 0;
  readonly gravity = new Vec();
  /** `SLEEP_SIZE` in the world's units. */
  sleepSize = 0;
  /** How far the body last stored has moved, as a share of its size. */
  lastShift = 0;
}
