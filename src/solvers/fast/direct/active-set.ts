/**
 * Decides which rows hold, and which are at a bound: open, slipping or at a motor's full force. This is the primal–dual
 * active set method of Hüeber, Stadler and Wohlmuth (2008). It needs only a round or two while few rows change sides.
 */
import type { int } from '../../../math/int.ts';
import { sizeOf } from './friction-bounds.ts';
import type { System } from './system.ts';
import { FRICTION } from './tables.ts';

/** The matrix serves while the stiffness and the direction of each slip in it are off by less than this share. */
const MISMATCH = 0.1;

/**
 * Each row guesses its impulse: the one that it has, changed as it would be if nothing else held its bodies. It holds if
 * that is within its bounds. Returns how many changed sides; one that would gain too little to matter stays.
 */
export function chooseActiveSet(system: System, afterRound: boolean): int {
  const { rows, tolerance, mass, firstBoundedRow } = system;
  const { impulse, preload, stiffness, speed, response, lever, low, high, guess, holds, group, count } = rows;
  let changed: int = 0;
  for (let first = firstBoundedRow; first < count; first += group[first]) {
    if (low[first] === Number.NEGATIVE_INFINITY && high[first] === Number.POSITIVE_INFINITY) continue;
    const slipped = afterRound && !holds[first] && rows.role[first] >= FRICTION;
    const size = slipped ? sizeOf(rows, first) : 0;
    // Until it has acted in a round, friction would have to stop the whole island, as under a loaded sledge.
    const guessing = afterRound ? slipped && size === 0 : rows.role[first] >= FRICTION;
    const yielding = guessing ? 1 / (mass * lever[first] * lever[first]) : response[first];
    // A row that has turned with its bodies shows a slip that they did not have.
    const speeds = guessing && !afterRound && system.lead > 0 && first < system.firstFixedRow ? rows.startSpeed : speed;
    const share = 1 / Math.max(Math.min(yielding, response[first]) * stiffness[first], 1);
    // Friction that slipped is at its bound, wherever that has moved since. So only its speed decides.
    const scale = size > 0 ? high[first] / size : 1;
    let squared = 0;
    let along = 0;
    for (let row = first; row < first + group[first]; row++) {
      guess[row] = scale * impulse[row] + share * (preload[row] - stiffness[row] * speeds[row] - impulse[row]);
      along += guess[row] * impulse[row];
      squared += guess[row] * guess[row];
    }
    const excess =
      group[first] > 1
        ? Math.sqrt(squared) - high[first]
        : Math.max(guess[first] - high[first], low[first] - guess[first]);
    const slip = excess * response[first];
    if (holds[first]) {
      if (excess <= 0 || excess * slip < tolerance) continue;
      holds[first] = 0;
    } else if (excess < 0 && system.evenness * mass * lever[first] * lever[first] * slip * slip > tolerance)
      holds[first] = 1;
    // On its way from one bound to the other it must hold.
    else if (!guessing && excess > 0 && along < 0 && low[first] < 0 && high[first] > 0) holds[first] = 1;
    else continue;
    changed++;
  }
  return changed;
}

/** Gives each hold the impulse that it has at the trial velocities, in `guess`. Returns whether the matrix has other stiffnesses. */
export function applyHolds({ rows, firstBoundedRow }: System): boolean {
  const { preload, stiffness, speed, guess, wanted, weight, heading } = rows;
  let mismatch = false;
  for (let row = 0; row < firstBoundedRow; row++) {
    guess[row] = preload[row] - stiffness[row] * speed[row];
    wanted[row] = stiffness[row];
    heading[row] = 0;
    mismatch ||= Math.abs(wanted[row] - weight[row]) > MISMATCH * Math.min(wanted[row], weight[row]);
  }
  return mismatch;
}

/**
 * Gives each other row the impulse that it has at the trial velocities, in `guess`, and the stiffness that it has there. A group
 * that slips has none along its slip, and across it the more the slower it slips. Returns whether the matrix has others.
 */
export function applyActiveSet({ rows, firstBoundedRow }: System): boolean {
  const { preload, stiffness, speed, response, low, high, guess, holds, wanted, weight, heading, slip, group, count } =
    rows;
  let mismatch = false;
  for (let first = firstBoundedRow; first < count; first += group[first]) {
    const end = first + group[first];
    let squared = 0;
    for (let row = first; row < end; row++) squared += guess[row] * guess[row];
    const slips = !holds[first] && end - first > 1 && squared > 0 && high[first] > 0;
    const size = Math.sqrt(squared);
    const across = slips
      ? Math.min(high[first] / (Math.max(size - high[first], 0) * response[first]), stiffness[first])
      : 0;
    let along = 0;
    for (let row = first; row < end; row++) {
      heading[row] = slips ? guess[row] / size : 0;
      along += heading[row] * (speed[row] - rows.aim[row]);
    }
    for (let row = first; row < end; row++) {
      wanted[row] = holds[first] ? stiffness[row] : across;
      if (holds[first]) guess[row] = preload[row] - stiffness[row] * speed[row];
      else if (slips)
        guess[row] = high[first] * heading[row] - across * (speed[row] - rows.aim[row] - heading[row] * along);
      else guess[row] = end - first > 1 ? 0 : high[row] - guess[row] < guess[row] - low[row] ? high[row] : low[row];
      // Beside a far greater inertia, a stiffness that is off does not matter.
      const scale = Math.min(wanted[row], weight[row]) + (holds[first] ? 0 : 0.1 / response[first]);
      mismatch ||=
        Math.abs(wanted[row] - weight[row]) + wanted[row] * Math.abs(heading[row] - slip[row]) > MISMATCH * scale;
    }
  }
  return mismatch;
}
