import { nonNegative } from '../checks/checks.ts';
import type { Dimension } from '../checks/dimension.ts';
import type { JointType } from '../state/joint-type.ts';
import { drives, orHeldAt, rubbing } from '../state/part-plans.ts';
import { driven, limitsOf } from './checks.ts';
import type { Driven, JointFields } from './definition.ts';

/** A rod between two anchors. With `limits` it is a rope, with `spring` a spring and with `motor` a winch. */
export interface DistanceDefinition<D extends Dimension> extends JointFields<D>, Driven {
  readonly type: 'distance';
  /** Its end on `a`, in the world as the bodies stand now, in metres. */
  readonly anchorA?: D['vector'];
  /** Its end on `b`, in the same way. */
  readonly anchorB?: D['vector'];
  /** At rest, in metres. By default the anchors' distance now. */
  readonly length?: number;
}

/** @internal */
export const distance: JointType = {
  fields: ({ vector }) => ({
    placing: { anchorA: vector, anchorB: vector },
    settings: { ...driven, limits: limitsOf(nonNegative), length: nonNegative },
  }),
  check(spec) {
    if (spec.length !== 0 || spec.limits || spec.spring || spec.motor) return;
    throw new RangeError(
      'joint.length must be above 0 for a rod, but got 0. To hold two points together, use a hinge or a ball joint.',
    );
  },
  span: (spec) => spec.limits?.max ?? spec.length ?? 0,
  parts(spec) {
    const rest = spec.length ?? 0;
    return [...rubbing('distance', spec), ...orHeldAt('distance', rest, drives('distance', spec, rest))];
  },
};
