/** Adds, changes and removes bodies. Arguments have been checked, so nothing here fails half way. */

import { untrackShape, updateBodyBounds } from '../collision/broad-phase/bounds.ts';
import { removePair } from '../collision/broad-phase/pair-table.ts';
import { loadedQuat, rotate, storeQuat, type XYZW } from '../math/quat.ts';
import { add, load, loaded, ORIGIN, store, Vec, type XYZ } from '../math/vec.ts';
import { DYNAMIC, originOf, STATIC, updateInverseInertia, velocityAt } from '../state/bodies.ts';
import { SENSING } from '../state/pairs.ts';
import { rememberPose } from '../state/sleep.ts';
import type { State } from '../state/state.ts';
import { addRow, eraseRow, NONE, removeOwnedRows } from '../state/table.ts';
import type { Blueprint } from './blueprint.ts';
import { reviewPairs, stirAround } from './contacts.ts';
import { deriveColumns, typeOf } from './derive.ts';
import { forgetIgnored } from './ignoring.ts';
import { refreshJointsAt } from './joints.ts';
import { setVelocities } from './motion.ts';
import { renewPositionLock } from './position-locks.ts';

export interface Start {
  readonly position: XYZ;
  readonly rotation: XYZW;
  readonly velocity: XYZ;
  readonly angularVelocity: XYZ;
}

const scratch = new Vec();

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
export function centerFor({ bodies }: State, body: number, position: XYZ, rotation: XYZW, out = new Vec()): Vec {
  const arm = load(out, bodies.localCenter, body);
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
  store(bodies.center, body, centerFor(state, body, start.position, start.rotation, scratch));
  rememberPose(state, body);
  if (bodies.type[body] !== STATIC) state.awakeBodies.add(body);
  if (blueprint.spec.type !== 'static') setVelocities(state, body, start.velocity, start.angularVelocity);
  updateBodyBounds(state, body, true);
  return body;
}

/** Its joints must have been removed. */
export function removeBody(state: State, body: number): void {
  forgetIgnored(state, body);
  removeShapeRows(state, body);
  removeOwnedRows(state.characters, body);
  removeOwnedRows(state.wheels, body);
  state.awakeBodies.delete(body);
  state.kinematicBodies.delete(body);
  state.disturbed.delete(body);
  state.overflowed.delete(body);
  eraseRow(state.bodies, body);
}

/** Writes what follows from a blueprint. The origin stays where it is. Returns the velocity of the new centre of mass. */
export function applyBlueprint(state: State, body: number, blueprint: Blueprint): Vec {
  const { bodies } = state;
  const [origin, oldCenter] = [originOf(new Vec(), bodies, body), loaded(bodies.localCenter, body)];
  deriveColumns(state, body, blueprint);
  const velocity = loaded(bodies.velocity, body);
  const { x, y, z } = blueprint.center;
  if (x === oldCenter.x && y === oldCenter.y && z === oldCenter.z) return velocity;
  const center = centerFor(state, body, origin, loadedQuat(bodies.rotation, body));
  velocityAt(velocity, bodies, body, center);
  store(bodies.center, body, center);
  rememberPose(state, body);
  return velocity;
}

/** Gives a body a new spec with the same shapes. Its material moves as it did. */
export function reviseBody(state: State, body: number, blueprint: Blueprint): void {
  const { bodies } = state;
  const type = typeOf(blueprint.spec);
  stirAround(state, body);
  const typeChanged = type !== bodies.type[body];
  const switched = (blueprint.spec.enabled ?? true) !== (bodies.spec[body].enabled ?? true);
  removeChangingPairs(state, body, blueprint);
  if (typeChanged || switched) liftShapes(state, body);
  if (typeChanged) changeType(state, body, type);
  const velocity = applyBlueprint(state, body, blueprint);
  if (blueprint.spec.type === 'static') setVelocities(state, body, ORIGIN, ORIGIN);
  else setVelocities(state, body, velocity, loaded(bodies.angularVelocity, body));
  reviewPairs(state, body);
  refreshJointsAt(state, body, typeChanged ? 'type' : 'other');
  renewPositionLock(state, body);
}

/** Before shapes' `sensor` or `detectSensors` changes, so that the events that end their overlaps still name the right one. */
function removeChangingPairs(state: State, body: number, { parts }: Blueprint): void {
  const { bodies, shapes } = state;
  const [changing, refocusing] = [new Set<number>(), new Set<number>()];
  for (let shape = bodies.firstShape[body], i = 0; shape !== NONE; shape = shapes.next[shape], i++)
    if (parts[i].surface.sensor !== shapes.surface[shape].sensor) changing.add(shape);
    else if (parts[i].surface.detectSensors !== shapes.surface[shape].detectSensors) refocusing.add(shape);
  if (changing.size + refocusing.size === 0) return;
  const { shape } = state.pairs;
  removePairsAt(
    state,
    body,
    (end) => changing.has(shape[end]) || (refocusing.has(shape[end]) && shapes.surface[shape[end ^ 1]].sensor),
  );
}

export function removePairsAt(state: State, body: number, goes: (end: number) => boolean): void {
  for (let end = state.bodies.firstEnd[body]; end !== NONE; ) {
    const next = state.pairs.nextEnd[end];
    if (goes(end)) removePair(state, end >> 1);
    end = next;
  }
}

/** Ends a body's contacts and takes its shapes out of the trees, but leaves it in its sensors. */
function liftShapes(state: State, body: number): void {
  const { bodies, shapes, pairs } = state;
  removePairsAt(state, body, (end) => !(pairs.flags[end >> 1] & SENSING));
  for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape]) untrackShape(state, shape);
}

function changeType(state: State, body: number, type: number): void {
  const { bodies } = state;
  bodies.target[body] = undefined;
  bodies.effort[body] = bodies.planned[body] = 0;
  for (const column of [bodies.force, bodies.torque, bodies.lastAcceleration]) store(column, body, ORIGIN);
  if (type !== STATIC) {
    state.awakeBodies.add(body);
    return;
  }
  state.awakeBodies.delete(body);
  state.disturbed.delete(body);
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
  refreshJointsAt(state, body, 'pose');
  if (bodies.spec[body].lockPosition) renewPositionLock(state, body);
}
