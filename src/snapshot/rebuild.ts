/** The slow way back, for a snapshot whose caches another release wrote: makes the world anew through the edits. */

import { updateBodyBounds } from '../collision/broad-phase/bounds.ts';
import { findPairs } from '../collision/broad-phase/broad-phase.ts';
import { dropContact } from '../collision/broad-phase/pair-table.ts';
import { updateSensors } from '../collision/sensors/sensors.ts';
import { drawBlueprint } from '../edits/blueprint.ts';
import { addBody } from '../edits/bodies.ts';
import { characterAt } from '../edits/characters.ts';
import { resetIgnored } from '../edits/ignoring.ts';
import { addJoint } from '../edits/joints.ts';
import { beginStep } from '../edits/step.ts';
import { vehicleAt } from '../edits/vehicles/suspension.ts';
import { loadedQuat, rotate } from '../math/quat.ts';
import { isZero, loaded, ORIGIN, subtract, Vec } from '../math/vec.ts';
import type { Solver } from '../solvers/solver.ts';
import { DYNAMIC, STATIC, updateInverseInertia } from '../state/bodies.ts';
import { RowSet } from '../state/row-set.ts';
import { putToSleep, rememberPose } from '../state/sleep.ts';
import type { State } from '../state/state.ts';
import { addOwnedRows, GROUND, type Rows, setRowCount } from '../state/table.ts';
import { ringsOf } from './audit.ts';
import { checkColumn } from './caches.ts';
import { corrupt } from './corrupt.ts';
import { numbersOf, type Saved } from './read.ts';
import { arrayOf, membersOf } from './state-members.ts';
import { restoreStepState } from './step-state.ts';

const rowsOf = (specs: readonly unknown[]): number[] => [...specs.keys()].filter((row) => specs[row]);
const byAge = (specs: readonly unknown[], ids: ArrayLike<number>): number[] =>
  rowsOf(specs).sort((a, b) => ids[a] - ids[b]);

/** Calls `add` for the spec of each of these rows so that it lands in the row that it had, which other columns name it by. */
function refill<Spec extends object>(
  table: Rows,
  specs: readonly (Spec | undefined)[],
  rows: readonly number[],
  add: (spec: Spec, row: number) => void,
): void {
  const first = table.count;
  setRowCount(table, specs.length);
  for (const row of rows) {
    table.free.push(row);
    add(specs[row] as Spec, row);
  }
  for (let row = specs.length - 1; row >= first; row--) if (!specs[row]) table.free.push(row);
}

/** Each where it was, and at rest. */
function addAll(state: State, { stepState, blocks, specs }: Saved): void {
  const [centers, rotations] = ['center', 'rotation'].map((key) => numbersOf(blocks, `bodies.${key}`) as Float64Array);
  const bodyIds = numbersOf(blocks, 'bodies.id');
  refill(state.bodies, specs.bodies, rowsOf(specs.bodies), (spec, row) => {
    const blueprint = drawBlueprint(state.space, spec, 'body');
    const rotation = loadedQuat(rotations, row);
    const position = subtract(new Vec(), loaded(centers, row), rotate(new Vec(), blueprint.center, rotation));
    const start = { position, rotation, velocity: ORIGIN, angularVelocity: ORIGIN };
    addBody(state, bodyIds[row], blueprint, start);
  });
  const oldestFirst = byAge(specs.bodies, bodyIds);
  for (const row of oldestFirst) if (characterAt(state, row)) addOwnedRows(state.characters, row, 1);
  const vehicles = oldestFirst.flatMap((row) => {
    const vehicle = vehicleAt(state, row);
    return vehicle ? [{ ...vehicle, row }] : [];
  });
  for (const { row, wheels } of vehicles.sort((a, b) => a.id - b.id)) addOwnedRows(state.wheels, row, wheels.length);
  const [ids, ends, angles] = ['id', 'body', 'angle'].map((key) => numbersOf(blocks, `joints.${key}`));
  // In the order in which they were made, each finds whatever it was made from.
  refill(state.joints, specs.joints, byAge(specs.joints, ids), (spec, row) => {
    addJoint(state, ids[row], spec, ends[2 * row], ends[2 * row + 1], angles[row]);
  });
  resetIgnored(state, stepState.ignored);
}

/** A step whose motion is then undone finds what touches, so that resting contacts neither vanish nor begin again. */
function findContacts(state: State, solver: Solver): void {
  const { settings } = state;
  state.settings = { ...settings, sleep: false, strict: false };
  beginStep(state, state.dt);
  // No step can run with a body that is out of range. It stays marked, for the first true step to remove.
  if (state.overflowed.size === 0) {
    solver.step(state);
    updateSensors(state);
    state.overflowed.clear();
  }
  state.settings = settings;
  state.brokenJoints.clear();
  state.pairs.expiry.fill(0);
}

/** A column that was added after the snapshot's release keeps what the edits gave it. */
function copyDefiningColumns(state: State, { blocks }: Saved): void {
  for (const column of membersOf(state).defining) {
    const block = blocks.get(column.name);
    if (!block) continue;
    checkColumn(column, block, column.table.count);
    arrayOf(column).set(block);
  }
}

function restoreSleep(state: State, { blocks }: Saved): void {
  const { bodies, awakeBodies } = state;
  const next = numbersOf(blocks, 'bodies.nextAsleep');
  const awake = new RowSet();
  awake.assign(numbersOf(blocks, 'awake'));
  for (let leader = 0; leader < bodies.count; leader++) {
    if (awake.has(leader) || !awakeBodies.has(leader)) continue;
    let body = leader;
    do {
      if (awake.has(body) || !awakeBodies.has(body)) corrupt('a sleeping island is broken');
      putToSleep(state, body, leader);
      body = next[body];
    } while (body !== leader);
  }
}

/** The trial step may have found contacts between islands that sleep apart. */
function separateIslands(state: State): void {
  const { bodies, pairs } = state;
  const rings = ringsOf(state);
  for (let pair = 0; pair < pairs.count; pair++) {
    const [a, b] = [pairs.body[2 * pair], pairs.body[2 * pair + 1]];
    const tied = pairs.pointCount[pair] > 0 && bodies.type[a] === DYNAMIC && bodies.type[b] === DYNAMIC;
    if (tied && rings[a] !== rings[b]) dropContact(state, pair);
  }
}

/** `state` must be new. */
export function rebuildState(state: State, saved: Saved, solver: Solver): void {
  const { bodies } = state;
  state.dt = saved.stepState.dt;
  addAll(state, saved);
  findContacts(state, solver);
  copyDefiningColumns(state, saved);
  restoreStepState(state, saved.stepState);
  state.disturbed.clear();
  for (let body = GROUND + 1; body < bodies.count; body++) {
    if (bodies.type[body] === STATIC) continue;
    if (bodies.type[body] === DYNAMIC) updateInverseInertia(bodies, body);
    const pushed = !isZero(loaded(bodies.force, body)) || !isZero(loaded(bodies.torque, body));
    if (pushed || bodies.target[body]) state.disturbed.add(body);
    rememberPose(state, body);
    updateBodyBounds(state, body, false);
  }
  findPairs(state);
  restoreSleep(state, saved);
  separateIslands(state);
  copyDefiningColumns(state, saved);
}
