/** Looks ahead along a pair's motion, so that its contact is the one that the step will really have. */
import { collide, collideDirectly } from '../../collision/collide.ts';
import { separateConvex, touchConvex } from '../../collision/convex.ts';
import { placePair } from '../../collision/placement.ts';
import { PLANE, ROUND } from '../../shapes/geometry.ts';
import { Manifold } from '../../shapes/manifold.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import type { State } from '../../state/state.ts';
import { FAST_TURN, GRAZE_DEPTH, GRAZE_LOOKAHEAD, TOUCH_GAP } from '../../state/tolerances.ts';
import { isLoaded } from './contact-record.ts';
import type { Meeting } from './meeting.ts';

/** Conservative advancement gains little in a round on a spinning body; the points then found are near enough. */
const MOST_ADVANCES = 12;

const probe = new Manifold();

/**
 * Takes the manifold at the moment when the shapes will first touch, or pass closest. One taken now would have the
 * wrong normal for a glancing blow, and would stop a body that is about to miss.
 */
export function advanceToTouch(state: State, meeting: Meeting, pair: number, a: number, b: number): void {
  const { manifold, approach } = meeting;
  const size = state.pairs.size[pair];
  const turning = approach.turning * state.dt > FAST_TURN * size ? approach.turning : 0;
  for (let round = 0; round < MOST_ADVANCES && manifold.separation > TOUCH_GAP * size; round++) {
    const closing = approach.closing + turning;
    if (closing * (state.dt - meeting.time) <= manifold.separation) return;
    meeting.time += manifold.separation / closing;
    placePair(meeting.a, meeting.b, state, pair, meeting);
    collide(meeting.a, meeting.b, manifold, state.space, state.pairs.simplex[pair]);
    state.space.leaves.measureApproach(approach, state.bodies, a, b, manifold);
  }
}

/**
 * Whether a new contact is with a sliver that B would slide past, such as the side of the next floor tile: moved on a
 * little, B is no deeper than a resting body, and the normal no longer opposes it. `mayGraze`, in the passes, has its first tests.
 */
export function grazes(state: State, meeting: Meeting, pair: number, a: number, b: number): boolean {
  const { type, stride } = state.bodies;
  const { manifold, approach } = meeting;
  if (meeting.a.geometry.kind === ROUND || meeting.a.geometry.kind === PLANE) return false;
  const size = state.pairs.size[pair];
  const depth = GRAZE_DEPTH * size;
  // Between dynamic bodies it matters only where one slides briskly over another that lies still.
  const sliding = approach.closing * state.dt > depth && Math.min(stride[a], stride[b]) < TOUCH_GAP * size;
  if (type[a] === DYNAMIC && type[b] === DYNAMIC && !sliding) return false;
  if (manifold.separation < -depth || isLoaded(state, pair)) return false;
  const { velocity } = approach;
  const speed = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z);
  const moving = approach.closing > 0 && speed * state.dt > TOUCH_GAP * size;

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
  if (!collideDirectly(meeting.a, meeting.b, probe, state.space)) {
    separateConvex(meeting.a, meeting.b, probe, state.space, null, state.pairs.simplex[pair]);
    if (probe.separation > -depth) touchConvex(meeting.a, meeting.b, probe, state.space);
  }
  return probe.separation > -depth && -(probe.normal.x * x + probe.normal.y * y + probe.normal.z * z) < closing / 2;
}
