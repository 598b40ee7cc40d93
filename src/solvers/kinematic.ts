/** Kinematic bodies, which move at their velocities under either solver. */
import { fromRotationVector, loadQuat, multiply, normalizeQuat, Quat, storeQuat } from '../math/quat.ts';
import { isZero, load, Vec } from '../math/vec.ts';
import { KINEMATIC } from '../state/bodies.ts';
import { putToSleep, rememberPose } from '../state/sleep.ts';
import type { State } from '../state/state.ts';

const [velocity, turn] = [new Vec(), new Vec()];
const [rotation, change] = [new Quat(), new Quat()];

export function moveKinematicBodies(state: State, awake = state.awakeBodies): void {
  const { type } = state.bodies;
  const { items, count } = awake.list();
  for (let i = 0; i < count; i++) if (type[items[i]] === KINEMATIC) moveKinematicBody(state, items[i]);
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
export function restIfStill(state: State, body: number): void {
  const { bodies } = state;
  if (isZero(load(velocity, bodies.velocity, body)) && isZero(load(turn, bodies.angularVelocity, body))) {
    putToSleep(state, body, body);
  }
}
