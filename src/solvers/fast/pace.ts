import { Vec } from '../../math/vec.ts';

/** The numbers of the step under way. */
export class Pace {
  dt = 0;
  substeps = 0;
  substep = 0;
  /** What the direct solver takes, if anything. */
  method = 0;
  /** From the start of the step to the start of this substep. */
  elapsed = 0;
  readonly gravity = new Vec();
  /** Its length. */
  weight = 0;
}
