/** Waking and sleeping. An island sleeps as a ring of bodies, and wakes as one. */
import type { int } from '../math/int.ts';
import { ORIGIN, store } from '../math/vec.ts';
import { DYNAMIC, STATIC } from './bodies.ts';
import { recordBodyEvent } from './events.ts';
import { SENSING } from './pairs.ts';
import type { RowSet } from './row-set.ts';
import type { State } from './state.ts';
import { NONE } from './table.ts';

export const awakeSetOf = (state: State, pair: number): RowSet =>
  state.pairs.flags[pair] & SENSING ? state.awakeSensors : state.awakePairs;

/**
 * Wakes a body and its island, and starts the body's count towards sleep again. A kinematic body is in no ring, and
 * wakes what leans or hangs on it.
 */
export function wake(state: State, first: number): void {
  const { bodies, pairs, awakeBodies } = state;
  if (bodies.type[first] === STATIC) return;
  bodies.quietTime[first] = 0;
  for (let body = first; !awakeBodies.has(body); body = bodies.nextAsleep[body]) {
    awakeBodies.add(body);
    bodies.quietTime[body] = 0;
    for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
      awakeSetOf(state, end >> 1).add(end >> 1);
      const leans = pairs.pointCount[end >> 1] + pairs.touching[end >> 1] > 0 && !(pairs.flags[end >> 1] & SENSING);
      if (leans && bodies.type[body] !== DYNAMIC) wakeIfAsleep(state, pairs.body[end ^ 1]);
    }
    if (bodies.type[body] === DYNAMIC) recordBodyEvent(state, 'wake', body);
    if (bodies.firstJointEnd[body] !== NONE) wakeJoints(state, body);
  }
}

function wakeJoints(state: State, body: number): void {
  const { bodies, joints } = state;
  for (let end = bodies.firstJointEnd[body]; end !== NONE; end = joints.nextEnd[end]) {
    const other = joints.body[end ^ 1];
    if (bodies.type[body] === DYNAMIC || bodies.type[other] === DYNAMIC) state.awakeJoints.add(end >> 1);
    if (bodies.type[body] !== DYNAMIC) wakeIfAsleep(state, other);
  }
}

/** @hosted */
export function isAwake(state: State, body: int): boolean {
  return state.awakeBodies.has(body);
}

export function wakeIfAsleep(state: State, body: number): void {
  if (state.bodies.type[body] === DYNAMIC && !state.awakeBodies.has(body)) wake(state, body);
}

export function wakeAll(state: State): void {
  const { bodies } = state;
  for (let body = 0; body < bodies.count; body++) if (bodies.type[body] === DYNAMIC) wake(state, body);
}

/** Stops a body, and links it into the ring of `leader`: the first of its island to be put to sleep, or itself. */
export function putToSleep(state: State, body: number, leader: number): void {
  const { bodies, pairs, joints, awakeBodies } = state;
  awakeBodies.delete(body);
  bodies.nextAsleep[body] = bodies.nextAsleep[leader];
  bodies.nextAsleep[leader] = body;
  store(bodies.velocity, body, ORIGIN);
  store(bodies.angularVelocity, body, ORIGIN);
  store(bodies.lastAcceleration, body, ORIGIN);
  bodies.stride[body] = bodies.turnStride[body] = 0;
  bodies.horizon[body] = bodies.odometer[body];
  rememberPose(state, body);
  for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
    // Its sensors are yet to be looked at.
    if (!awakeBodies.has(pairs.body[end ^ 1])) state.awakePairs.delete(end >> 1);
  }
  for (let end = bodies.firstJointEnd[body]; end !== NONE; end = joints.nextEnd[end]) {
    const other = joints.body[end ^ 1];
    if (bodies.type[other] !== DYNAMIC || !awakeBodies.has(other)) state.awakeJoints.delete(end >> 1);
  }
  if (bodies.type[body] === DYNAMIC) recordBodyEvent(state, 'sleep', body);
}

/** Makes the body's present pose the one that its render pose starts from. */
export function rememberPose({ bodies }: State, body: number): void {
  const { center, rotation, previousCenter, previousRotation } = bodies;
  for (let k = 3 * body; k < 3 * body + 3; k++) previousCenter[k] = center[k];
  for (let k = 4 * body; k < 4 * body + 4; k++) previousRotation[k] = rotation[k];
}
