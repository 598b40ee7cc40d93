/** Takes a ghost's manifold again along the normal of the whole surface. */
import { findPoints } from '../../../../collision/narrow-phase/collide.ts';
import { touchAlong } from '../../../../collision/narrow-phase/convex.ts';
import type { int } from '../../../../math/int.ts';
import { addScaled, copy, dot, load, negate, scale, store, subtract, Vec } from '../../../../math/vec.ts';
import { ROUND } from '../../../../shapes/geometry.ts';
import type { Space } from '../../../../state/space.ts';
import type { State } from '../../../../state/state.ts';
import { SINKING, TOUCH_GAP } from '../../../../state/tolerances.ts';
import type { NarrowPhaseContext } from '../narrow-phase-context.ts';
import { measureReach, seam } from './seam.ts';
import { isAhead } from './supports.ts';

/** Of a pair's size. A piece's own side is no part of the surface at a contact that it makes this much deeper. */
const DEEPEST_TURN = 0.25;
/** Of a pair's size. A point of a curved side that is any higher than its lowest would strike as the side rolls. */
const LOWEST = 1e-9;

const [vector, start] = [new Vec(), new Vec()];

/** Gives the manifold the surface's normal. `finishManifold` then finds its points. */
export function turnManifold(context: NarrowPhaseContext, sense: number): void {
  const { points, gaps, normal, count } = context.manifold;
  const { piece, visitor, surface, lowest } = seam;
  measureReach(piece, surface);
  const top = seam.reach;
  const corner = seam.top;
  measureReach(visitor, negate(vector, surface));
  seam.topA = sense > 0 ? corner : seam.top;
  seam.topB = sense > 0 ? seam.top : corner;
  context.clearance = -seam.reach - top;

  let nearest: int = 0;
  for (let i = 1; i < count; i++) if (gaps[i] < gaps[nearest]) nearest = i;
  load(lowest, points, nearest);
  if (sense < 0) addScaled(lowest, lowest, normal, -gaps[nearest]);
  addScaled(lowest, lowest, subtract(vector, seam.normal, surface), visitor.radius);
  const gap = dot(surface, subtract(vector, lowest, seam.point)) - top;
  seam.lowestGap = count > 0 && gap < context.clearance + LOWEST * seam.size ? gap : Number.POSITIVE_INFINITY;
  scale(normal, surface, sense);
  if (sense < 0) addScaled(lowest, lowest, normal, gap);
  context.turned = true;
  context.manifold.unfinished = false;
}

/** Takes the points as if the visitor were this much further up the piece's plane. */
function touchUphill({ a, b, manifold }: NarrowPhaseContext, space: Space, shift: number): void {
  const { visitor, uphill } = seam;
  const { points } = manifold;
  addScaled(visitor.position, copy(start, visitor.position), uphill, shift);
  touchAlong(a, b, manifold, space, seam.topA, seam.topB);
  copy(visitor.position, start);
  for (let i = 0; i < manifold.count; i++) store(points, i, addScaled(vector, load(vector, points, i), uphill, -shift));
}

/**
 * Finds the context's points, if they are yet to be found. Of a turned manifold, the visitor's lowest point is kept even if it is
 * just beyond the piece, or what came down on the very seam would be left by each piece to the other.
 */
export function finishManifold(state: State, context: NarrowPhaseContext): void {
  const { space } = state;
  const { a, b, manifold } = context;
  findPoints(a, b, manifold, space);
  if (!context.turned) return;
  context.turned = false;
  const { separation } = manifold;
  const { lowestGap, size } = seam;
  touchAlong(a, b, manifold, space, seam.topA, seam.topB);
  const isBall = seam.visitor.geometry.kind === ROUND;
  if (!isBall && manifold.count === 0 && context.clearance > -SINKING * size && isAhead(state))
    touchUphill(context, space, Math.max(separation, 0) + SINKING * size);
  if (manifold.separation < separation - DEEPEST_TURN * size) manifold.count = 0;
  else if (
    lowestGap < manifold.separation - TOUCH_GAP * size &&
    (lowestGap > separation - 2 * TOUCH_GAP * size || (isBall && isAhead(state)))
  ) {
    const room = space.dimensions === 2 ? 1 : 3;
    if (manifold.count > room) manifold.count = room;
    store(manifold.points, manifold.count, seam.lowest);
    manifold.gaps[manifold.count++] = lowestGap;
    manifold.separation = lowestGap;
  }
}
