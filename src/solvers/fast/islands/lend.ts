/**
 * Lends the direct solver, for one step, the small islands that iteration would get wrong in it: those in which a resting
 * body is struck, two lone bodies meet face to face, a body whirls or crosses a seam or rides one that turns or jolts, or static friction holds a contact.
 */
import type { int } from '../../../math/int.ts';
import { copy, dot, length, load, subtract, Vec } from '../../../math/vec.ts';
import { type Bodies, DYNAMIC, GYROSCOPIC } from '../../../state/bodies.ts';
import { PIECE_A, PIECE_B, ROLLING } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { FEW_CONSTRAINTS, SAME_NORMAL, SLEEP_SPEED, STILL_SPEED, TOUCH_GAP } from '../../../state/tolerances.ts';
import { carries, turnsWith } from '../contacts/carriers.ts';
import { loadNormal, pointStart } from '../contacts/contact-record.ts';
import { Gathering } from '../direct/gather.ts';
import type { Workspace } from '../memory/workspace.ts';
import { DIRECT, MOST_LENT } from './effort.ts';

/** Of the blow's speed. A body that moves slower on its support rests there. */
const STILL = 0.05;
/** In radians, in a step. */
const WHIRL = 0.5;

const island = new Gathering();
const [normal, relative, support] = [new Vec(), new Vec(), new Vec()];

/** Whether it touches another body, against which it moves by under `STILL` of a blow's way in a step. */
function rests({ bodies, pairs, dt }: State, body: int, pair: int, way: number): boolean {
  const { velocity, turnStride } = bodies;
  if (turnStride[body] > STILL * way) return false;
  for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
    if (end >> 1 === pair || pairs.pointCount[end >> 1] === 0 || pairs.touching[end >> 1] === 0) continue;
    subtract(relative, load(relative, velocity, body), load(support, velocity, pairs.body[end ^ 1]));
    if (length(relative) * dt <= STILL * way) return true;
  }
  return false;
}

/** Iteration passes a blow on one point at a time, so the striker sinks in, and is thrown back by the force that builds up. */
function weighBlow(state: State, workspace: Workspace, pair: int, a: int, b: int): void {
  const { velocity, turnStride, crowd } = state.bodies;
  const { x, y, z } = loadNormal(normal, state, pair);
  const approach =
    x * (velocity[3 * a] - velocity[3 * b]) +
    y * (velocity[3 * a + 1] - velocity[3 * b + 1]) +
    z * (velocity[3 * a + 2] - velocity[3 * b + 2]);
  const way = approach * state.dt + turnStride[a] + turnStride[b];
  if (Math.max(crowd[a], crowd[b]) <= 1 && state.pairs.pointCount[pair] > 1 && lendIsland(state, workspace, a, 1))
    return;
  if (!(way > workspace.stepContext.fall)) return;
  if (rests(state, a, pair, way) || rests(state, b, pair, way)) lendIsland(state, workspace, a, MOST_LENT);
}

/**
 * Iteration keeps a body's inertia as it was when the step began. A contact then adds energy to one that turns far, and to
 * a slender one that turns or is struck by as little as its thickness.
 */
function whirls({ flags, stride, turnStride, reach, size }: Bodies, body: int): boolean {
  const far = WHIRL * reach[body];
  return (flags[body] & GYROSCOPIC) !== 0 && (size[body] < far ? stride[body] > size[body] : turnStride[body] > far);
}

/** Whether the body at this end has a point down on a piece of something fixed. */
function liesOnPiece(state: State, end: int): boolean {
  const { pairs, contacts, contactLayout: layout } = state;
  const pair = end >> 1;
  if (pairs.flags[pair] & ROLLING || !(pairs.flags[pair] & (end & 1 ? PIECE_A : PIECE_B))) return false;
  for (let i = 0; i < pairs.pointCount[pair]; i++)
    if (contacts.record[pointStart(state, pair, i) + layout.point.gap] < TOUCH_GAP * pairs.size[pair]) return true;
  return false;
}

/**
 * Iteration gives each piece of a flat floor its own friction and its own give. A shape that lies across them would turn as
 * it slides, veer as it rolls and walk as it spins. One that others jostle does more of that anyway.
 */
function crossesSeam(state: State, body: int): boolean {
  const { bodies, pairs, dt } = state;
  if (bodies.stride[body] <= SLEEP_SPEED * bodies.size[body] * dt) return false;
  let shape = NONE;
  let crosses = false;
  for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
    if (pairs.pointCount[end >> 1] > 0 && bodies.type[pairs.body[end ^ 1]] === DYNAMIC) return false;
    if (!liesOnPiece(state, end)) continue;
    loadNormal(normal, state, end >> 1);
    crosses ||= pairs.shape[end] === shape && Math.abs(dot(normal, support)) > 1 - SAME_NORMAL;
    shape = pairs.shape[end];
    copy(support, normal);
  }
  return crosses;
}

function lendWhirlingIslands(state: State, workspace: Workspace): void {
  const { awakeBodies } = workspace.work;
  const { colours, effort, crowd } = state.bodies;
  for (let i = 1; i <= awakeBodies[0]; i++) {
    const body = awakeBodies[i];
    if (crowd[body] > MOST_LENT || colours[body] === 0 || effort[body] === DIRECT) continue;
    if (whirls(state.bodies, body) || crossesSeam(state, body)) lendIsland(state, workspace, body, MOST_LENT);
  }
}

/** Whether the body at this end has changed its speed under one that lies on it. A soft contact would let that one slip a little each time. */
function jolts(state: State, end: int): boolean {
  const { bodies, pairs } = state;
  if (pairs.touching[end >> 1] < 2) return false;
  subtract(
    relative,
    load(relative, bodies.velocity, pairs.body[end]),
    load(support, bodies.velocity, pairs.body[end ^ 1]),
  );
  return Math.abs(dot(relative, loadNormal(normal, state, end >> 1))) > STILL_SPEED * pairs.size[end >> 1];
}

/** What rides a body that has joints is in its island, which is the direct solver's already. */
function lendCarriedIslands(state: State, workspace: Workspace): void {
  const { awakeBodies } = workspace.work;
  const { bodies, pairs } = state;
  for (let i = 1; i <= awakeBodies[0]; i++) {
    if (bodies.type[awakeBodies[i]] === DYNAMIC) continue;
    for (let end = bodies.firstEnd[awakeBodies[i]]; end !== NONE; end = pairs.nextEnd[end]) {
      const body = pairs.body[end ^ 1];
      if (pairs.pointCount[end >> 1] === 0 || bodies.effort[body] === DIRECT) continue;
      // A stack that rides is far less work than a heap that tumbles.
      const most: int = turnsWith(state, awakeBodies[i], body) ? FEW_CONSTRAINTS : MOST_LENT;
      if (bodies.crowd[body] <= most && (carries(state, end) || jolts(state, end)))
        lendIsland(state, workspace, body, most);
    }
  }
}

/** Only rigid contacts can tell a load that static friction holds from one that breaks it. */
function lendGrippingIslands(state: State, workspace: Workspace): void {
  const { pairs, contacts, contactLayout: layout } = state;
  const { inverseMass, effort, crowd } = state.bodies;
  const { items, count } = state.stickyPairs.list();
  for (let i = 0; i < count; i++) {
    const pair = items[i];
    if (pairs.pointCount[pair] === 0 || !workspace.members.pairs.has(pair)) continue;
    if (contacts.extras[pairs.contact[pair] * layout.extras.end + layout.extras.grip] === 0) continue;
    const body = pairs.body[2 * pair + +(inverseMass[pairs.body[2 * pair]] === 0)];
    if (inverseMass[body] > 0 && crowd[body] <= MOST_LENT && effort[body] !== DIRECT)
      lendIsland(state, workspace, body, MOST_LENT);
  }
}

/** @hosted */
export function lendIsland(state: State, { lent }: Workspace, first: int, most: int): boolean {
  const { effort } = state.bodies;
  if (!island.gather(state, first, most)) return false;
  for (let i = 0; i < island.dynamic; i++) {
    const body = island.bodies.items[i];
    lent.push(body);
    lent.push(effort[body]);
    effort[body] = DIRECT;
  }
  return true;
}

/** @phase */
export function lendStruckIslands(state: State, workspace: Workspace): void {
  const { approaching } = workspace.work;
  const { body } = state.pairs;
  const { inverseMass, effort, crowd } = state.bodies;
  for (let i = 1; i <= approaching[0]; i++) {
    const pair = approaching[i];
    const a = body[2 * pair];
    const b = body[2 * pair + 1];
    if (crowd[a] > MOST_LENT || crowd[b] > MOST_LENT || effort[a] === DIRECT) continue;
    if (inverseMass[a] > 0 && inverseMass[b] > 0) weighBlow(state, workspace, pair, a, b);
  }
  if (state.space.dimensions === 3) lendWhirlingIslands(state, workspace);
  lendCarriedIslands(state, workspace);
}

/** Returns whether it lent any. */
export function lendIslands(state: State, workspace: Workspace): boolean {
  workspace.lent.count = 0;
  workspace.call(state, lendStruckIslands);
  lendGrippingIslands(state, workspace);
  return workspace.lent.count > 0;
}

/** After the solve. */
export function returnLentIslands({ bodies }: State, { lent }: Workspace): void {
  for (let i = 0; i < lent.count; i += 2) bodies.effort[lent.items[i]] = lent.items[i + 1];
}
