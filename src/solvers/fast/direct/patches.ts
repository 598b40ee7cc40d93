/**
 * A face that lies across seams has a contact with each piece. Their friction is made that of one patch: all of them act at
 * their common centre of pressure, and with the arm of their common outline. Each keeps its own pressure.
 */
import { reduceManifold } from '../../../collision/narrow-phase/reduce.ts';
import type { int } from '../../../math/int.ts';
import { add, addScaled, copy, cross, dot, length, load, scale, set, store, subtract, Vec } from '../../../math/vec.ts';
import { Manifold } from '../../../shapes/manifold.ts';
import { DYNAMIC, velocityAt } from '../../../state/bodies.ts';
import { PIECE_A, PIECE_B } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { LINE_SPREAD, SAME_NORMAL, STILL_SPEED } from '../../../state/tolerances.ts';
import { loadRecorded, pointStart, recordStart } from '../contacts/contact-record.ts';
import type { System } from './system.ts';
import { FRICTION, NORMAL, type Rows } from './tables.ts';

/** A point with a lesser share in its contact is not down. */
const LEAST_SHARE = 0.1;
/** The most points that an outline is gathered from before it is cut down to four. */
const MOST_POINTS = 64;

const outline = new Manifold();
const [point, middle, center, rubbing, term, axis] = [new Vec(), new Vec(), new Vec(), new Vec(), new Vec(), new Vec()];
const carried = new Vec();

/** The first row of the contact whose friction starts at `head`. */
const firstOf = ({ pairs }: State, { source }: Rows, head: int): int => head - pairs.pointCount[source[head]];

/** At the first row of a contact's friction: the end whose shape lies on a piece of something fixed. Else -1. */
function lyingEnd({ pairs, bodies }: State, { source, role, index }: Rows, head: int): int {
  if (role[head] !== FRICTION || index[head] > 0) return -1;
  const pair = source[head];
  if (pairs.flags[pair] & PIECE_A && bodies.type[pairs.body[2 * pair]] !== DYNAMIC) return 1;
  return pairs.flags[pair] & PIECE_B && bodies.type[pairs.body[2 * pair + 1]] !== DYNAMIC ? 0 : -1;
}

/** The velocity that a contact's friction would give the lying body, at that body's centre. */
function loadCarried(out: Vec, state: State, rows: Rows, head: int): Vec {
  const { bodies, pairs } = state;
  const side = lyingEnd(state, rows, head);
  const end = 2 * rows.source[head] + side;
  velocityAt(out, bodies, pairs.body[end ^ 1], load(point, bodies.center, pairs.body[end]));
  loadRecorded(term, state, recordStart(state, end >> 1) + state.contactLayout.drift);
  return addScaled(out, out, term, 2 * side - 1);
}

/** Whether the pieces under two contacts go the same way. Else, as on two belts, each pulls at its own place. */
function goTogether(state: State, rows: Rows, head: int, other: int): boolean {
  const { bodies, pairs } = state;
  const first = 2 * rows.source[head] + 1 - lyingEnd(state, rows, head);
  const second = 2 * rows.source[other] + 1 - lyingEnd(state, rows, other);
  const slip = length(subtract(axis, loadCarried(axis, state, rows, head), loadCarried(carried, state, rows, other)));
  load(axis, bodies.angularVelocity, pairs.body[first]);
  subtract(axis, axis, load(term, bodies.angularVelocity, pairs.body[second]));
  return slip / pairs.size[first >> 1] + length(axis) <= STILL_SPEED;
}

/** Whether a contact is yet to be placed, of this shape, in the plane of `outline`, and rubs as the one at `head` does. */
function joins(state: State, rows: Rows, shape: int, head: int, other: int): boolean {
  const side = lyingEnd(state, rows, other);
  if (side < 0 || rows.share[other] === 0 || rows.coefficient[other] !== rows.coefficient[head]) return false;
  if (state.pairs.shape[2 * rows.source[other] + side] !== shape) return false;
  if (other !== head && !goTogether(state, rows, head, other)) return false;
  return dot(outline.normal, load(term, rows.jacobian, 4 * firstOf(state, rows, other) + 2 * side)) > 1 - SAME_NORMAL;
}

function findMiddle(): void {
  set(middle, 0, 0, 0);
  for (let i = 0; i < outline.count; i++) addScaled(middle, middle, load(point, outline.points, i), 1 / outline.count);
}

/** To its four outermost points. The reduction starts from the lowest gap, so that is given to the furthest. */
function cutDown(): void {
  findMiddle();
  for (let i = 0; i < outline.count; i++)
    outline.gaps[i] = -length(subtract(point, load(point, outline.points, i), middle));
  reduceManifold(outline);
  findMiddle();
}

/** Adds a contact's points to `outline`, and times their forces to `center`, from the centre of the body; and its friction to `rubbing`. Returns its force. */
function addPoints(state: State, rows: Rows, head: int): number {
  const layout = state.contactLayout;
  const pair = rows.source[head];
  let force = 0;
  if (outline.count > MOST_POINTS) cutDown();
  for (let row = firstOf(state, rows, head); row < head; row++) {
    loadRecorded(point, state, pointStart(state, pair, rows.index[row]) + layout.point.anchor);
    if (lyingEnd(state, rows, head) === 0)
      add(point, point, loadRecorded(term, state, recordStart(state, pair) + layout.offset));
    if (rows.share[row] >= LEAST_SHARE) store(outline.points, outline.count++, point);
    addScaled(center, center, point, rows.force[row]);
    force += rows.force[row];
  }
  for (let row = head; row < head + 2; row++)
    addScaled(rubbing, rubbing, load(term, rows.jacobian, 4 * row + 2 * lyingEnd(state, rows, head)), rows.force[row]);
  return force;
}

/** Gives one end of a row its factors on that body's spin. */
export function setLever({ jacobian, factored }: Rows, end: int, lever: Vec): void {
  store(jacobian, 2 * end + 1, lever);
  store(factored, 2 * end + 1, lever);
}

/** Marks a contact's friction as placed. If it has a row against twisting, that gets this arm. */
export function setTwistArm(rows: Rows, first: int, head: int, arm: number): void {
  rows.share[head] = 0;
  if (rows.group[head] < 3) return;
  for (let side = 0; side < 2; side++)
    setLever(rows, 2 * (head + 2) + side, scale(term, load(term, rows.jacobian, 4 * first + 2 * side), arm));
  if (arm === 0) rows.force[head + 2] = 0;
}

function actAtCenter({ rows, links }: System, state: State, head: int, arm: number): void {
  const own = rows.link[2 * head + lyingEnd(state, rows, head)];
  for (let end = 2 * head; end < 2 * head + 4; end++) {
    subtract(point, load(point, links.center, own), load(term, links.center, rows.link[end]));
    setLever(rows, end, cross(term, add(point, point, center), load(axis, rows.jacobian, 2 * end)));
  }
  setTwistArm(rows, firstOf(state, rows, head), head, arm);
}

function bearsOnlyWith({ rows, dynamic, firstContactRow }: System, force: number): boolean {
  if (dynamic > 1 || firstContactRow > 0) return false;
  let total = 0;
  for (let row = 0; row < rows.count; row++) if (rows.role[row] === NORMAL) total += rows.force[row];
  return force >= (1 - LEAST_SHARE) * total;
}

function measureArm(spread: number): number {
  let sum = 0;
  for (let i = 0; i < outline.count; i++)
    sum += length(cross(point, subtract(point, load(point, outline.points, i), middle), outline.normal));
  return ((outline.count > 2 ? spread : LINE_SPREAD) * sum) / outline.count;
}

/** In 3D, after the contacts are loaded. A body's contacts with what is fixed are listed together. */
export function joinPatches(system: System, state: State): void {
  const { rows } = system;
  for (let head = system.firstContactRow; head < rows.count; head++) {
    const side = lyingEnd(state, rows, head);
    if (side < 0 || rows.share[head] === 0) continue;
    const own = rows.link[2 * head + side];
    const shape = state.pairs.shape[2 * rows.source[head] + side];
    load(outline.normal, rows.jacobian, 4 * firstOf(state, rows, head) + 2 * side);
    copy(rubbing, set(center, 0, 0, 0));
    outline.count = 0;
    let pieces: int = 0;
    let force = 0;
    let end: int = head;
    for (; end < rows.count && (rows.link[2 * end] === own || rows.link[2 * end + 1] === own); end++) {
      if (!joins(state, rows, shape, head, end)) continue;
      force += addPoints(state, rows, end);
      pieces++;
    }
    if (pieces < 2) continue;
    cutDown();
    if (force > 0) scale(center, center, 1 / force);
    else copy(center, middle);
    // The last step's forces are rough where points come and go. Under a body that bears on nothing else, statics is not.
    if (bearsOnlyWith(system, force)) {
      const depth = dot(center, outline.normal);
      addScaled(center, scale(center, outline.normal, depth), rubbing, force > 0 ? depth / force : 0);
    }
    const arm = measureArm(state.contacts.record[recordStart(state, rows.source[head]) + state.contactLayout.spread]);
    for (let row = head; row < end; row++)
      if (joins(state, rows, shape, head, row)) actAtCenter(system, state, row, arm);
  }
}
