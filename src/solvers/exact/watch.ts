/** Finds the moment in a planned piece at which an island's modes stop being true. */
import { residualOf, scaleOf, solveCoulomb } from './constraints/coulomb.ts';
import type { Part } from './constraints/part.ts';
import { GRIP, type Row } from './constraints/row.ts';
import { askFields } from './fields.ts';
import type { Island } from './island.ts';
import { isSliding, solveStage } from './modes.ts';
import type { Run } from './run.ts';
import { MODE_CHANGE, SHORTEST_MODE } from './tolerances.ts';

/** Halvings that reach the last bit of a time. */
export const FULL_PRECISION = 52;
/** What is left of a slip is projected away, so its stop need not be found to the last bit. */
const SLIP_PRECISION = 34;
/** Forces are continuous through a change of mode, so the error in the motion is the square of that in its time. */
const MODE_PRECISION = 22;

/** The earliest time at which something has happened that has not at `from` but has by `to`, by halving. */
export function firstMoment(from: number, to: number, halvings: number, happened: (time: number) => boolean): number {
  let [before, after] = [from, to];
  for (let i = 0; i < halvings; i++) {
    const middle = (before + after) / 2;
    if (happened(middle)) after = middle;
    else before = middle;
  }
  return after;
}

function hasTurnedBack(row: Row): boolean {
  const { speed, heading, partner, margins } = row;
  const along = speed * heading + (partner ? partner.speed * partner.heading : 0);
  return along < (row.slipping ? 0 : -margins.still);
}

function whenSlipStops(run: Run, island: Island, end: number): number {
  const sliding = island.rows.filter((row) => isSliding(row) && (row.slipping || !island.creeping));
  const stopped = (time: number): boolean => {
    island.measure(run, time);
    return sliding.some(hasTurnedBack);
  };
  if (sliding.length === 0 || !stopped(end)) return end;
  const time = firstMoment(run.now, end, SLIP_PRECISION, stopped);
  stopped(time);
  return sliding.some((row) => row.slipping && hasTurnedBack(row)) ? time : notTooSoon(run, time, end);
}

const notTooSoon = ({ now, state }: Run, time: number, end: number): number =>
  Math.min(end, Math.max(time, now + SHORTEST_MODE * state.dt));

/** When a rope goes taut, or a joint reaches a limit. */
function whenLimitIsReached(run: Run, part: Part, end: number): number {
  const { paths, now } = run;
  const [row] = part.rows;
  const gapAt = (time: number): number => {
    part.a.show(paths, time);
    part.b.show(paths, time);
    part.measure();
    return row.error;
  };
  const level = Math.min(0, gapAt(now));
  const beyond = [(now + end) / 2, end].find((time) => gapAt(time) < level - part.margins.touch);
  if (beyond === undefined) return end;
  const time = firstMoment(now, beyond, FULL_PRECISION, (at) => gapAt(at) < level && row.speed < 0);
  gapAt(time);
  return row.speed < -part.margins.still ? time : notTooSoon(run, time, end);
}

/**
 * Whether the modes give other accelerations than a free choice would. A redundant contact may leave its cone, or
 * pull, while others could take its load; that changes nothing.
 */
function modesFail(run: Run, island: Island, time: number): boolean {
  const { rows } = island;
  askFields(run, island, time);
  island.measure(run, time);
  if (!solveStage(run, island)) return true;
  const modes = rows.map(({ held, slipping, direction, force, rate }) => ({ held, slipping, direction, force, rate }));
  for (const row of rows) if (row.kind === GRIP && !row.held) row.slipping ||= row.slip > row.margins.still;
  let fails = false;
  if (residualOf(rows) > MODE_CHANGE) {
    const tolerance = MODE_CHANGE * scaleOf(rows);
    fails = !solveCoulomb(rows, run) || rows.some((row, i) => Math.abs(row.rate - modes[i].rate) > tolerance);
  }
  island.keepLoads();
  rows.forEach((row, i) => void Object.assign(row, modes[i]));
  return fails;
}

/** The time, up to `planned`, at which the island must be planned again. It leaves the rows the loads of that time. */
export function endOfModes(run: Run, island: Island, planned: number): number {
  if (island.rows.length === 0 && island.parts.length === 0) return planned;
  let end = whenSlipStops(run, island, planned);
  for (const part of island.slack) end = whenLimitIsReached(run, part, end);
  if (island.creeping || !modesFail(run, island, end)) return end;
  const time = firstMoment(run.now, end, MODE_PRECISION, (at) => modesFail(run, island, at));
  const moment = notTooSoon(run, time, end);
  modesFail(run, island, moment);
  return moment;
}
