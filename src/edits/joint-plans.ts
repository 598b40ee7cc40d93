/** Assembles each named type of joint from parts. */
import { AXES, X_AXIS, Y_AXIS, Z_AXIS } from '../math/axes.ts';
import { loadedQuat, NO_TURN, toQuat, type XYZW } from '../math/quat.ts';
import { length, toVec, type XYZ } from '../math/vec.ts';
import { type JointSpec, MOTOR, type PartForm } from '../state/joints.ts';
import { isLocked } from '../state/specs.ts';
import type { State } from '../state/state.ts';
import { DRAG_FREQUENCY } from '../state/tolerances.ts';
import { planGear } from './gears.ts';
import { planGeneric } from './generic-joints.ts';
import { drives, heldAt, JointFrames, type PartPlan, sprung, within } from './part-plans.ts';
import { turnOf } from './turns.ts';

/** In m/s². A drag joint with no `maxForce` can give its body this acceleration. */
const DRAG_ACCELERATION = 10_000;

/** Friction is a motor with a speed of zero. */
const rubbing = (form: PartForm, { friction }: JointSpec): PartPlan[] =>
  friction ? [{ form, law: MOTOR, low: 0, high: 0, maxForce: friction }] : [];

const orHeldAt = (form: PartForm, value: number, plans: PartPlan[]): PartPlan[] =>
  plans.length > 0 ? plans : [heldAt(form, value)];

function planBall(spec: JointSpec, frames: JointFrames): PartPlan[] {
  const { spring, motor, swing, twist } = spec;
  const speed = motor && toVec(motor.speed as XYZ);
  const target = spring?.target ? toQuat(spring.target as XYZW) : NO_TURN;
  return [
    // With no axis on B, a twist is the turn about the axis on A.
    ...AXES.flatMap((axis) => rubbing('twist', spec).map((plan) => ({ ...plan, axisA: frames.onA(axis) }))),
    ...(spring ? [{ ...sprung('turn', spring, 0), rest: frames.restAt(target) }] : []),
    ...(speed ? drives('turn', { motor: { ...motor, speed: length(speed) } }) : []).map((plan) => ({
      ...plan,
      axisA: speed,
    })),
    ...frames.turning([
      ...drives('twist', { limits: twist }),
      ...(swing === undefined ? [] : [within('bend', { max: swing })]),
    ]),
    heldAt('pin', 0),
  ];
}

export function planParts(state: State, joint: number): PartPlan[] {
  const { space, joints, bodies, settings } = state;
  const spec = joints.spec[joint];
  const spatial = space.dimensions === 3;
  const frames = new JointFrames(
    turnOf(spec.localFrameA),
    loadedQuat(joints.turnFrameA, joint),
    loadedQuat(joints.turnFrameB, joint),
  );
  const axes = AXES.slice(0, space.dimensions);
  const pin = heldAt('pin', 0);
  const onRails = (across: readonly XYZ[]): PartPlan[] =>
    across.flatMap((axis) => frames.sliding(axis, [heldAt('slide', 0)]));
  if (joints.id[joint] < 0) {
    const { lockPosition } = bodies.spec[joints.body[2 * joint + 1]];
    return onRails(axes.filter((_, k) => isLocked(lockPosition, k)));
  }
  const unturned = frames.turning([heldAt('twist', 0)]);
  const aligned = frames.turning(spatial ? [heldAt('align', 0)] : []);
  const rails = onRails(spatial ? [Y_AXIS, Z_AXIS] : [Y_AXIS]);
  const { spring, motor, limits, length: rest = 0, ratio = 1 } = spec;
  switch (spec.type) {
    case 'hinge':
      return [...frames.turning([...rubbing('twist', spec), ...drives('twist', spec)]), ...aligned, pin];
    case 'slider':
      return [
        ...unturned,
        ...aligned,
        ...frames.sliding(X_AXIS, [...rubbing('slide', spec), ...drives('slide', spec)]),
        ...rails,
      ];
    case 'weld':
      if (!spring) return [...unturned, ...aligned, pin];
      return [
        ...frames.turning([{ ...sprung(spatial ? 'turn' : 'twist', spring, 0), rest: frames.restAt(NO_TURN) }]),
        ...axes.flatMap((axis) => frames.sliding(axis, [sprung('slide', spring, 0)])),
      ];
    case 'wheel':
      return [
        ...frames.turning([...rubbing('twist', spec), ...drives('twist', { motor })]),
        ...aligned,
        ...frames.sliding(X_AXIS, orHeldAt('slide', 0, drives('slide', { spring, limits }))),
        ...rails,
      ];
    case 'ball':
      return planBall(spec, frames);
    case 'distance':
      return [...rubbing('distance', spec), ...orHeldAt('distance', rest, drives('distance', spec, rest))];
    case 'drag': {
      const strength = bodies.mass[joints.body[2 * joint + 1]] * DRAG_ACCELERATION * settings.unitsPerMeter;
      return [sprung('pin', { frequency: DRAG_FREQUENCY, dampingRatio: 1, maxForce: spec.maxForce ?? strength }, 0)];
    }
    case 'generic':
      return planGeneric(spec, frames, space.dimensions);
    case 'gear':
      return planGear(state, joint);
    case 'pulley': {
      const [axisA, axisB] = [spec.overA, spec.overB].map((over) => toVec(over as XYZ));
      return [{ ...within('pulley', { max: rest }), axisA, axisB, weights: [1, ratio] }];
    }
  }
}
