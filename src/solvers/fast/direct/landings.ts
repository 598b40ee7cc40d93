/**
 * A gap may close within a piece but no more, so its bodies slow down for the whole of that piece. What they were throwing,
 * as a flipper does a ball, would then leave up to a piece early. So a piece ends when a gap closes.
 */
import type { int } from '../../../math/int.ts';
import type { State } from '../../../state/state.ts';
import { TOUCH_GAP } from '../../../state/tolerances.ts';
import { isHeap, type System } from './system.ts';
import { NORMAL, type Rows, STOP } from './tables.ts';

/** Of a substep, and of a piece. A gap that closes sooner than the first, or later than the second, is left to the piece as it is. */
export const SOON = 0.1;
const LATE = 0.9;

export function foreseeLandings(system: System): void {
  const { rows, dynamic, firstContactRow } = system;
  if (dynamic < 2 || isHeap(system) || firstContactRow === rows.count || system.work > system.budget) return;
  for (let row = system.firstBoundedRow; row < rows.count; row++) {
    if ((rows.role[row] !== STOP && rows.role[row] !== NORMAL) || rows.force[row] !== 0) continue;
    const gap = rows.sense[row] * (rows.value[row] - rows.target[row]);
    const approach = -rows.sense[row] * rows.startSpeed[row];
    if (gap > SOON * system.substep * approach && gap < LATE * system.piece * approach) system.piece = gap / approach;
  }
}

/** Whether a point began to push in the piece just taken. */
export function hasLanded(system: System): boolean {
  const { role, impulse, force, count } = system.rows;
  if (isHeap(system)) return false;
  for (let row = system.firstContactRow; row < count; row++)
    if (role[row] === NORMAL && impulse[row] > 0 && force[row] === 0) return true;
  return false;
}

/** A landing is stopped by all the points that touch. If one that bore nothing were left out, a face would hop, or a stack tip. */
export const touches = ({ role, bouncing, value, source }: Rows, { pairs }: State, row: int): boolean =>
  role[row] === NORMAL && !bouncing[row] && value[row] < TOUCH_GAP * pairs.size[source[row]];
