/** Puts the shapes of the tables into `Placed` objects, for the colliders. */
import { rotate } from '../math/quat.ts';
import { add, copy, Vec } from '../math/vec.ts';
import { COMPOSITE } from '../shapes/geometry.ts';
import type { Placed } from '../shapes/placed.ts';
import { CENTERED } from '../state/shapes.ts';
import type { State } from '../state/state.ts';

const center = new Vec();

/** A time after the start of the step. It is an object because a number passed to a function may be boxed. */
export interface Moment {
  readonly time: number;
}

/** Places a shape as it stands, or as it will at `moment` if its body keeps its velocities. */
export function placeShape(out: Placed, state: State, shape: number, moment?: Moment): Placed {
  const { bodies, shapes } = state;
  const { leaves } = state.space;
  const body = shapes.body[shape];
  if (moment) leaves.placeLater(out, bodies, body, shapes, shape, moment);
  else if (shapes.flags[shape] & CENTERED) leaves.placeCentered(out, bodies, body, shapes, shape);
  else leaves.placeOffset(out, bodies, body, shapes, shape);
  out.geometry = shapes.geometry[shape];
  return out;
}

/** Narrows a placed composite to one of its children. Any other shape stays as it is. */
export function selectChild(placed: Placed, child: number): Placed {
  const { geometry } = placed;
  if (geometry.kind === COMPOSITE) {
    placed.geometry = geometry.child(child);
    placed.radius = placed.geometry.radius;
    if (!geometry.centerOf) return placed;
    add(placed.position, placed.position, rotate(center, geometry.centerOf(child, center), placed.rotation));
    copy(placed.half, placed.geometry.half);
  }
  return placed;
}

/** Places both shapes of a pair. */
export function placePair(a: Placed, b: Placed, state: State, pair: number, moment?: Moment): void {
  const { shape, child } = state.pairs;
  placeShape(a, state, shape[2 * pair], moment);
  if (child[pair] >= 0) selectChild(a, child[pair]);
  placeShape(b, state, shape[2 * pair + 1], moment);
}
