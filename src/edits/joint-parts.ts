/** Assembles each type of joint from parts, and works out the columns that follow from its spec and its bodies. */

import { AXES, X_AXIS, Y_AXIS, Z_AXIS } from '../math/axes.ts';
import {
  between,
  fromRotationVector,
  loadedQuat,
  multiply,
  NO_TURN,
  Quat,
  rotate,
  storeQuat,
  type XYZW,
} from '../math/quat.ts';
import { loadTensor, Tensor, transform } from '../math/tensor.ts';
import {
  cross,
  dot,
  length,
  loaded,
  normalize,
  ORIGIN,
  store,
  subtract,
  toVec,
  Vec,
  vec,
  type XYZ,
} from '../math/vec.ts';
import { DYNAMIC } from '../state/bodies.ts';
import {
  BREAKS,
  type JointSpec,
  LIMIT,
  type LimitsSpec,
  MOST_OF_A_FORM,
  MOTOR,
  PART_FORMS,
  type PartForm,
  SPRING,
  SWIVELS,
  TURNS,
  WINDS,
} from '../state/joints.ts';
import { isLocked } from '../state/specs.ts';
import type { State } from '../state/state.ts';
import { addRow, eraseRow, NONE } from '../state/table.ts';
import { LARGEST } from '../state/tolerances.ts';
import { turnOf } from './turns.ts';

/** In m/s². A drag joint with no `maxForce` can give its body this acceleration. */
const DRAG_ACCELERATION = 10_000;

interface PartPlan {
  readonly form: PartForm;
  readonly law: number;
  readonly low: number;
  readonly high: number;
  readonly maxForce?: number;
  readonly room?: LimitsSpec;
  readonly axisA?: XYZ;
  readonly axisB?: XYZ;
}

const within = (form: PartForm, { min = -LARGEST, max = LARGEST }: LimitsSpec): PartPlan => ({
  form,
  law: LIMIT,
  low: min,
  high: max,
});
const heldAt = (form: PartForm, value: number): PartPlan => within(form, { min: value, max: value });

/** The spring, motor and limits of one measure, the firmest last. */
function drives(form: PartForm, { spring, motor, limits }: Partial<JointSpec>, rest = 0): PartPlan[] {
  const target = spring?.target ?? rest;
  return [
    spring && { form, law: SPRING, low: target, high: target },
    motor && { form, law: MOTOR, low: motor.speed, high: motor.speed, maxForce: motor.maxForce, room: limits },
    limits && within(form, limits),
  ].filter((plan) => plan !== undefined);
}

/** Friction is a motor with a speed of zero. */
const rubbing = (form: PartForm, { friction }: JointSpec): PartPlan[] =>
  friction ? [{ form, law: MOTOR, low: 0, high: 0, maxForce: friction }] : [];

const orHeldAt = (form: PartForm, value: number, plans: PartPlan[]): PartPlan[] =>
  plans.length > 0 ? plans : [heldAt(form, value)];

function planParts({ space, joints, bodies, settings }: State, joint: number): PartPlan[] {
  const spec = joints.spec[joint];
  const spatial = space.dimensions === 3;
  const [frameA, turnA, turnB] = [
    turnOf(spec.localFrameA),
    loadedQuat(joints.turnFrameA, joint),
    loadedQuat(joints.turnFrameB, joint),
  ];
  const on = (frame: XYZW, axis: XYZ): Vec => rotate(new Vec(), axis, frame);
  const turning = (plans: PartPlan[]): PartPlan[] =>
    plans.map((plan) => ({ axisA: on(turnA, X_AXIS), axisB: on(turnB, X_AXIS), ...plan }));
  const sliding = (axis: XYZ, plans: PartPlan[]): PartPlan[] =>
    plans.map((plan) => ({ ...plan, axisA: on(frameA, axis) }));
  const pin = heldAt('pin', 0);
  if (joints.id[joint] < 0) {
    const { lockPosition } = bodies.spec[joints.body[2 * joint + 1]];
    const locked = AXES.filter((_, k) => k < space.dimensions && isLocked(lockPosition, k));
    return locked.flatMap((axis) => sliding(axis, [heldAt('slide', 0)]));
  }
  const unturned = turning([heldAt('twist', 0)]);
  const aligned = turning(spatial ? [heldAt('align', 0)] : []);
  const rails = (spatial ? [Y_AXIS, Z_AXIS] : [Y_AXIS]).flatMap((axis) => sliding(axis, [heldAt('slide', 0)]));
  const { spring, motor, limits, swing, twist, length: rest = 0 } = spec;
  switch (spec.type) {
    case 'hinge':
      return [...turning([...rubbing('twist', spec), ...drives('twist', spec)]), ...aligned, pin];
    case 'slider':
      return [
        ...unturned,
        ...aligned,
        ...sliding(X_AXIS, [...rubbing('slide', spec), ...drives('slide', spec)]),
        ...rails,
      ];
    case 'weld':
      return [...unturned, ...aligned, pin];
    case 'wheel': {
      const suspension = sliding(X_AXIS, orHeldAt('slide', 0, drives('slide', { spring, limits })));
      return [
        ...turning([...rubbing('twist', spec), ...drives('twist', { motor })]),
        ...aligned,
        ...suspension,
        ...rails,
      ];
    }
    case 'ball':
      return [
        // With no axis on B, a twist is the turn about the axis on A.
        ...AXES.flatMap((axis) => rubbing('twist', spec).map((plan) => ({ ...plan, axisA: on(turnA, axis) }))),
        ...turning([
          ...drives('twist', { limits: twist }),
          ...(swing === undefined ? [] : [within('bend', { max: swing })]),
        ]),
        pin,
      ];
    case 'distance':
      return [...rubbing('distance', spec), ...orHeldAt('distance', rest, drives('distance', spec, rest))];
    case 'drag': {
      const strength = bodies.mass[joints.body[2 * joint + 1]] * DRAG_ACCELERATION * settings.unitsPerMeter;
      return [{ ...pin, law: SPRING, maxForce: spec.maxForce ?? strength }];
    }
  }
}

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
  plans.forEach(({ form, law, low, high, maxForce = LARGEST, room, axisA = ORIGIN, axisB = ORIGIN }, i) => {
    const part = rows[i];
    parts.joint[part] = joint;
    parts.next[part] = rows[i + 1] ?? NONE;
    parts.batch[part] =
      MOST_OF_A_FORM * PART_FORMS.indexOf(form) + plans.slice(0, i).filter((plan) => plan.form === form).length;
    parts.law[part] = law;
    parts.low[part] = Math.max(low, -LARGEST);
    parts.high[part] = Math.min(high, LARGEST);
    parts.maxForce[part] = Math.min(maxForce, LARGEST);
    parts.least[part] = Math.max(room?.min ?? -LARGEST, -LARGEST);
    parts.most[part] = Math.min(room?.max ?? LARGEST, LARGEST);
    store(parts.axisA, part, axisA);
    store(parts.axisB, part, axisB);
  });
}

function deriveFrames({ joints, bodies }: State, joint: number): void {
  const { localFrameA, localFrameB, localAxle, steer = 0 } = joints.spec[joint];
  const toAxle = localAxle ? between(X_AXIS, normalize(new Vec(), toVec(localAxle))) : NO_TURN;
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

/** How a joint's dynamic bodies answer to it. */
function deriveResponse({ joints, bodies, space, settings }: State, joint: number): void {
  const { type, spring, length: rest = 0, limits } = joints.spec[joint];
  const planar = space.dimensions === 2;
  const span = type === 'distance' ? (limits?.max ?? rest) : 0;
  let [inverseMass, inverseMoment, tautness, size, arms] = [0, 0, 0, Number.POSITIVE_INFINITY, span];
  for (const [side, anchors, frames] of [
    [0, joints.anchorA, joints.turnFrameA],
    [1, joints.anchorB, joints.turnFrameB],
  ] as const) {
    const body = joints.body[2 * joint + side];
    if (bodies.type[body] !== DYNAMIC) continue;
    const [anchor, inertia, mass] = [
      loaded(anchors, joint),
      loadTensor(new Tensor(), bodies.inertia, body),
      bodies.mass[body],
    ];
    const axis = planar ? Z_AXIS : rotate(new Vec(), X_AXIS, loadedQuat(frames, joint));
    const [arm, across] = [length(anchor), cross(new Vec(), anchor, axis)];
    // About the axes across the arm, which are those that a pull along it shakes.
    const along = arm > 0 ? dot(anchor, transform(new Vec(), inertia, anchor)) / (arm * arm) : 0;
    const moment = planar ? inertia.zz : (inertia.xx + inertia.yy + inertia.zz - along) / 2;
    inverseMass += 1 / mass;
    inverseMoment += 1 / (dot(axis, transform(new Vec(), inertia, axis)) + mass * dot(across, across));
    tautness += arm / moment + (span > 0 ? 2 / (mass * span) : 0);
    size = Math.min(size, bodies.size[body]);
    arms += arm;
  }
  joints.tautness[joint] = tautness;
  joints.size[joint] = inverseMass > 0 ? Math.max(size, arms) : settings.unitsPerMeter;

  const reduced = inverseMass > 0 ? 1 / (type === 'hinge' ? inverseMoment : inverseMass) : 0;
  const frequency = 2 * Math.PI * (spring?.frequency ?? 0);
  joints.stiffness[joint] = spring?.stiffness ?? reduced * frequency * frequency;
  joints.damping[joint] = spring?.damping ?? 2 * reduced * frequency * (spring?.dampingRatio ?? 0);
}

/** To be called when a joint's spec changes, or the mass of one of its bodies. */
export function deriveJoint(state: State, joint: number): void {
  const { joints } = state;
  const { type, breakForce } = joints.spec[joint];
  deriveFrames(state, joint);
  deriveResponse(state, joint);
  const isDisabled = (end: number): boolean => state.bodies.spec[joints.body[end]]?.enabled === false;
  const plans = isDisabled(2 * joint) || isDisabled(2 * joint + 1) ? [] : planParts(state, joint);
  writeParts(state, joint, plans);
  joints.breakForce[joint] = breakForce ?? Number.POSITIVE_INFINITY;
  const winds = type === 'hinge' || type === 'wheel' ? WINDS : 0;
  const turns = plans.some(({ form, law }) => form === 'twist' && law !== MOTOR) ? TURNS : 0;
  joints.flags[joint] = winds | turns | (type === 'ball' ? SWIVELS : 0) | (breakForce === undefined ? 0 : BREAKS);
}
