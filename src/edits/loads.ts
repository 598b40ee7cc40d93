/**
 * The forces of fluids and wheels. They are worked out before a step and held through it, so that either solver can take it.
 *
 * A damper or spring that is held through a step is unstable on a body that it would move too far. For a body that nothing
 * else holds they are made implicit here. For any other, a tie leaves that to the solver.
 */

import { add, addScaled, length, load, loaded, store, Vec, type XYZ } from '../math/vec.ts';
import { SENSING } from '../state/pairs.ts';
import type { State } from '../state/state.ts';
import { GROUND, NONE } from '../state/table.ts';
import { eraseJoint } from './joints.ts';
import { Load } from './load.ts';
import { addTie, type Damper } from './ties.ts';

/** Of its weight. A body on springs may sleep only within this of its balance, which is then the error in its sag or draught. */
const BALANCE = 2e-3;

const total = new Vec();

export class Loads {
  private readonly byBody = new Map<number, Load>();
  /** What each body had before. */
  private readonly owns: { body: number; acceleration: Vec; torque: Vec }[] = [];
  private readonly ties: number[] = [];
  private readonly state: State;

  constructor(state: State) {
    this.state = state;
  }

  on(body: number): Load {
    const known = this.byBody.get(body);
    if (known) return known;
    const made = new Load(this.state.bodies, body);
    this.byBody.set(body, made);
    return made;
  }

  tie(a: number, b: number, point: XYZ, dampers: readonly Damper[]): void {
    this.ties.push(addTie(this.state, a, b, point, dampers));
  }

  /** A force goes in as an acceleration, under which the solvers follow the parabola exactly. */
  apply(): void {
    const { bodies, gravity, space, borne, dt } = this.state;
    for (const [body, added] of this.byBody) {
      const [acceleration, torque] = [loaded(bodies.acceleration, body), loaded(bodies.torque, body)];
      const mass = bodies.mass[body];
      this.owns.push({ body, acceleration, torque });
      const imbalance = added.unrest / mass + length(load(total, bodies.lastAcceleration, body));
      if (added.supported && imbalance <= BALANCE * length(gravity)) borne.add(body);
      else if (added.riding) bodies.quietTime[body] = 0;
      if (this.isFree(body)) {
        addScaled(total, acceleration, gravity, bodies.gravityScale[body]);
        added.makeImplicit(addScaled(total, loaded(bodies.force, body), total, mass), torque);
      } else if (added.strain() > 1)
        this.tie(GROUND, body, loaded(bodies.center, body), added.dampers(space.dimensions, dt));
      // The prism that stands for a planar shape leaves rounding out of the plane.
      if (space.dimensions === 2) added.force.z = added.torque.x = added.torque.y = 0;
      store(bodies.acceleration, body, addScaled(total, acceleration, added.force, 1 / mass));
      store(bodies.torque, body, add(total, added.torque, torque));
    }
  }

  private isFree(body: number): boolean {
    const { bodies, pairs, fields } = this.state;
    for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end])
      if (pairs.touching[end >> 1] > 0 && !(pairs.flags[end >> 1] & SENSING)) return false;
    return !fields && bodies.firstJointEnd[body] === NONE;
  }

  /** After the step. */
  withdraw(): void {
    const { bodies, borne } = this.state;
    borne.clear();
    for (const joint of this.ties.reverse()) eraseJoint(this.state, joint);
    for (const { body, acceleration, torque } of this.owns) {
      store(bodies.acceleration, body, acceleration);
      store(bodies.torque, body, torque);
    }
  }
}
