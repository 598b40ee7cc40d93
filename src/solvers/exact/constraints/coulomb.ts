/**
 * Solves rows with Coulomb friction, on the round cone. Newton's method on the equations of Alart and Curnier (1991)
 * finds the modes and the forces together. Where it strays, it starts again from Gauss–Seidel sweeps, with more damping.
 *
 * Redundant contacts make the equations singular. Each correction is therefore damped a little, which picks the least
 * one and leaves the solution itself alone: a cube then rests evenly on its four corners.
 */
import { LinearSystem } from '../algebra/linear.ts';
import { COST, checkLimit, type Meter, MOST_ROWS, TOO_LARGE } from '../budget.ts';
import { NEARLY_SOLVED, SOLVED } from '../tolerances.ts';
import { solveFrictionless } from './frictionless.ts';
import { addCouplings, enlist, GRIP, HOLD, PARTNER, PUSH, type Row, respond } from './row.ts';

/** Of a row's diagonal. */
const DAMPING = 1e-8;
/** Forces widen a problem's scale by no more than this, or ones that had run away would pass for a solution. */
const MOST_WIDENING = 1e3;
/** The most rounds of Newton's method, and the most corrections with one factoring. */
const NEWTON_ROUNDS = 8;
const REFINEMENTS = 12;
/** Each patient try of Newton's method starts from so many sweeps and this damping, and takes at most this many rounds. */
const SWEEPS = [8, 512];
const FIRST_DAMPING = 1e-2;
const PATIENT_ROUNDS = 60;
/** Of the residual before it. A round that leaves more than these is slow, or has strayed. */
const [SLOW, STRAYED] = [1 / 4, 1.5];
/** With more rows than this, it first tries whether friction is needed at all. */
const LARGE = 96;

const system = new LinearSystem();
/** The force that a grip's rows would take with no bound, and its size. */
const trial = { x: 0, y: 0, size: 0, diagonal: 0 };

function tryGrip({ force, rate, diagonal, partner }: Row): void {
  trial.diagonal = partner ? Math.max(diagonal, partner.diagonal) : diagonal;
  trial.x = force - rate / trial.diagonal;
  trial.y = partner ? partner.force - partner.rate / trial.diagonal : 0;
  trial.size = Math.sqrt(trial.x * trial.x + trial.y * trial.y);
}

/** Turns `trial` into the nearest force that the grip's law allows. Returns whether that holds it still. */
function boundTrial(row: Row): boolean {
  const { bound, partner } = row;
  if (row.slipping) {
    trial.x = -bound * row.direction;
    trial.y = partner ? -bound * partner.direction : 0;
  } else if (trial.size < bound) return true;
  else if (trial.size > 0) {
    trial.x *= bound / trial.size;
    trial.y *= bound / trial.size;
  }
  return false;
}

/** The largest acceleration in the problem. */
export function scaleOf(rows: readonly Row[]): number {
  let posed = 0;
  let answered = 0;
  for (const row of rows) {
    posed = Math.max(posed, row.magnitude, Math.abs(row.offset));
    answered = Math.max(answered, Math.abs(row.force) * row.diagonal);
  }
  return Math.max(posed, Math.min(answered, MOST_WIDENING * posed));
}

/** How far the forces are from obeying every law, as a share of the problem's scale. */
export function residualOf(rows: readonly Row[]): number {
  let worst = 0;
  for (const row of rows) {
    // A force that has run away would hide any rate in its rounding.
    worst = Math.max(worst, Number.EPSILON * Math.abs(row.force) * row.diagonal);
    if (row.kind === HOLD) worst = Math.max(worst, Math.abs(row.rate));
    else if (row.kind === PUSH) worst = Math.max(worst, Math.abs(Math.min(row.force * row.diagonal, row.rate)));
    else if (row.kind === GRIP) {
      tryGrip(row);
      boundTrial(row);
      const across = row.partner ? Math.abs(row.partner.force - trial.y) : 0;
      worst = Math.max(worst, (Math.abs(row.force - trial.x) + across) * trial.diagonal);
    }
  }
  return worst === 0 ? 0 : worst / scaleOf(rows);
}

function readModes(rows: readonly Row[]): void {
  for (const row of rows) {
    if (row.kind === HOLD) row.held = true;
    else if (row.kind === PUSH) row.held = row.force * row.diagonal > row.rate;
    else if (row.kind === GRIP) {
      tryGrip(row);
      if (!row.slipping) row.aim(-trial.x, -trial.y);
      row.held = boundTrial(row) && !isIdle(row);
      if (row.partner) row.partner.held = row.held;
    }
  }
}

/** Whether a grip's contact is among the rows, and carries nothing. */
const isIdle = ({ parent }: Row): boolean => parent !== null && parent.index >= 0 && !parent.held;

/** Writes the equations of a grip at its bound: force = −bound·direction. */
function writeSliding(row: Row, turning: boolean, damping: number): void {
  const { matrix, size } = system;
  const { parent, partner } = row;
  if (isIdle(row)) return;
  if (parent && parent.index >= 0) {
    matrix[row.index * size + parent.index] += row.limit * row.direction;
    if (partner) matrix[partner.index * size + parent.index] += row.limit * partner.direction;
  }
  if (!turning || !partner || row.slipping) return;
  // The direction follows the trial force, of which only the part across it turns it.
  tryGrip(row);
  const share = trial.size > 0 ? Math.min(row.bound / trial.size, 1) : 0;
  for (let i = 0; i < 4; i++) {
    const equation = i < 2 ? row : partner;
    const term = i % 2 === 0 ? row : partner;
    const across = equation === term ? 1 - term.direction * term.direction : -row.direction * partner.direction;
    matrix[equation.index * size + term.index] -= share * across * (1 - damping);
    addCouplings(matrix, equation.index * size, term, (share * across) / trial.diagonal);
  }
}

/** Factors the equations of the rows' modes. With `turning`, a slip that is only starting may change its direction. */
function factorModes(rows: readonly Row[], turning: boolean, damping: number, meter: Meter): boolean {
  if (rows.length > MOST_ROWS) throw TOO_LARGE;
  checkLimit(meter);
  system.resize(rows.length);
  const { matrix, size } = system;
  for (const row of rows) {
    matrix[row.index * size + row.index] += row.held ? damping : 1;
    if (row.held) addCouplings(matrix, row.index * size, row, 1 / row.diagonal);
    else if (row.kind === GRIP) writeSliding(row, turning, damping);
  }
  meter.work += COST.row * size;
  return system.factor(meter);
}

/** Writes how far each row is from its mode's equation, and returns the worst as an acceleration. */
function writeResiduals(rows: readonly Row[]): number {
  const { values } = system;
  let worst = 0;
  let bound = 0;
  for (const row of rows) {
    const { parent } = row;
    if (row.kind !== PARTNER)
      bound = row.kind !== GRIP || isIdle(row) ? 0 : parent ? row.limit * parent.force : row.limit;
    values[row.index] = row.held ? -row.rate / row.diagonal : -bound * row.direction - row.force;
    worst = Math.max(worst, Math.abs(values[row.index]) * row.diagonal);
  }
  return worst;
}

function correct(rows: readonly Row[], meter: Meter): void {
  system.solve();
  for (const row of rows) row.force += system.values[row.index];
  meter.work += COST.sweptRow * rows.length;
  respond(rows);
}

/** Solves the equations of the modes that the rows have, starting from their forces. No inequality is looked at. */
export function solveModes(rows: readonly Row[], meter: Meter): boolean {
  enlist(rows);
  respond(rows);
  if (!factorModes(rows, false, DAMPING, meter)) return false;
  let before = Number.POSITIVE_INFINITY;
  for (let round = 0; round < REFINEMENTS; round++) {
    const worst = writeResiduals(rows);
    if (worst <= SOLVED * scaleOf(rows) || worst > before / 2) break;
    correct(rows, meter);
    before = worst;
  }
  return true;
}

function sweep(rows: readonly Row[], count: number, meter: Meter): void {
  for (let round = 0; round < count; round++) {
    for (const row of rows) {
      const { partner } = row;
      if (row.kind === PARTNER) continue;
      row.readRate();
      partner?.readRate();
      tryGrip(row);
      if (row.kind === GRIP) boundTrial(row);
      else if (row.kind === PUSH && trial.x < 0) trial.x = 0;
      row.apply(trial.x - row.force);
      row.force = trial.x;
      if (!partner) continue;
      partner.apply(trial.y - partner.force);
      partner.force = trial.y;
    }
  }
  // Afresh, since changes to large forces leave their rounding behind.
  respond(rows);
  meter.work += COST.sweptRow * count * rows.length;
}

/**
 * Newton's method, from the rows' forces. When it is patient, a round that leaves it further off raises the damping,
 * any other lowers it, and sweeps follow each round that gains little.
 */
function newton(rows: readonly Row[], meter: Meter, lenience: number, patient: boolean): boolean {
  let damping = patient ? FIRST_DAMPING : DAMPING;
  let before = Number.POSITIVE_INFINITY;
  for (let left = patient ? PATIENT_ROUNDS : NEWTON_ROUNDS; ; left--) {
    let residual = residualOf(rows);
    const slow = residual > SLOW * before || left === 0;
    if (patient && slow && !(residual <= lenience)) {
      sweep(rows, 2, meter);
      residual = residualOf(rows);
    }
    readModes(rows);
    if (residual <= SOLVED || (slow && residual <= lenience)) return true;
    if (patient) damping = residual > STRAYED * before ? Math.min(10 * damping, 1) : Math.max(damping / 3, DAMPING);
    if (left === 0 || !factorModes(rows, true, damping, meter)) return false;
    writeResiduals(rows);
    correct(rows, meter);
    before = residual;
  }
}

/** Returns the residual. */
function sweepAfresh(rows: readonly Row[], count: number, meter: Meter): number {
  for (const row of rows) row.force = 0;
  respond(rows);
  sweep(rows, count, meter);
  return residualOf(rows);
}

/** The same as `solveCoulomb`, for a problem that is near the one whose answer the rows have. */
export function solveAgain(rows: readonly Row[], meter: Meter, lenience = NEARLY_SOLVED): boolean {
  enlist(rows);
  respond(rows);
  return newton(rows, meter, lenience, false) || solveCoulomb(rows, meter, lenience);
}

function solveWithoutGrips(rows: readonly Row[], meter: Meter): boolean {
  if (rows.some((row) => row.slipping)) return false;
  const solved = solveFrictionless(
    rows.filter((row) => row.kind < GRIP),
    meter,
  );
  enlist(rows);
  respond(rows);
  return solved && residualOf(rows) <= NEARLY_SOLVED;
}

/**
 * Sets the rows' forces, rates and modes, and the directions of slips that are starting. A grip must follow its
 * parent, and be followed by its partner. Returns false if no solution was found. A residual
 * that has stopped falling will do if it is within `lenience`.
 */
export function solveCoulomb(rows: readonly Row[], meter: Meter, lenience = NEARLY_SOLVED): boolean {
  let grips = false;
  for (const row of rows) {
    row.force = 0;
    grips ||= row.kind === GRIP;
  }
  if (!grips) return solveFrictionless(rows, meter);
  enlist(rows);
  // A lone contact of a ball needs only one sweep.
  const swept = rows.length <= 3 && sweepAfresh(rows, 1, meter) <= SOLVED;
  if (swept || (rows.length > LARGE && solveWithoutGrips(rows, meter))) {
    readModes(rows);
    return true;
  }
  // The first guess is that all is held.
  for (let i = 0; i < rows.length; i++) {
    rows[i].force = 0;
    rows[i].held = rows[i].kind === PARTNER ? rows[i - 1].held : !rows[i].slipping;
  }
  if (solveModes(rows, meter) && newton(rows, meter, NEARLY_SOLVED, false)) return true;
  for (const count of SWEEPS) {
    sweepAfresh(rows, count, meter);
    if (newton(rows, meter, lenience, true)) return true;
  }
  return false;
}
