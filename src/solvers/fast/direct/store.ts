/** Carries a system's results back to the tables, in the form in which the wide kernels leave theirs. */
import type { int } from '../../../math/int.ts';
import { length } from '../../../math/vec.ts';
import { LOPSIDED, updateInverseInertia } from '../../../state/bodies.ts';
import { ALIGN, formOf, GEAR, isAngular, type Joints, PIN } from '../../../state/joints.ts';
import { HAPPENINGS, STRUCK } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { SQUEEZE_RATE, TOUCH_GAP } from '../../../state/tolerances.ts';
import { pointStart, recordStart } from '../contacts/contact-record.ts';
import { BAFFLED, barRetakes, OUTDATED } from '../islands/effort.ts';
import type { Work } from '../memory/work.ts';
import { isCrushed } from './crushing.ts';
import { isBaffled, type System } from './system.ts';
import { FRICTION, NORMAL } from './tables.ts';

/** Where a row's factors on B's velocity and spin start, among its twelve. */
const [ON_B, ABOUT_B] = [6, 9];

export function storeSystem(system: System, state: State, work: Work): void {
  const { links, rows, leaves } = system;
  const { bodies } = state;
  for (let row = system.firstContactRow; row < rows.count; ) row = storeContact(system, state, row);
  storeJoints(system, state);
  const baffled = isBaffled(system);
  const crushed = isCrushed(system);
  for (let link = 0; link < system.dynamic; link++) {
    const body = links.body[link];
    if (baffled) bodies.planned[body] = BAFFLED | OUTDATED;
    if (crushed) barRetakes(bodies, body);
    leaves.storeLink(work, links, link, bodies, body);
    if (bodies.flags[body] & LOPSIDED) updateInverseInertia(bodies, body);
  }
  state.work += system.work;
}

/** @uncompiled */
function drivesHinge({ spec, geared }: Joints, gear: int): boolean {
  return spec[geared[2 * gear + 1]].type === 'hinge';
}

function storeJoints(system: System, { joints, parts, bodies, dt }: State): void {
  const { rows } = system;
  const { items, count } = system.joints;
  for (let i = 0; i < count; i++) {
    for (let k = 0; k < 3; k++) {
      joints.force[3 * items[i] + k] = joints.torque[3 * items[i] + k] = 0;
      for (let part = joints.firstPart[items[i]]; part !== NONE; part = parts.next[part]) parts.force[3 * part + k] = 0;
    }
  }
  for (let row = 0; row < system.firstContactRow; row++) {
    const part = rows.source[row];
    const form = formOf(parts, part);
    const turns = form === GEAR ? drivesHinge(joints, parts.joint[part]) : isAngular(form);
    const total = turns ? joints.torque : joints.force;
    for (let k = 0; k < 3; k++) {
      const factor = rows.jacobian[12 * row + (turns ? ABOUT_B : ON_B) + k];
      total[3 * parts.joint[part] + k] += (factor * rows.total[row]) / dt;
      if (form === PIN || form === ALIGN) parts.force[3 * part + k] += factor * rows.force[row];
    }
    if (form !== PIN && form !== ALIGN) parts.force[3 * part + rows.index[row]] += rows.force[row];
  }
  for (let i = 0; i < count; i++) system.leaves.weighJoint(joints, items[i], bodies);
}

/** Returns the row after its last. */
function storeContact({ rows, dimensions, mass, contactEvents }: System, state: State, first: int): int {
  const { pairs, contacts, contactLayout: layout } = state;
  const { record, extras } = contacts;
  const pair = rows.source[first];
  const start = recordStart(state, pair);
  const torque = pairs.contact[pair] * layout.extras.end + layout.extras.torque;
  const spins = dimensions === 3 ? 3 : 1;
  const near = (pairs.touching[pair] > 0 ? 2 : 1) * TOUCH_GAP * pairs.size[pair];
  let touching: int = 0;
  let squeeze = 0;
  let total = 0;
  let lasting = 0;
  record.fill(0, start + layout.frictionForce, start + layout.squeeze);
  extras.fill(0, torque, torque + spins);
  let row = first;
  for (; row < rows.count && rows.source[row] === pair; row++) {
    const force = rows.force[row];
    if (rows.role[row] === NORMAL) {
      const point = pointStart(state, pair, row - first);
      record[point + layout.point.gap] = rows.value[row];
      record[point + layout.point.force] = force;
      touching += +(force > 0 || rows.value[row] <= near);
      squeeze = Math.max(squeeze, (rows.lasting[row] * rows.response[row]) / pairs.size[pair]);
      total += force;
      lasting += rows.lasting[row];
    } else if (rows.role[row] === FRICTION) {
      if (rows.index[row] === 2) record[start + layout.twistForce] = force;
      for (let k = 0; k < dimensions; k++)
        record[start + layout.frictionForce + k] += force * rows.jacobian[12 * row + ON_B + k];
    } else for (let k = 0; k < spins; k++) extras[torque + k] += force * rows.jacobian[12 * row + 12 - spins + k];
  }
  record[start + layout.squeeze] = Math.max(squeeze, (1 - SQUEEZE_RATE) * record[start + layout.squeeze]);
  // More than the whole island's weight may be a wedge, which iteration would give again in each substep.
  record[start + layout.blow] = total > 0 ? 1 - Math.min(lasting, mass * length(state.gravity)) / total : 0;
  record[start + layout.touching] = touching;
  if (pairs.flags[pair] & STRUCK && touching === 0) touching = 1;
  pairs.flags[pair] &= ~HAPPENINGS;
  contactEvents.setTouching(state, pair, touching);
  return row;
}
