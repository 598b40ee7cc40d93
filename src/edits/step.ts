/** What comes before and after a step of either solver. */

import { updateBodyBounds, updateBounds } from '../collision/broad-phase/bounds.ts';
import { updateSensors } from '../collision/sensors/sensors.ts';
import { conjugate, loadedQuat, multiply, storeQuat, toRotationVector } from '../math/quat.ts';
import { loaded, scale, store, subtract, Vec } from '../math/vec.ts';
import { trackJoints } from '../solvers/joint-angles.ts';
import { restStillBodies } from '../solvers/kinematic.ts';
import type { Target } from '../state/bodies.ts';
import type { State } from '../state/state.ts';
import { LARGEST } from '../state/tolerances.ts';
import { centerFor } from './bodies.ts';
import { clearForces } from './motion.ts';
import { settlePositionLocks } from './position-locks.ts';

/** Readies the state for a step of `dt`. It may find bodies that have overflowed, which must be removed before the step. */
export function beginStep(state: State, dt: number): void {
  const { bodies } = state;
  state.waypoints.clear();
  if (dt !== state.dt) {
    state.dt = dt;
    updateBounds(state);
  }
  const { items, count } = state.disturbed.list();
  for (let i = 0; i < count; i++) {
    const body = items[i];
    const target = bodies.target[body];
    if (target) aimAt(state, body, target);
    if (isOverdriven(state, body)) state.overflowed.add(body);
    else updateBodyBounds(state, body, false);
  }
}

function isOverdriven({ bodies, gravity }: State, body: number): boolean {
  const { force, torque, acceleration, angularVelocity, inverseInertia } = bodies;
  let total = Math.abs(bodies.gravityScale[body]) * (Math.abs(gravity.x) + Math.abs(gravity.y) + Math.abs(gravity.z));
  for (let k = 0; k < 3; k++) {
    const at = 3 * body + k;
    total += Math.abs(force[at]) * bodies.inverseMass[body] + Math.abs(torque[at]) * inverseInertia[6 * body + k];
    total += Math.abs(acceleration[at]) + Math.abs(angularVelocity[at]);
  }
  return !(total < LARGEST);
}

/** Gives a kinematic body the velocities that reach its target in this step, and notes those that it had. */
function aimAt(state: State, body: number, target: Target): void {
  const { bodies, dt } = state;
  const own = { velocity: loaded(bodies.velocity, body), angularVelocity: loaded(bodies.angularVelocity, body) };
  const way = centerFor(state, body, target.position, target.rotation);
  const turn = loadedQuat(bodies.rotation, body);
  multiply(turn, target.rotation, conjugate(turn, turn));
  store(bodies.velocity, body, scale(way, subtract(way, way, loaded(bodies.center, body)), 1 / dt));
  store(bodies.angularVelocity, body, scale(way, toRotationVector(new Vec(), turn), 1 / dt));
  bodies.target[body] = { ...target, own };
}

/** Lands it on its target to the bit, and gives it back its own velocities. */
function arrive(state: State, body: number, { position, rotation, own }: Target): void {
  const { bodies } = state;
  store(bodies.center, body, centerFor(state, body, position, rotation));
  storeQuat(bodies.rotation, body, rotation);
  if (own) store(bodies.velocity, body, own.velocity);
  if (own) store(bodies.angularVelocity, body, own.angularVelocity);
  bodies.target[body] = undefined;
  updateBodyBounds(state, body, false);
}

export function endStep(state: State): void {
  const { bodies } = state;
  settlePositionLocks(state);
  updateSensors(state);
  trackJoints(state, state.awakeJoints.list());
  restStillBodies(state);
  const { items, count } = state.disturbed.list();
  for (let i = 0; i < count; i++) {
    const target = bodies.target[items[i]];
    if (target) arrive(state, items[i], target);
    clearForces(state, items[i]);
  }
  state.disturbed.clear();
  state.time += state.dt;
}
