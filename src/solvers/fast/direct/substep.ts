/** Takes a system through a substep, in as many pieces as its turning, its bounces and its convergence call for. */

import type { int } from '../../../math/int.ts';
import { length } from '../../../math/vec.ts';
import type { State } from '../../../state/state.ts';
import { bounce, foreseeBounces } from './bounces.ts';
import { breakLoose } from './break-loose.ts';
import { converge, MEAN, SAFE_MEAN } from './converge.ts';
import { LARGEST_TURN, measureSpin } from './geometry.ts';
import { reportLandings } from './impact-reports.ts';
import { foreseeLandings } from './landings.ts';
import { setMeanLaws } from './laws.ts';
import { solveEnd } from './piece-end.ts';
import { lesserOf } from './recovery.ts';
import { isBaffled, isDamped, isHeap, type System } from './system.ts';
import { ELASTIC, HOLD } from './tables.ts';

/** Turning, and pieces that do not converge, cut a substep into at most so many. */
const MOST_PIECES = 32;
/** In radians, in a piece whose rows are held still. A rod then stretches by half the square of this. */
const SAFE_TURN = 0.1;
/** Of a substep. The force of a shorter piece is mostly a blow, and counts for less. */
const TELLING_PIECE = 0.1;
/** What bounces and retries may add to a substep: enough for a few dozen in a small island, and for a few in a large one. */
const SPARE_WORK = 20_000;
const SPARE_WORK_PER_ROW = 50;

/** The error of a substep falls with its square, so one may stand for so many of the world's, */
const SUBSTEPS_IN_ONE = 4;
/** while the island's quickest swing goes through no more radians in it than this. Its period is then right to 0.1%. */
const LARGEST_PHASE = 0.11;

/**
 * The quickest swing is that of a spring, or of a loop or span that is pulled taut. In an island that no contact damps,
 * it may also be that of a joint's bodies as a pendulum, or of one of them as it turns.
 */
export function countSubsteps(system: System, { joints, parts, settings, gravity, dt }: State): number {
  const { rows, firstContactRow, spin } = system;
  const weight = length(gravity);
  const closed = system.joints.count > system.dynamic;
  const swings = !isDamped(system);
  let squared = swings ? spin * spin : 0;
  for (let row = 0; row < firstContactRow; row++) {
    const joint = parts.joint[rows.source[row]];
    if (rows.role[row] === ELASTIC) squared = Math.max(squared, parts.stiffness[rows.source[row]] * rows.response[row]);
    if (rows.role[row] === HOLD)
      squared = Math.max(squared, swings ? weight / joints.size[joint] : 0, closed ? joints.whip[joint] : 0);
  }
  const multiple = Math.min(Math.max((Math.sqrt(squared) * dt) / LARGEST_PHASE, 1), SUBSTEPS_IN_ONE);
  return Math.ceil((settings.substeps * multiple) / SUBSTEPS_IN_ONE);
}

export function takeSubstep(system: System, state: State): void {
  const end = system.time + system.substep;
  const shortest = system.substep / MOST_PIECES;
  let longest = system.substep;
  system.budget = system.work + SPARE_WORK + SPARE_WORK_PER_ROW * system.rows.count;
  for (let left = system.substep; left > 1e-6 * system.substep; left = end - system.time) {
    const previous = system.piece;
    const hurried = isBaffled(system) && isHeap(system);
    const most = hurried ? left : Math.max(Math.min(longest, LARGEST_TURN / system.spin), shortest);
    system.piece = left / Math.ceil(((1 - 1e-6) * left) / most);
    foreseeLandings(system);
    if (foreseeBounces(system, state)) {
      bounce(system, state);
      continue;
    }
    system.staleness += Math.abs(system.piece / previous - 1);
    const converged = !hurried && solveMeans(system, state, MEAN);
    if (converged && breakLoose(system, state)) continue;
    if (converged) longest *= 1.5;
    else if (!solveSafely(system, state, system.piece >= 1.5 * shortest)) {
      longest = 0.5 * system.piece;
      continue;
    }
    advance(system, state, converged);
  }
  system.time = end;
}

/**
 * For a piece that did not converge. Returns false if it had better be halved: while there is work to spare, or if its
 * bodies turn so far that rows which are held still would let the joints part.
 */
function solveSafely(system: System, state: State, divisible: boolean): boolean {
  if (divisible && system.work <= system.budget) return false;
  solveMeans(system, state, SAFE_MEAN);
  measureSpin(system, system.links.trial);
  if (!divisible || system.firstContactRow === 0 || !(system.spin * system.piece > SAFE_TURN)) return true;
  system.smooth = false;
  system.staleness = Number.POSITIVE_INFINITY;
  return false;
}

function solveMeans(system: System, state: State, goal: int): boolean {
  const { trial, velocity, trend, count } = system.links;
  const lead = system.smooth ? 0.5 * system.piece : 0;
  for (let at = 0; at < 6 * count; at++) trial[at] = velocity[at] + lead * trend[at];
  system.smooth = true;
  setMeanLaws(system, state, goal === MEAN);
  if (converge(system, state, goal)) return true;
  system.smooth = false;
  system.staleness = Number.POSITIVE_INFINITY;
  system.energy = 0;
  measureSpin(system, velocity);
  return false;
}

/** Moves the bodies at the mean velocities that were found, and then finds those that they end with. */
function advance(system: System, state: State, lawful: boolean): void {
  const { rows, links, leaves, piece } = system;
  for (let row = 0; row < rows.count; row++) {
    rows.meanSpeed[row] = rows.speed[row];
    rows.value[row] += piece * rows.speed[row];
  }
  for (let at = 0; at < 6 * system.dynamic; at++)
    links.trend[at] = (2 * (links.trial[at] - links.velocity[at])) / piece;
  for (let link = 0; link < links.count; link++) leaves.advanceLink(system, links, link);
  const share = solveEnd(system, state, lawful);
  measureSpin(system, links.trial);
  reportLandings(system, state);
  const weight = Math.min(piece / (TELLING_PIECE * system.substep), 1);
  for (let at = 0; at < 6 * system.dynamic; at++) links.velocity[at] = links.trial[at];
  for (let row = 0; row < rows.count; row++) {
    rows.total[row] += rows.impulse[row];
    const mean = rows.impulse[row] / (share * piece);
    const force = mean === 0 || rows.sense[row] * mean < 0 ? 0 : weight * mean + (1 - weight) * rows.force[row];
    rows.lasting[row] = Math.min(force, rows.force[row]);
    rows.force[row] = force;
    const jolt = (rows.speed[row] - rows.startSpeed[row]) / piece;
    rows.acceleration[row] = lesserOf(jolt, rows.jolt[row]);
    rows.jolt[row] = jolt;
    rows.startSpeed[row] = rows.speed[row];
  }
  system.time += piece;
}
