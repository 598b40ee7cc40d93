/** Takes a system through a substep, in as many pieces as its turning, its bounces and its convergence call for. */
import type { State } from '../../../state/state.ts';
import { bounce, foreseeBounces } from './bounces.ts';
import { converge, END, MEAN, SAFE_END, SAFE_MEAN } from './converge.ts';
import { LARGEST_TURN, measureParts, measureSpin } from './geometry.ts';
import { reportLandings } from './impact-reports.ts';
import { lesserOf, setEndLaws, setMeanLaws } from './laws.ts';
import { feedsShakes } from './shakes.ts';
import type { System } from './system.ts';

/** Turning, and pieces that do not converge, cut a substep into at most so many. */
const MOST_PIECES = 32;
/** What bounces and retries may add to a substep: enough for a few dozen in a small island, and for a few in a large one. */
const SPARE_WORK = 20_000;
const SPARE_WORK_PER_ROW = 50;

export function takeSubstep(system: System, state: State): void {
  const end = system.time + system.substep;
  const shortest = system.substep / MOST_PIECES;
  let longest = system.substep;
  system.budget = system.work + SPARE_WORK + SPARE_WORK_PER_ROW * system.rows.count;
  for (let left = system.substep; left > 1e-6 * system.substep; left = end - system.time) {
    const previous = system.piece;
    const most = Math.max(Math.min(longest, LARGEST_TURN / system.spin), shortest);
    system.piece = left / Math.ceil(((1 - 1e-6) * left) / most);
    if (foreseeBounces(system, state)) {
      bounce(system, state);
      continue;
    }
    system.staleness += Math.abs(system.piece / previous - 1);
    if (solveMeans(system, state, MEAN)) longest *= 1.5;
    else if (system.piece < 1.5 * shortest || system.work > system.budget) solveMeans(system, state, SAFE_MEAN);
    else {
      longest = 0.5 * system.piece;
      continue;
    }
    advance(system, state);
  }
  system.time = end;
}

function solveMeans(system: System, state: State, goal: number): boolean {
  const { trial, velocity, trend, count } = system.links;
  const lead = system.smooth ? 0.5 * system.piece : 0;
  for (let at = 0; at < 6 * count; at++) trial[at] = velocity[at] + lead * trend[at];
  system.smooth = true;
  setMeanLaws(system, state);
  if (converge(system, state, goal)) return true;
  system.smooth = false;
  system.staleness = Number.POSITIVE_INFINITY;
  system.energy = 0;
  measureSpin(system, velocity);
  return false;
}

/** Moves the bodies at the mean velocities that were found, and then finds those that they end with. */
function advance(system: System, state: State): void {
  const { rows, links, leaves, piece } = system;
  for (let row = 0; row < rows.count; row++) {
    rows.meanSpeed[row] = rows.speed[row];
    rows.value[row] += piece * rows.speed[row];
  }
  for (let at = 0; at < 6 * system.dynamic; at++)
    links.trend[at] = (2 * (links.trial[at] - links.velocity[at])) / piece;
  for (let link = 0; link < links.count; link++) leaves.advanceLink(system, links, link);
  measureParts(system, state);
  system.staleness += piece * system.spin * system.slenderness;
  setEndLaws(system, state);
  converge(system, state, END);
  if (!system.smooth && system.firstContactRow > 0 && feedsShakes(system, state)) {
    for (let at = 0; at < 6 * system.dynamic; at++) links.trial[at] = links.velocity[at];
    for (let row = 0; row < rows.count; row++) rows.impulse[row] = rows.spent[row];
    system.staleness = Number.POSITIVE_INFINITY;
    converge(system, state, SAFE_END);
    system.staleness = Number.POSITIVE_INFINITY;
  }
  measureSpin(system, links.trial);
  reportLandings(system, state);
  for (let at = 0; at < 6 * system.dynamic; at++) links.velocity[at] = links.trial[at];
  for (let row = 0; row < rows.count; row++) {
    const force = rows.sense[row] * rows.impulse[row] < 0 ? 0 : rows.impulse[row] / piece;
    rows.lasting[row] = Math.min(force, rows.force[row]);
    rows.force[row] = force;
    const jolt = (rows.speed[row] - rows.startSpeed[row]) / piece;
    rows.acceleration[row] = lesserOf(jolt, rows.jolt[row]);
    rows.jolt[row] = jolt;
    rows.startSpeed[row] = rows.speed[row];
  }
  system.time += piece;
}
