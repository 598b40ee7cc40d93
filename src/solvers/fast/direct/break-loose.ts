/** Lowers the friction of the contacts that their static friction does not hold. */
import type { int } from '../../../math/int.ts';
import type { State } from '../../../state/state.ts';
import { STUCK } from '../../../state/tolerances.ts';
import type { System } from './system.ts';
import { FRICTION, type Rows } from './tables.ts';

/** Of the slip that the greatest friction could stop. The solve leaves so much even where friction holds. */
const UNSOLVED = 0.002;

/** Of the group of friction that starts at this row. */
function slipOf({ group, aim }: Rows, speed: Float64Array, first: int): number {
  let squared = 0;
  for (let row = first; row < first + group[first]; row++) squared += (speed[row] - aim[row]) * (speed[row] - aim[row]);
  return Math.sqrt(squared);
}

/** After a solve for the mean velocities. Returns whether any broke loose, so that it must be solved again. */
export function breakLoose({ rows, firstContactRow }: System, { pairs, contacts, contactLayout }: State): boolean {
  const { extras } = contacts;
  const layout = contactLayout.extras;
  let broke = false;
  let noise = 0;
  for (let row = firstContactRow; row < rows.count; row++)
    if (rows.role[row] === FRICTION) noise = Math.max(noise, UNSOLVED * rows.high[row] * rows.response[row]);
  for (let row = firstContactRow; row < rows.count; row++) {
    if (rows.role[row] !== FRICTION || rows.index[row] > 0 || rows.holds[row]) continue;
    const pair = rows.source[row];
    const at = pairs.contact[pair] * layout.end;
    if (extras[at + layout.grip] === 0 || !(rows.high[row] > 0)) continue;
    // One that is still coming to rest slips less than it did.
    const slip = slipOf(rows, rows.speed, row);
    if (!(slip > STUCK * pairs.size[pair] + noise + slipOf(rows, rows.startSpeed, row))) continue;
    rows.coefficient.fill(Math.max(rows.coefficient[row] - extras[at + layout.grip], 0), row, row + rows.group[row]);
    extras[at + layout.grip] = 0;
    extras[at + layout.slip] = -slip;
    broke = true;
  }
  return broke;
}
