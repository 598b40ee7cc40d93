/** Puts the shapes of the tables into `Placed` objects, for the colliders. */

import type { int } from '../math/int.ts';
import { loadQuat, multiply, normalizeQuat, Quat, rotate, setQuat } from '../math/quat.ts';
import { REAL_ZERO } from '../math/real.ts';
import { add, addScaled, copy, load, subtract, Vec } from '../math/vec.ts';
import { Facets } from '../shapes/facets.ts';
import { Grid } from '../shapes/grid.ts';
import type { Placed } from '../shapes/placed.ts';
import { STATIC } from '../state/bodies.ts';
import { CENTERED } from '../state/shapes.ts';
import type { State } from '../state/state.ts';

const [center, way] = [new Vec(), new Vec()];
const [from, to] = [new Quat(), new Quat()];

/** A time after the start of the step. It is an object because a number passed to a function may be boxed. */
export class Moment {
  time = REAL_ZERO;
}

/** Places a shape as it stands, or as it will at `moment` if its body keeps its velocities. */
export function placeShape(out: Placed, state: State, shape: int, moment?: Moment): Placed {
  const { bodies, shapes } = state;
  const { leaves } = state.space;
  const body = shapes.body[shape];
  if (moment && bodies.type[body] !== STATIC) leaves.placeLater(out, bodies, body, shapes, shape, moment);
  else if (shapes.flags[shape] & CENTERED) leaves.placeCentered(out, bodies, body, shapes, shape);
  else leaves.placeOffset(out, bodies, body, shapes, shape);
  out.geometry = shapes.geometry[shape];
  return out;
}

/** Places a shape between its last pose and its present one. The moment's time is a share of the step between them. */
export function placeEarlier(out: Placed, state: State, shape: int, { time }: Moment): Placed {
  const { bodies, shapes } = state;
  const body = shapes.body[shape];
  placeShape(out, state, shape);
  loadQuat(from, bodies.previousRotation, body);
  const { x, y, z, w } = loadQuat(to, bodies.rotation, body);
  const left = from.x * x + from.y * y + from.z * z + from.w * w < 0 ? time - 1 : 1 - time;
  setQuat(to, left * from.x + time * x, left * from.y + time * y, left * from.z + time * z, left * from.w + time * w);
  normalizeQuat(to, to);
  subtract(way, load(way, bodies.center, body), load(center, bodies.previousCenter, body));
  addScaled(center, center, way, time);
  add(out.position, center, rotate(way, load(way, shapes.localPosition, shape), to));
  multiply(out.rotation, to, loadQuat(from, shapes.localRotation, shape));
  return out;
}

/** Narrows a placed composite to one of its children. Any other shape stays as it is. */
export function selectChild(placed: Placed, child: int): Placed {
  const { geometry } = placed;
  if (geometry instanceof Facets) placed.geometry = (geometry as Facets).loadFacet(placed.facet, child);
  else if (geometry instanceof Grid) {
    const grid = geometry as Grid;
    placed.geometry = grid.child();
    add(placed.position, placed.position, rotate(center, grid.centerOf(child, center), placed.rotation));
    copy(placed.half, grid.child().half);
  }
  return placed;
}

/** Places both shapes of a pair. */
export function placePair(a: Placed, b: Placed, state: State, pair: int, moment?: Moment): void {
  const { shape, child } = state.pairs;
  placeShape(a, state, shape[2 * pair], moment);
  if (child[pair] >= 0) selectChild(a, child[pair]);
  placeShape(b, state, shape[2 * pair + 1], moment);
}
