/** A wheel on the ground is three rows on its chassis: the suspension, and the tyre's two directions. */
import { REAL_ZERO } from '../../math/real.ts';
import { copy, Vec } from '../../math/vec.ts';

/** Its velocities at the end of the step, with the forces so far. */
export class Chassis {
  body = 0;
  readonly velocity = new Vec();
  readonly spin = new Vec();
  /** Times the step. */
  inverseMass = REAL_ZERO;

  copy(from: Chassis): this {
    this.body = from.body;
    copy(this.velocity, from.velocity);
    copy(this.spin, from.spin);
    this.inverseMass = from.inverseMass;
    return this;
  }
}

export class Row {
  readonly axis = new Vec();
  /** The torque of a unit of force, and what that adds to the chassis's spin in the step. */
  readonly lever = new Vec();
  readonly turn = new Vec();
  /** What a unit of its own force adds to its speed in the step, and what a unit of the suspension's does. */
  response = REAL_ZERO;
  coupling = REAL_ZERO;
  /** The ground's speed along the axis. */
  drift = REAL_ZERO;
  /** Its speed when the step begins, and at its end as last measured. */
  start = REAL_ZERO;
  speed = REAL_ZERO;
  /** What the chassis has had so far. */
  force = REAL_ZERO;
}

export class WheelRows {
  readonly normal = new Row();
  readonly along = new Row();
  readonly across = new Row();
  /** The cosine between the ground's normal and the suspension. */
  slope = REAL_ZERO;
  /** The load is preload − damping · speed, or what keeps the speed over `leastSpeed` at the end of the travel. */
  preload = REAL_ZERO;
  damping = REAL_ZERO;
  leastSpeed = REAL_ZERO;
  /** The most that the last round changed a force by, or below 0 if it has left the tyre to be solved. */
  change = REAL_ZERO;
}
