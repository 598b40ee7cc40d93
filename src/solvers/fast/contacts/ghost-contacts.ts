/**
 * Ghost contacts. Where a convex piece joins the rest of a surface it has edges and sides that the surface has not, and
 * a body that goes along would catch on them. A contact's normal is the surface's own only if no neighbouring piece
 * rises along it from the point of contact. If one does, the contact is taken again along the surface's normal.
 *
 * A mesh knows its own neighbours. All others are found among the visitor's pairs, so they may be shapes of any kind, on any bodies.
 */

import { boxInFrameOf } from '../../../collision/broad-phase/proximity.ts';
import { isSolidAlong } from '../../../collision/contacts/one-way.ts';
import { normalOf } from '../../../collision/narrow-phase/clip.ts';
import { findPoints, separate } from '../../../collision/narrow-phase/collide.ts';
import { takeWitness, touchAlong } from '../../../collision/narrow-phase/convex.ts';
import { firstCorner } from '../../../collision/narrow-phase/simplex.ts';
import { placeShape, selectChild } from '../../../collision/placement.ts';
import { BOX, boxesOverlap } from '../../../math/box-tree.ts';
import type { int } from '../../../math/int.ts';
import { rotate, unrotate } from '../../../math/quat.ts';
import { REAL_ZERO } from '../../../math/real.ts';
import {
  add,
  addScaled,
  copy,
  divide,
  dot,
  isZero,
  load,
  negate,
  normalize,
  ORIGIN,
  scale,
  store,
  subtract,
  Vec,
  type XYZ,
} from '../../../math/vec.ts';
import { type Facets, ON_EDGE, TURNED } from '../../../shapes/facets.ts';
import { COMPOSITE, type Composite, type Convex, Face, PLANE, ROUND, UNKNOWN } from '../../../shapes/geometry.ts';
import { Grid } from '../../../shapes/grid.ts';
import { Manifold } from '../../../shapes/manifold.ts';
import { Placed } from '../../../shapes/placed.ts';
import { DYNAMIC, STATIC } from '../../../state/bodies.ts';
import { SENSING, TRAILING } from '../../../state/pairs.ts';
import { ROUNDED, SENSOR } from '../../../state/shapes.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { DEEP_OVERLAP, FLUSH, LARGEST, SAME_NORMAL, TOUCH_GAP } from '../../../state/tolerances.ts';
import { loadNormal } from './contact-record.ts';
import type { NarrowPhaseContext } from './narrow-phase-context.ts';

/** Of a pair's size. The surface's normal is taken this far from the contact, towards the visitor's middle. */
const STAND_OFF = 0.1;
/** Of a pair's size. A piece's own side is no part of the surface at a contact that it makes this much deeper. */
const DEEPEST_TURN = 0.25;
/** Of a pair's size. A point of a curved side that is any higher than its lowest would strike as the side rolls. */
const LOWEST = 1e-9;
/** A cosine. A contact whose normal is further than this from a support's is with a side. */
const SIDEWAYS = 0.7;
/** A body with no more shapes has fewer of them than a visitor has pairs. */
const FEW_SHAPES = 16;

/** A contact between a piece of a surface and a visitor, in the world. */
class Seam {
  piece = new Placed();
  visitor = new Placed();
  /** Their rows. */
  pieceShape: int = 0;
  visitorShape: int = 0;
  /** Which child of A their pair has. */
  child: int = NONE;
  /** One of the visitor's that is near the contact. */
  corner: int = 0;
  size = REAL_ZERO;
  /** On the piece, and out of it. */
  readonly point = new Vec();
  readonly normal = new Vec();
  /** The plane of the neighbour that is nearest to the visitor. Its normal ends as the answer. */
  readonly surface = new Vec();
  level = REAL_ZERO;
  /** How far that neighbour is from where it was looked at. */
  nearest = REAL_ZERO;
  /** What `measureReach` found, and at which corner. */
  reach = REAL_ZERO;
  top: int = 0;
  /** The corners of A and of B that face each other along the turned normal. */
  topA: int = 0;
  topB: int = 0;
  /** Once the manifold is turned: the point that was its nearest, and that point's gap, or infinity if the visitor has a lower. */
  readonly lowest = new Vec();
  lowestGap = REAL_ZERO;
  /** Whether that point counts however far it is from the piece. */
  ahead = false;
}

const seam = new Seam();
const [neighbour, speck] = [new Placed(), new Placed()];
const sounding = new Manifold();
const box = new Float64Array(BOX);
const face = new Face();
const [local, vector, witness, ridge] = [new Vec(), new Vec(), new Vec(), new Vec()];

/** How far a convex shape reaches along a direction, from the point of contact. */
function measureReach(placed: Placed, direction: XYZ): void {
  const { geometry, position, rotation, radius } = placed;
  const near = placed === seam.visitor ? seam.corner : 0;
  seam.top = (geometry as Convex).support(unrotate(local, direction, rotation), vector, near);
  const own = dot(local, vector) + radius;
  seam.reach = own + dot(direction, subtract(vector, position, seam.point));
}

const isOnTheMove = ({ bodies, shapes }: State, shape: int): boolean =>
  bodies.type[shapes.body[shape]] === DYNAMIC && bodies.stride[shapes.body[shape]] >= TOUCH_GAP * seam.size;

/** Whether the placed neighbour is at the point of contact, and rises from it along the normal. */
function rises({ space }: State): boolean {
  separate(neighbour, speck, sounding, space);
  if (sounding.separation > FLUSH * seam.size) return false;
  if (neighbour.geometry.kind === PLANE) return true;
  measureReach(neighbour, seam.normal);
  return seam.reach + sounding.separation * dot(sounding.normal, seam.normal) > SAME_NORMAL * seam.size;
}

/** Takes the placed neighbour's plane if it is the nearest to the speck so far. */
function takeIfNearest({ space, shapes }: State, shape: int): void {
  separate(neighbour, speck, sounding, space);
  const { normal, separation } = sounding;
  if (separation >= seam.nearest || !isSolidAlong(shapes.surface[shape], neighbour, normal, 1)) return;
  seam.nearest = separation;
  seam.level = dot(copy(seam.surface, normal), subtract(vector, speck.position, seam.point)) - separation;
}

/** Whether a shape can form one surface with the piece. A loose body can with another only while both lie still. */
function adjoins(state: State, shape: int): boolean {
  const { shapes } = state;
  if (shapes.kind[shape] === ROUND) return false;
  if (shapes.body[shape] === shapes.body[seam.pieceShape]) return true;
  return !(isOnTheMove(state, shape) || isOnTheMove(state, seam.pieceShape));
}

/** Places a neighbour. With `untilOneRises` it returns whether that does, and else it takes it if it is the nearest. */
function visit(state: State, context: NarrowPhaseContext, shape: int, child: int, untilOneRises: boolean): boolean {
  // The colliders are about to forget the pair.
  finishManifold(state, context);
  selectChild(placeShape(neighbour, state, shape, context.time > 0 ? context : undefined), child);
  if (untilOneRises) return rises(state);
  takeIfNearest(state, shape);
  return false;
}

/** Whether only the other shapes of the piece's body can form a surface with it, and they are few. */
function hasOnlySiblings(state: State): boolean {
  const { bodies, shapes } = state;
  const body = shapes.body[seam.pieceShape];
  if (bodies.type[body] !== DYNAMIC) return false;
  if (bodies.type[shapes.body[seam.visitorShape]] !== STATIC && !isOnTheMove(state, seam.pieceShape)) return false;
  let shape = bodies.firstShape[body];
  for (let i = 0; i < FEW_SHAPES && shape !== NONE; i++) shape = shapes.next[shape];
  return shape === NONE;
}

function visitSiblings(state: State, context: NarrowPhaseContext, untilOneRises: boolean): boolean {
  const { bodies, shapes } = state;
  const { pieceShape } = seam;
  for (let shape = bodies.firstShape[shapes.body[pieceShape]]; shape !== NONE; shape = shapes.next[shape]) {
    if ((untilOneRises && shape === pieceShape) || !boxesOverlap(shapes.bounds, BOX * shape, box, 0)) continue;
    if (shapes.kind[shape] === ROUND || shapes.flags[shape] & SENSOR) continue;
    const own = shapes.surface[shape];
    const other = shapes.surface[seam.visitorShape];
    if (!(own.category & other.mask) || !(other.category & own.mask)) continue;
    if (visit(state, context, shape, NONE, untilOneRises)) return true;
  }
  return false;
}

/** Visits each piece that the visitor meets within `sounding.margin` of the speck. With `untilOneRises`, not the contact's own. */
function visitNeighbours(state: State, context: NarrowPhaseContext, untilOneRises: boolean): boolean {
  const { bodies, shapes, pairs } = state;
  const { pieceShape, visitorShape } = seam;
  const { margin } = sounding;
  const { x, y, z } = speck.position;
  box[0] = x - margin;
  box[1] = y - margin;
  box[2] = z - margin;
  box[3] = x + margin;
  box[4] = y + margin;
  box[5] = z + margin;
  if (hasOnlySiblings(state)) return visitSiblings(state, context, untilOneRises);
  const surveyed = untilOneRises && seam.piece.geometry === seam.piece.facet;
  const visitorChild = shapes.kind[visitorShape] === COMPOSITE ? seam.child : NONE;
  // The ground has many pairs. Those of the piece's body will do, where only its own shapes count.
  const type = bodies.type[shapes.body[visitorShape]];
  const flip = +(type === STATIC || (type !== DYNAMIC && isOnTheMove(state, pieceShape)));
  let framed: int = NONE;
  let inFrame: Float64Array = box;
  for (
    let end = bodies.firstEnd[shapes.body[flip ? pieceShape : visitorShape]];
    end !== NONE;
    end = pairs.nextEnd[end]
  ) {
    const shape = pairs.shape[end ^ flip ^ 1];
    if (surveyed && shape === pieceShape) {
      if (pairs.flags[end >> 1] & TRAILING) return false;
      continue;
    }
    if (pairs.shape[end ^ flip] !== visitorShape) continue;
    if (!adjoins(state, shape)) continue;
    const kind = shapes.kind[shape];
    if (kind !== PLANE && !boxesOverlap(shapes.bounds, BOX * shape, box, 0)) continue;
    const child = pairs.child[end >> 1];
    if (kind !== COMPOSITE && child !== visitorChild) continue;
    if (untilOneRises && shape === pieceShape && child === seam.child) continue;
    if (kind === COMPOSITE) {
      const whole = shapes.geometry[shape] as Composite;
      if (shape !== framed) {
        framed = shape;
        inFrame = boxInFrameOf(state, shape, box, 0);
        if (whole instanceof Grid) (whole as Grid).findRange(inFrame);
      }
      if (!(whole instanceof Grid ? (whole as Grid).isInRange(child) : whole.overlaps(child, inFrame))) continue;
    }
    if (pairs.flags[end >> 1] & SENSING) continue;
    if (visit(state, context, shape, child, untilOneRises)) return true;
  }
  return false;
}

/** Whether a neighbour rises. If so, it finds the plane of the surface that is nearest to a speck just inside the visitor. */
function findSurface(state: State, context: NarrowPhaseContext): boolean {
  const { point, visitor, surface, size } = seam;
  copy(speck.position, point);
  sounding.margin = FLUSH * size;
  if (!visitNeighbours(state, context, true)) return false;
  sounding.margin = STAND_OFF * size;
  addScaled(speck.position, point, normalize(vector, subtract(vector, visitor.position, point)), sounding.margin);
  seam.nearest = Number.POSITIVE_INFINITY;
  visitNeighbours(state, context, false);
  if (seam.nearest === Number.POSITIVE_INFINITY) return false;
  // A facet has two sides, and a visitor that has sunk in is still on the side of its middle.
  if (dot(surface, subtract(vector, visitor.position, point)) < seam.level) {
    negate(surface, surface);
    seam.level *= -1;
  }
  // A surface that the visitor is deep in is not holding it.
  measureReach(visitor, negate(witness, surface));
  return seam.reach + seam.level < DEEP_OVERLAP * size;
}

/** Whether the side of the piece that faces along the contact's normal stands out of the neighbour's plane. */
function isSideExposed(): boolean {
  const { piece, surface, point } = seam;
  (piece.geometry as Convex).face(unrotate(local, seam.normal, piece.rotation), face, UNKNOWN);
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
  else if (!isSideExposed()) unrotate(local, surface, piece.rotation);
  takeSide(local);
}

/**
 * Whether the visitor meets a true side only because it has sunk a little into what it lies on, as a box does that
 * bridges a gap. If so, the surface is the piece's top.
 */
function isSliver(state: State, flat: boolean): boolean {
  const { bodies, pairs, shapes } = state;
  const { piece, visitor, surface } = seam;
  if (bodies.type[shapes.body[seam.visitorShape]] !== DYNAMIC || isOnTheMove(state, seam.pieceShape)) return false;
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

/** Gives the manifold the surface's normal. `finishManifold` then finds its points. */
function turnManifold(context: NarrowPhaseContext, sense: number): void {
  const { points, gaps, normal, count } = context.manifold;
  const { piece, visitor, surface, lowest } = seam;
  measureReach(piece, surface);
  const top = seam.reach;
  const corner = seam.top;
  measureReach(visitor, negate(witness, surface));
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

/**
 * Finds the context's points, if they are yet to be found. Of a turned manifold, the visitor's lowest point is kept even if it is
 * just beyond the piece, or what came down on the very seam would be left by each piece to the other.
 */
export function finishManifold({ space }: State, context: NarrowPhaseContext): void {
  const { a, b, manifold } = context;
  findPoints(a, b, manifold, space);
  if (!context.turned) return;
  context.turned = false;
  const { separation } = manifold;
  const { lowestGap, size } = seam;
  touchAlong(a, b, manifold, space, seam.topA, seam.topB);
  if (manifold.separation < separation - DEEPEST_TURN * size) manifold.count = 0;
  else if (
    lowestGap < manifold.separation - TOUCH_GAP * size &&
    (seam.ahead || lowestGap > separation - 2 * TOUCH_GAP * size)
  ) {
    const room = space.dimensions === 2 ? 1 : 3;
    if (manifold.count > room) manifold.count = room;
    store(manifold.points, manifold.count, seam.lowest);
    manifold.gaps[manifold.count++] = lowestGap;
    manifold.separation = lowestGap;
  }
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
    copy(speck.position, seam.visitor.position);
    finishManifold(state, context);
    sounding.margin = LARGEST;
    separate(seam.piece, speck, sounding, state.space);
    addScaled(point, speck.position, sounding.normal, -sounding.separation);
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
  sounding.smooth = false;
  seam.size = state.pairs.size[pair];
  scale(normal, manifold.normal, sense);
  locateContact(state, context, end);
  if (!isGhost(state, context)) return false;
  turnManifold(context, sense);
  seam.ahead = isAhead(state);
  return true;
}
