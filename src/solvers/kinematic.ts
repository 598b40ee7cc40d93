/** Kinematic bodies, which move at their velocities under either solver. */
import { fromRotationVector, loadQuat, multiply, normalizeQuat, Quat, storeQuat } from '../math/quat.ts';
import { isZero, load, Vec } from '../math/vec.ts';
import { KINEMATIC } from '../state/bodies.ts';
import type { RowSet } from '../state/row-set.ts';
import { putToSleep, rememberPose } from '../state/sleep.ts';
import type { State } from '../state/state.ts';

const [velocity, turn] = [new Vec(), new Vec()];
const [rotation, change] = [new Quat(), new Quat()];

/** It goes through the shorter of two lists. Most often that is empty, and V8 has no loop to optimise. */
function forEachKinematic(state: State, awake: RowSet, act: (state: State, body: number) => void): void {
  const { bodies, kinematicBodies } = state;
  const { items, count } = (kinematicBodies.size < awake.size ? kinematicBodies : awake).list();
  for (let i = 0; i < count; i++) if (bodies.type[items[i]] === KINEMATIC && awake.has(items[i])) act(state, items[i]);
}

export function moveKinematicBodies(state: State, awake = state.awakeBodies): void {
  forEachKinematic(state, awake, moveKinematicBody);
}

export function restStillBodies(state: State): void {
  forEachKinematic(state, state.awakeBodies, restIfStill);
}

function moveKinematicBody(state: State, body: number): void {
  const { bodies, dt } = state;
  rememberPose(state, body);
  bodies.odometer[body] += bodies.stride[body];
  bodies.horizon[body] = bodies.odometer[body] + bodies.stride[body];
  bodies.boundsExpiry[body] = 0;
  bodies.turned[body] += bodies.turnStride[body];
  for (let k = 3 * body; k < 3 * body + 3; k++) bodies.center[k] += dt * bodies.velocity[k];
  if (isZero(load(turn, bodies.angularVelocity, body))) return;
  turn.x *= dt;
  turn.y *= dt;
  turn.z *= dt;
  multiply(rotation, fromRotationVector(change, turn), loadQuat(rotation, bodies.rotation, body));
  storeQuat(bodies.rotation, body, normalizeQuat(rotation, rotation));
}

/** A kinematic body that stood still for a step leaves the awake set, whether or not the world lets bodies sleep. */
function restIfStill(state: State, body: number): void {
  const { bodies } = state;
  if (isZero(load(velocity, bodies.velocity, body)) && isZero(load(turn, bodies.angularVelocity, body))) {
    putToSleep(state, body, body);
  }
}
