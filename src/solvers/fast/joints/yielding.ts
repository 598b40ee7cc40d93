/**
 * A joint that has carried more than it can should not have, or a pane of glass would stop a lorry before it broke. So its island
 * takes the step again, with the force of each joint that can break bounded. Those that end at their bound break, and have spared the rest.
 */
import { length, load, set, Vec } from '../../../math/vec.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import { BREAKS, formOf, isAngular, isCoupled } from '../../../state/joints.ts';
import { RowSet } from '../../../state/row-set.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import type { Neighbourhood } from '../continuous/neighbourhood.ts';
import { Gathering } from '../direct/gather.ts';

/** Breaks are rare, so one is worth a retake of this times the budget. */
const WORTH = 255;
/** Of its bound. An interior-point method leaves a force a little inside. */
const AT_BOUND = 0.995;

const island = new Gathering();
const force = new Vec();

function boundOf({ joints, parts }: State, part: number): number {
  const [form, joint] = [formOf(parts, part), parts.joint[part]];
  const { breakForce, breakTorque } = joints;
  if (isCoupled(form)) return Math.min(breakForce[joint], breakTorque[joint]);
  return isAngular(form) ? breakTorque[joint] : breakForce[joint];
}

export class Yielding {
  private readonly joints = new RowSet();
  /** Each part that is bounded, and the `maxForce` that it had. */
  private readonly bounded: (readonly [number, number])[] = [];

  /** After a step, or a part of one. What a joint can carry is a mean over the whole. */
  findOverloads(state: State, neighbourhood: Neighbourhood): void {
    const { flags, force: forces, torque, breakForce, breakTorque, body } = state.joints;
    const { items, count } = neighbourhood.members.joints.list();
    const parts = 1 << neighbourhood.members.depth;
    for (let i = 0; i < count; i++) {
      const joint = items[i];
      if (!(flags[joint] & BREAKS) || this.joints.has(joint)) continue;
      const overloaded =
        length(load(force, forces, joint)) > parts * breakForce[joint] ||
        length(load(force, torque, joint)) > parts * breakTorque[joint];
      const loose = body[2 * joint + +(state.bodies.type[body[2 * joint]] !== DYNAMIC)];
      if (overloaded && neighbourhood.choose(state, loose, loose, WORTH)) this.boundIsland(state, loose);
    }
  }

  /** After the whole step. */
  end(state: State): void {
    if (this.joints.size === 0) return;
    const { parts, brokenJoints } = state;
    for (const [part, maxForce] of this.bounded) {
      const carried = length(set(force, parts.force[3 * part], parts.force[3 * part + 1], parts.force[3 * part + 2]));
      if (carried >= AT_BOUND * parts.maxForce[part]) brokenJoints.add(parts.joint[part]);
      parts.maxForce[part] = maxForce;
    }
    this.bounded.length = 0;
    this.joints.clear();
  }

  private boundIsland(state: State, body: number): void {
    const { joints, parts } = state;
    island.gather(state, body);
    for (let i = 0; i < island.joints.count; i++) {
      const joint = island.joints.items[i];
      if (!(joints.flags[joint] & BREAKS) || this.joints.has(joint)) continue;
      this.joints.add(joint);
      for (let part = joints.firstPart[joint]; part !== NONE; part = parts.next[part]) {
        parts.force.fill(0, 3 * part, 3 * part + 3);
        if (!(boundOf(state, part) < parts.maxForce[part])) continue;
        this.bounded.push([part, parts.maxForce[part]]);
        parts.maxForce[part] = boundOf(state, part);
      }
    }
  }
}
