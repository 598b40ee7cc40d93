import { Vec } from '../../math/vec.ts';

/** One contact point in an impact. Speeds are along the normal, and positive when the gap opens. */
export class Hit {
  pair = 0;
  /** Where the pair's contact, and this point of it, start in their column. */
  contact = 0;
  point = 0;
  /** Where the two bodies are among the floats. */
  moverA = 0;
  moverB = 0;
  laneA = 0;
  laneB = 0;

  readonly normal = new Vec();
  readonly anchorA = new Vec();
  readonly anchorB = new Vec();
  /** The speed that a unit of `impulse` adds. */
  response = 0;
  gap = 0;
  speed = 0;
  acceleration = 0;
  /** When the gap closes, and how fast it is closing then. */
  time = 0;
  approach = 0;

  friction = 0;
  /** The speed to be reached. */
  target = 0;
  /** In the kernels' unit: the force that would give it in a substep. */
  impulse = 0;
  /** How much the last pass changed the speed. */
  change = 0;
}
