/**
 * `lockPosition` is a joint between the world and a body's centre of mass, which both solvers know how to hold. It has no
 * handle, and its id is the body's, negated. Giving each body a mass for each axis instead would slow every contact.
 */

import { loaded } from '../math/vec.ts';
import { DYNAMIC } from '../state/bodies.ts';
import type { JointSpec } from '../state/joints.ts';
import { isLocked } from '../state/specs.ts';
import type { State } from '../state/state.ts';
import { GROUND } from '../state/table.ts';
import { addJoint, jointsAt, removeJoint, reviseJoint } from './joints.ts';

const lockAt = (state: State, body: number): number | undefined =>
  jointsAt(state, body).find((joint) => state.joints.id[joint] < 0);

export function removePositionLock(state: State, body: number): void {
  const joint = lockAt(state, body);
  if (joint !== undefined) removeJoint(state, joint);
}

/** Locks a body where it is now, as its spec asks. */
export function renewPositionLock(state: State, body: number): void {
  const { bodies, space } = state;
  if (bodies.type[body] !== DYNAMIC || ![0, 1, 2].some((k) => isLocked(bodies.spec[body].lockPosition, k))) {
    removePositionLock(state, body);
    return;
  }
  const [localFrameA, localFrameB] = [bodies.center, bodies.localCenter].map((column) => {
    const { x, y, z } = loaded(column, body);
    return { position: space.dimensions === 2 ? { x, y } : { x, y, z } };
  });
  const spec: JointSpec = { type: 'weld', localFrameA, localFrameB };
  const joint = lockAt(state, body);
  if (joint === undefined) addJoint(state, -bodies.id[body], spec, GROUND, body, 0);
  else reviseJoint(state, joint, spec);
}

/** After a step: takes back the little that the locks gave, so that a locked coordinate keeps its bits. */
export function settlePositionLocks(state: State): void {
  const { bodies, joints } = state;
  for (let joint = 0; joint < joints.count; joint++) {
    if (joints.id[joint] >= 0) continue;
    const body = joints.body[2 * joint + 1];
    const lock = bodies.spec[body].lockPosition;
    for (let k = 0; k < state.space.dimensions; k++) {
      if (!isLocked(lock, k)) continue;
      bodies.center[3 * body + k] = joints.anchorA[3 * joint + k];
      bodies.velocity[3 * body + k] = 0;
    }
  }
}
