/** What joints are assembled from: a measure of the two bodies' poses, with a limit, motor or spring as its law. */
import { AXES, X_AXIS } from '../math/axes.ts';
import { conjugate, multiply, Quat, rotate, type XYZW } from '../math/quat.ts';
import { Vec, type XYZ } from '../math/vec.ts';
import {
  type DrivesSpec,
  type JointSpec,
  LIMIT,
  type LimitsSpec,
  MOTOR,
  type PartForm,
  SPRING,
  type SpringSpec,
} from './joints.ts';
import { LARGEST } from './tolerances.ts';

/** Its fields are those of the table of parts, but for `spring`, `about` and `room`. */
export interface PartPlan {
  readonly form: PartForm;
  readonly law: number;
  readonly low: number;
  readonly high: number;
  readonly maxForce?: number;
  readonly spring?: SpringSpec;
  /** For a spring that turns: the axis of the turn frames whose inertia a frequency is for. Null if the joint has no axis. */
  readonly about?: XYZ | null;
  /** The limits that a motor keeps to. */
  readonly room?: LimitsSpec;
  readonly axisA?: XYZ;
  readonly axisB?: XYZ;
  readonly rest?: XYZW;
  readonly weights?: readonly number[];
}

export const within = (form: PartForm, { min = -LARGEST, max = LARGEST }: LimitsSpec): PartPlan => ({
  form,
  law: LIMIT,
  low: min,
  high: max,
});

export const heldAt = (form: PartForm, value: number): PartPlan => within(form, { min: value, max: value });

export const sprung = (form: PartForm, spring: SpringSpec, target: number): PartPlan => ({
  ...heldAt(form, target),
  law: SPRING,
  spring,
  maxForce: spring.maxForce,
});

/** The spring, motor and limits of one measure, the firmest last. */
export function drives(form: PartForm, { spring, motor, limits }: DrivesSpec, rest = 0): PartPlan[] {
  return [
    spring && sprung(form, spring, (spring.target as number | undefined) ?? rest),
    motor && { ...heldAt(form, motor.speed as number), law: MOTOR, maxForce: motor.maxForce, room: limits },
    limits && within(form, limits),
  ].filter((plan) => plan !== undefined);
}

/** Friction is a motor with a speed of zero. */
export const rubbing = (form: PartForm, { friction }: JointSpec): PartPlan[] =>
  friction ? [{ form, law: MOTOR, low: 0, high: 0, maxForce: friction }] : [];

export const orHeldAt = (form: PartForm, value: number, plans: PartPlan[]): PartPlan[] =>
  plans.length > 0 ? plans : [heldAt(form, value)];

/** Gives plans their axes on the bodies. */
export class JointFrames {
  readonly spatial: boolean;
  /** Two or three. */
  readonly axes: readonly XYZ[];
  /** The frame that it slides in, on A, and those that it turns between. */
  readonly frameA: XYZW;
  readonly turnA: XYZW;
  readonly turnB: XYZW;

  constructor(dimensions: number, frameA: XYZW, turnA: XYZW, turnB: XYZW) {
    this.spatial = dimensions === 3;
    this.axes = AXES.slice(0, dimensions);
    this.frameA = frameA;
    this.turnA = turnA;
    this.turnB = turnB;
  }

  onA(axis: XYZ): Vec {
    return rotate(new Vec(), axis, this.turnA);
  }

  /** Between an axis of the turn frame on A and one of that on B. */
  turning(plans: readonly PartPlan[], axisA: XYZ = X_AXIS, axisB = axisA): PartPlan[] {
    return plans.map((plan) => ({ ...plan, axisA: this.onA(axisA), axisB: rotate(new Vec(), axisB, this.turnB) }));
  }

  sliding(axis: XYZ, plans: readonly PartPlan[]): PartPlan[] {
    return plans.map((plan) => ({ ...plan, axisA: rotate(new Vec(), axis, this.frameA) }));
  }

  /** B turns only about x, or in the plane. */
  aligned(): PartPlan[] {
    return this.turning(this.spatial ? [heldAt('align', 0)] : []);
  }

  unturned(): PartPlan[] {
    return [...this.turning([heldAt('twist', 0)]), ...this.aligned()];
  }

  /** B does not move along these axes: by default all but x. */
  rails(across = this.axes.slice(1)): PartPlan[] {
    return across.flatMap((axis) => this.sliding(axis, [heldAt('slide', 0)]));
  }

  /** A part's `rest`, for B turned from its start by `target` in A's own frame. */
  restAt(target: XYZW): Quat {
    const aim = multiply(new Quat(), target, this.turnA);
    return multiply(aim, this.turnB, conjugate(aim, aim));
  }
}
