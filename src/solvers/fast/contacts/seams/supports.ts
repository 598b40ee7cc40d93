/** What the contacts that a visitor already has say of a piece that it comes to. */
import type { int } from '../../../../math/int.ts';
import {
  add,
  addScaled,
  copy,
  dot,
  load,
  negate,
  normalize,
  ORIGIN,
  subtract,
  Vec,
  type XYZ,
} from '../../../../math/vec.ts';
import { ROUND } from '../../../../shapes/geometry.ts';
import { DYNAMIC, velocityAt } from '../../../../state/bodies.ts';
import type { State } from '../../../../state/state.ts';
import { NONE } from '../../../../state/table.ts';
import { SAME_NORMAL, SINKING, TOUCH_GAP } from '../../../../state/tolerances.ts';
import { loadPush } from '../contact-record.ts';
import { ALIKE, isOnTheMove, locateFurthest, measureReach, SIDEWAYS, seam } from './seam.ts';

const [support, vector, term] = [new Vec(), new Vec(), new Vec()];

/** The first of a body's ends from this one on whose shapes touch. Its normal, towards the body, is left in `support`. */
function nextSupport(state: State, from: int): int {
  const { touching, pointCount, nextEnd } = state.pairs;
  let end = from;
  while (end !== NONE && (touching[end >> 1] === 0 || pointCount[end >> 1] === 0)) end = nextEnd[end];
  if (end !== NONE) loadPush(support, state, end);
  return end;
}

const firstSupport = (state: State): int =>
  nextSupport(state, state.bodies.firstEnd[state.shapes.body[seam.visitorShape]]);

/** Whether the visitor already lies on another fixed piece with this normal, which is then the surface's. */
function continuesSurface(state: State, normal: XYZ): boolean {
  const { bodies, pairs } = state;
  for (let end = firstSupport(state); end !== NONE; end = nextSupport(state, pairs.nextEnd[end])) {
    const isOwn = pairs.shape[end ^ 1] === seam.pieceShape && pairs.child[end >> 1] === seam.child;
    if (!isOwn && bodies.type[pairs.body[end ^ 1]] !== DYNAMIC && dot(support, normal) > 1 - SAME_NORMAL) return true;
  }
  return false;
}

/**
 * Whether the visitor meets a true side with this normal only because it has sunk a little into what it lies on, as a box
 * does that bridges a gap. If so, the surface has the normal of that support.
 */
export function isSliver(state: State, normal: XYZ): boolean {
  const { bodies, pairs, shapes } = state;
  const { piece, visitor, surface } = seam;
  if (bodies.type[shapes.body[seam.visitorShape]] !== DYNAMIC || isOnTheMove(state, shapes.body[seam.pieceShape]))
    return false;
  for (let end = firstSupport(state); end !== NONE; end = nextSupport(state, pairs.nextEnd[end])) {
    if (Math.abs(dot(support, normal)) > SIDEWAYS) continue;
    measureReach(piece, support);
    const top = seam.reach;
    measureReach(visitor, negate(term, support));
    if (Math.abs(top + seam.reach) > seam.flush) continue;
    copy(vector, support);
    if (continuesSurface(state, normal)) return false;
    copy(surface, vector);
    return true;
  }
  return false;
}

/**
 * Whether the contact is at the foot of a wall: down on a floor that the visitor lies on, whose normal is left in `up`. It is not
 * if the surface that was found is one of those that the visitor lies on.
 */
export function isAtFoot(state: State, up: Vec): boolean {
  let found = false;
  for (let end = firstSupport(state); end !== NONE; end = nextSupport(state, state.pairs.nextEnd[end])) {
    const facing = dot(support, seam.surface);
    if (facing > ALIKE) return false;
    const own = dot(support, seam.normal);
    if (found || own > ALIKE || Math.min(Math.abs(facing), Math.abs(own)) > SIDEWAYS) continue;
    measureReach(seam.visitor, negate(term, copy(up, support)));
    found = seam.reach < SINKING * seam.size;
  }
  return found;
}

/**
 * Whether the piece is further along a hollow that the visitor runs in. On its straight course it would meet the piece's
 * plane before the piece, as it has sunk a little or has other pieces to cross. But those will turn it, and bring it there.
 */
export function isAhead(state: State): boolean {
  const { bodies, pairs, shapes, dt } = state;
  const { visitor, surface, uphill, size } = seam;
  const isBall = shapes.kind[seam.visitorShape] === ROUND;
  if (isBall && seam.lowestGap < -TOUCH_GAP * size) return false;
  const ground = shapes.body[seam.pieceShape];
  velocityAt(vector, bodies, ground, visitor.position);
  subtract(vector, vector, load(term, bodies.velocity, shapes.body[seam.visitorShape]));
  if (dot(vector, surface) * dt < TOUCH_GAP * size) return false;
  subtract(vector, seam.point, locateFurthest(vector, visitor, negate(term, surface)));
  let ahead = false;
  copy(uphill, ORIGIN);
  for (let end = firstSupport(state); end !== NONE; end = nextSupport(state, pairs.nextEnd[end])) {
    const facing = dot(support, surface);
    if (isBall ? pairs.body[end ^ 1] !== ground || facing < SIDEWAYS : facing > 1 - SAME_NORMAL) continue;
    // The far side of a pit ends below where its plane would be met.
    if (dot(vector, addScaled(term, support, surface, -facing)) < -seam.flush) continue;
    add(uphill, uphill, normalize(term, term));
    ahead = true;
  }
  normalize(uphill, uphill);
  return ahead;
}
