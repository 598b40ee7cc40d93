import { between, nonNegative } from '../checks/checks.ts';
import type { Dimension } from '../checks/dimension.ts';
import { quaternion } from '../checks/vectors.ts';
import { AXES } from '../math/axes.ts';
import { NO_TURN, toQuat, type XYZW } from '../math/quat.ts';
import { length, toVec, type XYZ } from '../math/vec.ts';
import type { JointType } from '../state/joint-type.ts';
import { SWIVELS } from '../state/joints.ts';
import { drives, heldAt, rubbing, sprung, within } from '../state/part-plans.ts';
import { limitsOf, motorOf, springOf } from './checks.ts';
import type { Anchored, Limits, Rubbing, SpringRates } from './definition.ts';

/** Pulls a ball joint towards a pose. */
export type BallSpring<D extends Dimension> = D['spin'] extends number
  ? never
  : SpringRates & {
      /** The turn of `b` from its start, in the frame of `a`: a quaternion. By default none. */
      readonly target?: D['vector'] & { readonly w: number };
    };

/** Drives a ball joint. */
export type BallMotor<D extends Dimension> = D['spin'] extends number
  ? never
  : {
      /** The spin of `b` relative to `a`, in the frame of `a`, in rad/s. */
      readonly speed: D['vector'];
      /** The most torque, in N·m. */
      readonly maxForce: number;
    };

/** In 3D: `b` turns every way about a point. */
export interface BallDefinition<D extends Dimension> extends Anchored<D>, Rubbing {
  readonly type: 'ball';
  /** What `swing` and `twist` are measured from. By default from the anchor to the centre of `b`. */
  readonly axis?: D['vector'];
  /** The half angle of the cone that the axis stays in, in radians. */
  readonly swing?: number | null;
  /** The range of its turn about the axis, in radians from −π to π. */
  readonly twist?: Limits | null;
  /** Pulls it towards a pose. */
  readonly spring?: BallSpring<D> | null;
  /** Spins it, with at most a torque. */
  readonly motor?: BallMotor<D> | null;
}

/** @internal */
export const ball: JointType = {
  flags: SWIVELS,
  fields: ({ vector, axis }) => ({
    placing: { anchor: vector, axis },
    settings: {
      swing: between(0, Math.PI, 'an angle from 0 to π'),
      twist: limitsOf(between(-Math.PI, Math.PI, 'an angle from −π to π')),
      friction: nonNegative,
      motor: motorOf(vector),
      spring: springOf({ target: quaternion }),
    },
  }),
  axis: (_, toCenter) => toCenter,
  parts(spec, frames) {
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
  },
};
