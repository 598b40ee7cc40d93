/**
 * Nothing stops a kinematic body. Where it presses or tows an island against another fixed body, rigid rows would ask for any
 * force, and lever the island away at any speed. So each row that it drives has a ration of impulse for the step, and then yields.
 */
import type { int } from '../../../math/int.ts';
import { length, load, Vec } from '../../../math/vec.ts';
import { type Bodies, DYNAMIC } from '../../../state/bodies.ts';
import { BREAKS } from '../../../state/joints.ts';
import type { State } from '../../../state/state.ts';
import { LARGEST } from '../../../state/tolerances.ts';
import { LARGEST_TURN } from './geometry.ts';
import { isGross } from './recovery.ts';
import type { System } from './system.ts';
import { HOLD, NORMAL, type Rows, STOP } from './tables.ts';

/**
 * A ration can drive the whole island through a lever or wedge at so many times the speed of advance. The lesser is for an island
 * that also touches another fixed body, and the greater for one that is only jointed to it, as a door is.
 */
const [PINCHED_LEVERAGE, FREE_LEVERAGE] = [3, 16];

const vector = new Vec();

/** The last of a row's two links, which is the fixed one if either is. */
const lastLinkOf = ({ link }: Rows, row: int): int => link[2 * row + +(link[2 * row + 1] > link[2 * row])];

/** Whether a body of the island is one that could drive it against another. */
export function mayCrush({ links, dynamic }: System, { type, stride }: Bodies, body: int): boolean {
  return links.count > dynamic + 1 && type[body] !== DYNAMIC && stride[body] > 0;
}

/** Whether the island has a contact with a fixed link other than this one. */
function touchesOtherFixed({ rows, firstContactRow, dynamic }: System, driver: int): boolean {
  for (let row = firstContactRow; row < rows.count; row++)
    if (lastLinkOf(rows, row) >= dynamic && lastLinkOf(rows, row) !== driver) return true;
  return false;
}

/** The impulse that stops the island, and breaks the strongest of its joints that can break. */
function resistanceOf(
  { links, dynamic, joints: { items, count }, size }: System,
  { bodies, joints, dt }: State,
): number {
  let impulse = 0;
  for (let i = 0; i < count; i++) {
    if (!(joints.flags[items[i]] & BREAKS)) continue;
    const force = Math.min(joints.breakForce[items[i]], joints.breakTorque[items[i]] / size);
    if (force < LARGEST) impulse = Math.max(impulse, PINCHED_LEVERAGE * force * dt);
  }
  for (let link = 0; link < dynamic; link++) {
    const turning = length(load(vector, links.velocity, 2 * link + 1)) * bodies.reach[links.body[link]];
    impulse += links.mass[link] * (length(load(vector, links.velocity, 2 * link)) + turning);
  }
  return impulse;
}

/** How fast a fixed link would drive a rigid row wrong, if the other stood still. Below zero if it does not. */
function advanceOf({ rows, links }: System, row: int, link: int): number {
  const at = 12 * row + (rows.link[2 * row] === link ? 0 : 6);
  let speed = 0;
  for (let k = 0; k < 6; k++) speed += rows.jacobian[at + k] * links.velocity[6 * link + k];
  if (rows.role[row] === HOLD) return Math.abs(speed) * rows.lever[row];
  const closing = rows.role[row] === NORMAL || rows.role[row] === STOP ? -rows.sense[row] * speed : 0;
  return closing > 0 ? closing * rows.lever[row] : -1;
}

export function setRations(system: System, state: State): void {
  const { rows, links, mass, pushOut } = system;
  let resistance = -1;
  let driver: int = 0;
  let pinched = false;
  for (let row = 0; row < rows.count; row++) {
    rows.ration[row] = Number.POSITIVE_INFINITY;
    const link = lastLinkOf(rows, row);
    if (row < system.firstBoundedRow || !mayCrush(system, state.bodies, links.body[link])) continue;
    // A face that only slides drives by friction, which has no bound on what is wedged deep in it.
    const sunk = rows.role[row] === NORMAL && isGross(rows, state, row);
    const advance = Math.max(advanceOf(system, row, link), sunk ? 0 : -1);
    if (advance < 0) continue;
    if (resistance < 0) resistance = resistanceOf(system, state);
    if (link !== driver) pinched = touchesOtherFixed(system, link);
    driver = link;
    // Joints alone stretch evenly, and nothing slips out from between them.
    if (!pinched && rows.role[row] !== NORMAL) continue;
    const leverage = pinched ? PINCHED_LEVERAGE : FREE_LEVERAGE;
    // One that has already yielded far gets only what would carry the island along.
    const speed = isGross(rows, state, row) ? advance : leverage * leverage * (advance + pushOut);
    rows.ration[row] = rows.lever[row] * (resistance + mass * speed);
  }
}

/** What is left of a row's ration. Bounces do not draw on it. */
const spareOf = ({ ration, total, rebound }: Rows, row: int): number =>
  ration[row] - Math.abs(total[row] - rebound[row]);

/** For `share` of the present piece. @inline */
export function boundByRation({ rows, piece, restoring }: System, row: int, share: number): void {
  if (rows.ration[row] === Number.POSITIVE_INFINITY) return;
  bound(rows, row, share * (piece * restoring * rows.lever[row] + Math.max(spareOf(rows, row), 0)));
}

/**
 * The most friction that a point of contact may bring. Else a blade's friction could press a crate so hard on the floor that the
 * floor's would outlast the ration. A bounce, whose impulse is fixed, has no such bound.
 */
export const gripOf = ({ low, high }: Rows, row: int): number =>
  low[row] > 0 ? Number.POSITIVE_INFINITY : 0.5 * high[row];

/** Each impact may have a whole ration. */
export function boundImpact({ rows, mass }: System, row: int): void {
  bound(rows, row, rows.ration[row] + mass * rows.lever[row] * rows.lever[row] * Math.abs(rows.startSpeed[row]));
}

function bound({ low, high }: Rows, row: int, most: number): void {
  low[row] = Math.max(low[row], -most);
  high[row] = Math.min(high[row], most);
}

/** Whether a ration ran out. That tells nothing where the driver turned further than its rows can follow. */
export function isCrushed({ rows, links, firstBoundedRow, time }: System): boolean {
  for (let row = firstBoundedRow; row < rows.count; row++) {
    if (spareOf(rows, row) > 0) continue;
    if (time * length(load(vector, links.velocity, 2 * lastLinkOf(rows, row) + 1)) <= LARGEST_TURN) return true;
  }
  return false;
}
