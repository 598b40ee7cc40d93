/** Decides which pairs have a contact in this step, and where. A manifold is kept while its bodies have barely moved. */
import { Approach } from '../../collision/approach.ts';
import { collide } from '../../collision/collide.ts';
import { passesThrough } from '../../collision/one-way.ts';
import { dropContact, removePair } from '../../collision/pair-table.ts';
import { placePair } from '../../collision/placement.ts';
import { isNear } from '../../collision/proximity.ts';
import { withRoom } from '../../math/int-list.ts';
import { PLANE, ROUND } from '../../shapes/geometry.ts';
import { Manifold } from '../../shapes/manifold.ts';
import { Placed } from '../../shapes/placed.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import { APPROACHING, ONE_WAY, PASSING, VIOLENT } from '../../state/pairs.ts';
import { wakeIfAsleep } from '../../state/sleep.ts';
import type { State } from '../../state/state.ts';
import {
  CONTACT_MARGIN,
  DEEP_OVERLAP,
  FAST_TURN,
  FOLLOWING_GAP,
  GRAZE_DEPTH,
  GRAZE_LOOKAHEAD,
  MANIFOLD_SLACK,
  STILL_SPEED,
  TOUCH_GAP,
  VIOLENT_APPROACH,
} from '../../state/tolerances.ts';
import { isLoaded, recordManifold } from './contact-record.ts';

/** Conservative advancement gains little in a round on a spinning body; the points then found are near enough. */
const MOST_ADVANCES = 12;
const MOST_DEEP_OVERLAPS = 8;

/** The pair being updated. */
export class Meeting {
  readonly a = new Placed();
  readonly b = new Placed();
  readonly manifold = new Manifold();
  readonly approach = new Approach();
  /** The moment in the step that the manifold is for. */
  time = 0;
  /** How far gravity moves a body in a step. */
  fall = 0;
}

const meeting = new Meeting();
const probe = new Manifold();
/** By body row, for this step, once `anyDeepOverlap` is set. */
let deepOverlaps: Uint8Array = new Uint8Array(0);
let anyDeepOverlap = false;

export function updateManifolds(state: State): void {
  const { odometer, stride } = state.bodies;
  const { body, expiry } = state.pairs;
  const { x, y, z } = state.gravity;
  const { items, count } = state.awakePairs.list();
  anyDeepOverlap = false;
  meeting.fall = Math.sqrt(x * x + y * y + z * z) * state.dt * state.dt;
  for (let i = 0; i < count; i++) {
    const pair = items[i];
    const a = body[2 * pair];
    const b = body[2 * pair + 1];
    if (odometer[a] + odometer[b] + stride[a] + stride[b] >= expiry[pair]) updateManifold(state, pair, a, b);
  }
}

function updateManifold(state: State, pair: number, a: number, b: number): void {
  const { bodies, pairs, dt } = state;
  const { manifold, approach } = meeting;
  const size = pairs.size[pair];
  const margin = CONTACT_MARGIN * size + meeting.fall;
  const odometers = bodies.odometer[a] + bodies.odometer[b];
  meeting.time = 0;
  manifold.margin = margin + bodies.stride[a] + bodies.stride[b];
  placePair(meeting.a, meeting.b, state, pair);
  collide(meeting.a, meeting.b, manifold, state.space);
  state.space.leaves.measureApproach(approach, bodies, a, b, manifold);

  const gap = manifold.separation;
  const closing = (approach.closing + approach.turning) * dt;
  if (gap > margin + Math.max(closing, Math.min(approach.closingIfStopped * dt, FOLLOWING_GAP * size))) {
    pairs.expiry[pair] = odometers + gap - margin;
    pairs.flags[pair] &= ~PASSING;
    if (isNear(state, pair)) dropContact(state, pair);
    else removePair(state, pair);
    return;
  }

  if (gap < -DEEP_OVERLAP * size && isCrowdedOut(state, pair, a, b)) {
    dropContact(state, pair);
    return;
  }
  if (gap > TOUCH_GAP * size && closing > gap) advanceToTouch(state, pair, a, b);
  const passing = pairs.flags[pair] & ONE_WAY && passesThrough(state, pair, meeting.a, meeting.b, manifold);
  const clear = passing || manifold.count === 0 || grazes(state, pair, a, b);
  pairs.expiry[pair] = meeting.time > 0 || (clear && manifold.count > 0) ? 0 : odometers + MANIFOLD_SLACK * size;
  if (clear) {
    dropContact(state, pair);
    return;
  }
  if (approach.closing + approach.turning > STILL_SPEED * size) pairs.flags[pair] |= APPROACHING;
  if (manifold.count > 1 && approach.closing * dt > VIOLENT_APPROACH * size) pairs.flags[pair] |= VIOLENT;
  wakeIfAsleep(state, a);
  wakeIfAsleep(state, b);
  recordManifold(state, pair, meeting);
}

/**
 * Bodies made at one spot each overlap all the others. Pushed from every one at once they would fly apart, at a cost
 * that grows with the square of their number, so each is pushed from a few at a time.
 */
function isCrowdedOut({ bodies, pairs }: State, pair: number, a: number, b: number): boolean {
  if (bodies.type[a] !== DYNAMIC || bodies.type[b] !== DYNAMIC) return false;
  if (!anyDeepOverlap) deepOverlaps = withRoom(deepOverlaps, bodies.capacity).fill(0, 0, bodies.count);
  anyDeepOverlap = true;
  pairs.expiry[pair] = 0;
  if (deepOverlaps[a] >= MOST_DEEP_OVERLAPS || deepOverlaps[b] >= MOST_DEEP_OVERLAPS) return true;
  deepOverlaps[a]++;
  deepOverlaps[b]++;
  return false;
}

/**
 * Takes the manifold at the moment when the shapes will first touch, or pass closest. One taken now would have the
 * wrong normal for a glancing blow, and would stop a body that is about to miss.
 */
function advanceToTouch(state: State, pair: number, a: number, b: number): void {
  const { manifold, approach } = meeting;
  const size = state.pairs.size[pair];
  const turning = approach.turning * state.dt > FAST_TURN * size ? approach.turning : 0;
  for (let round = 0; round < MOST_ADVANCES && manifold.separation > TOUCH_GAP * size; round++) {
    const closing = approach.closing + turning;
    if (closing * (state.dt - meeting.time) <= manifold.separation) return;
    meeting.time += manifold.separation / closing;
    placePair(meeting.a, meeting.b, state, pair, meeting);
    collide(meeting.a, meeting.b, manifold, state.space);
    state.space.leaves.measureApproach(approach, state.bodies, a, b, manifold);
  }
}

/**
 * Whether a new contact is with a sliver that B would slide past, such as the side of the next floor tile: moved on a
 * little, B is no deeper than a resting body, and the normal no longer opposes it.
 */
function grazes(state: State, pair: number, a: number, b: number): boolean {
  const { type } = state.bodies;
  const { manifold, approach } = meeting;
  if (meeting.a.geometry.kind === ROUND || meeting.a.geometry.kind === PLANE || isLoaded(state, pair)) return false;
  const size = state.pairs.size[pair];
  const depth = GRAZE_DEPTH * size;
  const { velocity } = approach;
  const speed = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z);
  const moving = approach.closing > 0 && speed * state.dt > TOUCH_GAP * size;
  const brisk = approach.closing * state.dt > depth;
  if (manifold.separation < -depth || (!brisk && type[a] === DYNAMIC && type[b] === DYNAMIC)) return false;

  // Along B's motion, or if that is slight, straight in.
  const { normal } = manifold;
  const x = moving ? velocity.x : -normal.x;
  const y = moving ? velocity.y : -normal.y;
  const z = moving ? velocity.z : -normal.z;
  const closing = moving ? approach.closing : 1;
  const lookahead = (GRAZE_LOOKAHEAD * size) / (moving ? speed : 1);
  const time = Math.min(lookahead, (Math.max(manifold.separation, 0) + 2 * depth) / closing);
  const { position } = meeting.b;
  position.x += time * x;
  position.y += time * y;
  position.z += time * z;
  probe.margin = depth;
  collide(meeting.a, meeting.b, probe, state.space);
  return probe.separation > -depth && -(probe.normal.x * x + probe.normal.y * y + probe.normal.z * z) < closing / 2;
}
