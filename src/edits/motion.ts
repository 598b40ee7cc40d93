/** The user's changes to how a body moves. */

import { LOCK_X, LOCK_Y, LOCK_Z, loadTensor, Tensor, transform } from '../math/tensor.ts';
import {
  add,
  addScaled,
  cross,
  dot,
  isZero,
  load,
  loaded,
  ORIGIN,
  store,
  subtract,
  Vec,
  type XYZ,
} from '../math/vec.ts';
import { DYNAMIC, STATIC } from '../state/bodies.ts';
import { wake } from '../state/sleep.ts';
import { isLocked } from '../state/specs.ts';
import type { State } from '../state/state.ts';

const [vector, lever] = [new Vec(), new Vec()];
const inverseInertia = new Tensor();

/** Wakes a body, and has the next step look at it again before it starts. */
export function disturb(state: State, body: number): void {
  wake(state, body);
  if (state.bodies.type[body] !== STATIC) state.disturbed.add(body);
}

/** A dynamic body neither turns about nor moves along its locked axes. */
export function setVelocities(state: State, body: number, velocity: XYZ, { x, y, z }: XYZ): void {
  const { bodies } = state;
  const locks = bodies.type[body] === DYNAMIC ? bodies.locks[body] : 0;
  const lock = bodies.type[body] === DYNAMIC && bodies.spec[body].lockPosition;
  store(bodies.velocity, body, velocity);
  for (let k = 0; lock && k < 3; k++) if (isLocked(lock, k)) bodies.velocity[3 * body + k] = 0;
  bodies.angularVelocity[3 * body] = locks & LOCK_X ? 0 : x;
  bodies.angularVelocity[3 * body + 1] = locks & LOCK_Y ? 0 : y;
  bodies.angularVelocity[3 * body + 2] = locks & LOCK_Z ? 0 : z;
  disturb(state, body);
}

/** The torque about a body's centre of a force at `point`, or none without a point. */
export function momentOf({ bodies }: State, body: number, force: XYZ, point?: XYZ): XYZ {
  const arm = loaded(bodies.center, body);
  return point ? cross(arm, subtract(arm, point, arm), force) : ORIGIN;
}

/** The speed that a unit impulse along a unit direction gives the point that it acts at. */
export function inverseMassAlong({ bodies }: State, body: number, direction: XYZ, point: XYZ): number {
  cross(lever, subtract(lever, point, load(lever, bodies.center, body)), direction);
  const spin = transform(vector, loadTensor(inverseInertia, bodies.inverseInertia, body), lever);
  return bodies.inverseMass[body] + dot(lever, spin);
}

/** Like `applyImpulse`, it does nothing to a body that is not dynamic, and a push of zero wakes nothing. */
export function applyForce(state: State, body: number, force: XYZ, torque: XYZ): void {
  const { bodies } = state;
  if (bodies.type[body] !== DYNAMIC || (isZero(force) && isZero(torque))) return;
  store(bodies.force, body, add(vector, load(vector, bodies.force, body), force));
  store(bodies.torque, body, add(vector, load(vector, bodies.torque, body), torque));
  disturb(state, body);
}

export function clearForces({ bodies }: State, body: number): void {
  store(bodies.force, body, ORIGIN);
  store(bodies.torque, body, ORIGIN);
}

export function applyImpulse(state: State, body: number, impulse: XYZ, angularImpulse: XYZ): void {
  const { bodies } = state;
  if (bodies.type[body] !== DYNAMIC || (isZero(impulse) && isZero(angularImpulse))) return;
  const velocity = addScaled(new Vec(), load(vector, bodies.velocity, body), impulse, bodies.inverseMass[body]);
  const spin = transform(new Vec(), loadTensor(inverseInertia, bodies.inverseInertia, body), angularImpulse);
  setVelocities(state, body, velocity, add(spin, spin, load(vector, bodies.angularVelocity, body)));
}
