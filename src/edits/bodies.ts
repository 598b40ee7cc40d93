/** Adds, changes and removes bodies. Arguments have been checked, so nothing here fails half way. */

import { untrackShape, updateBodyBounds } from '../collision/bounds.ts';
import { removePair } from '../collision/pair-table.ts';
import { loadedQuat, rotate, storeQuat, type XYZW } from '../math/quat.ts';
import { add, loaded, ORIGIN, store, Vec, type XYZ } from '../math/vec.ts';
import { DYNAMIC, originOf, STATIC, updateInverseInertia, velocityAt } from '../state/bodies.ts';
import { SENSING } from '../state/pairs.ts';
import { rememberPose } from '../state/sleep.ts';
import type { State } from '../state/state.ts';
import { addRow, eraseRow, NONE } from '../state/table.ts';
import type { Blueprint } from './blueprint.ts';
import { reviewPairs, stirAround } from './contacts.ts';
import { deriveColumns, TYPE_CODES } from './derive.ts';
import { forgetIgnored } from './ignoring.ts';
import { refreshJointsAt } from './joints.ts';
import { setVelocities } from './motion.ts';

export interface Start {
  readonly position: XYZ;
  readonly rotation: XYZW;
  readonly velocity: XYZ;
  readonly angularVelocity: XYZ;
}

function addShapeRows({ bodies, shapes }: State, body: number, count: number): void {
  for (let i = 0; i < count; i++) {
    const shape = addRow(shapes);
    shapes.body[shape] = body;
    shapes.leaf[shape] = NONE;
    shapes.next[shape] = bodies.firstShape[body];
    bodies.firstShape[body] = shape;
  }
}

function removeShapeRows(state: State, body: number): void {
  const { bodies, shapes } = state;
  stirAround(state, body);
  while (bodies.firstEnd[body] !== NONE) removePair(state, bodies.firstEnd[body] >> 1);
  for (let shape = bodies.firstShape[body]; shape !== NONE; shape = bodies.firstShape[body]) {
    bodies.firstShape[body] = shapes.next[shape];
    untrackShape(state, shape);
    eraseRow(shapes, shape);
  }
}

export function countParts({ bodies, shapes }: State, body: number): number {
  let count = 0;
  for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape]) count++;
  return count;
}

/** Where the centre of mass is when the body's origin is at `position`. */
export function centerFor({ bodies }: State, body: number, position: XYZ, rotation: XYZW): Vec {
  const arm = loaded(bodies.localCenter, body);
  return add(arm, position, rotate(arm, arm, rotation));
}

/** Returns its row. */
export function addBody(state: State, id: number, blueprint: Blueprint, start: Start): number {
  const { bodies } = state;
  const body = addRow(bodies);
  bodies.id[body] = id;
  bodies.firstShape[body] = NONE;
  bodies.firstEnd[body] = NONE;
  bodies.firstJointEnd[body] = NONE;
  bodies.target[body] = undefined;
  storeQuat(bodies.rotation, body, start.rotation);
  addShapeRows(state, body, blueprint.parts.length);
  deriveColumns(state, body, blueprint);
  store(bodies.center, body, centerFor(state, body, start.position, start.rotation));
  rememberPose(state, body);
  if (bodies.type[body] !== STATIC) {
    state.awakeBodies.add(body);
    setVelocities(state, body, start.velocity, start.angularVelocity);
  }
  updateBodyBounds(state, body, true);
  return body;
}

/** Its joints must have been removed. */
export function removeBody(state: State, body: number): void {
  forgetIgnored(state, body);
  removeShapeRows(state, body);
  state.awakeBodies.delete(body);
  state.disturbed.delete(body);
  state.overflowed.delete(body);
  eraseRow(state.bodies, body);
}

/** Gives a body a new spec. Its origin stays where it is, and its material moves as it did. */
export function reviseBody(state: State, body: number, blueprint: Blueprint): void {
  const { bodies } = state;
  const type = TYPE_CODES[blueprint.spec.type ?? 'dynamic'];
  const [origin, rotation, oldCenter] = [
    originOf(new Vec(), bodies, body),
    loadedQuat(bodies.rotation, body),
    loaded(bodies.localCenter, body),
  ];
  stirAround(state, body);
  const typeChanged = type !== bodies.type[body];
  if (blueprint.spec.shape !== bodies.spec[body].shape) {
    removeShapeRows(state, body);
    addShapeRows(state, body, blueprint.parts.length);
  } else if (!blueprint.spec.sensor !== !bodies.spec[body].sensor) removeChangingPairs(state, body);
  if (typeChanged) changeType(state, body, type);
  deriveColumns(state, body, blueprint);
  const velocity = loaded(bodies.velocity, body);
  const { x, y, z } = blueprint.center;
  if (x !== oldCenter.x || y !== oldCenter.y || z !== oldCenter.z) {
    const center = centerFor(state, body, origin, rotation);
    velocityAt(velocity, bodies, body, center);
    store(bodies.center, body, center);
    rememberPose(state, body);
  }
  if (type !== STATIC) setVelocities(state, body, velocity, loaded(bodies.angularVelocity, body));
  reviewPairs(state, body);
  refreshJointsAt(state, body, typeChanged);
}

/** Before the body's `sensor` changes, so that the events that end its shapes' overlaps still name the right sensor. */
function removeChangingPairs(state: State, body: number): void {
  const { bodies, shapes, pairs } = state;
  for (let end = bodies.firstEnd[body]; end !== NONE; ) {
    const [pair, index] = [end >> 1, shapes.index[pairs.shape[end]]];
    end = pairs.nextEnd[end];
    if (bodies.spec[body].shape[index].sensor === undefined) removePair(state, pair);
  }
}

/** Its contacts end and its shapes may change trees, but it stays in its sensors. */
function changeType(state: State, body: number, type: number): void {
  const { bodies, shapes, pairs } = state;
  for (let end = bodies.firstEnd[body]; end !== NONE; ) {
    const pair = end >> 1;
    end = pairs.nextEnd[end];
    if (!(pairs.flags[pair] & SENSING)) removePair(state, pair);
  }
  for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape]) untrackShape(state, shape);
  bodies.target[body] = undefined;
  bodies.effort[body] = 0;
  for (const column of [bodies.force, bodies.torque, bodies.lastAcceleration]) store(column, body, ORIGIN);
  if (type !== STATIC) {
    state.awakeBodies.add(body);
    return;
  }
  state.awakeBodies.delete(body);
  state.disturbed.delete(body);
  store(bodies.velocity, body, ORIGIN);
  store(bodies.angularVelocity, body, ORIGIN);
  rememberPose(state, body);
}

/** Puts a body's origin somewhere, without passing through what lies between. */
export function teleport(state: State, body: number, position: XYZ, rotation: XYZW): void {
  const { bodies } = state;
  store(bodies.center, body, centerFor(state, body, position, rotation));
  storeQuat(bodies.rotation, body, rotation);
  if (bodies.type[body] === DYNAMIC) updateInverseInertia(bodies, body);
  rememberPose(state, body);
  stirAround(state, body);
  // If its last place was out of range, it has not been in the broad phase since.
  const strayed = state.overflowed.has(body);
  state.overflowed.delete(body);
  updateBodyBounds(state, body, strayed);
  refreshJointsAt(state, body, false);
}
