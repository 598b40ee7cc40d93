/**
 * A primal–dual interior-point method (Wright, 1997), for a solve in which the rows keep changing sides. Each impulse stays
 * inside its bounds by some slack, and has a multiplier: the speed at which its bound gives way. Their product is led towards
 * zero in all rows together, so none has to be on one side or the other until the end. That takes about ten rounds, however
 * many rows there are. Newton's steps are taken whole, and what they would take out of bounds is held back by itself.
 */
import type { int } from '../../../math/int.ts';
import { boundFriction, sizeOf } from './friction-bounds.ts';
import type { System } from './system.ts';
import { DRIVE, FRICTION, NORMAL, type Rows } from './tables.ts';

/** The least share of a slack, a multiplier or their mean product that a round leaves. */
const SHRINKING = 0.03;
/** Of the energy of the last correction. The products' sum stays above this, or rows would take sides before they can know. */
const LEASH = 0.01;
/** Of the system's tolerance: the products that it ends with. */
const LAST_PRODUCT = 0.1;
/** Of its bodies' own inertia. A row that is far from pushing weighs less than this, and is left out of the matrix. */
const SLIGHT_WEIGHT = 0.01;
/** Of its bound: the most that friction or a motor starts with, so that it can still turn. */
const FIRST_SHARE = 0.9;

/** Whether its bounds leave it no choice, or there are none. */
const isExempt = ({ low, high }: Rows, first: int): boolean =>
  !(low[first] < high[first]) || (low[first] === Number.NEGATIVE_INFINITY && high[first] === Number.POSITIVE_INFINITY);

/** Near a bound it is the distance to that. It is smooth between them, and its gradient is the opposite of `outward`. */
function slackOf(rows: Rows, first: int): number {
  const value = rows.group[first] > 1 ? sizeOf(rows, first) : rows.impulse[first];
  return 1 / (1 / (value - rows.low[first]) + 1 / (rows.high[first] - value));
}

function outward({ impulse, low, high, sense }: Rows, row: int): number {
  const width = high[row] - low[row];
  return width === Number.POSITIVE_INFINITY ? -sense[row] : (2 * impulse[row] - low[row] - high[row]) / width;
}

/** Keeps a group's impulse so far from its bounds. Returns how far that moved it. */
function holdBack(rows: Rows, first: int, room: number): number {
  const { impulse, low, high, group } = rows;
  const value = group[first] > 1 ? sizeOf(rows, first) : impulse[first];
  const held = Math.min(Math.max(value, low[first] + room), high[first] - room);
  if (group[first] === 1) impulse[first] = held;
  else if (held < value) for (let row = first; row < first + group[first]; row++) impulse[row] *= held / value;
  return Math.abs(held - value);
}

/** How much faster a one-sided row opens than its law asks. */
const openingOf = ({ sense, speed, impulse, preload, stiffness }: Rows, row: int): number =>
  stiffness[row] > 0 ? sense[row] * (speed[row] + (impulse[row] - preload[row]) / stiffness[row]) : 0;

/**
 * Turns friction or a motor against a slip that it could not stop in the island's whole mass, and returns that slip. With a lesser
 * multiplier than that, the first round would stop the slip by any impulse.
 */
function opposeSlip({ rows, mass }: System, first: int): number {
  const { impulse, guess, aim, speed, high, lever, group } = rows;
  let squared = 0;
  let slipping = 0;
  for (let row = first; row < first + group[first]; row++) {
    guess[row] = impulse[row] + (aim[row] - speed[row]) * mass * lever[first] * lever[first];
    squared += guess[row] * guess[row];
    slipping += (aim[row] - speed[row]) * (aim[row] - speed[row]);
  }
  const size = Math.sqrt(squared);
  if (!(size > high[first])) return 0;
  for (let row = first; row < first + group[first]; row++) impulse[row] = (high[first] * guess[row]) / size;
  return Math.sqrt(slipping);
}

function moveInside(system: System, first: int, product: number): void {
  const { rows } = system;
  const half = 0.5 * (rows.high[first] - rows.low[first]);
  // A row that bore a load, and is now open and opening, would else hold its bodies together in the first round.
  const parting = Math.min(openingOf(rows, first), rows.sense[first] * rows.startSpeed[first]);
  if (parting > 0 && rows.sense[first] * rows.aim[first] < 0) rows.impulse[first] = 0;
  const slip = rows.role[first] < FRICTION && rows.role[first] !== DRIVE ? 0 : opposeSlip(system, first);
  const room =
    rows.sense[first] === 0
      ? (1 - FIRST_SHARE) * half
      : product / Math.max(openingOf(rows, first), Math.sqrt(product * rows.response[first]));
  if (!isExempt(rows, first)) holdBack(rows, first, Math.min(room, half));
  else if (half === 0) holdBack(rows, first, 0);
  rows.multiplier[first] = isExempt(rows, first) ? 0 : Math.max(product / slackOf(rows, first), slip);
}

/**
 * Starts from the impulses that the solve began with, and with products that share out the `error` of its first round. Since then,
 * rows that could not all hold may have jammed, with impulses a thousand times too great.
 */
export function enterInterior(system: System, error: number): void {
  const { rows, firstBoundedRow } = system;
  const { group, role, count } = rows;
  for (let row = 0; row < count; row++) rows.impulse[row] = rows.initial[row];
  system.staleness = Number.POSITIVE_INFINITY;
  const product = Math.max(error / (count - firstBoundedRow), system.tolerance);
  for (let first = firstBoundedRow; first < count; first += group[first])
    if (role[first] < FRICTION) moveInside(system, first, product);
  boundFriction(system);
  for (let first = system.firstContactRow; first < count; first += group[first])
    if (role[first] >= FRICTION) moveInside(system, first, product);
  system.product = 0.5 * product;
}

/** Gives each bounded row the impulse of Newton's step at the trial velocities, in `guess`, and its stiffness there. */
export function applyInterior({ rows, firstBoundedRow, product }: System): void {
  const { impulse, preload, stiffness, speed, multiplier, slack, guess, wanted, heading, group, count } = rows;
  for (let first = firstBoundedRow; first < count; first += group[first]) {
    const end = first + group[first];
    const width = rows.high[first] - rows.low[first];
    const exempt = isExempt(rows, first);
    slack[first] = exempt ? 1 : slackOf(rows, first);
    const steepness = stiffness[first] / slack[first];
    let squared = 0;
    let along = 0;
    for (let row = first; row < end; row++) {
      rows.last[row] = impulse[row];
      rows.outward[row] = exempt ? 0 : outward(rows, row);
      guess[row] = preload[row] - stiffness[row] * speed[row] - impulse[row] - steepness * product * rows.outward[row];
      squared += rows.outward[row] * rows.outward[row];
      along += rows.outward[row] * guess[row];
    }
    // What a unit change of the impulse asks of its law: across its way outward, and more along that.
    const across = width > 0 ? 1 + (2 * stiffness[first] * multiplier[first]) / width : Number.POSITIVE_INFINITY;
    const barrier = steepness * multiplier[first];
    const whole = across + barrier * squared;
    for (let row = first; row < end; row++) {
      const lone = end - first === 1;
      wanted[row] = stiffness[row] / (lone ? whole : across);
      if (lone && wanted[row] * rows.response[row] < SLIGHT_WEIGHT) wanted[row] = 0;
      heading[row] = lone ? 0 : rows.outward[row] * Math.sqrt(barrier / whole);
      const change = lone ? guess[row] / whole : (guess[row] - (rows.outward[row] * along * barrier) / whole) / across;
      guess[row] = impulse[row] + change;
    }
  }
}

/** After a round: gives the multipliers their step, and holds back what went too far. Returns whether more rounds are needed. */
export function reviewInterior(system: System): boolean {
  const { rows, tolerance, mass } = system;
  const { impulse, last, multiplier, slack, lever, group, count } = rows;
  let products = 0;
  let groups = 1;
  let strayed = false;
  let pressure = 0;
  let added = 0;
  for (let first = system.firstBoundedRow; first < count; first += group[first]) {
    if (isExempt(rows, first)) continue;
    let out = 0;
    for (let row = first; row < first + group[first]; row++) out += rows.outward[row] * (impulse[row] - last[row]);
    const wanted = (system.product + multiplier[first] * out) / slack[first];
    multiplier[first] = Math.max(wanted, SHRINKING * multiplier[first]);
    // A step along a round bound goes out through it, and is brought back to about the slack that it counted on.
    const counted = Math.min(slack[first] - out, 0.25 * (rows.high[first] - rows.low[first]));
    const excess = holdBack(rows, first, Math.max(0.5 * counted, SHRINKING * slack[first]));
    if (rows.role[first] === NORMAL) {
      pressure += impulse[first];
      added += excess;
    }
    const sinking = rows.sense[first] === 0 ? 0 : Math.min(wanted, 0) * lever[first];
    strayed ||=
      Math.max(excess * excess * rows.response[first], system.evenness * mass * sinking * sinking) > tolerance;
    products += multiplier[first] * slackOf(rows, first);
    groups++;
  }
  system.credit = added > 0 ? Math.max(1 - added / pressure, SHRINKING) : 1;
  const unfinished = strayed || system.product > LAST_PRODUCT * tolerance;
  const next = Math.max(SHRINKING * products, LEASH * system.error) / groups;
  system.product = Math.max(next, LAST_PRODUCT * LAST_PRODUCT * tolerance);
  return unfinished;
}

/** Puts each row on the side that it is nearest to. One that is open then gives nothing at all. */
export function leaveInterior(system: System): void {
  const { rows } = system;
  const { impulse, holds, group, count } = rows;
  system.credit = 1;
  for (let first = system.firstBoundedRow; first < count; first += group[first]) {
    if (isExempt(rows, first)) continue;
    holds[first] = +(slackOf(rows, first) * rows.response[first] > rows.multiplier[first]);
    if (!holds[first] && rows.sense[first] * outward(rows, first) < 0) impulse[first] = 0;
  }
}
