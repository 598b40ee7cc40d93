/** Carries the parts of joints into the working memory and back. Each phase but `steadyJoints` takes one part of a list. */
import type { int } from '../../../math/int.ts';
import { ORIGIN, store } from '../../../math/vec.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import { MOTOR } from '../../../state/joints.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { connect, crosses, enter, enterInSlab, isLeftOut, takeLane } from '../memory/keys.ts';
import { PLAN } from '../memory/layouts.ts';
import { solverBodyAt } from '../memory/slots.ts';
import { FIRST_BATCH, KEYS } from '../memory/work.ts';
import type { Workspace } from '../memory/workspace.ts';

/** With slabs it only notes each part's stage, and leaves pending the joints that join two. @phase */
export function chooseJoints(state: State, workspace: Workspace, origin: int, from: int, to: int): void {
  const { awakeJoints, solvedJoints, pendingJoints, partLaneOf, tally } = workspace.work;
  const { joints, parts } = state;
  const level = workspace.ints[PLAN.effort];
  const slabs = workspace.ints[PLAN.slabs];
  let last = origin;
  let lastPending = origin;
  for (let place = from; place < to; place++) {
    const joint = awakeJoints[place + 1];
    const a = joints.body[2 * joint];
    const b = joints.body[2 * joint + 1];
    if (isLeftOut(state, level, a, b)) continue;
    solvedJoints[++last] = joint;
    for (let row = joints.firstPart[joint]; row !== NONE; row = parts.next[row]) {
      partLaneOf[row] = KEYS * parts.batch[row] + joints.colour[joint];
      if (slabs === 0) enter(tally, partLaneOf[row]);
    }
    if (slabs > 0 && crosses(state, workspace, a, b)) pendingJoints[++lastPending] = joint;
  }
  solvedJoints[origin] = last - origin;
  pendingJoints[origin] = lastPending - origin;
}

/** Replaces the stages by keys. @phase */
export function divideJoints(state: State, workspace: Workspace, origin: int, _from: int, _to: int, part: int): void {
  const { solvedJoints, partLaneOf } = workspace.work;
  const { joints, parts } = state;
  for (let i = origin + 1, last = origin + solvedJoints[origin]; i <= last; i++)
    for (let row = joints.firstPart[solvedJoints[i]]; row !== NONE; row = parts.next[row])
      partLaneOf[row] = enterInSlab(state, workspace, part, partLaneOf[row], joints.body, solvedJoints[i]);
}

/** It writes only what the form's kernels read. */
function loadPart(
  { bodies, joints, parts, space }: State,
  floats: Float32Array,
  lane: int,
  joint: int,
  row: int,
): void {
  const { leaves } = space;
  const a = joints.body[2 * joint];
  const b = joints.body[2 * joint + 1];
  const batch = parts.batch[row];
  leaves.loadPartForce(floats, lane, parts, row);
  if (batch >= FIRST_BATCH.distance) leaves.loadPartArms(floats, lane, joints, joint, bodies, a, b);
  else leaves.loadPartAngle(floats, lane, joints, joint, parts, row, bodies, b);
  if (batch >= FIRST_BATCH.pin) return;
  leaves.loadPartLaw(floats, lane, parts, row, bodies, a);
  if (batch >= FIRST_BATCH.bend && batch < FIRST_BATCH.align)
    leaves.loadPartBend(floats, lane, parts, row, bodies, a, b);
  if (parts.law[row] !== MOTOR) return;
  leaves.loadPartMotor(floats, lane, parts, row);
  // However slowly a motor runs, its bodies stay awake.
  if (parts.low[row] * parts.maxForce[row] !== 0) bodies.quietTime[a] = bodies.quietTime[b] = 0;
}

/** It leaves pending those that shake too fast for the substep. @phase */
export function loadJoints(state: State, workspace: Workspace, origin: int): void {
  const { solvedJoints, pendingJoints, partLaneOf, tally } = workspace.work;
  const { joints, parts } = state;
  const { substep } = workspace.stepContext;
  let lastPending = origin;
  for (let i = origin + 1, last = origin + solvedJoints[origin]; i <= last; i++) {
    const joint = solvedJoints[i];
    if (joints.whip[joint] * substep * substep > 1) pendingJoints[++lastPending] = joint;
    for (let row = joints.firstPart[joint]; row !== NONE; row = parts.next[row]) {
      const lane = takeLane(tally, partLaneOf[row]);
      partLaneOf[row] = lane;
      connect(state, workspace, lane, joints.body[2 * joint], joints.body[2 * joint + 1]);
      loadPart(state, workspace.floats, lane, joint, row);
    }
  }
  pendingJoints[origin] = lastPending - origin;
}

/** Steadies the links of the pending joints. @phase */
export function steadyJoints({ bodies, joints, space }: State, workspace: Workspace): void {
  const { work, floats } = workspace;
  for (let i = 1; i <= work.pendingJoints[0]; i++) {
    const joint = work.pendingJoints[i];
    if (bodies.type[joints.body[2 * joint]] !== DYNAMIC || bodies.type[joints.body[2 * joint + 1]] !== DYNAMIC)
      continue;
    for (let end = 2 * joint; end < 2 * joint + 2; end++) {
      const body = joints.body[end];
      space.leaves.steadyLink(work, floats, solverBodyAt(workspace, work.slotOf[body]), joints, joint, bodies, body);
    }
  }
}

/** Keeps each part's force, and sums what they do to B. @phase */
export function storeJoints({ bodies, joints, parts, space }: State, { work, floats }: Workspace, origin: int): void {
  const { solvedJoints, partLaneOf } = work;
  for (let i = origin + 1, last = origin + solvedJoints[origin]; i <= last; i++) {
    const joint = solvedJoints[i];
    store(joints.force, joint, ORIGIN);
    store(joints.torque, joint, ORIGIN);
    for (let row = joints.firstPart[joint]; row !== NONE; row = parts.next[row])
      space.leaves.storePart(floats, partLaneOf[row], joints, joint, parts, row);
    space.leaves.weighJoint(joints, joint, bodies);
  }
}
