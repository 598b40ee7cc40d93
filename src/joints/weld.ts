import type { Dimension } from '../checks/dimension.ts';
import { NO_TURN } from '../math/quat.ts';
import { ORIGIN } from '../math/vec.ts';
import type { JointType } from '../state/joint-type.ts';
import { heldAt, sprung } from '../state/part-plans.ts';
import { springRates } from './checks.ts';
import type { Anchored, SpringRates } from './definition.ts';

/** `b` neither moves nor turns on `a`. */
export interface WeldDefinition<D extends Dimension> extends Anchored<D> {
  readonly type: 'weld';
  /** Makes it yield, both along and about every axis. */
  readonly spring?: SpringRates | null;
}

/** @internal */
export const weld: JointType = {
  fields: ({ vector }) => ({ placing: { anchor: vector }, settings: { spring: springRates } }),
  axis: () => ORIGIN,
  parts({ spring }, frames) {
    if (!spring) return [...frames.unturned(), heldAt('pin', 0)];
    return [
      ...frames.turning([
        frames.spatial
          ? { ...sprung('turn', spring, 0), rest: frames.restAt(NO_TURN), about: null }
          : sprung('twist', spring, 0),
      ]),
      ...frames.axes.flatMap((axis) => frames.sliding(axis, [sprung('slide', spring, 0)])),
    ];
  },
};
