/** Decides which pairs have a contact in this step, and where. The passes settle most, and the rest are taken here. */
import { collide } from '../../collision/collide.ts';
import { passesThrough } from '../../collision/one-way.ts';
import { dropContact, removePair } from '../../collision/pair-table.ts';
import { placePair } from '../../collision/placement.ts';
import { isNear } from '../../collision/proximity.ts';
import { IntList, withRoom } from '../../math/int-list.ts';
import { COMPOSITE, CONVEX } from '../../shapes/geometry.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import { APPROACHING, BOUNCY, ONE_WAY, PASSING, PLAIN, VIOLENT } from '../../state/pairs.ts';
import { wakeIfAsleep } from '../../state/sleep.ts';
import type { State } from '../../state/state.ts';
import {
  CONTACT_MARGIN,
  DEEP_OVERLAP,
  FOLLOWING_GAP,
  LANDING_SPEED,
  SLIGHT_MOTION,
  TOUCH_GAP,
  UNEVEN,
  VIOLENT_APPROACH,
} from '../../state/tolerances.ts';
import { recordManifold } from './contact-record.ts';
import { advanceToTouch, grazes } from './foresight.ts';
import { Meeting } from './meeting.ts';
import { fillList, STEP_LAYOUT } from './work.ts';
import type { Workspace } from './workspace.ts';

const MOST_DEEP_OVERLAPS = 8;

const meeting = new Meeting();
const postponed = new IntList();
let shapeEnds: Int32Array = new Int32Array(0);
const byShapeB = (i: number, j: number): number => shapeEnds[2 * i + 1] - shapeEnds[2 * j + 1];
/** By body row, for this step, once `anyDeepOverlap` is set. */
let deepOverlaps: Uint8Array = new Uint8Array(0);
let anyDeepOverlap = false;
let anyUneven = false;

/** Returns whether a contact began between bodies of very unequal mass. */
export function updateManifolds(state: State, { passes, work, pace }: Workspace): boolean {
  const { body, flags, shape } = state.pairs;
  const { kind } = state.shapes;
  const { pendingPairs } = work;
  anyDeepOverlap = false;
  anyUneven = false;
  meeting.dt = pace.dt;
  meeting.weight = pace.weight;
  meeting.fall = work.numbers[STEP_LAYOUT.fall];
  fillList(pendingPairs, state.awakePairs.list());
  passes.keepManifolds(state, work);
  passes.renewManifolds(state, work);
  for (let i = 1; i <= pendingPairs[0]; i++) {
    const pair = pendingPairs[i];
    if (!(flags[pair] & PLAIN) && (kind[shape[2 * pair]] === CONVEX || kind[shape[2 * pair]] === COMPOSITE))
      postponed.push(pair);
    else updateManifold(state, pair, body[2 * pair], body[2 * pair + 1]);
  }
  // The general collider reads a geometry's own arrays, so all pairs of one shape are taken while those are in the cache.
  shapeEnds = shape;
  postponed.sort(byShapeB);
  for (let i = 0; i < postponed.count; i++) {
    const pair = postponed.items[i];
    updateManifold(state, pair, body[2 * pair], body[2 * pair + 1]);
  }
  postponed.count = 0;
  return anyUneven;
}

function updateManifold(state: State, pair: number, a: number, b: number): void {
  const { bodies, pairs, dt } = state;
  if (pairs.pointCount[pair] === 0 && !isNear(state, pair)) {
    removePair(state, pair);
    return;
  }
  const { leaves } = state.space;
  const { manifold, approach } = meeting;
  const size = pairs.size[pair];
  const margin = CONTACT_MARGIN * size + meeting.fall;
  meeting.time = 0;
  manifold.margin = margin + bodies.stride[a] + bodies.stride[b];
  placePair(meeting.a, meeting.b, state, pair);
  collide(meeting.a, meeting.b, manifold, state.space);
  leaves.measureApproach(approach, bodies, a, b, manifold);

  const gap = manifold.separation;
  const closing = (approach.closing + approach.turning) * dt;
  if (gap > margin + Math.max(closing, Math.min(approach.closingIfStopped * dt, FOLLOWING_GAP * size))) {
    pairs.flags[pair] &= ~PASSING;
    leaves.recordGap(meeting, pairs, pair, bodies, a, b, manifold);
    dropContact(state, pair);
    return;
  }

  pairs.expiry[pair] = 0;
  const flags = pairs.flags[pair];
  if (gap > TOUCH_GAP * size && closing > (flags & BOUNCY ? gap : Math.max(gap, SLIGHT_MOTION * size)))
    advanceToTouch(state, meeting, pair, a, b);
  const passes = flags & ONE_WAY && passesThrough(state, pair, meeting.a, meeting.b, manifold);
  const deep = gap < -DEEP_OVERLAP * size;
  if (passes || manifold.count === 0 || (deep ? isCrowdedOut(state, a, b) : grazes(state, meeting, pair, a, b))) {
    dropContact(state, pair);
    return;
  }
  if (manifold.count > 1 && approach.closing * dt > VIOLENT_APPROACH * size) pairs.flags[pair] |= VIOLENT;
  if (pairs.pointCount[pair] === 0) {
    wakeIfAsleep(state, a);
    wakeIfAsleep(state, b);
    const lighter = Math.max(bodies.inverseMass[a], bodies.inverseMass[b]);
    anyUneven ||= lighter > UNEVEN * (Math.min(bodies.inverseMass[a], bodies.inverseMass[b]) || lighter);
  }
  recordManifold(state, pair, a, b, meeting);
  if (meeting.closing > LANDING_SPEED * size * dt) pairs.flags[pair] |= APPROACHING;
  if (deep) pairs.expiry[pair] = 0;
}

/**
 * Bodies made at one spot each overlap all the others. Pushed from every one at once they would fly apart, at a cost
 * that grows with the square of their number, so each is pushed from a few at a time.
 */
function isCrowdedOut({ bodies }: State, a: number, b: number): boolean {
  if (bodies.type[a] !== DYNAMIC || bodies.type[b] !== DYNAMIC) return false;
  if (!anyDeepOverlap) deepOverlaps = withRoom(deepOverlaps, bodies.capacity).fill(0, 0, bodies.count);
  anyDeepOverlap = true;
  if (deepOverlaps[a] >= MOST_DEEP_OVERLAPS || deepOverlaps[b] >= MOST_DEEP_OVERLAPS) return true;
  deepOverlaps[a]++;
  deepOverlaps[b]++;
  return false;
}
