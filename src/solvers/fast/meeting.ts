import { Approach } from '../../collision/approach.ts';
import { Manifold } from '../../shapes/manifold.ts';
import { Placed } from '../../shapes/placed.ts';

/** The pair whose manifold is being updated. */
export class Meeting {
  readonly a = new Placed();
  readonly b = new Placed();
  readonly manifold = new Manifold();
  readonly approach = new Approach();
  /** The moment in the step that the manifold is for. */
  time = 0;
  dt = 0;
  /** The length of gravity, and how far it moves a body in a step. */
  weight = 0;
  fall = 0;
  /** How far a point that carries no force closes in the step. */
  closing = 0;
}
