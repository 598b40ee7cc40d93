/** Works out the parts and columns that follow from a joint's spec and its bodies. */

import { X_AXIS } from '../math/axes.ts';
import { between, fromRotationVector, loadedQuat, multiply, NO_TURN, Quat, storeQuat } from '../math/quat.ts';
import { loaded, normalize, ORIGIN, store, subtract, toVec, Vec, vec } from '../math/vec.ts';
import { BREAKS, gearedBy, INTRICATE, MOST_OF_A_FORM, MOTOR, PART_FORMS, TURN, TURNS } from '../state/joints.ts';
import { JointFrames, type PartPlan } from '../state/part-plans.ts';
import { isLocked } from '../state/specs.ts';
import type { State } from '../state/state.ts';
import { addRow, eraseRow, NONE } from '../state/table.ts';
import { LARGEST } from '../state/tolerances.ts';
import { deriveResponse, springRates } from './joint-response.ts';
import { turnOf } from './turns.ts';

export function removeParts({ joints, parts }: State, joint: number): void {
  for (let part = joints.firstPart[joint]; part !== NONE; part = joints.firstPart[joint]) {
    joints.firstPart[joint] = parts.next[part];
    eraseRow(parts, part);
  }
}

/** Parts that stay as they were keep their rows and forces, so that assigning a motor in every step jolts nothing. */
function writeParts(state: State, joint: number, plans: readonly PartPlan[]): void {
  const { joints, parts } = state;
  const rows: number[] = [];
  for (let part = joints.firstPart[joint]; part !== NONE; part = parts.next[part]) rows.push(part);
  if (rows.length !== plans.length) {
    removeParts(state, joint);
    rows.splice(0, rows.length, ...plans.map(() => addRow(parts)));
  }
  joints.firstPart[joint] = rows[0] ?? NONE;
  plans.forEach((plan, i) => {
    const { form, law, low, high, maxForce = LARGEST, room, axisA = ORIGIN, axisB = ORIGIN } = plan;
    const before = plans.slice(0, i).filter((other) => other.form === form).length;
    const part = rows[i];
    parts.joint[part] = joint;
    parts.next[part] = rows[i + 1] ?? NONE;
    parts.batch[part] = MOST_OF_A_FORM * PART_FORMS.indexOf(form) + Math.min(before, MOST_OF_A_FORM - 1);
    parts.law[part] = law;
    parts.low[part] = Math.max(low, -LARGEST);
    parts.high[part] = Math.min(high, LARGEST);
    parts.maxForce[part] = Math.min(maxForce, LARGEST);
    parts.least[part] = Math.max(room?.min ?? -LARGEST, -LARGEST);
    parts.most[part] = Math.min(room?.max ?? LARGEST, LARGEST);
    store(parts.axisA, part, axisA);
    store(parts.axisB, part, axisB);
    storeQuat(parts.rest, part, plan.rest ?? NO_TURN);
    parts.weight.set(plan.weights ?? [1, 1], 2 * part);
    [parts.stiffness[part], parts.damping[part]] = springRates(state, joint, plan);
    parts.speed[part] = plan.spring?.speed ?? 0;
  });
}

function deriveFrames({ joints, bodies, space }: State, joint: number): void {
  const spec = joints.spec[joint];
  const { type, localFrameA, localFrameB, localAxle, steer = 0 } = spec;
  const toAxle = localAxle
    ? between(X_AXIS, normalize(new Vec(), toVec(localAxle)))
    : (space.jointTypes[type].turn?.(spec) ?? NO_TURN);
  const steered = multiply(new Quat(), fromRotationVector(new Quat(), vec(steer, 0, 0)), toAxle);
  storeQuat(joints.turnFrameA, joint, multiply(steered, turnOf(localFrameA), steered));
  storeQuat(joints.turnFrameB, joint, multiply(new Quat(), turnOf(localFrameB), toAxle));
  for (const [side, frame, column] of [
    [0, localFrameA, joints.anchorA],
    [1, localFrameB, joints.anchorB],
  ] as const) {
    const center = loaded(bodies.localCenter, joints.body[2 * joint + side]);
    store(column, joint, subtract(center, toVec(frame.position), center));
  }
}

function isDisabled(state: State, joint: number): boolean {
  const { joints, bodies } = state;
  if (joints.spec[joint].joints) return gearedBy(joints, joint).some((geared) => isDisabled(state, geared));
  return [0, 1].some((side) => bodies.spec[joints.body[2 * joint + side]]?.enabled === false);
}

function planParts(state: State, joint: number): PartPlan[] {
  const { space, joints, bodies } = state;
  const spec = joints.spec[joint];
  const [turnA, turnB] = [joints.turnFrameA, joints.turnFrameB].map((column) => loadedQuat(column, joint));
  const frames = new JointFrames(space.dimensions, turnOf(spec.localFrameA), turnA, turnB);
  if (joints.id[joint] > 0) return space.jointTypes[spec.type].parts(spec, frames, state, joint);
  const { lockPosition } = bodies.spec[joints.body[2 * joint + 1]];
  return frames.rails(frames.axes.filter((_, k) => isLocked(lockPosition, k)));
}

/** To be called when a joint's spec changes, or the mass of one of its bodies. Parts that are given stand in for its type's. */
export function deriveJoint(state: State, joint: number, given?: readonly PartPlan[]): void {
  const { joints } = state;
  const { type, breakForce, breakTorque } = joints.spec[joint];
  deriveFrames(state, joint);
  deriveResponse(state, joint);
  const plans = given ?? (isDisabled(state, joint) ? [] : planParts(state, joint));
  if (plans.length === 0) for (const column of [joints.force, joints.torque]) store(column, joint, ORIGIN);
  writeParts(state, joint, plans);
  joints.breakForce[joint] = breakForce ?? Number.POSITIVE_INFINITY;
  joints.breakTorque[joint] = breakTorque ?? Number.POSITIVE_INFINITY;
  joints.flags[joint] =
    (state.space.jointTypes[type].flags ?? 0) |
    (plans.some(({ form, law }) => form === 'twist' && law !== MOTOR) ? TURNS : 0) |
    (plans.some(({ form }) => PART_FORMS.indexOf(form) >= TURN) ? INTRICATE : 0) |
    ((breakForce ?? breakTorque) === undefined ? 0 : BREAKS);
}
