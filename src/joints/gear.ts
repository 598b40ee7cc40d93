import type { Dimension } from '../checks/dimension.ts';
import type { JointType } from '../state/joint-type.ts';
import { gearedBy } from '../state/joints.ts';
import { heldAt } from '../state/part-plans.ts';
import { gearRatio } from './checks.ts';
import type { AnyJointFields } from './definition.ts';

/** Keeps first + ratio × second as it is, where each is a hinge's angle or a slider's translation. */
export interface GearDefinition<D extends Dimension> extends AnyJointFields {
  readonly type: 'gear';
  /** Two hinges or sliders. Removing either removes the gear. */
  readonly joints: readonly [D['joint'], D['joint']];
  /** If given, it must be the `b` of the first joint. */
  readonly a?: D['body'] | null;
  /** The same for the second. */
  readonly b?: D['body'];
  /** Of either sign. Default 1. */
  readonly ratio?: number;
}

/** @internal */
export const gear: JointType = {
  joins: 'joints',
  fields: () => ({ placing: {}, settings: { ratio: gearRatio } }),
  // Its measure is made a length, by a lever that holds both joints as firmly as their own parts do.
  parts({ ratio = 1 }, _, { joints }, row) {
    const { spec, size, angle } = joints;
    const [first, second] = gearedBy(joints, row).map((joint) => (spec[joint].type === 'hinge' ? size[joint] : 1));
    const lever = Math.max(first, second / Math.abs(ratio));
    return [{ ...heldAt('gear', lever * angle[row]), weights: [lever, lever * ratio] }];
  },
};
