/** Looks ahead along a pair's motion, so that its contact is the one that the step will really have. */
import { collide } from '../../../collision/narrow-phase/collide.ts';
import { placePair } from '../../../collision/placement.ts';
import { length, load, subtract, Vec } from '../../../math/vec.ts';
import { PLANE, ROUND } from '../../../shapes/geometry.ts';
import { BOUNCY, PIECE_A, PIECE_B } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { FAST_TURN, FLUSH, SAME_NORMAL, SLIGHT_MOTION, TOUCH_GAP } from '../../../state/tolerances.ts';
import { loadNormal } from '../contacts/contact-record.ts';
import { mendSeam } from '../contacts/ghost-contacts.ts';
import type { Meeting } from '../contacts/narrow-phase-context.ts';
import { aimAtMidstep, isStruckAt } from '../contacts/rocking.ts';

/** Conservative advancement gains little in a round on a spinning body; the points then found are near enough. */
const MOST_ADVANCES = 12;

const change = new Vec();

/**
 * Which shapes' seams the manifold may be with, as `PIECE_A` and `PIECE_B`. A normal that the contact has had is known to
 * be the surface's. Loose bodies form a surface only where they lie still, for one that comes briskly over them.
 */
function suspectSeams(state: State, meeting: Meeting, pair: number, a: number, b: number): number {
  const { bodies, pairs, dt } = state;
  if (meeting.a.geometry.kind === ROUND || meeting.a.geometry.kind === PLANE) return 0;
  const size = pairs.size[pair];
  let pieces = pairs.flags[pair] & (PIECE_A | PIECE_B);
  if (meeting.approach.closing * dt > FLUSH * size) {
    if (bodies.stride[a] < TOUCH_GAP * size) pieces |= PIECE_A;
    if (bodies.stride[b] < TOUCH_GAP * size) pieces |= PIECE_B;
  }
  if (pieces === 0 || pairs.pointCount[pair] === 0) return pieces;
  subtract(change, loadNormal(change, state, pair), meeting.manifold.normal);
  const changed = length(change) - SAME_NORMAL;
  return pieces & ((changed > turnOf(state, a) ? PIECE_A : 0) | (changed > turnOf(state, b) ? PIECE_B : 0));
}

/** In a step. The normals of a body's surface turn with it. */
const turnOf = ({ bodies: { turnStride, reach } }: State, body: number): number =>
  turnStride[body] > 0 ? turnStride[body] / reach[body] : 0;

/** Returns whether the manifold was a ghost's. It is now the surface's. */
function mendSeams(state: State, meeting: Meeting, pair: number, a: number, b: number): boolean {
  const pieces = suspectSeams(state, meeting, pair, a, b);
  meeting.clearance = meeting.manifold.separation;
  const mended =
    ((pieces & PIECE_A) !== 0 && mendSeam(state, pair, 0, meeting)) ||
    ((pieces & PIECE_B) !== 0 && mendSeam(state, pair, 1, meeting));
  if (mended) state.space.leaves.measureApproach(meeting.approach, state.bodies, a, b, meeting.manifold);
  return mended;
}

function collideLater(state: State, meeting: Meeting, pair: number, a: number, b: number): void {
  placePair(meeting.a, meeting.b, state, pair, meeting);
  collide(meeting.a, meeting.b, meeting.manifold, state.space, state.pairs.simplex[pair]);
  state.space.leaves.measureApproach(meeting.approach, state.bodies, a, b, meeting.manifold);
  mendSeams(state, meeting, pair, a, b);
}

/**
 * Takes the manifold at the moment when the shapes will first touch, or pass closest. One taken now would have the
 * wrong normal for a glancing blow, and would stop a body that is about to miss. Seams are mended on the way, since a
 * body that went on to a hidden side would have gone through the surface first.
 */
export function foresee(state: State, meeting: Meeting, pair: number, a: number, b: number, rocking: boolean): void {
  const { approach } = meeting;
  const { pairs, dt } = state;
  const size = pairs.size[pair];
  const exact = mendSeams(state, meeting, pair, a, b) || pairs.flags[pair] & BOUNCY;
  // Where a body lies on several pieces they share out its points, which they can only if all take them at one moment.
  const lying = meeting.clearance <= TOUCH_GAP * size && Math.abs(approach.closing) * dt < FLUSH * size;
  if (rocking && lying && meeting.time === 0 && pairs.flags[pair] & (PIECE_A | PIECE_B)) {
    const { points, normal, count } = meeting.manifold;
    if (count === 0 || !isStruckAt(state, pair, load(change, points, 0), normal)) aimAtMidstep(meeting, state, a, b);
    if (meeting.time > 0) collideLater(state, meeting, pair, a, b);
  }
  if (!exact && (approach.closing + approach.turning) * dt <= SLIGHT_MOTION * size) return;
  const turning = approach.turning * dt > FAST_TURN * size ? approach.turning : 0;
  for (let round = 0; round < MOST_ADVANCES && meeting.clearance > TOUCH_GAP * size; round++) {
    const closing = approach.closing + turning;
    if (closing * (dt - meeting.time) <= meeting.clearance) return;
    meeting.time += meeting.clearance / closing;
    collideLater(state, meeting, pair, a, b);
  }
}
