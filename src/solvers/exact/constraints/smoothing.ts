/**
 * Solves rows with friction where Newton's method goes round among the modes, as in a row of dominoes, whose last
 * contacts all but stick. The corners of each law are rounded off (Chen and Harker, 1993), so that a row can be between
 * two modes, and the rounding shrinks as the forces catch up with it. Meanwhile a weak spring ties each force to where
 * it was (Rockafellar's proximal point), or redundant ones would drift.
 */
import { withRoom } from '../../../math/int-list.ts';
import { COST, type Meter } from '../budget.ts';
import { NEARLY_SOLVED } from '../tolerances.ts';
import { correctionsFor, DAMPING } from './corrections.ts';
import { residualOf, scaleOf } from './laws.ts';
import { GRIP, HOLD, PUSH, type Row, respond } from './row.ts';

const MOST_ROUNDS = 60;
/** Of the rounding. Once the forces are this near to the rounded laws, it shrinks by a factor between the next two. */
const CAUGHT_UP = 0.3;
const [MOST_SHRINKING, LEAST_SHRINKING] = [0.03, 0.3];
/** Friction can make the answer jump as it shrinks. After so many rounds in vain, it grows by this factor. */
const [PATIENCE, WIDENING] = [4, 4];
/** The spring's damping, over the square root of the rounding. */
const SPRING = 0.1;
/** A correction is halved, up to so many times, while it leaves the misfit above both these shares of its old self and of the rounding. */
const [MOST_HALVINGS, WORSE, STRAYED] = [4, 1.2, 3];
/** Of the residual before it. A round that leaves more than this is slow. */
const SLOW = 0.5;

/** By row: where its spring is tied, and its force and rate before the correction in hand. */
const [ANCHOR, FORCE, RATE, RECORD] = [0, 1, 2, 3];
let records: Float64Array = new Float64Array(0);

/** The force that a row would take with no bound. */
const trialOf = ({ force, rate, index }: Row, diagonal: number, damping: number): number =>
  force - rate / diagonal - damping * (force - records[RECORD * index + ANCHOR]);

/** The hyperbola that rounds max(trial, 0). `corner` is the square of twice the rounding, as a force. */
function roundPush(row: Row, trial: number, corner: number): void {
  const root = Math.sqrt(trial * trial + corner);
  const force = trial > 0 ? (trial + root) / 2 : corner / 2 / (root - trial);
  row.along = force / root;
  row.correction = force - row.force;
}

/** The difference of two hyperbolas, which rounds min(size of the trial, bound). */
function roundGrip(row: Row, diagonal: number, damping: number, corner: number): void {
  const { parent } = row;
  const follows = parent !== null && parent.index >= 0;
  const bound = follows ? row.limit * (parent.force + parent.correction) : row.bound;
  let [force, byBound] = [bound, 1];
  row.along = row.across = 0;
  if (!row.slipping) {
    for (let own: Row | null = row; own; own = own.partner) own.trial = trialOf(own, diagonal, damping);
    const size = row.trialSize;
    const outer = Math.sqrt((size + bound) * (size + bound) + corner);
    const inner = Math.sqrt((size - bound) * (size - bound) + corner);
    row.aim();
    row.across = (2 * bound) / (outer + inner);
    row.along = size > 0 ? ((size + bound) / outer - (size - bound) / inner) / 2 : row.across;
    byBound = ((size + bound) / outer + (size - bound) / inner) / 2;
    force = size * row.across;
  }
  if (follows) row.grasp = row.limit * byBound;
  for (let own: Row | null = row; own; own = own.partner) own.correction = -force * own.direction - own.force;
}

/** Sets each row's equation for the rounded laws. Returns the misfit: the root mean square of the residuals. */
function roundLaws(rows: readonly Row[], rounding: number, damping: number, meter: Meter): number {
  let sum = 0;
  for (const row of rows) {
    if (row.kind > GRIP) continue;
    const diagonal = row.gripDiagonal;
    const corner = (4 * rounding * rounding) / (diagonal * diagonal);
    row.grasp = 0;
    row.along = 1;
    if (row.kind === HOLD) row.correction = trialOf(row, diagonal, damping) - row.force;
    else if (row.kind === PUSH) roundPush(row, trialOf(row, diagonal, damping), corner);
    else roundGrip(row, diagonal, damping, corner);
    // A grip's bound came from the force that its parent should have, but the equations start from the one that it has.
    const lag = row.grasp !== 0 && row.parent ? row.grasp * row.parent.correction : 0;
    for (let own: Row | null = row; own; own = own.partner) {
      sum += own.correction * own.correction * diagonal * diagonal;
      own.correction += lag * own.direction;
    }
  }
  meter.work += COST.sweptRow * rows.length;
  return Math.sqrt(sum / rows.length);
}

function halveCorrection(rows: readonly Row[]): void {
  for (const row of rows) {
    row.force = (row.force + records[RECORD * row.index + FORCE]) / 2;
    row.rate = (row.rate + records[RECORD * row.index + RATE]) / 2;
  }
}

function tieSprings(rows: readonly Row[]): void {
  for (const { index, force } of rows) records[RECORD * index + ANCHOR] = force;
}

/**
 * Goes on from the forces and rates of enlisted rows, with a first rounding that is a `share` of the problem's scale. It
 * stops early if it is slow and within `lenience`. Returns the residual.
 */
export function solveBySmoothing(rows: readonly Row[], meter: Meter, lenience: number, share: number): number {
  const system = correctionsFor(rows);
  const scale = scaleOf(rows);
  let [rounding, residual] = [share * scale, Number.POSITIVE_INFINITY];
  records = withRoom(records, RECORD * rows.length);
  tieSprings(rows);
  for (let round = 0, tied = -1; round < MOST_ROUNDS; round++) {
    const damping = Math.max(SPRING * Math.sqrt(rounding / scale), DAMPING);
    const former = roundLaws(rows, rounding, damping, meter);
    const allowed = Math.max(WORSE * former, STRAYED * rounding);
    for (const { index, force, rate } of rows) {
      records[RECORD * index + FORCE] = force;
      records[RECORD * index + RATE] = rate;
    }
    if (!system.factor(rows, damping, meter)) break;
    system.correct(rows, meter);
    let misfit = roundLaws(rows, rounding, damping, meter);
    for (let i = 0; i < MOST_HALVINGS && misfit > allowed; i++) {
      halveCorrection(rows);
      misfit = roundLaws(rows, rounding, damping, meter);
    }
    const before = residual;
    residual = residualOf(rows);
    if (residual <= NEARLY_SOLVED || (residual <= lenience && residual > SLOW * before)) break;
    if (misfit < CAUGHT_UP * rounding)
      rounding = Math.max(MOST_SHRINKING * rounding, Math.min(LEAST_SHRINKING * rounding, misfit / CAUGHT_UP));
    else if (round - tied >= PATIENCE && misfit > SLOW * former) rounding *= WIDENING;
    else continue;
    tied = round;
    tieSprings(rows);
  }
  respond(rows);
  return residual;
}
