/**
 * Ghost contacts. Where a convex piece joins the rest of a surface it has edges and sides that the surface has not, and
 * a body that goes along would catch on them. A contact's normal is the surface's own only if no neighbouring piece
 * rises along it from the point of contact. If one does, the contact is taken again along the surface's normal.
 */

import { normalOf } from '../../../../collision/narrow-phase/clip.ts';
import { takeWitness } from '../../../../collision/narrow-phase/convex.ts';
import { firstCorner } from '../../../../collision/narrow-phase/simplex.ts';
import type { int } from '../../../../math/int.ts';
import { rotate, unrotate } from '../../../../math/quat.ts';
import {
  add,
  addScaled,
  copy,
  divide,
  dot,
  isZero,
  load,
  negate,
  ORIGIN,
  scale,
  subtract,
  Vec,
  type XYZ,
} from '../../../../math/vec.ts';
import { type Facets, ON_EDGE, TURNED } from '../../../../shapes/facets.ts';
import { type Convex, Face, ROUND, UNKNOWN } from '../../../../shapes/geometry.ts';
import { DYNAMIC } from '../../../../state/bodies.ts';
import { ROUNDED } from '../../../../state/shapes.ts';
import type { State } from '../../../../state/state.ts';
import { NONE } from '../../../../state/table.ts';
import { FLUSH, SAME_NORMAL, TOUCH_GAP } from '../../../../state/tolerances.ts';
import { loadNormal } from '../contact-record.ts';
import type { NarrowPhaseContext } from '../narrow-phase-context.ts';
import { findSurface, locateUnderVisitor } from './neighbours.ts';
import { isOnTheMove, measureReach, seam } from './seam.ts';
import { finishManifold, turnManifold } from './turned-manifold.ts';

/** A cosine. A contact whose normal is further than this from a support's is with a side. */
const SIDEWAYS = 0.7;

const face = new Face();
const [local, vector, witness] = [new Vec(), new Vec(), new Vec()];
const [ridge, level] = [new Vec(), new Vec()];

/** Whether the side of the piece that faces along a direction stands out of the neighbour's plane. */
function isSideExposed(direction: XYZ): boolean {
  const { piece, surface, point } = seam;
  (piece.geometry as Convex).face(unrotate(local, direction, piece.rotation), face, UNKNOWN);
  const base = dot(surface, subtract(vector, piece.position, point)) + piece.radius - seam.level;
  unrotate(witness, surface, piece.rotation);
  for (let i = 0; i < face.count; i++)
    if (base + dot(witness, load(vector, face.corners, i)) > FLUSH * seam.size) return true;
  return false;
}

/** Makes the surface that side of the piece which faces along a direction in its frame. */
function takeSide(direction: XYZ): void {
  (seam.piece.geometry as Convex).face(direction, face, UNKNOWN);
  rotate(seam.surface, normalOf(vector, face, direction), seam.piece.rotation);
}

/** On a flat or a ridge the piece is under its neighbour's plane, and that is the surface. In a hollow it has a side of its own. */
function chooseSurface(flat: boolean): void {
  const { piece, surface } = seam;
  measureReach(piece, surface);
  if (seam.reach - seam.level <= FLUSH * seam.size) return;
  if (flat) unrotate(local, subtract(local, seam.visitor.position, seam.point), piece.rotation);
  else {
    // A wedge that slides into the foot of a wall is nearest to leaving under it, but what it meets is the wall's face.
    addScaled(level, seam.normal, surface, -Math.min(dot(seam.normal, surface), 0));
    if (!isSideExposed(seam.normal) && !isSideExposed(level)) unrotate(local, surface, piece.rotation);
  }
  takeSide(local);
}

/**
 * Whether the visitor meets a true side only because it has sunk a little into what it lies on, as a box does that
 * bridges a gap. If so, the surface is the piece's top.
 */
function isSliver(state: State, flat: boolean): boolean {
  const { bodies, pairs, shapes } = state;
  const { piece, visitor, surface } = seam;
  if (bodies.type[shapes.body[seam.visitorShape]] !== DYNAMIC || isOnTheMove(state, shapes.body[seam.pieceShape]))
    return false;
  // One that meets a facet from above meets no side.
  if (
    flat &&
    Math.abs(dot(piece.facet.normalOf(vector, false), unrotate(local, seam.normal, piece.rotation))) > SIDEWAYS
  )
    return false;
  for (let end = bodies.firstEnd[shapes.body[seam.visitorShape]]; end !== NONE; end = pairs.nextEnd[end]) {
    if (pairs.touching[end >> 1] === 0 || pairs.pointCount[end >> 1] === 0) continue;
    scale(surface, loadNormal(surface, state, end >> 1), end & 1 ? 1 : -1);
    if (Math.abs(dot(surface, seam.normal)) > SIDEWAYS) continue;
    measureReach(piece, surface);
    const top = seam.reach;
    measureReach(visitor, negate(witness, surface));
    if (Math.abs(top + seam.reach) > FLUSH * seam.size) continue;
    takeSide(unrotate(local, surface, piece.rotation));
    return true;
  }
  return false;
}

/** Whether the contact is a ghost. If so, the surface's normal is in `seam.surface`. */
function isGhost(state: State, context: NarrowPhaseContext): boolean {
  const { piece, visitor, normal, surface } = seam;
  const { geometry, flags } = state.shapes;
  const flat = piece.geometry === piece.facet;
  copy(ridge, normal);
  if (flat) {
    unrotate(local, subtract(local, visitor.position, piece.position), piece.rotation);
    const verdict = (geometry[seam.pieceShape] as Facets).survey(
      piece.facet,
      unrotate(ridge, normal, piece.rotation),
      local,
    );
    rotate(surface, ridge, piece.rotation);
    // On a facet, a flat side's own normal is as good. That of a rounded shape leans only if it is past the edge.
    if (verdict !== ON_EDGE) return (verdict === TURNED || (flags[seam.visitorShape] & ROUNDED) !== 0) && isTurned();
    copy(ridge, surface);
  }
  if (findSurface(state, context)) chooseSurface(flat);
  else if (!isSliver(state, flat)) copy(surface, ridge);
  return !isZero(surface) && isTurned();
}

function isTurned(): boolean {
  subtract(vector, seam.surface, seam.normal);
  return dot(vector, vector) > SAME_NORMAL * SAME_NORMAL;
}

/**
 * Whether the piece is further along a hollow that a ball runs in. On its straight course the ball would meet the piece's
 * plane well before the piece, but the pieces between will turn it, and bring it there.
 */
function isAhead({ bodies, pairs, shapes, dt }: State): boolean {
  const { visitorShape, pieceShape, size } = seam;
  if (shapes.kind[visitorShape] !== ROUND || seam.lowestGap < -TOUCH_GAP * size) return false;
  const ball = shapes.body[visitorShape];
  const ground = shapes.body[pieceShape];
  subtract(vector, load(vector, bodies.velocity, ground), load(local, bodies.velocity, ball));
  if (dot(vector, seam.surface) * dt < TOUCH_GAP * size) return false;
  for (let end = bodies.firstEnd[ball]; end !== NONE; end = pairs.nextEnd[end])
    if (pairs.touching[end >> 1] > 0 && pairs.body[end ^ 1] === ground) return true;
  return false;
}

/** The middle of the manifold's nearest points, on the piece. Without any, the piece's nearest to the visitor's middle. */
function locateContact(state: State, context: NarrowPhaseContext, end: int): void {
  const { points, gaps, count } = context.manifold;
  const { point, normal, size } = seam;
  if (count === 0) {
    finishManifold(state, context);
    locateUnderVisitor(state);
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
}

/** Whether a pair's manifold was with a seam of its shape A (`end` 0) or B (1). It is then mended, and may have no points. */
export function mendSeam(state: State, pair: int, end: int, context: NarrowPhaseContext): boolean {
  const { a, b, manifold } = context;
  if ((end === 0 ? a : b).geometry.kind === ROUND) return false;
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
  scale(normal, manifold.normal, sense);
  locateContact(state, context, end);
  if (!isGhost(state, context)) return false;
  turnManifold(context, sense);
  seam.ahead = isAhead(state);
  return true;
}
