/** Iterates until the velocities, the rows' directions and the bounds of friction all agree. */

import type { int } from '../../../math/int.ts';
import type { State } from '../../../state/state.ts';
import { LARGEST } from '../../../state/tolerances.ts';
import { applyActiveSet, applyHolds, chooseActiveSet } from './active-set.ts';
import { factor, linearize } from './assemble.ts';
import { boundFriction, followPressure } from './friction-bounds.ts';
import { buildParts, LARGEST_TURN, measureSpin } from './geometry.ts';
import { applyInterior, enterInterior, leaveInterior, reviewInterior } from './interior-point.ts';
import { solveRowByRow } from './last-resort.ts';
import { renewPreloads } from './laws.ts';
import { isPrecise, rowsLag, setTolerance, widenTolerance } from './precision.ts';
import { balance } from './shakes.ts';
import { isHeap, type System } from './system.ts';
import { addTailChanges, addTailSpeeds, pushTails } from './tails.ts';

/** When rows have changed sides in so many rounds, or in a heap more than so many in one, the interior-point method takes over. */
const MOST_CHANGES = 2;
/** In so many iterations the bounds of friction follow the normal impulses. They could go in a circle for ever. */
const FRICTION_ITERATIONS = 15;
/** For a mean, which may be tried again in a shorter piece. What cannot be gets twice as many. */
const MOST_ITERATIONS = 28;
/** A correction that is over this share of the one before shows that the matrix is stale. */
const SLOW = 0.25;
/** So does a first correction of this share of the speeds, since it changes the tensions. */
const LEAP = 0.03;
/** A piece is given up when the energy of a correction is this times that of the one before, */
const DIVERGING = 4;
/** or when a body would turn by twice `LARGEST_TURN`; or while the rows still change sides, by this times that. */
const WILD_TURN = 8;
/** In radians, times `slenderness`: the turn after which the matrix is taken to be stale. */
const STALE = 0.002;

/**
 * What is solved for: the mean velocity over a piece, the velocity at its end, or that after an impact. `SAFE_MEAN` keeps
 * the rows as they are at first. That is surer, but lets the joints part a little. `SAFE_END` damps no shakes.
 * `FIRM_END` is one round of a system without bounds.
 */
export const [MEAN, SAFE_MEAN, END, SAFE_END, FIRM_END, IMPACT] = [0, 1, 2, 3, 4, 5];

/** Each body's `change` must hold the impulse that its trial velocity lacks, leaving out those of the rows. */
function correct(system: System): void {
  const { rows, links, leaves, matrix } = system;
  const { guess, impulse, push, speed, weight, slip, group, count } = rows;
  for (let row = 0; row < system.firstFixedRow; row++)
    if (guess[row] !== 0 || impulse[row] !== 0 || rows.spent[row] !== 0) leaves.pushTurnedRow(rows, row, links);
  for (let row = system.firstFixedRow; row < count; row++) {
    push[row] = guess[row] - rows.spent[row];
    if (push[row] !== 0) leaves.pushRow(rows, row, links);
  }
  pushTails(system);
  matrix.solve(links);
  for (let at = 6 * system.dynamic; at < 6 * links.count; at++) links.change[at] = 0;
  for (let row = 0; row < count; row++) leaves.measureChange(rows, row, links);
  addTailChanges(system);
  for (let row = 0; row < system.firstBoundedRow; row++) {
    impulse[row] = guess[row] - weight[row] * push[row];
    speed[row] += push[row];
  }
  for (let first = system.firstBoundedRow; first < count; first += group[first]) {
    let along = 0;
    for (let row = first; row < first + group[first]; row++) along += slip[row] * push[row];
    for (let row = first; row < first + group[first]; row++) {
      impulse[row] = guess[row] - weight[row] * (push[row] - slip[row] * along);
      speed[row] += push[row];
    }
  }
  system.energy = system.error = 0;
  for (let link = 0; link < system.dynamic; link++) leaves.correctLink(system, links, link);
  system.work += count + matrix.below.count;
}

/** Returns whether it came near enough. */
export function converge(system: System, state: State, goal: int): boolean {
  const { rows, links, leaves } = system;
  let before = Number.POSITIVE_INFINITY;
  let first = 0;
  let settled: int = 0;
  setTolerance(system);
  system.product = 0;
  system.credit = 1;
  boundFriction(system);
  for (let row = 0; row < rows.count; row++) rows.initial[row] = rows.impulse[row];
  let changes: int = 0;
  for (let iteration = 0; iteration < (goal === MEAN ? 1 : 2) * MOST_ITERATIONS; iteration++) {
    if (goal <= SAFE_MEAN) {
      system.lead = 0.5 * system.piece;
      for (let link = 0; link < links.count; link++) leaves.placeMidway(system, links, link);
      if (goal === MEAN || iteration === 0) buildParts(system, state);
    }
    for (let row = 0; row < (iteration > 0 ? system.firstFixedRow : rows.count); row++)
      leaves.measureTrial(rows, row, links);
    addTailSpeeds(system);
    if (iteration === 0) {
      renewPreloads(system, goal < END);
      chooseActiveSet(system, false);
    }
    const follows = iteration < FRICTION_ITERATIONS;
    const inside = changes >= MOST_CHANGES;
    if (inside) prepareInterior(system, goal, follows, first);
    const mismatch = inside || applyActiveSet(system);
    const stale = system.staleness > STALE;
    const stiffened = applyHolds(system);
    if (stale) system.sparing = +(goal === END);
    if (stale) linearize(system, state, goal === MEAN || goal === FIRM_END ? 1 : goal === END ? 0.5 : 0);
    if (stale || mismatch || stiffened) factor(system, state);
    if (goal >= END) balance(system, state);
    correct(system);
    if (goal === FIRM_END) return true;

    const changing: int = inside ? +reviewInterior(system) : review(system, goal, follows);
    const changed = changing > 0;
    changes += changing > MOST_CHANGES && isHeap(system) ? MOST_CHANGES : +changed;
    const ends = goal === END || goal === SAFE_END;
    const { error, energy } = system;
    if (iteration === 0) first = error;
    system.smooth &&= !changed && (goal !== END || iteration === 0);
    if (!(energy < LARGEST * LARGEST)) break;
    // Near a dead point joints are slow to come quite to rest, and need not: each round has only taken energy away.
    const enough = ends && settled >= MOST_CHANGES && system.firstContactRow === rows.count && error < before;
    if (!changed && (enough || isPrecise(system, ends, settled)) && !(inside && goal === MEAN && rowsLag(system))) {
      if (inside) leaveInterior(system);
      return true;
    }
    if (goal === MEAN) {
      measureSpin(system, links.trial);
      const wild = system.spin * system.piece > (changed ? WILD_TURN : 2) * LARGEST_TURN;
      const diverges = !(error < DIVERGING * before || changed || settled === 0);
      if (wild || (diverges && (inside || system.firstContactRow === rows.count))) return false;
      // Friction that wedges a body can drive the rounds apart, however short the piece.
      if (diverges) changes = MOST_CHANGES;
      const slow = error > (settled > 0 ? SLOW * SLOW * before : LEAP * LEAP * (energy + system.leastScale));
      if (slow && system.firstFixedRow > 0) system.staleness = Number.POSITIVE_INFINITY;
    }
    before = error;
    settled = changed ? 0 : settled + 1;
  }
  if (goal !== MEAN) solveRowByRow(system, state, goal === SAFE_MEAN ? 0.5 * system.piece : 0);
  return false;
}

/** Brings the laws up to date with the impulses so far. Returns how many rows changed sides. */
function review(system: System, goal: int, follows: boolean): int {
  if (follows) followPressure(system, false);
  renewPreloads(system, goal < END);
  return chooseActiveSet(system, true);
}

/** It moves the impulses, so it must not follow the last round: they would no longer be those that the bodies were given. */
function prepareInterior(system: System, goal: int, follows: boolean, first: number): void {
  widenTolerance(system, first);
  if (system.product === 0) enterInterior(system, first);
  else if (follows) followPressure(system, true);
  renewPreloads(system, goal < END);
  applyInterior(system);
}
