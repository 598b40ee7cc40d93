/** Finds a short straight way for a body out of all that is static or kinematic. */
import { blocks } from '../../../collision/broad-phase/filter.ts';
import { listChildrenNear, listShapesNear } from '../../../collision/broad-phase/nearby.ts';
import { findPair } from '../../../collision/broad-phase/pair-table.ts';
import { separate } from '../../../collision/narrow-phase/collide.ts';
import { placeShape, selectChild } from '../../../collision/placement.ts';
import { castRay } from '../../../collision/queries/rays.ts';
import { Found } from '../../../collision/queries/search.ts';
import { BOX } from '../../../math/box-tree.ts';
import { IntList } from '../../../math/int-list.ts';
import { add, copy, dot, length, load, normalize, scale, Vec, vec, type XYZ } from '../../../math/vec.ts';
import { Manifold } from '../../../shapes/manifold.ts';
import { Placed } from '../../../shapes/placed.ts';
import { Ray } from '../../../shapes/ray.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { LARGEST, SINKING } from '../../../state/tolerances.ts';

/** Of the way so far. Longer strides may miss a hollow, but reach any distance in a few dozen. */
const GROWTH = 1 / 8;
/** Places that are tried before the search gives up. */
const MOST_TRIES = 1024;

const [own, obstacle] = [new Placed(), new Placed()];
const manifold = new Manifold();
manifold.smooth = false;
const [near, children] = [new IntList(), new IntList()];
const box = new Float64Array(BOX);
const [ray, found] = [new Ray(), new Found()];

const isObstacle = (state: State, other: number, shape: number): boolean =>
  state.bodies.type[state.shapes.body[other]] !== DYNAMIC &&
  !state.shapes.surface[other].oneWay &&
  blocks(state, other, shape);

const isCaught = (state: State, a: number, b: number, child: number): boolean =>
  [findPair(state, a, b, child), findPair(state, b, a, child)].some(
    (pair) => pair !== NONE && state.tangledPairs.has(pair),
  );

/**
 * How deep a body would be in some solid if it were shifted, or 0 if it would be free. With `onlyLeaving`, it is infinite
 * where the body would enter a piece that it is not caught in.
 */
export function depthAt(state: State, body: number, shift: XYZ, onlyLeaving = false): number {
  const { bodies, shapes, space } = state;
  let depth = 0;
  for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape]) {
    add(own.position, placeShape(own, state, shape).position, shift);
    space.leaves.boundPlaced(box.fill(0), own);
    listShapesNear(near, state, box, true);
    // The form of the trees must not reach the result.
    near.sort();
    for (let i = 0; i < near.count; i++) {
      const other = near.items[i];
      if (!isObstacle(state, other, shape)) continue;
      listChildrenNear(children, state, other, box);
      for (let k = 0; k < children.count; k++) {
        separate(selectChild(placeShape(obstacle, state, other), children.items[k]), own, manifold, space);
        if (manifold.separation > -SINKING * shapes.thickness[shape]) continue;
        depth = -manifold.separation;
        if (!onlyLeaving) return depth;
        if (!isCaught(state, other, shape, children.items[k])) return Number.POSITIVE_INFINITY;
      }
    }
  }
  return depth;
}

const descends = ({ gravity }: State, direction: XYZ): boolean => dot(direction, gravity) > 0.5 * length(gravity);

/** How far a body's centre may go. It may rise or go sideways through solids, but not through a mesh, and never down through a floor. */
function roomAlong(state: State, body: number, direction: XYZ): number {
  const { bodies, shapes } = state;
  const admits = (_: State, other: number): boolean =>
    (shapes.thickness[other] === 0 || descends(state, direction)) && isObstacle(state, other, bodies.firstShape[body]);
  load(ray.origin, bodies.center, body);
  copy(ray.direction, direction);
  ray.distance = LARGEST;
  castRay(state, ray, { admits }, found);
  return ray.distance;
}

export const isWayOut = (state: State, body: number, shift: XYZ): boolean =>
  length(shift) < roomAlong(state, body, normalize(new Vec(), shift)) && depthAt(state, body, shift) === 0;

/** Sets `out` to the shortest shift along an axis or a diagonal that frees a body, and returns whether it found one. */
export function findWayOut(out: Vec, state: State, body: number): boolean {
  const stride = 2 * SINKING * state.bodies.size[body];
  const ways = Array.from({ length: state.space.dimensions === 2 ? 8 : 26 }, (_, i) => {
    const [x, y, z] = [1, 3, 9].map((place) => ((Math.floor((i + 1) / place) + 1) % 3) - 1);
    const direction = normalize(new Vec(), vec(x, y, z));
    return { direction, distance: stride, room: roomAlong(state, body, direction) };
  });
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const open = ways.filter(({ distance, room }) => distance < room);
    if (open.length === 0) break;
    const way = open.reduce((best, other) => (other.distance < best.distance ? other : best));
    const depth = depthAt(state, body, scale(out, way.direction, way.distance), descends(state, way.direction));
    if (depth === 0) return true;
    way.distance += Math.max(depth, stride, GROWTH * way.distance);
  }
  return false;
}
