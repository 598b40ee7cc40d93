/** Coulomb's law. The bounds of friction are held fixed in each round, and then follow the normal impulses that it gave. */
import type { int } from '../../../math/int.ts';
import { gripOf } from './crushing.ts';
import type { System } from './system.ts';
import { NORMAL, type Rows } from './tables.ts';

/** Of the way to what is allowed. */
const LEAST_STRIDE = 0.2;

/** Sets each row's `allowed` to the bound that the normal impulses so far give it. */
function measureAllowed({ rows, firstContactRow, credit }: System): void {
  const { role, impulse, coefficient, allowed } = rows;
  let pressure = 0;
  let grip = 0;
  for (let row = firstContactRow; row < rows.count; row++) {
    if (role[row] === NORMAL) {
      if (rows.index[row] === 0) pressure = grip = 0;
      pressure += impulse[row];
      grip = Math.max(grip, gripOf(rows, row));
    } else allowed[row] = Math.min(credit * coefficient[row] * Math.max(pressure, 0), grip * rows.lever[row]);
  }
}

function setBound({ low, high, holds }: Rows, row: int, bound: number): void {
  high[row] = bound;
  low[row] = -bound;
  if (bound === 0) holds[row] = 0;
}

/** Sets the bounds to what the normal impulses allow. */
export function boundFriction(system: System): void {
  const { rows } = system;
  measureAllowed(system);
  for (let row = system.firstContactRow; row < rows.count; row++) {
    if (rows.role[row] === NORMAL) continue;
    setBound(rows, row, rows.allowed[row]);
    rows.way[row] = 0;
    rows.stride[row] = 1;
  }
}

/**
 * The same after a round, and if it `scales`, the impulses move with their bounds. Friction that lifts its own contact would make
 * them swing ever further. So a bound that turns back goes only to where the secant says that it should rest (Wegstein, 1958).
 */
export function followPressure(system: System, scales: boolean): void {
  const { rows } = system;
  const { impulse, high, stride } = rows;
  measureAllowed(system);
  for (let row = system.firstContactRow; row < rows.count; row++) {
    if (rows.role[row] === NORMAL) continue;
    const way = rows.allowed[row] - high[row];
    const before = rows.way[row];
    const secant = (way - before) * before < 0 ? (stride[row] * before) / (before - way) : 1;
    stride[row] = rows.allowed[row] > 0 || scales ? Math.min(Math.max(secant, LEAST_STRIDE), 1) : 1;
    const bound = stride[row] === 1 ? rows.allowed[row] : high[row] + stride[row] * way;
    if (scales && high[row] > 0) impulse[row] *= bound / high[row];
    rows.way[row] = way;
    setBound(rows, row, bound);
  }
}

export function sizeOf({ impulse, group }: Rows, first: int): number {
  let squared = 0;
  for (let row = first; row < first + group[first]; row++) squared += impulse[row] * impulse[row];
  return Math.sqrt(squared);
}
