/**
 * The forces of fluids and wheels. They are worked out before a step and held through it, so that either solver can take it.
 *
 * A damper or spring that is held through a step is unstable on a body that it would move too far. For a body that nothing
 * else holds they are made implicit here. For any other, a tie leaves that to the solver. A wheel on a dynamic body holds no
 * force at all, and acts through ties alone.
 */

import { withRoom } from '../math/int-list.ts';
import { add, addScaled, length, load, loaded, store, Vec } from '../math/vec.ts';
import { SENSING } from '../state/pairs.ts';
import type { State } from '../state/state.ts';
import { GROUND, NONE } from '../state/table.ts';
import { eraseJoint } from './joints.ts';
import { Load } from './load.ts';
import { addDampers } from './ties.ts';

/** Of its weight. A body on springs may sleep only within this of its balance, which is then the error in its sag or draught. */
const BALANCE = 2e-3;

const [total, own] = [new Vec(), new Vec()];

export class Loads {
  /**
   * The first `count` are in use, in the order in which they were asked for. There is always one, because V8 drops the code
   * that it compiled for a class when the last instance is collected.
   */
  private readonly loads: Load[] = [new Load()];
  private count = 0;
  /** For each body, where its load is among those, if it has one. */
  private places: Int32Array = new Int32Array(0);
  private readonly ties: number[] = [];
  private state!: State;

  /** Before a step. */
  open(state: State): void {
    this.state = state;
    this.count = this.ties.length = 0;
    this.places = withRoom(this.places, state.bodies.count);
  }

  on(body: number): Load {
    const { loads, places } = this;
    if (places[body] >= this.count || loads[places[body]].body !== body) {
      if (this.count === loads.length) loads.push(new Load());
      places[body] = this.count;
      loads[this.count++].open(this.state.bodies, body);
    }
    return loads[places[body]];
  }

  /** Takes charge of a tie, to remove it after the step. Returns it. */
  keep(tie: number): number {
    this.ties.push(tie);
    return tie;
  }

  /** A force goes in as an acceleration, under which the solvers follow the parabola exactly. */
  apply(): void {
    const { bodies, gravity, space, borne } = this.state;
    const tolerance = BALANCE * length(gravity);
    for (let i = 0; i < this.count; i++) {
      const added = this.loads[i];
      const { body, force, torque, ownAcceleration, ownTorque } = added;
      const mass = bodies.mass[body];
      load(ownAcceleration, bodies.acceleration, body);
      load(ownTorque, bodies.torque, body);
      const imbalance = added.unrest / mass + length(load(total, bodies.lastAcceleration, body));
      if (added.supported && imbalance <= tolerance) borne.add(body);
      else if (added.riding) bodies.quietTime[body] = 0;
      if (added.damped) this.steady(added);
      // The prism that stands for a planar shape leaves rounding out of the plane.
      if (space.dimensions === 2) force.z = torque.x = torque.y = 0;
      store(bodies.acceleration, body, addScaled(total, ownAcceleration, force, 1 / mass));
      store(bodies.torque, body, add(total, torque, ownTorque));
    }
  }

  /** Keeps a load's dampers from overshooting. */
  private steady(added: Load): void {
    const { bodies, gravity, space, dt } = this.state;
    const { body } = added;
    if (this.isFree(body)) {
      addScaled(total, added.ownAcceleration, gravity, bodies.gravityScale[body]);
      added.makeImplicit(addScaled(total, load(own, bodies.force, body), total, bodies.mass[body]), added.ownTorque);
    } else if (added.strain() > 1)
      this.keep(addDampers(this.state, GROUND, body, loaded(bodies.center, body), added.dampers(space.dimensions, dt)));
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
    for (let i = 0; i < this.count; i++) {
      const { body, ownAcceleration, ownTorque } = this.loads[i];
      store(bodies.acceleration, body, ownAcceleration);
      store(bodies.torque, body, ownTorque);
    }
  }
}
