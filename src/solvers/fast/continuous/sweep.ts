/**
 * Finds the bodies that passed through something for want of a contact, and has them take the step again. Where that is
 * too dear, a body is put back to where it touched, with its velocity, and has its impact as the next step begins.
 */
import { isVetoed, shapesMeet } from '../../../collision/broad-phase/filter.ts';
import { listShapesNear } from '../../../collision/broad-phase/nearby.ts';
import { placeShape } from '../../../collision/placement.ts';
import { BOX, boxesOverlap } from '../../../math/box-tree.ts';
import { IntList, withRoom } from '../../../math/int-list.ts';
import { add, addScaled, dot, length, load, scale, store, subtract, Vec } from '../../../math/vec.ts';
import { COMPOSITE, PLANE } from '../../../shapes/geometry.ts';
import { Placed } from '../../../shapes/placed.ts';
import { BULLET, DYNAMIC, KINEMATIC } from '../../../state/bodies.ts';
import { SENSOR } from '../../../state/shapes.ts';
import type { State } from '../../../state/state.ts';
import { GROUND, NONE } from '../../../state/table.ts';
import { LARGEST, STRAYING, SWEEP_MOTION } from '../../../state/tolerances.ts';
import type { Work } from '../memory/work.ts';
import type { Neighbourhood } from './neighbourhood.ts';
import { enclose, findPassage, Passage, shiftOf } from './passage.ts';

/** A body that is put back may then be in the way of another. None is put back more often than this in a step. */
const MOST_SETBACKS = 4;

const queue = new IntList();
/** By body row, for this step. */
let setbacks: Uint8Array = new Uint8Array(0);
const passage = new Passage();
const placed = new Placed();
const [shift, start, end, vector, setback] = [new Vec(), new Vec(), new Vec(), new Vec(), new Vec()];
const [box, way] = [new Float64Array(BOX), new Float64Array(BOX)];
const nearby = new IntList();

export function sweepFastBodies(state: State, { fastBodies, strayBodies }: Work, neighbourhood: Neighbourhood): void {
  const { type, flags, turnStride, reach, offCourse, size, capacity } = state.bodies;
  const { items, count } = neighbourhood.members.bodies.list();
  setbacks = withRoom(setbacks, capacity);
  queue.count = 0;
  for (let i = 1; i <= fastBodies[0]; i++) queue.push(fastBodies[i]);
  fastBodies[0] = 0;
  for (let i = 0; i < count; i++) {
    const body = items[i];
    if (type[body] !== KINEMATIC) continue;
    offCourse[body] = turnStride[body] === 0 ? 0 : (0.5 * turnStride[body] * turnStride[body]) / reach[body];
    if (offCourse[body] > SWEEP_MOTION * size[body]) queue.push(body);
    if (offCourse[body] > STRAYING * size[body]) strayBodies[++strayBodies[0]] = body;
  }
  for (let i = 0; i < queue.count; i++) {
    const body = queue.items[i];
    if (!(length(shiftOf(shift, state, body)) < LARGEST)) continue;
    if (type[body] === DYNAMIC && neighbourhood.chosen.bodies.has(body)) continue;
    if (type[body] === DYNAMIC && length(shift) > SWEEP_MOTION * size[body])
      sweepAgainstStatic(state, body, neighbourhood);
    if (offCourse[body] > SWEEP_MOTION * size[body] || flags[body] & BULLET)
      sweepAgainstMoving(state, body, neighbourhood);
  }
  for (let i = 0; i < queue.count; i++) setbacks[queue.items[i]] = 0;
}

const areSolid = (state: State, shape: number, other: number): boolean =>
  !((state.shapes.flags[shape] | state.shapes.flags[other]) & SENSOR) && shapesMeet(state, other, shape);

function sweepAgainstStatic(state: State, body: number, neighbourhood: Neighbourhood): void {
  const { bodies, shapes } = state;
  passage.share = 1;
  for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape]) {
    const { position } = placeShape(placed, state, shape);
    enclose(box, subtract(start, position, shift), position, 0.5 * shapes.thickness[shape]);
    listShapesNear(nearby, state, box, false);
    for (let i = 0; i < nearby.count; i++)
      if (areSolid(state, shape, nearby.items[i]) && !isVetoed(state, body, shapes.body[nearby.items[i]]))
        findPassage(passage, state, shape, nearby.items[i]);
  }
  if (passage.share < 1 && !neighbourhood.choose(state, body, GROUND)) putBack(state, body, passage.setback);
}

/** One that joints hold cannot be moved alone. */
const isFree = ({ bodies, awakeBodies }: State, body: number): boolean =>
  bodies.type[body] === DYNAMIC && bodies.firstJointEnd[body] === NONE && awakeBodies.has(body);

/** The inner ball of the shape that has less of this stands for it better. */
function extentOf({ shapes, bodies }: State, shape: number): number {
  if (shapes.kind[shape] === COMPOSITE || shapes.kind[shape] === PLANE) return Number.POSITIVE_INFINITY;
  return 0.5 * shapes.thickness[shape] + bodies.reach[shapes.body[shape]];
}

/** Its shapes' bounds are still those that cover the course that was foreseen. */
function sweepAgainstMoving(state: State, body: number, neighbourhood: Neighbourhood): void {
  const { bodies, shapes } = state;
  for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape]) {
    for (let k = 0; k < BOX; k++) box[k] = shapes.bounds[BOX * shape + k] + (k < 3 ? -1 : 1) * bodies.offCourse[body];
    nearby.count = 0;
    state.movingTree.query(box, 0, nearby);
    for (let i = 0; i < nearby.count; i++) {
      const other = nearby.items[i];
      if (neighbourhood.members.leavesOut(state, shapes.body[other])) continue;
      if (!isFree(state, body) && !isFree(state, shapes.body[other]) && neighbourhood.isCrowded(state, body)) continue;
      if (!areSolid(state, shape, other)) continue;
      if (extentOf(state, shape) <= extentOf(state, other)) separate(state, shape, other, neighbourhood);
      else separate(state, other, shape, neighbourhood);
    }
  }
}

/** Whether the compact shape's inner ball came within the bounds of the other, widened by how far that strayed. */
function comesNear(state: State, compact: number, other: number): boolean {
  const { bodies, shapes } = state;
  const { position } = placeShape(placed, state, compact);
  subtract(start, position, shiftOf(start, state, shapes.body[compact]));
  enclose(way, start, position, 0.5 * shapes.thickness[compact] + bodies.offCourse[shapes.body[other]]);
  return boxesOverlap(way, 0, shapes.bounds, BOX * other);
}

/** If the compact shape went into the other, the one of the two that went further is put back. */
function separate(state: State, compact: number, other: number, neighbourhood: Neighbourhood): void {
  passage.share = 1;
  if (!comesNear(state, compact, other) || !findPassage(passage, state, compact, other)) return;
  const body = state.shapes.body[compact];
  const otherBody = state.shapes.body[other];
  if (isVetoed(state, body, otherBody) || neighbourhood.choose(state, body, otherBody)) return;
  const further = length(shiftOf(start, state, otherBody)) > length(shiftOf(end, state, body));
  const yields = isFree(state, body) && !(further && isFree(state, otherBody));
  const chosen = yields ? body : otherBody;
  if (isFree(state, chosen) && setbacks[chosen] < MOST_SETBACKS)
    putBack(state, chosen, scale(setback, passage.setback, yields ? 1 : -1));
}

/** A body that is lifted so also loses the speed that gravity gave it on that way. */
function putBack(state: State, body: number, back: Vec): void {
  const { bodies, pairs, gravity } = state;
  const gained = -2 * bodies.gravityScale[body] * dot(gravity, back);
  const squared = dot(load(vector, bodies.velocity, body), vector);
  if (gained > 0 && squared > gained) {
    const share = Math.sqrt(1 - gained / squared);
    store(
      bodies.lastAcceleration,
      body,
      addScaled(end, load(end, bodies.lastAcceleration, body), vector, (share - 1) / state.dt),
    );
    store(bodies.velocity, body, scale(vector, vector, share));
  }
  store(bodies.center, body, add(vector, load(vector, bodies.center, body), back));
  bodies.offCourse[body] += length(back);
  bodies.boundsExpiry[body] = 0;
  for (let at = bodies.firstEnd[body]; at !== NONE; at = pairs.nextEnd[at]) pairs.expiry[at >> 1] = 0;
  if (setbacks[body] < MOST_SETBACKS) queue.push(body);
  setbacks[body]++;
}
