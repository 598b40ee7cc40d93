/** Builds and factors the matrix M + Jᵀ·K·J of a system: its masses, and the stiffness of its rows. */

import type { int } from '../../../math/int.ts';
import { DISTANCE, formOf, PIN } from '../../../state/joints.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { stressRollers } from './rollers.ts';
import type { System } from './system.ts';
import type { Rows } from './tables.ts';
import { weighAcross } from './tails.ts';

/** Of its bodies' own inertia. Less than this is not worth adding for a distance that is taut. */
const SLIGHT_SWAY = 0.01;

/** Takes the rows' present directions, and the geometric stiffness of `share` of their impulses, for the matrix. */
export function linearize(system: System, { parts, joints }: State, share: number): void {
  const { rows, links, leaves, firstContactRow } = system;
  for (let row = 0; row < system.firstFixedRow; row++) leaves.keepJacobian(rows, row);
  for (let i = 0; i < system.heads.count; i++) leaves.keepJacobian(rows, rows.tail[system.heads.items[i]]);
  links.stress.fill(0, 0, 6 * links.count);
  for (let row = 0; row < firstContactRow; row++) {
    const form = formOf(parts, rows.source[row]);
    if (form !== PIN && form !== DISTANCE) continue;
    rows.push[row] = share * rows.impulse[row];
    leaves.stressLinks(system, rows, row, links, parts, joints);
    if (form === PIN) continue;
    // A pull of F over a length l resists motion across it with a stiffness of F / l.
    const sway = (-0.5 * system.piece * rows.push[row]) / Math.max(rows.value[row], SLIGHT_SWAY * system.size);
    const ratio = sway * rows.response[row];
    rows.sway[row] = ratio > SLIGHT_SWAY ? (sway * ratio) / (ratio + system.sparing) : 0;
  }
  stressRollers(system, share);
  system.staleness = 0;
}

/** Makes the scratch rows those across a distance, with its `sway` as their weight. */
export function buildSwayRows(system: System, { parts, joints }: State, row: int): void {
  const { rows } = system;
  system.leaves.buildSway(system, rows, row, system.links, parts, joints, rows.count);
  for (let k = 0; k < system.dimensions; k++) {
    joinAsRow(rows, rows.count + k, row);
    rows.weight[rows.count + k] = rows.sway[row];
  }
}

function joinAsRow({ link, block }: Rows, scratch: int, row: int): void {
  link[2 * scratch] = link[2 * row];
  link[2 * scratch + 1] = link[2 * row + 1];
  block[scratch] = block[row];
}

function addRow({ rows, leaves, dynamic, matrix: { entries } }: System, row: int): void {
  const a = rows.link[2 * row];
  const b = rows.link[2 * row + 1];
  if (a < dynamic) leaves.weighEnd(rows, row, entries, a, 2 * row);
  if (b < dynamic) leaves.weighEnd(rows, row, entries, b, 2 * row + 1);
  if (rows.block[row] !== NONE)
    leaves.weighEnds(rows, row, entries, rows.block[row], 2 * row + +(b > a), 2 * row + +(a > b));
}

/** Takes away a slipping group's stiffness along its slip. */
function freeSlip(system: System, first: int): void {
  const { rows } = system;
  const { factored, weight, slip, count: scratch } = rows;
  for (let k = 0; k < 12; k++) factored[12 * scratch + k] = 0;
  for (let row = first; row < first + rows.group[first]; row++)
    for (let k = 0; k < 12; k++) factored[12 * scratch + k] += slip[row] * factored[12 * row + k];
  joinAsRow(rows, scratch, first);
  weight[scratch] = -weight[first];
  addRow(system, scratch);
}

export function factor(system: System, state: State): void {
  const { rows, links, leaves, matrix } = system;
  const { weight, group } = rows;
  matrix.clear();
  for (let link = 0; link < system.dynamic; link++) leaves.weighLink(system, links, link, matrix.entries);
  for (let first = 0; first < rows.count; first += group[first]) {
    let slips = false;
    for (let row = first; row < first + group[first]; row++) {
      weight[row] = rows.wanted[row];
      rows.slip[row] = rows.heading[row];
      slips ||= rows.slip[row] !== 0;
      if (weight[row] > 0) addRow(system, row);
    }
    if (rows.tail[first] && weight[first] > 0) {
      weight[rows.tail[first]] = weight[first];
      addRow(system, rows.tail[first]);
      weighAcross(system, first);
    }
    if (slips && weight[first] > 0) freeSlip(system, first);
    if (rows.sway[first] === 0) continue;
    buildSwayRows(system, state, first);
    for (let k = 0; k < system.dimensions; k++) addRow(system, rows.count + k);
  }
  matrix.factor();
  system.work += rows.count + matrix.products;
}
