import type { Dimension } from '../checks/dimension.ts';
import { X_AXIS } from '../math/axes.ts';
import type { JointType } from '../state/joint-type.ts';
import { drives, rubbing } from '../state/part-plans.ts';
import { driven } from './checks.ts';
import type { Anchored, Driven } from './definition.ts';

/** `b` slides along an axis of `a`, and does not turn. */
export interface SliderDefinition<D extends Dimension> extends Anchored<D>, Driven {
  readonly type: 'slider';
  /** The direction in the world that it slides along. */
  readonly axis?: D['vector'];
}

/** @internal */
export const slider: JointType = {
  fields: ({ vector, axis }) => ({ placing: { anchor: vector, axis }, settings: driven }),
  axis: () => null,
  parts: (spec, frames) => [
    ...frames.unturned(),
    ...frames.sliding(X_AXIS, [...rubbing('slide', spec), ...drives('slide', spec)]),
    ...frames.rails(),
  ],
};
