/**
 * Which side of a one-way shape a body is on. An overlap does not show it: one that has jumped part of the way through lies
 * just as one that was knocked in. So it is decided by the way that the body came in, and is kept until they part, as
 * `PASSING` or `HELD`. The pieces of a surface must agree, so this is done as outcomes are carried out, when a pair may read others.
 */
import { isSolidAlong } from '../../../collision/contacts/one-way.ts';
import { Top } from '../../../collision/contacts/one-way-faces.ts';
import {
  type Crossings,
  depthBeneath,
  gapBetween,
  isPassingBeside,
} from '../../../collision/contacts/one-way-surfaces.ts';
import { separate } from '../../../collision/narrow-phase/collide.ts';
import { Moment, placeEarlier, placeShape, selectChild } from '../../../collision/placement.ts';
import type { int } from '../../../math/int.ts';
import { rotate, unrotate } from '../../../math/quat.ts';
import { add, addScaled, copy, dot, load, scale, subtract, Vec, type XYZ } from '../../../math/vec.ts';
import { PLANE } from '../../../shapes/geometry.ts';
import { Manifold } from '../../../shapes/manifold.ts';
import { Placed } from '../../../shapes/placed.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import { HELD, PASSING } from '../../../state/pairs.ts';
import { SENSOR } from '../../../state/shapes.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { FLUSH, SINKING } from '../../../state/tolerances.ts';

/** Of the last step, in the search for the moment of entry. They find it to `FLUSH` for a body that goes 40 sizes in a step. */
const HALVINGS = 12;

const [piece, visitor, neighbour, guest] = [new Placed(), new Placed(), new Placed(), new Placed()];
const manifold = new Manifold();
const top = new Top();
const speck = new Placed();
const [start, moment] = [new Moment(), new Moment()];
const [up, normal, rim, middle, way] = [new Vec(), new Vec(), new Vec(), new Vec(), new Vec()];

/** Places the shape at an end of a pair as it is now, or as it was in the last step. */
function placeEnd(out: Placed, state: State, end: int, earlier?: Moment): Placed {
  const { shape, child } = state.pairs;
  if (earlier) placeEarlier(out, state, shape[end], earlier);
  else placeShape(out, state, shape[end]);
  return end & 1 ? out : selectChild(out, child[end >> 1]);
}

/** Places the shapes at an end and at its opposite, and finds their separation, and the `normal` out of the first. */
function measure(state: State, end: int, own: Placed, other: Placed, earlier?: Moment): Manifold {
  placeEnd(own, state, end, earlier);
  placeEnd(other, state, end ^ 1, earlier);
  manifold.margin = 0;
  separate(end & 1 ? other : own, end & 1 ? own : other, manifold, state.space);
  scale(normal, manifold.normal, end & 1 ? -1 : 1);
  return manifold;
}

/** Measures a pair as it was when it came to overlap, or at the start of the last step if it did so then. */
function goBackToEntry(state: State, end: int): Manifold {
  const shallow = -FLUSH * state.pairs.size[end >> 1];
  let before = 0;
  moment.time = 0;
  if (measure(state, end, piece, visitor, moment).separation < shallow) return manifold;
  for (let round = 0, stride = 0.5; round < HALVINGS; round++, stride /= 2) {
    moment.time = before + stride;
    if (measure(state, end, piece, visitor, moment).separation >= shallow) before += stride;
  }
  moment.time = before;
  return measure(state, end, piece, visitor, moment);
}

/** Whether the shape at this end was entered by its solid face, or so near to it that the visitor would graze it. */
function cameFromAbove(state: State, end: int): boolean {
  const { bodies, shapes, pairs } = state;
  const surface = shapes.surface[pairs.shape[end]];
  if (!surface.oneWay) return true;
  const allowed = SINKING * pairs.size[end >> 1];
  if (goBackToEntry(state, end).separation > -allowed && isSolidAlong(surface, piece, normal, 1)) return true;
  if (depthBeneath(piece, visitor, top.find(surface.oneWay, piece, visitor).normal) >= allowed) return false;
  const body = pairs.body[end ^ 1];
  if (bodies.type[body] !== DYNAMIC) return true;
  for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape])
    if (
      !(shapes.flags[shape] & SENSOR) &&
      depthBeneath(piece, placeEarlier(guest, state, shape, moment), top.normal) >= allowed
    )
      return false;
  return true;
}

/** Finds the `rim`: the corner of a placed shape's solid face that is nearest to the visitor. Returns whether the visitor's middle is over that face. */
function findRim(oneWay: XYZ): boolean {
  const { position, rotation, radius } = piece;
  const { face } = top.find(oneWay, piece, visitor);
  unrotate(up, top.normal, rotation);
  unrotate(middle, subtract(middle, visitor.position, position), rotation);
  let least = Number.POSITIVE_INFINITY;
  for (let i = 0; i < face.count; i++) {
    subtract(way, middle, load(way, face.corners, i));
    if (dot(way, way) >= least) continue;
    least = dot(way, way);
    addScaled(rim, load(rim, face.corners, i), up, radius);
  }
  const isOver = dot(up, subtract(way, middle, rim)) > 0;
  add(rim, position, rotate(rim, rim, rotation));
  return isOver;
}

/** Whether the face of the shape at this end carries on from one that the visitor is on. Where two join, neither has an end to be entered by. */
function continuesGround(state: State, end: int): boolean {
  const { bodies, shapes, pairs } = state;
  const surface = shapes.surface[pairs.shape[end]];
  const size = pairs.size[end >> 1];
  placeEnd(visitor, state, end ^ 1, start);
  if (!surface.oneWay || placeEnd(piece, state, end, start).geometry.kind === PLANE || !findRim(surface.oneWay))
    return false;
  copy(speck.position, rim);
  for (let own = bodies.firstEnd[pairs.body[end ^ 1]]; own !== NONE; own = pairs.nextEnd[own]) {
    const flags = pairs.flags[own >> 1];
    if (flags & PASSING || !(flags & HELD || pairs.pointCount[own >> 1] > 0)) continue;
    measure(state, own ^ 1, neighbour, guest, start);
    if (!isSolidAlong(surface, piece, normal, 1) || depthBeneath(neighbour, speck, normal) < -SINKING * size) continue;
    if (gapBetween(state, piece, neighbour, FLUSH * size) <= FLUSH * size) return true;
  }
  return false;
}

const crossings: Crossings = { place: placeEnd, isPassing: ({ pairs }, pair) => (pairs.flags[pair] & PASSING) !== 0 };

/** Decides the side of a pair that has come to overlap, as far as the pair alone shows it. @hosted */
export function judgeEntry(state: State, pair: int): void {
  const { flags, touching } = state.pairs;
  const held = touching[pair] > 0 || (cameFromAbove(state, 2 * pair) && cameFromAbove(state, 2 * pair + 1));
  flags[pair] |= held ? HELD : PASSING;
}

/** Then, for such a pair: it is held after all if it was entered across a seam. @hosted */
export function followHolders(state: State, pair: int): void {
  const { flags } = state.pairs;
  if (!(flags[pair] & PASSING)) return;
  for (let end = 2 * pair; end < 2 * pair + 2; end++)
    if (!cameFromAbove(state, end) && !continuesGround(state, end)) return;
  flags[pair] ^= PASSING | HELD;
}

/** Whether a pair that does not yet touch is to have no contact, since it passes or its neighbours do. @hosted */
export function isLetThrough(state: State, pair: int): boolean {
  const { flags } = state.pairs;
  if (flags[pair] & PASSING) return true;
  if (!isPassingBeside(state, pair, crossings)) return false;
  flags[pair] = (flags[pair] & ~HELD) | PASSING;
  return true;
}
