/** Finds the bodies that joints swung fast along an arc, as the head of a club, close by something that a straight course would miss. */
import { blocks } from '../../../collision/broad-phase/filter.ts';
import { listChildrenNear, listShapesNear } from '../../../collision/broad-phase/nearby.ts';
import { placeShape } from '../../../collision/placement.ts';
import { BOX } from '../../../math/box-tree.ts';
import { IntList } from '../../../math/int-list.ts';
import { addScaled, cross, length, load, subtract, Vec } from '../../../math/vec.ts';
import { PLANE } from '../../../shapes/geometry.ts';
import { Placed } from '../../../shapes/placed.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { SLIGHT_MOTION } from '../../../state/tolerances.ts';
import type { Neighbourhood } from './neighbourhood.ts';
import { enclose, shiftOf } from './passage.ts';

const [shift, course, start, end] = [new Vec(), new Vec(), new Vec(), new Vec()];
const placed = new Placed();
const box = new Float64Array(BOX);
const [nearby, children] = [new IntList(), new IntList()];

/** How far a body that went further than its size ended to the side of its first course. */
function swerveOf(state: State, body: number): number {
  const { velocity, lastAcceleration, size } = state.bodies;
  if (!(length(shiftOf(shift, state, body)) > size[body])) return 0;
  addScaled(course, load(course, velocity, body), load(start, lastAcceleration, body), -state.dt);
  return length(cross(start, course, shift)) / length(course);
}

/** No course misses a plane. What has joints of its own is most often part of the same chain. */
function isObstacle(state: State, shape: number, other: number): boolean {
  const { bodies, shapes } = state;
  const body = shapes.body[other];
  if (shapes.kind[other] === PLANE || (bodies.type[body] === DYNAMIC && bodies.firstJointEnd[body] !== NONE))
    return false;
  if (!blocks(state, shape, other)) return false;
  listChildrenNear(children, state, other, box);
  return children.count > 0;
}

/** Has those among the listed bodies take the step again. */
export function findArcs(state: State, fast: Int32Array, neighbourhood: Neighbourhood): void {
  const { bodies, shapes } = state;
  for (let i = 1; i <= fast[0]; i++) {
    const body = fast[i];
    if (bodies.firstJointEnd[body] === NONE || neighbourhood.isCrowded(state, body)) continue;
    const swerve = swerveOf(state, body);
    if (!(swerve > SLIGHT_MOTION * bodies.size[body])) continue;
    for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape]) {
      const { position, geometry } = placeShape(placed, state, shape);
      // The whole course counts, since a contact that was wrongly foreseen on it may have stopped the body short.
      addScaled(end, subtract(start, position, shift), course, state.dt);
      enclose(box, start, end, length(geometry.half) + geometry.radius + 2 * swerve);
      listShapesNear(nearby, state, box, true);
      // The form of the trees must not reach the result. The others are taken along as its neighbours.
      let first = NONE;
      for (let k = 0; k < nearby.count; k++)
        if ((first === NONE || nearby.items[k] < first) && isObstacle(state, shape, nearby.items[k]))
          first = nearby.items[k];
      if (first !== NONE) neighbourhood.choose(state, body, shapes.body[first]);
    }
  }
}
