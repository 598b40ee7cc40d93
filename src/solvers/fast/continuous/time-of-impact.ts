/** Looks ahead along a pair's motion, so that its contact is the one that the step will really have. */

import { separate } from '../../../collision/narrow-phase/collide.ts';
import { placePair, placeShape } from '../../../collision/placement.ts';
import type { int } from '../../../math/int.ts';
import { length, load, subtract, Vec } from '../../../math/vec.ts';
import { PLANE, ROUND } from '../../../shapes/geometry.ts';
import { DYNAMIC, relativeVelocity, STATIC } from '../../../state/bodies.ts';
import { BORROWED, BOUNCY, PIECE_A, PIECE_B } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import {
  CONTACT_MARGIN,
  FAST_TURN,
  FORESEEN_MOTION,
  LANDING_SPEED,
  MANIFOLD_SLACK,
  SAME_NORMAL,
  SINKING,
  STRIKE_HORIZON,
  TOUCH_GAP,
} from '../../../state/tolerances.ts';
import { loadNormal } from '../contacts/contact-record.ts';
import type { NarrowPhaseContext } from '../contacts/narrow-phase-context.ts';
import { aimAtMidstep, isStruckAt } from '../contacts/rocking.ts';
import { mendSeam } from '../contacts/seams/ghost-contacts.ts';
import { liesStill } from '../contacts/seams/seam.ts';
import { finishManifold } from '../contacts/seams/turned-manifold.ts';
import { boundTurning, keepVelocities, measureApproach } from './turning.ts';

/** Conservative advancement gains little in a round on a spinning body; the points then found are near enough. */
const MOST_ADVANCES = 12;

const change = new Vec();

/**
 * Which shapes' seams the manifold may be with, as `PIECE_A` and `PIECE_B`. A normal that a touching contact has had is known to
 * be the surface's, unless it was `BORROWED`: that flag is cleared here, for `mendSeam` to set again.
 * Loose bodies form a surface only where they lie still, for one that comes briskly over them.
 */
function suspectSeams(state: State, context: NarrowPhaseContext, pair: int, a: int, b: int): int {
  const { pairs } = state;
  if (context.a.geometry.kind === ROUND || context.a.geometry.kind === PLANE) return 0;
  const size = pairs.size[pair];
  let pieces = pairs.flags[pair] & (PIECE_A | PIECE_B);
  if (context.approach.closing > LANDING_SPEED * size) {
    if (liesStill(state, a, b, size)) pieces |= PIECE_A;
    if (liesStill(state, b, a, size)) pieces |= PIECE_B;
  }
  if (pieces === 0 || pairs.pointCount[pair] === 0 || pairs.touching[pair] === 0) return pieces;
  if (pairs.flags[pair] & BORROWED) {
    pairs.flags[pair] &= ~BORROWED;
    return pieces;
  }
  subtract(change, loadNormal(change, state, pair), context.manifold.normal);
  const changed = length(change) - SAME_NORMAL;
  return pieces & ((changed > turnOf(state, a) ? PIECE_A : 0) | (changed > turnOf(state, b) ? PIECE_B : 0));
}

/** In a step. The normals of a body's surface turn with it. */
const turnOf = ({ bodies: { turnStride, reach } }: State, body: int): number =>
  turnStride[body] > 0 ? turnStride[body] / reach[body] : 0;

/** A level has the last word, since the surface of a loose body of several shapes may have a normal that the level has not. */
function mendAt(state: State, context: NarrowPhaseContext, pair: int, end: int): boolean {
  if (!mendSeam(state, pair, end, context)) return false;
  const { type } = state.bodies;
  const { body } = state.pairs;
  if (type[body[2 * pair + end]] === DYNAMIC && type[body[2 * pair + 1 - end]] !== DYNAMIC)
    mendSeam(state, pair, 1 - end, context);
  return true;
}

/** Returns whether the manifold was a ghost's. It is now the surface's. */
function mendSeams(state: State, context: NarrowPhaseContext, pair: int, a: int, b: int, among: int): boolean {
  const pieces = among && among & suspectSeams(state, context, pair, a, b);
  const mended =
    ((pieces & PIECE_A) !== 0 && mendAt(state, context, pair, 0)) ||
    ((pieces & PIECE_B) !== 0 && mendAt(state, context, pair, 1));
  if (mended) measureApproach(state, context, a, b);
  return mended;
}

function separateLater(state: State, context: NarrowPhaseContext, pair: int, a: int, b: int, among: int): void {
  if (state.bodies.type[a] !== STATIC) placePair(context.a, context.b, state, pair, context);
  else placeShape(context.b, state, state.pairs.shape[2 * pair + 1], context);
  context.turned = false;
  context.simplex = separate(context.a, context.b, context.manifold, state.space, context.simplex);
  measureApproach(state, context, a, b);
  context.clearance = context.manifold.separation;
  mendSeams(state, context, pair, a, b, among);
}

/**
 * Takes the manifold at the moment when the shapes will first touch, or pass closest. One taken now would have the
 * wrong normal for a glancing blow, and would stop a body that is about to miss. Seams are mended on the way, since a
 * body that went on to a hidden side would have gone through the surface first. Those of a body that tumbles are
 * mended only at the end, since nothing slides far along it, and only if the other's were not.
 */
export function foresee(state: State, context: NarrowPhaseContext, pair: int, a: int, b: int, rocking: boolean): void {
  const tumbling = (tumbles(state, pair, a) ? PIECE_A : 0) | (tumbles(state, pair, b) ? PIECE_B : 0);
  context.clearance = context.manifold.separation;
  context.turned = false;
  advance(state, context, pair, a, b, rocking, (PIECE_A | PIECE_B) ^ tumbling);
  if (!context.turned) mendSeams(state, context, pair, a, b, tumbling);
  finishManifold(state, context);
  // A course to the plane of a seam can lead past the piece. Traced back from there, the gap would be closed from the start.
  const { approach, manifold, time } = context;
  const opened = -(approach.closing + approach.turning) * time;
  if (opened > Math.max(manifold.separation, 0) + SINKING * state.pairs.size[pair]) manifold.count = 0;
}

const tumbles = ({ bodies, pairs }: State, pair: int, body: int): boolean =>
  bodies.type[body] === DYNAMIC && bodies.turnStride[body] > MANIFOLD_SLACK * pairs.size[pair];

function advance(
  state: State,
  context: NarrowPhaseContext,
  pair: int,
  a: int,
  b: int,
  rocking: boolean,
  among: int,
): void {
  const { approach } = context;
  const { pairs, dt } = state;
  const size = pairs.size[pair];
  const exact = mendSeams(state, context, pair, a, b, among) || (pairs.flags[pair] & BOUNCY) !== 0;
  // Where a body lies on several pieces they share out its points, which they can only if all take them at one moment.
  const lying = context.clearance <= TOUCH_GAP * size;
  if (rocking && lying && context.time === 0 && pairs.flags[pair] & (PIECE_A | PIECE_B)) {
    finishManifold(state, context);
    const { points, normal, count } = context.manifold;
    if (count === 0 || !isStruckAt(state, pair, load(change, points, 0), normal)) aimAtMidstep(context, state, pair);
    if (context.time > 0) separateLater(state, context, pair, a, b, among);
  }
  // Near a corner the normal turns within however short a way. Among loose bodies, that is not worth following.
  const loose = state.bodies.type[a] === DYNAMIC && state.bodies.type[b] === DYNAMIC;
  const speed = length(relativeVelocity(change, state.bodies, a, b));
  if (!exact && loose && (speed + approach.turning) * dt <= FORESEEN_MOTION * size) return;
  const turnsFast = approach.turning * dt > FAST_TURN * size;
  const bounded = turnsFast && keepVelocities(state, context, a, b);
  for (let round = 0; round < MOST_ADVANCES && context.clearance > TOUCH_GAP * size; round++) {
    const { clearance } = context;
    const left = dt - context.time;
    if (bounded) boundTurning(state, context, a, b);
    const closing =
      approach.closing +
      (bounded ? approach.boundedTurning : turnsFast || pairs.flags[pair] & BOUNCY ? approach.turning : 0);
    // A gap that would all but close may be closed by gravity, or struck early, so its normal is found further on too.
    const closed = STRIKE_HORIZON * closing * left;
    if (closed + Math.min(context.step.fall, closed) <= clearance) return;
    // The gap closes by at most `rate`·t + `curving`·t²/`left`.
    const curving = bounded ? approach.curving : 0;
    const rate = closing - curving;
    context.time += (2 * clearance) / (rate + Math.sqrt(rate * rate + (4 * curving * clearance) / left));
    context.time = Math.min(context.time, dt);
    separateLater(state, context, pair, a, b, among);
    // What turns as it skims over the other gets no nearer in further rounds.
    const skims =
      context.clearance > 0.5 * clearance &&
      context.clearance < Math.min(CONTACT_MARGIN * size, approach.turning * left);
    if (skims && !(pairs.flags[pair] & BOUNCY)) return;
  }
}
