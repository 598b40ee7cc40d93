/**
 * The narrow phase: whether a pair has a contact in this step, and where. This, and all that it reaches, is also compiled to
 * WebAssembly. It writes only the pair's own rows, and nothing there that another pair reads, so pairs may be taken in any order.
 */
import { isNear } from '../../../collision/broad-phase/proximity.ts';
import { isSolidPair } from '../../../collision/contacts/one-way.ts';
import { separateDirectly } from '../../../collision/narrow-phase/collide.ts';
import { separateConvex } from '../../../collision/narrow-phase/convex.ts';
import { NO_SIMPLEX } from '../../../collision/narrow-phase/simplex.ts';
import { placePair } from '../../../collision/placement.ts';
import type { int } from '../../../math/int.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import { BORROWED, CONVEYING, EDITED, HELD, ONE_WAY, PASSING, ROLLING, VIOLENT } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import {
  CONTACT_MARGIN,
  DEEP_OVERLAP,
  FLUSH,
  FOLLOWING_GAP,
  LANDING_SPEED,
  LARGEST,
  SLIGHT_MOTION,
  TOUCH_GAP,
  VIOLENT_APPROACH,
} from '../../../state/tolerances.ts';
import { foresee } from '../continuous/time-of-impact.ts';
import { boundTurning, keepVelocities, measureApproach } from '../continuous/turning.ts';
import { loadNormal, recordPoints } from './contact-record.ts';
import { keepToSide } from './far-side.ts';
import { NarrowPhaseContext } from './narrow-phase-context.ts';
import { BEGUN, CONVEYED, DEEP, ENTERED, FLEETING, GONE, LEFT, type Outcomes, RENEWED, TENTATIVE } from './outcomes.ts';
import { aimAtMidstep, isBorne, rocks } from './rocking.ts';
import { leastAllowanceOf, measureLastAxis } from './separating-axis.ts';

export const context = new NarrowPhaseContext();

/** Whether the manifold just found shows that the pair needs no contact in this step. */
function staysApart(state: State, pair: int, a: int, b: int): boolean {
  const { pairs, dt } = state;
  const { manifold, approach } = context;
  const size = pairs.size[pair];
  measureApproach(state, context, a, b);
  const clearance = manifold.separation - CONTACT_MARGIN * size - context.step.fall;
  const following = Math.min(approach.closingIfStopped * dt, FOLLOWING_GAP * size);
  if (!(clearance > Math.max(approach.closing * dt, following))) return false;
  if (clearance > (approach.closing + approach.turning) * dt) return true;
  if (!keepVelocities(state, context, a, b)) return false;
  boundTurning(state, context, a, b);
  return clearance > (approach.closing + approach.boundedTurning) * dt;
}

/**
 * Whether an approach is stopped like a bounce, by iterating to the end. A landing on the ground always is, or how it
 * came out would depend on the number and order of its points, and so on how the ground is cut up. That of a ball is only
 * if it is hard, since the rest of its friction would act in the next step, and be lost on the next piece.
 */
function isViolent({ bodies, pairs, dt }: State, pair: int, a: int, b: int): boolean {
  const closing = context.approach.closing * dt;
  const size = pairs.size[pair];
  const grounded = bodies.type[a] !== DYNAMIC || bodies.type[b] !== DYNAMIC;
  const lands = grounded && context.time > 0;
  if ((lands || context.manifold.count > 1) && closing > VIOLENT_APPROACH * size) return true;
  if (!grounded || pairs.flags[pair] & ROLLING) return false;
  return closing > context.step.fall + LANDING_SPEED * size * dt;
}

/** The verdict on a pair that is to have no contact. */
const leaving = ({ pairs }: State, pair: int): int => (pairs.pointCount[pair] + pairs.touching[pair] > 0 ? LEFT : 0);

/** `leastAllowance` is as the column of that name. */
function recordGap(state: State, pair: int, a: int, b: int, leastAllowance: number): int {
  const { bodies, pairs } = state;
  const { manifold } = context;
  // For a composite's child the question is dear, so it is asked only at some distance.
  const idle = pairs.child[pair] !== NONE && pairs.expiry[pair] !== 0 && pairs.touching[pair] === 0;
  if (idle && manifold.separation > FOLLOWING_GAP * pairs.size[pair] && !isNear(state, pair)) return GONE;
  pairs.simplex[pair] = context.simplex;
  pairs.flags[pair] &= ~(PASSING | HELD);
  state.space.leaves.recordGap(context, pairs, pair, bodies, a, b, manifold);
  pairs.leastAllowance[pair] = leastAllowance;
  return leaving(state, pair);
}

/** At the context's moment. Returns whether that took the general collider. @inline */
function separatePair(state: State, pair: int): boolean {
  const { pairs, space } = state;
  const { manifold } = context;
  placePair(context.a, context.b, state, pair, context.time > 0 ? context : undefined);
  if (separateDirectly(context.a, context.b, manifold, space)) return false;
  const hinted = pairs.expiry[pair] !== 0 && (pairs.pointCount[pair] === 0 || context.simplex === NO_SIMPLEX);
  const hint = hinted ? loadNormal(manifold.normal, state, pair) : null;
  context.simplex = separateConvex(context.a, context.b, manifold, space, hint, context.simplex);
  return true;
}

/**
 * The side that a one-way pair is still on, if any, by the manifold just found. What passes does so until it is on the solid
 * face or well clear, lest a body of two shapes be caught with one on each side of a sheet.
 */
function keptSide(state: State, pair: int): int {
  const { flags, size } = state.pairs;
  const { separation, normal } = context.manifold;
  if (separation < -FLUSH * size[pair]) return flags[pair] & (PASSING | HELD);
  const isOut = separation > FLUSH * size[pair] || isSolidPair(state, pair, context.a, context.b, normal);
  return isOut ? 0 : flags[pair] & PASSING;
}

/** It changes nothing until it has looked at every geometry, since compiled code gives up at one that it does not know. */
function judgePair(state: State, pair: int, a: int, b: int): int {
  const { bodies, pairs } = state;
  if (pairs.pointCount[pair] === 0 && pairs.child[pair] === NONE && !isNear(state, pair)) return GONE;
  const { manifold } = context;
  const size = pairs.size[pair];
  context.time = 0;
  context.simplex = pairs.simplex[pair];
  manifold.margin = CONTACT_MARGIN * size + context.step.fall + bodies.stride[a] + bodies.stride[b];
  // Any point of a pair that moves much may come down within the step, so those that span most serve it best.
  const slight = bodies.stride[a] + bodies.stride[b] < SLIGHT_MOTION * size;
  manifold.play = slight ? TOUCH_GAP * size : Number.POSITIVE_INFINITY;
  const isEmpty = pairs.pointCount[pair] === 0;
  if (isEmpty && pairs.expiry[pair] !== 0 && pairs.leastAllowance[pair] > -LARGEST) {
    measureLastAxis(state, context, pair);
    if (staysApart(state, pair, a, b)) return recordGap(state, pair, a, b, pairs.leastAllowance[pair]);
  }
  const rocking = rocks(state, pair, a, b);
  if (rocking && isBorne(state, pair)) aimAtMidstep(context, state, pair);
  // A gap is kept as of the step's start, so one that is found later is measured again.
  for (; ; context.time = 0) {
    const isGeneral = separatePair(state, pair);
    if (!staysApart(state, pair, a, b)) break;
    if (context.time === 0)
      return recordGap(state, pair, a, b, isGeneral ? leastAllowanceOf(state, context, pair) : -LARGEST);
  }

  const deep = manifold.separation < -DEEP_OVERLAP * size;
  const oneWay = (pairs.flags[pair] & ONE_WAY) !== 0;
  const side = oneWay ? keptSide(state, pair) : 0;
  const entered = oneWay && side === 0 && manifold.separation < -FLUSH * size ? ENTERED : 0;
  if (side !== PASSING) foresee(state, context, pair, a, b, rocking);
  if (deep && !isEmpty) keepToSide(state, context, pair);
  pairs.flags[pair] &= ~EDITED;
  pairs.simplex[pair] = context.simplex;
  pairs.expiry[pair] = 0;
  if (oneWay) pairs.flags[pair] = (pairs.flags[pair] & ~(PASSING | HELD)) | side;
  const open = oneWay && (side === PASSING || !isSolidPair(state, pair, context.a, context.b, manifold.normal));
  const tentative = oneWay && side === 0 && pairs.touching[pair] === 0 ? TENTATIVE : 0;
  if (open || manifold.count === 0) return leaving(state, pair) | entered | tentative;
  if (isViolent(state, pair, a, b)) pairs.flags[pair] |= VIOLENT;
  const remarks = entered | tentative | (deep ? DEEP : 0) | (pairs.flags[pair] & CONVEYING ? CONVEYED : 0);
  const fleeting = deep || rocking || (pairs.flags[pair] & BORROWED) !== 0;
  if (isEmpty) return BEGUN | remarks | (fleeting ? FLEETING : 0);
  recordPoints(state, pair, context);
  if (fleeting) pairs.expiry[pair] = 0;
  return RENEWED | remarks;
}

/** `renew`, in the renewals, takes the common cases of this for plain pairs, and must follow any change to it. */
export function findManifold(state: State, pair: int, outcomes: Outcomes): void {
  const { body } = state.pairs;
  const verdict = judgePair(state, pair, body[2 * pair], body[2 * pair + 1]);
  if (verdict !== 0) outcomes.add(pair, verdict, context);
}
