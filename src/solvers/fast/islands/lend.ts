/**
 * Lends the direct solver, for one step, the islands that iteration would get wrong in it: those in which a resting
 * body is struck, two lone bodies meet face to face, a body whirls or crosses a seam or rides one that turns or jolts,
 * a kinematic body pinches one, static friction holds a contact, or a field may hold a ball to a round shape.
 */
import type { int } from '../../../math/int.ts';
import { copy, dot, Vec } from '../../../math/vec.ts';
import { type Bodies, DYNAMIC, GYROSCOPIC, relativeVelocity } from '../../../state/bodies.ts';
import { APPROACHING, CONVEYING, PIECE_A, PIECE_B, ROLLING, VIOLENT } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { FEW_CONSTRAINTS, SAME_NORMAL, SLEEP_SPEED, STILL_SPEED, TOUCH_GAP } from '../../../state/tolerances.ts';
import { carries, turns, turnsWith } from '../contacts/carriers.ts';
import { leastGapOf, loadNormal } from '../contacts/contact-record.ts';
import { orbitingSideOf } from '../contacts/orbits.ts';
import type { Workspace } from '../memory/workspace.ts';
import { weighBlow } from './blows.ts';
import { DIRECT, looseBodyOf, MOST_LENT, MOST_RESCUED, mayBeLent } from './effort.ts';
import { lendIsland, lendRiding } from './loans.ts';
import { isPinched } from './pinches.ts';

/** In radians, in a step. */
const WHIRL = 0.5;

const [normal, support] = [new Vec(), new Vec()];

/**
 * Iteration keeps a body's inertia as it was when the step began. A contact then adds energy to one that turns far, and to
 * a slender one that turns or is struck by as little as its thickness.
 */
function whirls({ flags, stride, turnStride, reach, size }: Bodies, body: int): boolean {
  const far = WHIRL * reach[body];
  return (flags[body] & GYROSCOPIC) !== 0 && (size[body] < far ? stride[body] > size[body] : turnStride[body] > far);
}

/** Whether the body at this end has a point down on a piece of something fixed, and is not landing on it. */
function liesOnPiece(state: State, end: int): boolean {
  const { flags, size } = state.pairs;
  const pair = end >> 1;
  if (flags[pair] & (ROLLING | VIOLENT) || !(flags[pair] & (end & 1 ? PIECE_A : PIECE_B))) return false;
  return leastGapOf(state, pair) < TOUCH_GAP * size[pair];
}

/**
 * Iteration gives each piece of a flat floor its own friction and its own give. A shape that lies across them would turn as
 * it slides, veer as it rolls and walk as it spins. One that others jostle does more of that anyway.
 */
function crossesSeam(state: State, body: int): boolean {
  const { bodies, pairs, dt } = state;
  const still = bodies.stride[body] <= SLEEP_SPEED * bodies.size[body] * dt;
  let shape = NONE;
  let crosses = false;
  for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
    if (pairs.pointCount[end >> 1] > 0 && bodies.type[pairs.body[end ^ 1]] === DYNAMIC) return false;
    // A belt slides under a body that is still.
    if ((still && !(pairs.flags[end >> 1] & CONVEYING)) || !liesOnPiece(state, end)) continue;
    loadNormal(normal, state, end >> 1);
    crosses ||= pairs.shape[end] === shape && Math.abs(dot(normal, support)) > 1 - SAME_NORMAL;
    shape = pairs.shape[end];
    copy(support, normal);
  }
  return crosses;
}

/** Whether the body at this end has changed its speed under one that lies on it. A soft contact would let that one slip a little each time. */
function jolts(state: State, end: int): boolean {
  const { bodies, pairs } = state;
  if (pairs.touching[end >> 1] < 2) return false;
  const velocity = relativeVelocity(support, bodies, pairs.body[end], pairs.body[end ^ 1]);
  return Math.abs(dot(velocity, loadNormal(normal, state, end >> 1))) > STILL_SPEED * pairs.size[end >> 1];
}

function touchesGround({ bodies, pairs }: State, body: int): boolean {
  for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end])
    if (pairs.pointCount[end >> 1] > 0 && bodies.type[pairs.body[end ^ 1]] !== DYNAMIC) return true;
  return false;
}

/** A stack that rides is far less work than a heap that tumbles. What rides a body that has joints is the direct solver's already. */
function lendRiders(state: State, workspace: Workspace, carrier: int): void {
  const { bodies, pairs } = state;
  const loose = bodies.type[carrier] === DYNAMIC;
  for (let end = bodies.firstEnd[carrier]; end !== NONE; end = pairs.nextEnd[end]) {
    const body = pairs.body[end ^ 1];
    if (pairs.pointCount[end >> 1] === 0 || bodies.effort[body] === DIRECT || bodies.type[body] !== DYNAMIC) continue;
    const jolted = !loose && jolts(state, end);
    if (jolted) weighBlow(state, workspace, end >> 1);
    if (bodies.effort[body] === DIRECT) continue;
    const rides = turnsWith(state, carrier, body);
    const most: int = rides && !loose ? FEW_CONSTRAINTS : MOST_LENT;
    // Loose bodies of one size that tumble together soon part.
    const holds = !loose || (rides && bodies.reach[carrier] > Math.max(2 * bodies.reach[body], bodies.size[body]));
    if (bodies.crowd[body] > most || !holds) continue;
    if (carries(state, end) || jolted) lendRiding(state, workspace, body, carrier, most);
  }
}

/** Only rigid contacts can tell a load that static friction holds from one that breaks it. */
function lendGrippingIslands(state: State, workspace: Workspace): void {
  const { pairs, contacts, contactLayout: layout } = state;
  const { items, count } = state.stickyPairs.list();
  for (let i = 0; i < count; i++) {
    const pair = items[i];
    if (pairs.pointCount[pair] === 0 || !workspace.members.pairs.has(pair)) continue;
    if (contacts.extras[pairs.contact[pair] * layout.extras.end + layout.extras.grip] === 0) continue;
    const body = looseBodyOf(state, pair);
    if (state.bodies.inverseMass[body] > 0 && mayBeLent(state.bodies, body, MOST_LENT))
      lendIsland(state, workspace, body, MOST_LENT);
  }
}

/** Under gravity alone a ball soon falls off a round shape. A field can hold it there for as long as it rolls. */
function lendOrbiters(state: State, workspace: Workspace): void {
  const { contacts } = workspace.work;
  for (let i = 1; i <= contacts[0]; i++) {
    const side = orbitingSideOf(state, contacts[i]);
    if (side === NONE || state.pairs.flags[contacts[i]] & APPROACHING) continue;
    const body = state.pairs.body[2 * contacts[i] + side];
    if (mayBeLent(state.bodies, body, MOST_LENT)) lendIsland(state, workspace, body, MOST_LENT);
  }
}

/** @phase */
export function lendForMotion(state: State, workspace: Workspace): void {
  const { approaching, pushedBodies, awakeBodies } = workspace.work;
  const { bodies, pairs } = state;
  for (let i = 1; i <= approaching[0]; i++) weighBlow(state, workspace, approaching[i]);
  // A velocity that the user gives is a blow to all that the body presses on.
  for (let i = 1; i <= pushedBodies[0]; i++)
    for (let end = bodies.firstEnd[pushedBodies[i]]; end !== NONE; end = pairs.nextEnd[end])
      if (pairs.pointCount[end >> 1] > 0) weighBlow(state, workspace, end >> 1);
  for (let i = 1; i <= awakeBodies[0]; i++) {
    const body = awakeBodies[i];
    if (bodies.type[body] !== DYNAMIC) lendRiders(state, workspace, body);
    if (bodies.colours[body] === 0 || bodies.type[body] !== DYNAMIC) continue;
    if (mayBeLent(bodies, body, MOST_RESCUED) && isPinched(state, body))
      lendIsland(state, workspace, body, MOST_RESCUED);
    if (!mayBeLent(bodies, body, MOST_LENT)) continue;
    if (state.space.dimensions === 3 && (whirls(bodies, body) || crossesSeam(state, body)))
      lendIsland(state, workspace, body, MOST_LENT);
    else if (turns(state, body) && !touchesGround(state, body)) lendRiders(state, workspace, body);
  }
}

/** Returns whether it lent any. */
export function lendIslands(state: State, workspace: Workspace): boolean {
  workspace.lent.count = 0;
  workspace.call(state, lendForMotion);
  lendGrippingIslands(state, workspace);
  if (state.fields) lendOrbiters(state, workspace);
  return workspace.lent.count > 0;
}
