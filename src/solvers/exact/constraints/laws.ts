/** The law of each kind of row, in the form of Alart and Curnier (1991): its force is the allowed one nearest to a trial force. */
import { GRIP, HOLD, isIdle, PUSH, type Row } from './row.ts';

/** Forces widen a problem's scale by no more than this, or ones that had run away would pass for a solution. */
const MOST_WIDENING = 1e3;

/** The force that a grip's rows would take with no bound, and its size. */
export const trial = { x: 0, y: 0, size: 0, diagonal: 0 };

export function tryGrip({ force, rate, discDiagonal, partner }: Row): void {
  trial.diagonal = discDiagonal;
  trial.x = force - rate / trial.diagonal;
  trial.y = partner ? partner.force - partner.rate / trial.diagonal : 0;
  trial.size = Math.sqrt(trial.x * trial.x + trial.y * trial.y);
}

/** Turns `trial` into the nearest force that the grip's law allows. Returns whether that holds it still. */
export function boundTrial(row: Row): boolean {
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

/** The largest acceleration in the problem. What would stop a fast slip that creeps is far more than friction can give. */
export function scaleOf(rows: readonly Row[]): number {
  let posed = 0;
  let answered = 0;
  for (const row of rows) {
    posed = Math.max(posed, row.magnitude, Math.abs(row.offset - row.creep));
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

export function readModes(rows: readonly Row[]): void {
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
