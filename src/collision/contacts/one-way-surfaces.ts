/** One-way pieces that join are one surface, and a body is on one side of it all. */
import type { int } from '../../math/int.ts';
import { dot, negate, subtract, Vec, type XYZ } from '../../math/vec.ts';
import { PLANE } from '../../shapes/geometry.ts';
import { Manifold } from '../../shapes/manifold.ts';
import { Placed } from '../../shapes/placed.ts';
import { reachAlong } from '../../shapes/reach.ts';
import { ONE_WAY } from '../../state/pairs.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { FLUSH, SINKING } from '../../state/tolerances.ts';
import { separate } from '../narrow-phase/collide.ts';
import { Top } from './one-way-faces.ts';

/** What a solver knows of the pairs at the moment in question. */
export interface Crossings {
  /** Places the shape, or its child, at an end of a pair. */
  place(out: Placed, state: State, end: int): Placed;
  isPassing(state: State, pair: int): boolean;
}

const [piece, neighbour, guest] = [new Placed(), new Placed(), new Placed()];
const top = new Top();
const [down, offset] = [new Vec(), new Vec()];
const between = new Manifold();

/** How far a visitor would have to go along `up` to be wholly above a piece. */
export function depthBeneath(piece: Placed, visitor: Placed, up: XYZ): number {
  if (piece.geometry.kind === PLANE || visitor.geometry.kind === PLANE) return Number.POSITIVE_INFINITY;
  const reaches = reachAlong(piece, up) + reachAlong(visitor, negate(down, up));
  return reaches - dot(up, subtract(offset, visitor.position, piece.position));
}

/** The separation of two pieces, where it is under `margin`. */
export function gapBetween({ space }: State, one: Placed, other: Placed, margin: number): number {
  if (one.geometry.kind === PLANE && other.geometry.kind === PLANE) return Number.POSITIVE_INFINITY;
  const leads = one.geometry.kind >= other.geometry.kind;
  between.smooth = false;
  between.margin = margin;
  separate(leads ? one : other, leads ? other : one, between, space);
  return between.separation;
}

/** Whether the visitor's body is passing through the same surface as the shape at this end, and reaches beneath that shape's face there. */
function isPassingBesideEnd(state: State, end: int, crossings: Crossings): boolean {
  const { bodies, shapes, pairs } = state;
  const { oneWay } = shapes.surface[pairs.shape[end]];
  if (!oneWay) return false;
  const size = pairs.size[end >> 1];
  for (let own = bodies.firstEnd[pairs.body[end ^ 1]]; own !== NONE; own = pairs.nextEnd[own]) {
    if (own === (end ^ 1) || !(pairs.flags[own >> 1] & ONE_WAY) || !shapes.surface[pairs.shape[own ^ 1]].oneWay)
      continue;
    if (!crossings.isPassing(state, own >> 1)) continue;
    top.find(oneWay, crossings.place(piece, state, end), crossings.place(guest, state, own));
    if (!top.buried && depthBeneath(piece, guest, top.normal) < SINKING * size) continue;
    if (gapBetween(state, piece, crossings.place(neighbour, state, own ^ 1), FLUSH * size) <= FLUSH * size) return true;
  }
  return false;
}

/** Whether a pair that does not yet touch is to pass, because one of its bodies is already part of the way through that surface. */
export const isPassingBeside = (state: State, pair: int, crossings: Crossings): boolean =>
  isPassingBesideEnd(state, 2 * pair, crossings) || isPassingBesideEnd(state, 2 * pair + 1, crossings);
