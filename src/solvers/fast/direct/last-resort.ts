/**
 * Projected Gauss–Seidel, for the rare solve in which no other method finds an answer, as when friction wedges a body.
 * It is slow to converge, but no update of a row can add energy.
 */

import type { int } from '../../../math/int.ts';
import type { State } from '../../../state/state.ts';
import { coast } from './coast.ts';
import { boundFriction } from './friction-bounds.ts';
import { measureResponses } from './geometry.ts';
import { renewPreloads } from './laws.ts';
import type { System } from './system.ts';
import { addTailSpeed, addTailSpeeds, kickTail } from './tails.ts';

const SWEEPS = 30;

/** Starts again from the bodies' velocities, with `lead` seconds of their outside forces. */
export function solveRowByRow(system: System, state: State, lead: number): void {
  const { rows, links, leaves } = system;
  // With those of the step's start, a row that has turned since could overshoot by more in each sweep.
  measureResponses(system, state);
  coast(system, links.velocity, lead);
  for (let row = 0; row < rows.count; row++) rows.impulse[row] = rows.spent[row];
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    boundFriction(system);
    renewPreloads(system, lead > 0);
    for (let first = 0; first < rows.count; first += rows.group[first]) solveGroup(system, state, first);
  }
  for (let row = 0; row < rows.count; row++) leaves.measureTrial(rows, row, links);
  addTailSpeeds(system);
  system.work += SWEEPS * rows.count;
  system.energy = 0;
  system.staleness = Number.POSITIVE_INFINITY;
  system.smooth = false;
}

function solveGroup(system: System, { bodies }: State, first: int): void {
  const { rows, links, leaves } = system;
  const { guess, impulse, preload, stiffness, speed, response, low, high } = rows;
  const end = first + rows.group[first];
  let give = 0;
  let squared = 0;
  for (let row = first; row < end; row++) give += response[row];
  for (let row = first; row < end; row++) {
    leaves.measureTrial(rows, row, links);
    if (rows.tail[row]) addTailSpeed(system, row);
    const wanted = preload[row] - stiffness[row] * speed[row];
    guess[row] = impulse[row] + (wanted - impulse[row]) / (1 + stiffness[row] * give);
    squared += guess[row] * guess[row];
  }
  const share = squared > high[first] * high[first] ? high[first] / Math.sqrt(squared) : 1;
  for (let row = first; row < end; row++) {
    const total = end - first > 1 ? share * guess[row] : Math.min(Math.max(guess[row], low[row]), high[row]);
    rows.holds[row] = +(total === guess[row]);
    rows.push[row] = total - impulse[row];
    impulse[row] = total;
    leaves.kickRow(rows, row, links, bodies);
    if (rows.tail[row]) kickTail(system, row, bodies);
  }
}
