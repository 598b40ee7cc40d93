/**
 * Finds the surface that a piece forms with its neighbours. A mesh knows those that are joined. All others are found among the visitor's pairs, so
 * they may be shapes of any kind, on any bodies.
 */
import { boxInFrameOf } from '../../../../collision/broad-phase/proximity.ts';
import { isSolidAlong } from '../../../../collision/contacts/one-way.ts';
import { normalOf } from '../../../../collision/narrow-phase/clip.ts';
import { separate } from '../../../../collision/narrow-phase/collide.ts';
import { placeShape, selectChild } from '../../../../collision/placement.ts';
import { BOX, boxesOverlap } from '../../../../math/box-tree.ts';
import type { int } from '../../../../math/int.ts';
import { unrotate } from '../../../../math/quat.ts';
import { addScaled, copy, dot, length, negate, normalize, subtract, Vec, type XYZ } from '../../../../math/vec.ts';
import { COMPOSITE, type Composite, type Convex, Face, PLANE, ROUND, UNKNOWN } from '../../../../shapes/geometry.ts';
import { Grid } from '../../../../shapes/grid.ts';
import { Manifold } from '../../../../shapes/manifold.ts';
import { Placed } from '../../../../shapes/placed.ts';
import { DYNAMIC, STATIC } from '../../../../state/bodies.ts';
import { SENSING, TRAILING } from '../../../../state/pairs.ts';
import { SENSOR } from '../../../../state/shapes.ts';
import type { State } from '../../../../state/state.ts';
import { NONE } from '../../../../state/table.ts';
import { DEEP_OVERLAP, FLUSH, LARGEST, SAME_NORMAL } from '../../../../state/tolerances.ts';
import type { NarrowPhaseContext } from '../narrow-phase-context.ts';
import { ALIKE, isOnTheMove, locateFurthest, measureReach, SIDEWAYS, seam } from './seam.ts';
import { finishManifold } from './turned-manifold.ts';

/** Of a pair's size. The surface's normal is taken this far from the contact, towards the visitor's middle. */
const STAND_OFF = 0.1;
/** A body with no more shapes has fewer of them than a visitor has pairs. */
const FEW_SHAPES = 16;
/** A visitor that is lifted off one piece may be left in the next. */
const MOST_LIFTS = 4;
/** Of a pair's size. One that is deeper in a piece is not lifted, since its contacts must show that it is to be dug out. */
const BURIED = 2 * DEEP_OVERLAP;
/** What neighbours are asked, by the functions below. */
const [RISES, IS_NEAREST, HOLDS] = [0, 1, 2];

const [neighbour, speck] = [new Placed(), new Placed()];
const sounding = new Manifold();
const box = new Float64Array(BOX);
const face = new Face();
const [local, vector, outward, known, start] = [new Vec(), new Vec(), new Vec(), new Vec(), new Vec()];

/** Whether the placed neighbour is at the point of contact, and rises from it along the normal. */
function rises({ space }: State): boolean {
  separate(neighbour, speck, sounding, space);
  if (sounding.separation > seam.flush) return false;
  if (neighbour.geometry.kind === PLANE) return true;
  measureReach(neighbour, seam.normal);
  const { reach } = seam;
  if (!(reach + sounding.separation * dot(sounding.normal, seam.normal) > SAME_NORMAL * seam.size)) return false;
  // The point may be a little short of a corner that both share.
  measureReach(seam.piece, seam.normal);
  return Math.abs(reach - seam.reach) > SAME_NORMAL * seam.size;
}

/** Whether the speck is off an edge or a corner of the placed neighbour, and over none of its sides. */
function isOffEdge(): boolean {
  if (neighbour.geometry.kind === PLANE) return false;
  (neighbour.geometry as Convex).face(unrotate(local, sounding.normal, neighbour.rotation), face, UNKNOWN);
  subtract(vector, normalOf(vector, face, local), local);
  return dot(vector, vector) > SAME_NORMAL * SAME_NORMAL;
}

/** Takes the placed neighbour's plane if it is the nearest to the speck so far. An edge must stand out of a flush side to count. */
function takeIfNearest({ space, shapes }: State, shape: int): void {
  separate(neighbour, speck, sounding, space);
  const { normal, separation } = sounding;
  if (separation >= seam.nearest || !isSolidAlong(shapes.surface[shape], neighbour, normal, 1)) return;
  const distance = separation + (isOffEdge() ? seam.flush : 0);
  if (distance >= seam.nearest) return;
  seam.nearest = distance;
  seam.level = dot(copy(seam.surface, normal), subtract(vector, speck.position, seam.point)) - separation;
}

/** Takes the normal that the placed neighbour has to the visitor itself, if it is the nearest so far and the piece is under it. */
function takeIfHolding({ space, shapes }: State, shape: int): void {
  sounding.margin = LARGEST;
  separate(neighbour, seam.visitor, sounding, space);
  const { normal, separation } = sounding;
  if (separation >= seam.nearest) return;
  measureReach(seam.visitor, negate(outward, normal));
  const level = -seam.reach - separation;
  measureReach(seam.piece, normal);
  if (seam.reach - level > seam.flush || !isSolidAlong(shapes.surface[shape], neighbour, normal, 1)) return;
  seam.nearest = separation;
  seam.level = level;
  copy(seam.surface, normal);
}

/** Places a neighbour and puts a question to it. Returns whether that ends the search. */
function visit(state: State, context: NarrowPhaseContext, shape: int, child: int, question: int): boolean {
  // The colliders are about to forget the pair.
  finishManifold(state, context);
  selectChild(placeShape(neighbour, state, shape, context.time > 0 ? context : undefined), child);
  if (question === RISES) return rises(state);
  if (question === HOLDS) takeIfHolding(state, shape);
  else takeIfNearest(state, shape);
  return false;
}

/** Whether only the other shapes of the piece's body can form a surface with it, and they are few. */
function hasOnlySiblings(state: State): boolean {
  const { bodies, shapes } = state;
  const body = shapes.body[seam.pieceShape];
  if (bodies.type[body] !== DYNAMIC) return false;
  if (bodies.type[shapes.body[seam.visitorShape]] !== STATIC && !isOnTheMove(state, body)) return false;
  let shape = bodies.firstShape[body];
  for (let i = 0; i < FEW_SHAPES && shape !== NONE; i++) shape = shapes.next[shape];
  return shape === NONE;
}

function visitSiblings(state: State, context: NarrowPhaseContext, question: int): boolean {
  const { bodies, shapes } = state;
  const { pieceShape } = seam;
  for (let shape = bodies.firstShape[shapes.body[pieceShape]]; shape !== NONE; shape = shapes.next[shape]) {
    if ((question === RISES && shape === pieceShape) || !boxesOverlap(shapes.bounds, BOX * shape, box, 0)) continue;
    if (shapes.kind[shape] === ROUND || shapes.flags[shape] & SENSOR) continue;
    const own = shapes.surface[shape];
    const other = shapes.surface[seam.visitorShape];
    if (!(own.category & other.mask) || !(other.category & own.mask)) continue;
    if (visit(state, context, shape, NONE, question)) return true;
  }
  return false;
}

/** Visits each piece that the visitor meets within `sounding.margin` of the speck. The contact's own is not asked if it rises. */
function visitNeighbours(state: State, context: NarrowPhaseContext, question: int): boolean {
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
  if (hasOnlySiblings(state)) return visitSiblings(state, context, question);
  const surveyed = question === RISES && seam.surveyed;
  const visitorChild = shapes.kind[visitorShape] === COMPOSITE ? seam.child : NONE;
  // The ground has many pairs. Those of the piece's body will do, where only its own shapes count.
  const type = bodies.type[shapes.body[visitorShape]];
  const pieceBody = shapes.body[pieceShape];
  const pieceMoves = isOnTheMove(state, pieceBody);
  const flip = +(type === STATIC || (type !== DYNAMIC && pieceMoves));
  let framed: int = NONE;
  let inFrame: Float64Array = box;
  for (
    let end = bodies.firstEnd[shapes.body[flip ? pieceShape : visitorShape]];
    end !== NONE;
    end = pairs.nextEnd[end]
  ) {
    // A loose body can form one surface with another only while both lie still, or it rocks under the visitor.
    const body = pairs.body[end ^ flip ^ 1];
    if (body !== pieceBody && (pieceMoves || (pairs.touching[end >> 1] === 0 && isOnTheMove(state, body)))) continue;
    const shape = pairs.shape[end ^ flip ^ 1];
    if (surveyed && shape === pieceShape) {
      if (pairs.flags[end >> 1] & TRAILING) return false;
      continue;
    }
    if (pairs.shape[end ^ flip] !== visitorShape) continue;
    const kind = shapes.kind[shape];
    if (kind === ROUND) continue;
    if (kind !== PLANE && !boxesOverlap(shapes.bounds, BOX * shape, box, 0)) continue;
    const child = pairs.child[end >> 1];
    if (kind !== COMPOSITE && child !== visitorChild) continue;
    if (question === RISES && shape === pieceShape && child === seam.child) continue;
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
    if (visit(state, context, shape, child, question)) return true;
  }
  return false;
}

/** Takes the nearest plane to a speck that goes out from the point until it is clear, since a hidden side can be well under the surface. */
function soundAlong(state: State, context: NarrowPhaseContext, direction: XYZ, most: number): void {
  for (let reach = STAND_OFF * seam.size; ; reach *= 2) {
    sounding.margin = reach;
    addScaled(speck.position, seam.point, direction, reach);
    seam.nearest = Number.POSITIVE_INFINITY;
    visitNeighbours(state, context, IS_NEAREST);
    if (!(seam.nearest < 0 && reach < most)) return;
  }
}

/** A normal that leans is that of the piece's corner, which the points can miss. If a neighbour rises there, it becomes the point. */
function risesAtTop(state: State, context: NarrowPhaseContext): boolean {
  const { piece, normal, point } = seam;
  measureReach(piece, normal);
  if (seam.reach <= SAME_NORMAL * seam.size) return false;
  copy(start, point);
  copy(speck.position, locateFurthest(point, piece, normal));
  sounding.margin = seam.flush;
  if (visitNeighbours(state, context, RISES)) return true;
  copy(point, start);
  return false;
}

/** Takes the normal between the visitor and the nearest piece, once it is lifted off them. In an overlap, that could be a ghost's too. */
function findEdge(state: State, context: NarrowPhaseContext): boolean {
  const { position } = seam.visitor;
  const { size } = seam;
  copy(speck.position, seam.point);
  copy(start, position);
  for (let round = 0; round < MOST_LIFTS; round++) {
    sounding.margin = seam.flush;
    seam.nearest = Number.POSITIVE_INFINITY;
    visitNeighbours(state, context, HOLDS);
    if (seam.nearest > 0 || seam.nearest < -BURIED * size) break;
    addScaled(position, position, seam.surface, FLUSH * size - seam.nearest);
  }
  copy(position, start);
  return seam.nearest < Number.POSITIVE_INFINITY && seam.nearest > -DEEP_OVERLAP * size;
}

/** Whether a neighbour rises. If so, it finds the plane of the surface that is nearest to a speck just clear of it, on the visitor's side. */
export function findSurface(state: State, context: NarrowPhaseContext): boolean {
  const { point, middle, visitor, surface, size } = seam;
  copy(speck.position, point);
  sounding.smooth = false;
  sounding.margin = seam.flush;
  if (!visitNeighbours(state, context, RISES) && !risesAtTop(state, context)) return false;
  const distance = length(subtract(outward, middle, point));
  soundAlong(state, context, normalize(outward, outward), distance);
  if (seam.nearest === Number.POSITIVE_INFINITY) return false;
  // On a ridge the surface has many normals, and the nearest to the contact's is wanted.
  const facing = dot(surface, seam.normal);
  if (facing > SIDEWAYS && facing < ALIKE) {
    soundAlong(state, context, seam.normal, 0);
    if (seam.nearest < 0) soundAlong(state, context, outward, distance);
  }
  // A facet has two sides, and a visitor that has sunk in is still on the side of its middle.
  if (dot(surface, subtract(vector, middle, point)) < seam.level) {
    negate(surface, surface);
    seam.level *= -1;
  }
  measureReach(visitor, negate(vector, surface));
  if (seam.reach + seam.level < DEEP_OVERLAP * size) return true;
  // A plane that the visitor is deep in is not holding it. It may hang over a ledge, whose edge is.
  return findEdge(state, context);
}

/**
 * The floor rises along every normal of what stands on it, even those of a true corner. So the surface is taken a little way up,
 * unless there is none, it faces away or the piece stands out of it. Returns whether it was.
 */
export function findSurfaceAbove(state: State, context: NarrowPhaseContext, up: XYZ): boolean {
  const { normal, surface, level } = seam;
  normalize(outward, addScaled(outward, normal, up, -dot(normal, up)));
  copy(known, surface);
  sounding.smooth = false;
  sounding.margin = 0.5 * STAND_OFF * seam.size;
  addScaled(speck.position, seam.point, up, 2 * sounding.margin);
  addScaled(speck.position, speck.position, outward, 0.5 * sounding.margin);
  seam.nearest = sounding.margin;
  seam.surveyed = false;
  visitNeighbours(state, context, IS_NEAREST);
  measureReach(seam.piece, surface);
  if (seam.nearest < sounding.margin && seam.reach - seam.level <= seam.flush && dot(surface, normal) > -SIDEWAYS)
    return true;
  copy(surface, known);
  seam.level = level;
  return false;
}

/** Makes the seam's point the piece's nearest to another. */
export function locateNear({ space }: State, point: XYZ): void {
  copy(speck.position, point);
  sounding.smooth = false;
  sounding.margin = LARGEST;
  separate(seam.piece, speck, sounding, space);
  addScaled(seam.point, speck.position, sounding.normal, -sounding.separation);
}
