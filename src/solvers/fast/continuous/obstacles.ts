/** Lists what a fast body may have passed through in the step just taken, and finds the few bodies that did. */
import { areSolid, blocks } from '../../../collision/broad-phase/filter.ts';
import { listShapesNear } from '../../../collision/broad-phase/nearby.ts';
import { placeShape } from '../../../collision/placement.ts';
import { BOX, boxesOverlap } from '../../../math/box-tree.ts';
import type { int } from '../../../math/int.ts';
import { IntList } from '../../../math/int-list.ts';
import { KeyedList } from '../../../math/keyed-list.ts';
import { Scratch } from '../../../math/scratch.ts';
import { length, load, subtract, Vec } from '../../../math/vec.ts';
import { COMPOSITE, PLANE } from '../../../shapes/geometry.ts';
import { Grid } from '../../../shapes/grid.ts';
import { Placed } from '../../../shapes/placed.ts';
import { BULLET, DYNAMIC } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { LARGEST, STRAYING, SWEEP_MOTION } from '../../../state/tolerances.ts';
import { isInLargeIsland } from '../islands/effort.ts';
import type { Workspace } from '../memory/workspace.ts';
import { ALLOWED_DEPTH, enclose, findPassage, Passage, shiftOf } from './passage.ts';

export class Obstacles {
  /** The keys are the shape whose inner ball is to be cast, and the one that it may have gone into. */
  readonly found = new KeyedList();
  /** A list to work in. */
  readonly nearby = new IntList();
}

export const listing = new Scratch<Obstacles>(Obstacles);
const passage = new Passage();
const placed = new Placed();
const [shift, start] = [new Vec(), new Vec()];
const [box, way] = [new Float64Array(BOX), new Float64Array(BOX)];

/** Sets `way` to the bounds of the way of a shape's inner ball. */
function boundWay(state: State, shape: int): void {
  const { position } = placeShape(placed, state, shape);
  subtract(start, position, shiftOf(start, state, state.shapes.body[shape]));
  enclose(way, start, position, 0.5 * state.shapes.thickness[shape]);
}

export function listStaticObstacles(state: State, body: int, { found, nearby }: Obstacles): void {
  const { bodies, shapes } = state;
  const distance = length(shiftOf(shift, state, body));
  found.count = 0;
  if (bodies.type[body] !== DYNAMIC || !(distance > SWEEP_MOTION * bodies.size[body] && distance < LARGEST)) return;
  if (shapes.next[bodies.firstShape[body]] !== NONE) {
    // One search most often does for all its shapes.
    enclose(
      way,
      load(start, bodies.center, body),
      subtract(shift, start, shift),
      bodies.reach[body] + bodies.size[body],
    );
    listShapesNear(nearby, state, way, false);
    if (nearby.count === 0) return;
  }
  for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape]) {
    boundWay(state, shape);
    listShapesNear(nearby, state, way, false);
    for (let i = 0; i < nearby.count; i++)
      if (blocks(state, shape, nearby.items[i])) found.add(shape, nearby.items[i], 0, 0);
  }
}

/** The inner ball of the shape that has less of this stands for it better. */
function extentOf({ shapes, bodies }: State, shape: int): number {
  if (shapes.kind[shape] === COMPOSITE || shapes.kind[shape] === PLANE) return Number.POSITIVE_INFINITY;
  return 0.5 * shapes.thickness[shape] + bodies.reach[shapes.body[shape]];
}

/** Sets `box` to a shape's bounds, which cover the course that was foreseen, widened by how far it strayed. */
function boundStray({ bodies, shapes }: State, shape: int): void {
  const strayed = bodies.offCourse[shapes.body[shape]];
  for (let k = 0; k < BOX; k++) box[k] = shapes.bounds[BOX * shape + k] + (k < 3 ? -strayed : strayed);
}

export function listMovingObstacles(state: State, body: int, { found, nearby }: Obstacles): void {
  const { bodies, shapes } = state;
  found.count = 0;
  if (!(bodies.offCourse[body] > SWEEP_MOTION * bodies.size[body]) && !(bodies.flags[body] & BULLET)) return;
  if (!(length(shiftOf(shift, state, body)) < LARGEST)) return;
  for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape]) {
    boundStray(state, shape);
    nearby.count = 0;
    state.movingTree.query(box, 0, nearby);
    for (let i = 0, bounded = NONE; i < nearby.count; i++) {
      const other = nearby.items[i];
      if (!areSolid(state, shape, other)) continue;
      const compact = extentOf(state, shape) <= extentOf(state, other) ? shape : other;
      if (compact !== bounded) boundWay(state, compact);
      bounded = compact;
      boundStray(state, shape + other - compact);
      if (boxesOverlap(way, 0, box, 0)) found.add(compact, shape + other - compact, 0, 0);
    }
  }
}

/** Whether a blow took a ball so far off its course that it may have grazed what it had no contact with, and it can take the step again. */
export const mayHaveGrazed = ({ bodies }: State, body: int, most: int): boolean =>
  bodies.reach[body] === 0 &&
  bodies.offCourse[body] > SWEEP_MOTION * bodies.size[body] &&
  !isInLargeIsland(bodies, body, most);

/** Compiled code cannot see a grid's cells. */
function mayHavePassed(state: State, { found, nearby }: Obstacles): boolean {
  passage.share = 1;
  for (let i = 0; i < found.count; i++) {
    const other = found.keyAt(i, 1);
    if (state.shapes.geometry[other] instanceof Grid) return true;
    if (findPassage(passage, state, found.keyAt(i, 0), other, nearby)) return true;
  }
  return false;
}

/** Leaves pending those of the fast bodies that may have gone into something. @phase */
export function siftFastBodies(state: State, { work: { fastBodies, pendingBodies } }: Workspace, most: int): void {
  const obstacles = listing.take();
  let count: int = 0;
  for (let i = 1; i <= fastBodies[0]; i++) {
    passage.depth = mayHaveGrazed(state, fastBodies[i], most) ? STRAYING : ALLOWED_DEPTH;
    listStaticObstacles(state, fastBodies[i], obstacles);
    if (!mayHavePassed(state, obstacles)) {
      listMovingObstacles(state, fastBodies[i], obstacles);
      if (!mayHavePassed(state, obstacles)) continue;
    }
    pendingBodies[++count] = fastBodies[i];
  }
  pendingBodies[0] = count;
}
