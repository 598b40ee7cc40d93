/**
 * The forces of fluids and wheels. They are worked out before a step and held through it, so that either solver can take it.
 *
 * A damper or spring that is held through a step is unstable on a body that it would move too far. For a body that nothing
 * else holds they are made implicit. Any other is lent inertia for the step instead, which leaves its statics as they are.
 */

import { add, addScaled, length, load, loaded, store, Vec } from '../math/vec.ts';
import { updateInverseInertia } from '../state/bodies.ts';
import { SENSING } from '../state/pairs.ts';
import type { State } from '../state/state.ts';
import { NONE } from '../state/table.ts';
import { Load } from './load.ts';

/** Of its weight. A body on springs may sleep only within this of its balance, which is then the error in its sag or draught. */
const BALANCE = 2e-3;

const [total, steady] = [new Vec(), new Vec()];

/** What a body had before. */
interface Own {
  readonly body: number;
  readonly force: Vec;
  readonly torque: Vec;
  readonly mass: number;
  inertia: Float64Array | null;
}

export class Loads {
  private readonly byBody = new Map<number, Load>();
  private readonly owns: Own[] = [];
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

  apply(): void {
    const { bodies, gravity, space, borne } = this.state;
    for (const [body, added] of this.byBody) {
      const [force, torque] = [loaded(bodies.force, body), loaded(bodies.torque, body)];
      const own: Own = { body, force, torque, mass: bodies.mass[body], inertia: null };
      this.owns.push(own);
      const imbalance = added.unrest / own.mass + length(load(total, bodies.lastAcceleration, body));
      if (added.supported && imbalance <= BALANCE * length(gravity)) borne.add(body);
      addScaled(steady, load(steady, bodies.acceleration, body), gravity, bodies.gravityScale[body]);
      if (added.strain === 0 && this.isFree(body))
        added.makeImplicit(addScaled(total, force, steady, own.mass), torque);
      else this.lendInertia(own, added);
      // The prism that stands for a planar shape leaves rounding out of the plane.
      if (space.dimensions === 2) added.force.z = added.torque.x = added.torque.y = 0;
      store(bodies.force, body, add(total, added.force, force));
      store(bodies.torque, body, add(total, added.torque, torque));
    }
  }

  private isFree(body: number): boolean {
    const { bodies, pairs, fields } = this.state;
    for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end])
      if (pairs.touching[end >> 1] > 0 && !(pairs.flags[end >> 1] & SENSING)) return false;
    return !fields && bodies.firstJointEnd[body] === NONE;
  }

  private lendInertia(own: Own, added: Load): void {
    const { bodies } = this.state;
    const { body, mass } = own;
    const strain = added.totalStrain();
    if (!(strain > 1)) return;
    own.inertia = bodies.inertia.slice(6 * body, 6 * body + 6);
    bodies.lentMass[body] = (strain - 1) * mass;
    addScaled(added.force, added.force, steady, -bodies.lentMass[body]);
    for (let k = 6 * body; k < 6 * body + 6; k++) bodies.inertia[k] *= strain;
    this.setMass(body, strain * mass);
  }

  /** After the step. */
  withdraw(): void {
    const { bodies, borne } = this.state;
    borne.clear();
    for (const { body, force, torque, mass, inertia } of this.owns) {
      store(bodies.force, body, force);
      store(bodies.torque, body, torque);
      if (!inertia) continue;
      bodies.lentMass[body] = 0;
      bodies.inertia.set(inertia, 6 * body);
      this.setMass(body, mass);
    }
  }

  private setMass(body: number, mass: number): void {
    const { bodies } = this.state;
    bodies.mass[body] = mass;
    bodies.inverseMass[body] = 1 / mass;
    updateInverseInertia(bodies, body);
  }
}
