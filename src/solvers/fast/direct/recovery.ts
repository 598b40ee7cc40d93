/** How the rigid rows undo their errors: overlaps, and joints that have parted. */
import type { int } from '../../../math/int.ts';
import { length, load, Vec } from '../../../math/vec.ts';
import { formOf, isAngular } from '../../../state/joints.ts';
import type { State } from '../../../state/state.ts';
import { RELAXATION_TIME, SINKING, WORST_STRAIN } from '../../../state/tolerances.ts';
import type { System } from './system.ts';
import { HOLD, NORMAL, type Rows } from './tables.ts';

const vector = new Vec();

/** The one that is nearer zero, or zero if their signs differ. */
export const lesserOf = (a: number, b: number): number => Math.min(Math.max(a, Math.min(b, 0)), Math.max(b, 0));

/**
 * What a blow has strained a rigid row by would lift the load again if it sprang back, as in a taut bridge. So while it
 * is loaded it keeps a set, of up to so many times the strain of that load.
 */
const GREATEST_SET = 10;

/**
 * The greatest error that a row keeps. A joint's load is its mean over the last step, since that of a piece may be
 * the recoil of a blow. A stack keeps the sag that iteration may have left in it.
 */
function greatestSet({ rows, dynamic }: System, { pairs, parts, joints }: State, row: int): number {
  const source = rows.source[row];
  let burden = Math.abs(rows.force[row]);
  if (rows.role[row] !== NORMAL) {
    const loads = isAngular(formOf(parts, source)) ? joints.torque : joints.force;
    burden = Math.max(burden, length(load(vector, loads, parts.joint[source])));
  }
  const sag = rows.role[row] === NORMAL && dynamic > 1 && burden > 0 ? WORST_STRAIN * pairs.size[source] : 0;
  return sag + (GREATEST_SET * burden) / rows.rigidity[row];
}

/** The part of a rigid row's error that its spring acts on. */
function elasticShare(system: System, state: State, row: int, error: number): number {
  const strain = lesserOf(-system.rows.force[row] / system.rows.rigidity[row], error);
  if (Math.abs(error) <= GREATEST_SET * Math.abs(strain)) return strain;
  const set = greatestSet(system, state, row);
  return strain + error - Math.min(Math.max(error, -set), set);
}

/** How fast a row's error is to be undone. */
export function recoveryOf(system: System, state: State, row: int): number {
  const { rows, piece } = system;
  const most = system.pushOut / rows.lever[row];
  const elastic = elasticShare(system, state, row, rows.value[row] - rows.target[row]);
  return Math.min(Math.max(elastic / (piece + RELAXATION_TIME), -most), most);
}

/** Whether its error is beyond any strain, as when a body was put in a wall or away from its joints. */
export function isGross(rows: Rows, { pairs, parts, joints }: State, row: int): boolean {
  const source = rows.source[row];
  const error = rows.value[row] - rows.target[row];
  const size = rows.role[row] === NORMAL ? pairs.size[source] : joints.size[parts.joint[source]];
  return error * rows.sense[row] <= 0 && Math.abs(error) * rows.lever[row] > SINKING * size;
}

/** Nothing can squirt out from between joints alone, so they may pull so many times as hard. That keeps a short chain taut. */
const TAUTNESS = 10;

const restoringOf = ({ rows, restoring, firstContactRow }: System, row: int): number =>
  (firstContactRow === rows.count ? TAUTNESS : 1) * restoring * rows.lever[row];

/** Whether its spring would push with more than the restoring force. @inline */
const overpowers = (system: System, row: int): boolean =>
  Math.abs(system.rows.preload[row]) > 0.5 * system.piece * restoringOf(system, row);

/** It pushes with the restoring force at a standstill, and with less as it recovers. Under a greater load it is rigid, and only holds. */
function restrain(system: System, row: int): void {
  const { rows, piece } = system;
  const most = restoringOf(system, row);
  const recovery = -rows.preload[row] / rows.stiffness[row];
  const onward = recovery < 0 ? 1 : -1;
  rows.preload[row] = 0.5 * piece * most * onward;
  if (rows.force[row] * onward >= most) return;
  // Each piece starts from rest. However short it is, bodies that nothing holds back make half their way.
  rows.stiffness[row] = Math.max(-rows.preload[row] / recovery, 1 / rows.response[row]);
  rows.preload[row] = -rows.stiffness[row] * recovery;
}

/**
 * Rows that are far out may oppose each other, and as rigid springs they would lever their bodies away at any speed.
 * Returns whether this is one, and has been restrained. @inline
 */
export function boundRecovery(system: System, state: State, row: int): boolean {
  if (!overpowers(system, row) || !isGross(system.rows, state, row)) return false;
  restrain(system, row);
  return true;
}

/** For joints alone. One that pulled harder than a restrained one would pass its error on, until that one had all the stretch. */
export function shareStretch(system: System): void {
  for (let row = 0; row < system.rows.count; row++)
    if (system.rows.role[row] === HOLD && overpowers(system, row)) restrain(system, row);
}
