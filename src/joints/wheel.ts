import { finite } from '../checks/checks.ts';
import type { Dimension } from '../checks/dimension.ts';
import { X_AXIS, Y_AXIS } from '../math/axes.ts';
import { cross, length, normalize, toVec, Vec } from '../math/vec.ts';
import type { JointType } from '../state/joint-type.ts';
import { WINDS } from '../state/joints.ts';
import { drives, orHeldAt, rubbing } from '../state/part-plans.ts';
import { driven } from './checks.ts';
import type { Anchored, Driven, Wound } from './definition.ts';

/** `b` rides on `axis`, where `limits` and `spring` act, and turns freely or by `motor`. With neither it does not ride. */
export interface WheelDefinition<D extends Dimension> extends Anchored<D>, Driven, Wound {
  readonly type: 'wheel';
  /** The direction in the world that it rides along. Default +y. */
  readonly axis?: D['vector'];
  /** In 3D: what the wheel turns about. */
  readonly axle?: D['vector'];
  /** In 3D, with local frames: the axle in those frames. Default their y. */
  readonly localAxle?: D['vector'];
  /** In 3D: how far the axle is turned about `axis`, in radians. */
  readonly steer?: number;
}

/** The sine of the least angle between a wheel's axis and its axle. */
const LEAST_SINE = 1e-3;

/** @internal */
export const wheel: JointType = {
  flags: WINDS,
  fields: ({ vector, axis, spatial }) => ({
    placing: { anchor: vector, axis, ...(spatial && { axle: axis }) },
    settings: { ...driven, ...(spatial && { localAxle: axis, steer: finite }) },
  }),
  axis: () => Y_AXIS,
  check({ localAxle }) {
    if (!localAxle || length(cross(new Vec(), X_AXIS, normalize(new Vec(), toVec(localAxle)))) >= LEAST_SINE) return;
    throw new RangeError(
      'joint.axle must not lie along joint.axis: a wheel rides on the axis and turns about the axle.',
    );
  },
  parts: (spec, frames) => [
    ...frames.turning([...rubbing('twist', spec), ...drives('twist', { motor: spec.motor })]),
    ...frames.aligned(),
    ...frames.sliding(X_AXIS, orHeldAt('slide', 0, drives('slide', { spring: spec.spring, limits: spec.limits }))),
    ...frames.rails(),
  ],
};
