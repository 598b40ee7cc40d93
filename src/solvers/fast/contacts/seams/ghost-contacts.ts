/**
 * Ghost contacts. Where a convex piece joins the rest of a surface it has edges and sides that the surface has not, and
 * a body that goes along would catch on them. A contact's normal is the surface's own only if no neighbouring piece
 * rises along it from the point of contact. If one does, the contact is taken again along the surface's normal.
 */

import { takeWitness } from '../../../../collision/narrow-phase/convex.ts';
import { firstCorner } from '../../../../collision/narrow-phase/simplex.ts';
import type { int } from '../../../../math/int.ts';
import { rotate, unrotate } from '../../../../math/quat.ts';
import { add, addScaled, copy, divide, dot, isZero, load, ORIGIN, scale, subtract, Vec } from '../../../../math/vec.ts';
import { type Facets, IN_DOUBT, ON_EDGE, TURNED } from '../../../../shapes/facets.ts';
import { BOX, ROUND } from '../../../../shapes/geometry.ts';
import { BORROWED, PIECE_A, PIECE_B } from '../../../../state/pairs.ts';
import { ROUNDED } from '../../../../state/shapes.ts';
import type { State } from '../../../../state/state.ts';
import { FLUSH, SAME_NORMAL, SINKING, TOUCH_GAP } from '../../../../state/tolerances.ts';
import type { NarrowPhaseContext } from '../narrow-phase-context.ts';
import { findFront } from './front.ts';
import { findSurface, findSurfaceAbove, locateNear } from './neighbours.ts';
import { isScreened } from './screen.ts';
import { measureReach, SIDEWAYS, seam, takeSide } from './seam.ts';
import { isAtFoot, isSliver } from './supports.ts';
import { finishManifold, turnManifold } from './turned-manifold.ts';

const [local, vector] = [new Vec(), new Vec()];
const ridge = new Vec();

/** On a flat or a ridge the piece is under its neighbour's plane, and that is the surface. In a hollow it has a side of its own. */
function chooseSurface(state: State, context: NarrowPhaseContext, flat: boolean): void {
  const { piece, surface } = seam;
  measureReach(piece, surface);
  if (seam.reach - seam.level <= seam.flush || isSliver(state, seam.normal)) return;
  if (!findSurfaceAbove(state, context, copy(vector, surface)) && !findFront(state))
    takeSide(flat ? subtract(vector, seam.visitor.position, seam.point) : seam.normal);
}

/** Whether the contact is a ghost. If so, the surface's normal is in `seam.surface`. */
function isGhost(state: State, context: NarrowPhaseContext): boolean {
  const { piece, visitor, normal, surface } = seam;
  const { geometry, flags } = state.shapes;
  const flat = piece.geometry === piece.facet;
  copy(ridge, normal);
  seam.surveyed = false;
  if (flat) {
    unrotate(local, subtract(local, visitor.position, piece.position), piece.rotation);
    const verdict = (geometry[seam.pieceShape] as Facets).survey(
      piece.facet,
      unrotate(ridge, normal, piece.rotation),
      local,
      seam.flush,
    );
    rotate(surface, ridge, piece.rotation);
    seam.surveyed = verdict === ON_EDGE;
    if (verdict !== ON_EDGE && verdict !== IN_DOUBT) {
      if (isSliver(state, surface) || isScreened(state)) return isTurned();
      // On a facet, a flat side's own normal is as good. That of a rounded shape leans only if it is past the edge.
      return (verdict === TURNED || (flags[seam.visitorShape] & ROUNDED) !== 0) && isTurned();
    }
    copy(ridge, surface);
  }
  seam.bordered = findSurface(state, context);
  if (seam.bordered) {
    chooseSurface(state, context, flat);
    // A corner that heads for the side just beyond its end has no points, though the normal is right.
    if (context.manifold.count === 0) return !isZero(surface);
  } else if (!isSliver(state, normal)) copy(surface, ridge);
  return !isZero(surface) && isTurned();
}

function isTurned(): boolean {
  subtract(vector, seam.surface, seam.normal);
  return dot(vector, vector) > SAME_NORMAL * SAME_NORMAL;
}

/** The middle of the manifold's nearest points, on the piece. Without any, the piece's nearest to the visitor's middle. */
function locateContact(state: State, context: NarrowPhaseContext, end: int): void {
  const { points, gaps, count } = context.manifold;
  const { point, normal, size } = seam;
  if (count === 0) {
    finishManifold(state, context);
    locateNear(state, seam.visitor.position);
    return;
  }
  let least = gaps[0];
  let taken = 0;
  for (let i = 1; i < count; i++) least = Math.min(least, gaps[i]);
  copy(point, ORIGIN);
  for (let i = 0; i < count; i++) {
    if (gaps[i] > least + TOUCH_GAP * size) continue;
    add(point, point, load(vector, points, i));
    if (end === 0) addScaled(point, point, normal, -gaps[i]);
    taken++;
  }
  divide(point, taken);
  // The sides of boxes that are apart are clipped along a normal that is only near the true one, so their points can miss the piece.
  if (least > seam.flush && seam.piece.geometry.kind === BOX) locateNear(state, addScaled(point, point, normal, least));
}

/** Whether a pair's manifold was with a seam of its shape A (`end` 0) or B (1). It is then mended, and may have no points. */
export function mendSeam(state: State, pair: int, end: int, context: NarrowPhaseContext): boolean {
  const { a, b, manifold } = context;
  if ((end === 0 ? a : b).geometry.kind === ROUND) return false;
  // A visitor that is in a piece past its middle is on no surface, and must keep a contact to be dug out by.
  if (manifold.separation < -0.5 * state.pairs.size[pair]) return false;
  // A facet is judged by its normal, so any of the nearest points will do.
  if (end === 0 && a.geometry === a.facet && manifold.unfinished) takeWitness(a, b, manifold);
  else finishManifold(state, context);
  const { normal } = seam;
  const sense = 1 - 2 * end;
  seam.piece = end === 0 ? a : b;
  seam.visitor = end === 0 ? b : a;
  seam.pieceShape = state.pairs.shape[2 * pair + end];
  seam.visitorShape = state.pairs.shape[2 * pair + 1 - end];
  seam.corner = firstCorner(context.simplex, 1 - end);
  seam.child = state.pairs.child[pair];
  seam.size = state.pairs.size[pair];
  seam.flush = seam.size * (state.pairs.flags[pair] & (end === 0 ? PIECE_A : PIECE_B) ? FLUSH : SINKING);
  scale(normal, manifold.normal, sense);
  locateContact(state, context, end);
  if (seam.visitor.geometry === seam.visitor.facet) addScaled(seam.middle, seam.point, normal, seam.size);
  else copy(seam.middle, seam.visitor.position);
  seam.bordered = false;
  let ghost = isGhost(state, context);
  if ((ghost || seam.bordered) && isAtFoot(state, vector) && findSurfaceAbove(state, context, vector))
    ghost = isTurned();
  if (seam.bordered && !(ghost && dot(normal, seam.surface) > SIDEWAYS)) state.pairs.flags[pair] |= BORROWED;
  if (!ghost) return false;
  turnManifold(context, sense);
  return true;
}
