/** The constraint rows of the working memory, as a table for the direct solver. */
import { SPRING } from '../../state/joints.ts';
import { NO_FIELD, type RowDescription, type Source } from '../../state/kernel-library.ts';
import { ENDS } from '../../state/pairs.ts';
import { float64, int32, objects, type Table } from '../../state/table.ts';
import { PUSH_OUT_SPEED } from '../../state/tolerances.ts';
import { LANES, UNIFORM } from './layouts.ts';
import { CONTACT_SOFTNESS } from './softness.ts';
import type { Workspace } from './workspace.ts';

/** The numbers of a body's velocity in 3D. 2D uses the first three. */
const FREEDOMS = 6;
const BY_END_AND_FREEDOM = { width: 2 * FREEDOMS, planar: [] };

/** A row keeps its speed between `low` and `high`, with a force of at most `limit` either way. */
export const directRowColumns = {
  description: objects<RowDescription>('derived'),
  /** These four are indices among the floats. The push on a body that is not dynamic goes to `WASTE`. */
  lane: int32('derived'),
  force: int32('derived'),
  mover: int32('derived', ENDS),
  pushed: int32('derived', ENDS),
  /** The first row that moves one of its bodies. */
  firstCoupled: int32('derived'),
  /** Its factor on each velocity, and what a unit force adds to that. */
  measure: float64('derived', BY_END_AND_FREEDOM),
  effect: float64('derived', BY_END_AND_FREEDOM),
  /** The speed by which it gives way to a unit of force. */
  give: float64('derived'),
  low: float64('derived'),
  high: float64('derived'),
  limit: float64('derived'),
  /** 1 while it is held at `low`, −1 while at `high`. Else 0. */
  side: int32('derived'),
  /** How many rows of its island before it are held. */
  heldBefore: int32('derived'),
};

export type DirectRows = Table<typeof directRowColumns>;

const value = (floats: Float32Array, lane: number, source: Source): number =>
  source[1] === NO_FIELD ? source[0] : source[0] * floats[lane + LANES * source[1]];

/** Reads a row's Jacobian from its bundle. The effect is worked out in float64, so that the rows' matrix is symmetric. */
export function readJacobian(rows: DirectRows, row: number, { floats, layouts }: Workspace): void {
  const { measure, effect } = rows;
  const sources = rows.description[row].measure;
  const freedoms = sources.length >> 1;
  const lane = rows.lane[row];
  for (let side = 0; side < 2; side++) {
    const at = FREEDOMS * (2 * row + side);
    const mobility = rows.mover[2 * row + side] + layouts.mover.mobility;
    for (let k = 0; k < freedoms; k++) measure[at + k] = value(floats, lane, sources[side * freedoms + k]);
    effect[at] = floats[mobility] * measure[at];
    effect[at + 1] = floats[mobility] * measure[at + 1];
    effect[at + 2] = floats[freedoms === FREEDOMS ? mobility : mobility + 1] * measure[at + 2];
    if (freedoms < FREEDOMS) continue;
    const x = measure[at + 3];
    const y = measure[at + 4];
    const z = measure[at + 5];
    effect[at + 3] = floats[mobility + 1] * x + floats[mobility + 4] * y + floats[mobility + 5] * z;
    effect[at + 4] = floats[mobility + 4] * x + floats[mobility + 2] * y + floats[mobility + 6] * z;
    effect[at + 5] = floats[mobility + 5] * x + floats[mobility + 6] * y + floats[mobility + 3] * z;
  }
}

/** Reads the speeds that a row allows, and the force that it may use, as the kernel of this iteration would. */
export function readLaw(rows: DirectRows, row: number, { floats, layouts }: Workspace, relaxing: boolean): void {
  const { low, high, limit } = rows;
  const { role, numbers } = rows.description[row];
  const lane = rows.lane[row];
  if (role === 'normal') {
    const closing = value(floats, lane, numbers[0]) * floats[UNIFORM.substepRate];
    const pushOutSpeed = PUSH_OUT_SPEED * Math.max(value(floats, lane, numbers[1]), floats[UNIFORM.meter]);
    low[row] = -Math.max(closing, relaxing ? 0 : Math.max(closing * CONTACT_SOFTNESS.bias, -pushOutSpeed));
    high[row] = Number.POSITIVE_INFINITY;
    limit[row] = relaxing && closing > 0 && floats[rows.force[row]] === 0 ? 0 : Number.POSITIVE_INFINITY;
  } else if (role === 'friction') {
    // Its target, its coefficient, the force of the row across it, and then each normal force with its arm.
    let pressure = 0;
    for (let k = 3; k < numbers.length; k += 2)
      pressure += value(floats, lane, numbers[k]) * value(floats, lane, numbers[k + 1]);
    const most = value(floats, lane, numbers[1]) * pressure;
    const across = value(floats, lane, numbers[2]);
    low[row] = high[row] = value(floats, lane, numbers[0]);
    limit[row] = Math.sqrt(Math.max(most * most - across * across, 0));
  } else {
    const { law, maxForce } = layouts.part;
    low[row] = value(floats, lane, numbers[relaxing ? 2 : 0]);
    high[row] = value(floats, lane, numbers[relaxing ? 3 : 1]);
    limit[row] = floats[lane + LANES * law] === SPRING ? 0 : floats[lane + LANES * maxForce];
  }
}

// These write their results to an array, since a number that is returned may be allocated. A mover starts with its velocity.

export function measureSpeed(out: Float64Array, to: number, rows: DirectRows, row: number, workspace: Workspace): void {
  const { floats, freedoms } = workspace;
  const { measure } = rows;
  const a = rows.mover[2 * row];
  const b = rows.mover[2 * row + 1];
  let speed = 0;
  for (let k = 0, at = 2 * FREEDOMS * row; k < freedoms; k++, at++)
    speed += measure[at] * floats[a + k] + measure[at + FREEDOMS] * floats[b + k];
  out[to] = speed;
}

/** The speed along `row` that a unit force along `other` gives. */
export function couple(
  out: Float64Array,
  to: number,
  rows: DirectRows,
  row: number,
  other: number,
  freedoms: number,
): void {
  const { mover, measure, effect } = rows;
  let speed = 0;
  for (let end = 2 * row; end < 2 * row + 2; end++) {
    const otherEnd = mover[end] === mover[2 * other] ? 2 * other : 2 * other + 1;
    if (mover[end] !== mover[otherEnd]) continue;
    for (let k = 0; k < freedoms; k++) speed += measure[FREEDOMS * end + k] * effect[FREEDOMS * otherEnd + k];
  }
  out[to] = speed;
}

/** Gives a row the force `forces[at]`, and its bodies the velocities that follow. */
export function setForce(rows: DirectRows, row: number, forces: Float64Array, at: number, workspace: Workspace): void {
  const { floats, freedoms } = workspace;
  const { effect } = rows;
  const a = rows.pushed[2 * row];
  const b = rows.pushed[2 * row + 1];
  const before = floats[rows.force[row]];
  floats[rows.force[row]] = forces[at];
  const change = floats[rows.force[row]] - before;
  for (let k = 0, from = 2 * FREEDOMS * row; k < freedoms; k++, from++) {
    floats[a + k] += change * effect[from];
    floats[b + k] += change * effect[from + FREEDOMS];
  }
}
