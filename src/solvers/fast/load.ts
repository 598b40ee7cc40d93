/** Fills the working memory with the islands of one level of effort. */
import { withRoom } from '../../math/int-list.ts';
import { copy } from '../../math/vec.ts';
import { DYNAMIC, GYROSCOPIC } from '../../state/bodies.ts';
import { BOUNCY, RESISTING, ROLLING, VIOLENT } from '../../state/pairs.ts';
import type { State } from '../../state/state.ts';
import { SLEEP_SIZE } from '../../state/tolerances.ts';
import type { Batch } from './batch.ts';
import { ALL_DIRECT, ITERATED, methodOf, substepsFor } from './effort.ts';
import { chooseJoints, loadJoints } from './joints.ts';
import { FIRST_RECORD, LANES, UNIFORM } from './layouts.ts';
import { CONTACT_FORMS, loadEnds, type Workspace } from './workspace.ts';

const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;
const [ROUND_FORM, POINT_FORM, FACE_FORM] = [0, 1, 2];

export function loadConstraints(state: State, workspace: Workspace, effort: number): void {
  chooseBodies(state, workspace, effort);
  for (let i = 0; i < workspace.activeCount; i++) workspace.active[i].clear();
  chooseContacts(state, workspace, effort);
  chooseJoints(state, workspace, effort);
  placeAll(state, workspace);
  setPace(state, workspace, effort);
  loadBodies(state, workspace);
  for (let form = 0; form < workspace.contacts.length; form++) {
    const batch = workspace.contacts[form];
    if (batch.rows.count === 0) continue;
    loadEnds(state, workspace, batch, state.pairs.body, null);
    loadContacts(state, workspace, batch);
  }
  loadResistances(state, workspace);
  loadJoints(state, workspace);
}

/** Kinematic bodies take part at every level. */
function chooseBodies(state: State, workspace: Workspace, effort: number): void {
  const { bodies } = state;
  const { items, count } = state.awakeBodies.list();
  workspace.slotOf = withRoom(workspace.slotOf, bodies.capacity);
  workspace.bodies.count = 0;
  workspace.gyroscopes.clear();
  for (let i = 0; i < count; i++) {
    const body = items[i];
    if (bodies.type[body] === DYNAMIC && bodies.effort[body] !== effort) continue;
    workspace.bodies.push(body);
    workspace.slotOf[body] = workspace.bodies.count;
    if (bodies.flags[body] & GYROSCOPIC) workspace.gyroscopes.add(body, 0);
  }
}

function chooseContacts(state: State, workspace: Workspace, effort: number): void {
  const { effort: efforts } = state.bodies;
  const { body, flags, pointCount, colour, capacity } = state.pairs;
  const { contacts, resistances, islands } = workspace;
  const { items, count } = islands.contacts;
  const all = islands.efforts === 1 << effort;
  workspace.laneOf = withRoom(workspace.laneOf, capacity);
  for (let i = 0; i < count; i++) {
    const pair = items[i];
    if (!all && Math.max(efforts[body[2 * pair]], efforts[body[2 * pair + 1]]) !== effort) continue;
    const form = pointCount[pair] > 1 ? FACE_FORM : flags[pair] & ROLLING ? ROUND_FORM : POINT_FORM;
    contacts[flags[pair] & (BOUNCY | VIOLENT) ? form + CONTACT_FORMS.length : form].add(pair, colour[pair]);
    if (flags[pair] & RESISTING) resistances.add(pair, colour[pair]);
  }
}

function placeAll(state: State, workspace: Workspace): void {
  const { constraints, active, gyroscopes } = workspace;
  let count = 0;
  for (let i = 0; i < constraints.length; i++) if (constraints[i].rows.count > 0) active[count++] = constraints[i];
  workspace.activeCount = count;
  const slots = LANES * Math.ceil((workspace.bodies.count + 1) / LANES);
  workspace.firstMover = FIRST_RECORD + state.pairs.contact.length;
  workspace.firstBodyLane = workspace.moverAt(slots);
  workspace.bodyLanesEnd = workspace.laneAt(slots);
  let size = workspace.bodyLanesEnd + gyroscopes.size();
  for (let i = 0; i < count; i++) size += active[i].size();
  workspace.lodge(state.pairs, size);
  workspace.floats.fill(0, 0, FIRST_RECORD).fill(0, workspace.firstMover, workspace.bodyLanesEnd);
  let end = gyroscopes.place(workspace.floats, workspace.bodyLanesEnd);
  for (let i = 0; i < count; i++) end = active[i].place(workspace.floats, end);
}

function setPace({ settings, gravity, dt }: State, { pace, floats }: Workspace, effort: number): void {
  pace.dt = dt;
  pace.substeps = substepsFor(effort, settings.substeps);
  pace.method = methodOf(effort);
  pace.substep = dt / pace.substeps;
  pace.sleepSize = SLEEP_SIZE * settings.unitsPerMeter;
  const { x, y, z } = copy(pace.gravity, gravity);
  floats[UNIFORM.substep] = pace.substep;
  floats[UNIFORM.substepRate] = 1 / pace.substep;
  floats[UNIFORM.rigidJoints] = +(pace.method !== ITERATED);
  floats[UNIFORM.rigidContacts] = +(pace.method === ALL_DIRECT);
  floats[UNIFORM.substeps] = pace.substeps;
  floats[UNIFORM.meter] = settings.unitsPerMeter;
  floats[UNIFORM.fall] = Math.sqrt(x * x + y * y + z * z) * pace.substep * pace.substep;
}

function loadBodies({ bodies, space }: State, workspace: Workspace): void {
  const { floats, ints, pace, layouts, gyroscopes } = workspace;
  const { items, count } = workspace.bodies;
  floats[workspace.moverAt(0) + layouts.mover.turn + (space.dimensions === 2 ? 1 : 3)] = 1;
  for (let slot = 1; slot <= count; slot++) {
    const body = items[slot - 1];
    const mover = workspace.moverAt(slot);
    const lane = workspace.laneAt(slot);
    ints[lane + LANES * layouts.body.mover] = FLOAT_BYTES * mover;
    if (bodies.type[body] === DYNAMIC) space.leaves.loadDynamicBody(floats, mover, lane, bodies, body, pace);
    else space.leaves.loadKinematicBody(floats, mover, lane, bodies, body, pace);
  }
  for (let i = 0; i < gyroscopes.rows.count; i++) {
    const body = gyroscopes.rows.items[i];
    const lane = gyroscopes.lanes.items[i];
    ints[lane + LANES * layouts.gyroscope.mover] = FLOAT_BYTES * workspace.moverAt(workspace.slotOf[body]);
    space.leaves.loadGyroscope(floats, lane, bodies, body);
  }
}

function loadContacts({ contactLayout }: State, { ints, laneOf, layouts }: Workspace, batch: Batch): void {
  const { items: rows, count } = batch.rows;
  const lanes = batch.lanes.items;
  const field = LANES * layouts.contactHead.record;
  const { stride } = contactLayout;
  for (let i = 0; i < count; i++) {
    laneOf[rows[i]] = lanes[i];
    ints[lanes[i] + field] = FLOAT_BYTES * (FIRST_RECORD + stride * rows[i]);
  }
  batch.kernels.load(batch.from, batch.to);
}

function loadResistances(state: State, workspace: Workspace): void {
  const { floats, ints, resistances, laneOf } = workspace;
  const { resistance: layout, contactHead } = workspace.layouts;
  const { pairs, contactLayout } = state;
  loadEnds(state, workspace, resistances, pairs.body, null);
  for (let i = 0; i < resistances.rows.count; i++) {
    const pair = resistances.rows.items[i];
    const lane = resistances.lanes.items[i];
    ints[lane + LANES * layout.contact] = FLOAT_BYTES * (laneOf[pair] + LANES * contactHead.pressure);
    for (let k = 0; k < state.space.dimensions; k++) {
      floats[lane + LANES * (layout.normal + k)] =
        pairs.contact[pair * contactLayout.stride + contactLayout.normal + k];
    }
    floats[lane + LANES * layout.rollingArm] = pairs.rollingArm[pair];
    floats[lane + LANES * layout.spinArm] = pairs.spinArm[pair];
    for (let k = layout.torque; k < layout.end; k++)
      floats[lane + LANES * k] = pairs.resistanceTorque[3 * pair + 3 + k - layout.end];
  }
}
