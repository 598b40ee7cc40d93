import { Moment } from '../../../collision/placement.ts';
import type { int } from '../../../math/int.ts';
import { REAL_ZERO } from '../../../math/real.ts';
import { Manifold } from '../../../shapes/manifold.ts';
import { Placed } from '../../../shapes/placed.ts';
import { Approach } from '../continuous/approach.ts';

/** Those of the `StepContext`. */
class StepNumbers {
  dt = REAL_ZERO;
  fall = REAL_ZERO;
}

/** The pair whose manifold is being updated, and the moment in the step that this is for. */
export class NarrowPhaseContext extends Moment {
  readonly a = new Placed();
  readonly b = new Placed();
  readonly manifold = new Manifold();
  readonly approach = new Approach();
  /** How far the shapes can close along the normal before they touch. */
  clearance = REAL_ZERO;
  /** Whether its normal was turned to that of a surface, and its points are yet to follow. */
  turned = false;
  /** Where the general collider's search ended. */
  simplex: int = 0;
  readonly step = new StepNumbers();
  /** How far a point that carries no force closes in the step. */
  closing = REAL_ZERO;
}
