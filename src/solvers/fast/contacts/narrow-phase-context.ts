import { Approach } from '../../../collision/contacts/approach.ts';
import { REAL_ZERO } from '../../../math/real.ts';
import { Manifold } from '../../../shapes/manifold.ts';
import { Placed } from '../../../shapes/placed.ts';
import { StepContext } from '../step-context.ts';

/** The pair whose manifold is being updated. */
export class NarrowPhaseContext {
  readonly a = new Placed();
  readonly b = new Placed();
  readonly manifold = new Manifold();
  readonly approach = new Approach();
  /** The moment in the step that the manifold is for. */
  time = REAL_ZERO;
  /** How far the shapes can close along the normal before they touch. */
  clearance = REAL_ZERO;
  step = new StepContext();
  /** How far a point that carries no force closes in the step. */
  closing = REAL_ZERO;
}
