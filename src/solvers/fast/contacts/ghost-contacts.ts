/**
 * Ghost contacts. Where a convex piece joins the rest of a surface it has edges and sides that the surface has not, and
 * a body that goes along would catch on them. A contact's normal is the surface's own only if no neighbouring piece
 * rises along it from the point of contact. If one does, the contact is taken again along the surface's normal.
 *
 * A mesh knows its own neighbours. All others are looked up, so they may be shapes of any kind, on any bodies.
 */

import { shapesMeet } from '../../../collision/broad-phase/filter.ts';
import { listChildrenNear, listShapesNear } from '../../../collision/broad-phase/nearby.ts';
import { isSolidAlong } from '../../../collision/contacts/one-way.ts';
import { normalOf } from '../../../collision/narrow-phase/clip.ts';
import { collide } from '../../../collision/narrow-phase/collide.ts';
import { touchAlong } from '../../../collision/narrow-phase/convex.ts';
import { type Moment, placeShape, selectChild } from '../../../collision/placement.ts';
import { BOX, boxesOverlap } from '../../../math/box-tree.ts';
import { IntList } from '../../../math/int-list.ts';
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
import { Facets, ON_EDGE, TURNED } from '../../../shapes/facets.ts';
import { type Convex, Face, PLANE, ROUND } from '../../../shapes/geometry.ts';
import { Grid } from '../../../shapes/grid.ts';
import { Manifold } from '../../../shapes/manifold.ts';
import { Placed } from '../../../shapes/placed.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import { SENSOR } from '../../../state/shapes.ts';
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
const FEW_SHAPES = 32;

/** A contact between a piece of a surface and a visitor, in the world. */
class Seam {
  piece = new Placed();
  visitor = this.piece;
  /** Their rows. */
  pieceShape = 0;
  visitorShape = 0;
  /** Which cell of a grid the piece is, and which child the neighbour is. */
  cell = NONE;
  child = NONE;
  size = REAL_ZERO;
  /** On the piece, and out of it. */
  readonly point = new Vec();
  readonly normal = new Vec();
  /** The plane of the neighbour that is nearest to the visitor. Its normal ends as the answer. */
  readonly surface = new Vec();
  level = REAL_ZERO;
  /** How far that neighbour is from where it was looked at. */
  nearest = REAL_ZERO;
  /** What `measureReach` found. */
  reach = REAL_ZERO;
}

const seam = new Seam();
const [neighbour, speck] = [new Placed(), new Placed()];
const sounding = new Manifold();
sounding.smooth = false;
const [near, children] = [new IntList(), new IntList()];
const box = new Float64Array(BOX);
const face = new Face();
const [local, vector, witness, ridge] = [new Vec(), new Vec(), new Vec(), new Vec()];

/** How far a convex shape reaches along a direction, from the point of contact. */
function measureReach({ geometry, position, rotation, radius }: Placed, direction: XYZ): void {
  (geometry as Convex).support(unrotate(local, direction, rotation), vector, 0);
  const own = dot(local, vector) + radius;
  seam.reach = own + dot(direction, subtract(vector, position, seam.point));
}

/** Whether the placed neighbour is at the point of contact, and rises from it along the normal. */
function rises({ space }: State, shape: number): boolean {
  if (shape === seam.pieceShape && (seam.cell === NONE || seam.cell === seam.child)) return false;
  collide(neighbour, speck, sounding, space);
  if (sounding.separation > FLUSH * seam.size) return false;
  if (neighbour.geometry.kind === PLANE) return true;
  measureReach(neighbour, seam.normal);
  return seam.reach + sounding.separation * dot(sounding.normal, seam.normal) > SAME_NORMAL * seam.size;
}

/** Takes the placed neighbour's plane if it is the nearest to the speck so far. */
function takeIfNearest({ space, shapes }: State, shape: number): boolean {
  collide(neighbour, speck, sounding, space);
  const { normal, separation } = sounding;
  if (separation >= seam.nearest || !isSolidAlong(shapes.surface[shape], neighbour, normal, 1)) return false;
  seam.nearest = separation;
  seam.level = dot(copy(seam.surface, normal), subtract(vector, speck.position, seam.point)) - separation;
  return false;
}

const isOnTheMove = ({ bodies, shapes }: State, shape: number): boolean =>
  bodies.type[shapes.body[shape]] === DYNAMIC && bodies.stride[shapes.body[shape]] >= TOUCH_GAP * seam.size;

/** Whether a shape can form one surface with the piece. A loose body can only while it lies still. */
function adjoins(state: State, shape: number): boolean {
  const { shapes } = state;
  if (shapes.kind[shape] === ROUND || shapes.flags[shape] & SENSOR) return false;
  const isOwn = shapes.body[shape] === shapes.body[seam.pieceShape];
  return (isOwn || !isOnTheMove(state, shape)) && shapesMeet(state, shape, seam.visitorShape);
}

/** A loose body on the move forms a surface with no other. Lists its shapes at the box, unless it has too many to go through. */
function listOwnShapes(state: State): boolean {
  const { bodies, shapes } = state;
  const body = shapes.body[seam.pieceShape];
  if (!isOnTheMove(state, seam.pieceShape)) return false;
  near.count = 0;
  for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape]) {
    if (shapes.index[shape] >= FEW_SHAPES) return false;
    if (boxesOverlap(shapes.bounds, BOX * shape, box, 0)) near.push(shape);
  }
  return true;
}

/** Places each piece within `sounding.margin` of the speck as the neighbour, until `visit` holds of one. */
function someNeighbour(state: State, moment: Moment, visit: (state: State, shape: number) => boolean): boolean {
  store(box, 0, speck.position);
  store(box, 1, speck.position);
  for (let k = 0; k < BOX; k++) box[k] += k < 3 ? -sounding.margin : sounding.margin;
  if (!listOwnShapes(state)) listShapesNear(near, state, box, true);
  // So that the form of the trees cannot reach the result.
  near.sort();
  for (let i = 0; i < near.count; i++) {
    const shape = near.items[i];
    if (!adjoins(state, shape)) continue;
    listChildrenNear(children, state, shape, box);
    for (let k = 0; k < children.count; k++) {
      selectChild(placeShape(neighbour, state, shape, moment.time > 0 ? moment : undefined), children.items[k]);
      seam.child = children.items[k];
      if (visit(state, shape)) return true;
    }
  }
  return false;
}

/** Whether a neighbour rises. If so, it finds the plane of the surface that is nearest to a speck just inside the visitor. */
function findSurface(state: State, moment: Moment): boolean {
  const { point, visitor, surface, size } = seam;
  copy(speck.position, point);
  sounding.margin = FLUSH * size;
  if (!someNeighbour(state, moment, rises)) return false;
  sounding.margin = STAND_OFF * size;
  addScaled(speck.position, point, normalize(vector, subtract(vector, visitor.position, point)), sounding.margin);
  seam.nearest = Number.POSITIVE_INFINITY;
  someNeighbour(state, moment, takeIfNearest);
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
  (piece.geometry as Convex).face(unrotate(local, seam.normal, piece.rotation), face, 0);
  const base = dot(surface, subtract(vector, piece.position, point)) + piece.radius - seam.level;
  unrotate(witness, surface, piece.rotation);
  for (let i = 0; i < face.count; i++)
    if (base + dot(witness, load(vector, face.corners, i)) > FLUSH * seam.size) return true;
  return false;
}

/** Makes the surface that side of the piece which faces along a direction in its frame. */
function takeSide(direction: XYZ): void {
  (seam.piece.geometry as Convex).face(direction, face, 0);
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
function isSliver(state: State): boolean {
  const { bodies, pairs, shapes } = state;
  const { piece, visitor, surface } = seam;
  if (bodies.type[shapes.body[seam.visitorShape]] !== DYNAMIC || isOnTheMove(state, seam.pieceShape)) return false;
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
function isGhost(state: State, moment: Moment): boolean {
  const { piece, visitor, normal, surface } = seam;
  const whole = state.shapes.geometry[seam.pieceShape];
  const flat = whole instanceof Facets;
  copy(ridge, normal);
  if (flat) {
    unrotate(local, subtract(local, visitor.position, piece.position), piece.rotation);
    const verdict = whole.survey(unrotate(ridge, normal, piece.rotation), local);
    rotate(surface, ridge, piece.rotation);
    // On a facet, a flat side's own normal is as good. That of a rounded shape leans only if it is past the edge.
    if (verdict !== ON_EDGE)
      return (verdict === TURNED || (visitor.geometry.rollingRadius ?? visitor.radius) > 0) && isTurned();
    copy(ridge, surface);
  }
  if (findSurface(state, moment)) chooseSurface(flat);
  else if (!isSliver(state)) copy(surface, ridge);
  return !isZero(surface) && isTurned();
}

function isTurned(): boolean {
  subtract(vector, seam.surface, seam.normal);
  return dot(vector, vector) > SAME_NORMAL * SAME_NORMAL;
}

/**
 * Takes the manifold again along the surface's normal. The visitor's lowest point is kept even if it is just beyond the
 * piece, or what came down on the very seam would be left by each piece to the other.
 */
function turnManifold({ space }: State, context: NarrowPhaseContext, sense: number): void {
  const { a, b, manifold } = context;
  const { points, gaps, normal, separation, count } = manifold;
  const { piece, visitor, surface, size } = seam;
  measureReach(piece, surface);
  const top = seam.reach;
  measureReach(visitor, negate(witness, surface));
  context.clearance = -seam.reach - top;

  let nearest = 0;
  for (let i = 1; i < count; i++) if (gaps[i] < gaps[nearest]) nearest = i;
  load(witness, points, nearest);
  if (sense < 0) addScaled(witness, witness, normal, -gaps[nearest]);
  addScaled(witness, witness, subtract(vector, seam.normal, surface), visitor.radius);
  const gap = count > 0 ? dot(surface, subtract(vector, witness, seam.point)) - top : Number.POSITIVE_INFINITY;

  const lowest = gap < context.clearance + LOWEST * size;

  scale(normal, surface, sense);
  touchAlong(a, b, manifold, space);
  if (manifold.separation < separation - DEEPEST_TURN * size) manifold.count = 0;
  else if (lowest && gap < manifold.separation - TOUCH_GAP * size && gap > separation - 2 * TOUCH_GAP * size) {
    manifold.count = Math.min(manifold.count, space.dimensions === 2 ? 1 : 3);
    store(points, manifold.count, sense < 0 ? addScaled(witness, witness, normal, gap) : witness);
    gaps[manifold.count++] = manifold.separation = gap;
  }
}

/** The middle of the manifold's nearest points, on the piece. Without any, the piece's nearest to the visitor's middle. */
function locateContact({ space }: State, { points, gaps, count }: Manifold, end: number): void {
  const { point, normal, size } = seam;
  if (count === 0) {
    copy(speck.position, seam.visitor.position);
    sounding.margin = LARGEST;
    collide(seam.piece, speck, sounding, space);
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
export function mendSeam(state: State, pair: number, end: number, context: NarrowPhaseContext): boolean {
  const { a, b, manifold } = context;
  if ((end === 0 ? a : b).geometry.kind === ROUND) return false;
  const { normal } = seam;
  const sense = 1 - 2 * end;
  seam.piece = end === 0 ? a : b;
  seam.visitor = end === 0 ? b : a;
  seam.pieceShape = state.pairs.shape[2 * pair + end];
  seam.visitorShape = state.pairs.shape[2 * pair + 1 - end];
  seam.cell = state.shapes.geometry[seam.pieceShape] instanceof Grid ? state.pairs.child[pair] : NONE;
  seam.size = state.pairs.size[pair];
  scale(normal, manifold.normal, sense);
  locateContact(state, manifold, end);
  if (!isGhost(state, context)) return false;
  turnManifold(state, context, sense);
  return true;
}
