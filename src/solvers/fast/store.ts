/** Carries the results of the substeps back to the tables. */
import { setTouching } from '../../collision/touching.ts';
import { DYNAMIC, LOPSIDED, updateInverseInertia } from '../../state/bodies.ts';
import { APPROACHING, STRUCK, VIOLENT } from '../../state/pairs.ts';
import type { State } from '../../state/state.ts';
import { DEEP_OVERLAP, LASTING_LOAD, SQUEEZE_RATE, SWEEP_MOTION, TOUCH_GAP } from '../../state/tolerances.ts';
import type { Batch } from './batch.ts';
import { storeJoints } from './joints.ts';
import { reportLanding } from './landings.ts';
import { LANES } from './layouts.ts';
import type { Workspace } from './workspace.ts';

export function storeResults(state: State, workspace: Workspace): void {
  const { contacts } = workspace;
  for (let form = 0; form < contacts.length; form++) storeContacts(state, workspace, contacts[form]);
  storeResistances(state, workspace);
  storeJoints(state, workspace);
  storeBodies(state, workspace);
}

function storeContacts(state: State, workspace: Workspace, batch: Batch): void {
  const { floats } = workspace;
  const { inverseMass } = state.bodies;
  const { contact, pointCount, flags, size, touching, squeeze, blow, body } = state.pairs;
  const layout = state.contactLayout;
  const { gap, force, end: stride } = layout.point;
  const start = LANES * workspace.layouts.contactHead.end;
  const { items: rows, count } = batch.rows;
  const lanes = batch.lanes.items;
  for (let i = 0; i < count; i++) {
    const pair = rows[i];
    const from = lanes[i] + start;
    const to = pair * layout.size;
    const flagged = flags[pair] & (APPROACHING | STRUCK);
    if (flagged === APPROACHING) reportLanding(state, workspace, pair);
    flags[pair] &= ~(APPROACHING | STRUCK | VIOLENT);
    for (let k = layout.frictionForce; k < layout.end; k++) contact[to + k] = floats[from + LANES * k];

    const near = (touching[pair] > 0 ? 2 : 1) * TOUCH_GAP * size[pair];
    const end = layout.end + pointCount[pair] * stride;
    let points = 0;
    let pressure = 0;
    let deepest = 0;
    for (let at = layout.end; at < end; at += stride) {
      const pointGap = floats[from + LANES * (at + gap)];
      const pointForce = floats[from + LANES * (at + force)];
      contact[to + at + gap] = pointGap;
      contact[to + at + force] = pointForce;
      pressure += pointForce;
      deepest = Math.min(deepest, pointGap);
      points += +(pointForce > 0) | +(pointGap <= near);
    }
    if (points === 0 && flagged & STRUCK) points = 1;
    if (points !== touching[pair]) setTouching(state, pair, points);
    const load = (pressure * (inverseMass[body[2 * pair]] + inverseMass[body[2 * pair + 1]])) / size[pair];
    blow[pair] = load > LASTING_LOAD * squeeze[pair] ? 1 - (LASTING_LOAD * squeeze[pair]) / load : 0;
    if (deepest > -DEEP_OVERLAP * size[pair]) squeeze[pair] += SQUEEZE_RATE * (load - squeeze[pair]);
  }
}

function storeResistances({ pairs }: State, { floats, resistances, layouts }: Workspace): void {
  const { torque, end } = layouts.resistance;
  for (let i = 0; i < resistances.rows.count; i++) {
    const last = 3 * resistances.rows.items[i] + 3;
    for (let k = torque; k < end; k++)
      pairs.resistanceTorque[last + k - end] = floats[resistances.lanes.items[i] + LANES * k];
  }
}

function storeBodies({ bodies, space }: State, workspace: Workspace): void {
  const { floats, pace, fastBodies } = workspace;
  const { items, count } = workspace.bodies;
  for (let slot = 1; slot <= count; slot++) {
    const body = items[slot - 1];
    if (bodies.type[body] !== DYNAMIC) continue;
    space.leaves.storeBody(floats, workspace.moverAt(slot), workspace.laneAt(slot), bodies, body, pace);
    if (bodies.flags[body] & LOPSIDED) updateInverseInertia(bodies, body);
    if (pace.lastShift > SWEEP_MOTION) fastBodies.push(body);
  }
}
