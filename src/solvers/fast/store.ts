/** Carries the results of the substeps back to the tables. */
import { setTouching } from '../../collision/touching.ts';
import { DYNAMIC, LOPSIDED, updateInverseInertia } from '../../state/bodies.ts';
import { APPROACHING, STRUCK, VIOLENT } from '../../state/pairs.ts';
import type { State } from '../../state/state.ts';
import { SWEEP_MOTION } from '../../state/tolerances.ts';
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
  const { flags, touching } = state.pairs;
  const field = LANES * (workspace.layouts.contactHead.end + state.contactLayout.touching);
  const { items: rows, count } = batch.rows;
  const lanes = batch.lanes.items;
  for (let i = 0; i < count; i++) {
    const pair = rows[i];
    const happened = flags[pair] & (APPROACHING | STRUCK | VIOLENT);
    let points = floats[lanes[i] + field] | 0;
    if (happened !== 0) {
      flags[pair] ^= happened;
      if (happened & STRUCK) points ||= 1;
      else if (points > 0) reportLanding(state, workspace, pair);
    }
    if (points !== touching[pair]) setTouching(state, pair, points);
  }
  if (count > 0) batch.kernels.save(batch.from, batch.to);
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
