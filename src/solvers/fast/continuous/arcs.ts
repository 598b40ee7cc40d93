/** Finds the bodies that joints swung fast along an arc, as the head of a club, close by something that a straight course would miss. */
import { blocks } from '../../../collision/broad-phase/filter.ts';
import { listChildrenNear, listShapesNear } from '../../../collision/broad-phase/nearby.ts';
import { callOnShapes } from '../../../collision/broad-phase/runner.ts';
import { placeShape } from '../../../collision/placement.ts';
import { BOX } from '../../../math/box-tree.ts';
import type { int } from '../../../math/int.ts';
import { IntList } from '../../../math/int-list.ts';
import { Scratch } from '../../../math/scratch.ts';
import { addScaled, cross, length, load, subtract, Vec } from '../../../math/vec.ts';
import { PLANE } from '../../../shapes/geometry.ts';
import { Grid } from '../../../shapes/grid.ts';
import { Placed } from '../../../shapes/placed.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { SLIGHT_MOTION } from '../../../state/tolerances.ts';
import { isInLargeIsland } from '../islands/effort.ts';
import type { Workspace } from '../memory/workspace.ts';
import { chooseBoth, isAmongMany } from './overlaps.ts';
import { enclose, shiftOf } from './passage.ts';

const [shift, course, start, end, half] = [new Vec(), new Vec(), new Vec(), new Vec(), new Vec()];
const placed = new Placed();
const box = new Float64Array(BOX);

class Vicinity {
  readonly nearby = new IntList();
  readonly children = new IntList();
}

const vicinity = new Scratch<Vicinity>(Vicinity);

/** How far a body that went further than its size ended to the side of its first course. */
function swerveOf(state: State, body: int): number {
  const { velocity, lastAcceleration, size } = state.bodies;
  if (!(length(shiftOf(shift, state, body)) > size[body])) return 0;
  addScaled(course, load(course, velocity, body), load(start, lastAcceleration, body), -state.dt);
  return length(cross(start, course, shift)) / length(course);
}

/** Sets `box`. The whole course counts, since a contact that was wrongly foreseen on it may have stopped the body short. */
function encloseCourse(state: State, shape: int): void {
  const { shapes } = state;
  const swerve = swerveOf(state, shapes.body[shape]);
  const { position } = placeShape(placed, state, shape);
  addScaled(end, subtract(start, position, shift), course, state.dt);
  enclose(box, start, end, length(load(half, shapes.half, shape)) + shapes.radius[shape] + 2 * swerve);
}

const cells = new IntList();

/** Compiled code has no cells. @hosted */
export function passesCells(state: State, shape: int, grid: int): boolean {
  encloseCourse(state, shape);
  listChildrenNear(cells, state, grid, box);
  return cells.count > 0;
}

/** No course misses a plane. What has joints of its own is most often part of the same chain. */
function isObstacle(state: State, shape: int, other: int, children: IntList): boolean {
  const { bodies, shapes } = state;
  const body = shapes.body[other];
  if (shapes.kind[other] === PLANE || (bodies.type[body] === DYNAMIC && bodies.firstJointEnd[body] !== NONE))
    return false;
  if (!blocks(state, shape, other)) return false;
  if (shapes.geometry[other] instanceof Grid) return passesCells(state, shape, other);
  listChildrenNear(children, state, other, box);
  return children.count > 0;
}

/** Has those among the fast bodies take the step again. */
export function findArcs(state: State, workspace: Workspace): void {
  if (workspace.work.fastBodies[0] > 0 && state.joints.count > 0)
    callOnShapes(state, workspace, chooseSwungBodies, workspace.retakes.neighbourhood.most);
}

/** An island of `most` constraints cannot take the step again. Running it twice chooses no more than once does. @phase */
export function chooseSwungBodies(state: State, workspace: Workspace, most: int): void {
  const { bodies, shapes } = state;
  const fast = workspace.work.fastBodies;
  const { nearby, children } = vicinity.take();
  for (let i = 1; i <= fast[0]; i++) {
    const body = fast[i];
    if (bodies.firstJointEnd[body] === NONE || isInLargeIsland(bodies, body, most)) continue;
    if (!(swerveOf(state, body) > SLIGHT_MOTION * bodies.size[body])) continue;
    for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape]) {
      if (isAmongMany(state, workspace, body)) break;
      encloseCourse(state, shape);
      listShapesNear(nearby, state, box, true);
      // The form of the trees must not reach the result. The others are taken along as its neighbours.
      let first: int = NONE;
      for (let k = 0; k < nearby.count; k++)
        if ((first === NONE || nearby.items[k] < first) && isObstacle(state, shape, nearby.items[k], children))
          first = nearby.items[k];
      if (first !== NONE) chooseBoth(state, workspace, body, shapes.body[first], 1);
    }
  }
}
