import type { Dimension } from '../checks/dimension.ts';
import { X_AXIS } from '../math/axes.ts';
import type { JointType } from '../state/joint-type.ts';
import { WINDS } from '../state/joints.ts';
import { drives, heldAt, rubbing } from '../state/part-plans.ts';
import { driven } from './checks.ts';
import type { Anchored, Driven, Wound } from './definition.ts';

/** `b` turns about a point, or in 3D about an axis through it. */
export interface HingeDefinition<D extends Dimension> extends Anchored<D>, Driven, Wound {
  readonly type: 'hinge';
  /** In 3D: the direction in the world that it turns about. */
  readonly axis?: D['vector'];
}

/** @internal */
export const hinge: JointType = {
  flags: WINDS,
  fields: ({ vector, axis, spatial }) => ({ placing: { anchor: vector, ...(spatial && { axis }) }, settings: driven }),
  axis: (spatial) => (spatial ? null : X_AXIS),
  parts: (spec, frames) => [
    ...frames.turning([...rubbing('twist', spec), ...drives('twist', spec)]),
    ...frames.aligned(),
    heldAt('pin', 0),
  ],
};
