import { nonNegative } from '../checks/checks.ts';
import type { Dimension } from '../checks/dimension.ts';
import { toVec, type XYZ } from '../math/vec.ts';
import type { JointType } from '../state/joint-type.ts';
import { within } from '../state/part-plans.ts';
import { ropeRatio } from './checks.ts';
import type { JointFields } from './definition.ts';

/** A rope from `a`, which it needs, to `b` over two fixed points: lengthA + ratio × lengthB may not grow. */
export interface PulleyDefinition<D extends Dimension> extends JointFields<D> {
  readonly type: 'pulley';
  /** Its end on `a`, in the world as the bodies stand now, in metres. */
  readonly anchorA?: D['vector'];
  /** Its end on `b`, in the same way. */
  readonly anchorB?: D['vector'];
  /** The point of the world that it runs over from `a`, in metres. */
  readonly overA: D['vector'];
  /** The same from `b`, in metres. */
  readonly overB: D['vector'];
  /** The rope pulls `b` this many times as hard as `a`. Default 1. */
  readonly ratio?: number;
  /** The most that lengthA + ratio × lengthB may be, in metres. By default what it is now. */
  readonly length?: number;
}

/** @internal */
export const pulley: JointType = {
  joins: 'both',
  fields: ({ vector }) => ({
    placing: { anchorA: vector, anchorB: vector },
    required: { overA: vector, overB: vector },
    settings: { ratio: ropeRatio, length: nonNegative },
  }),
  parts({ overA, overB, length: max = 0, ratio = 1 }) {
    const [axisA, axisB] = [overA, overB].map((over) => toVec(over as XYZ));
    return [{ ...within('pulley', { max }), axisA, axisB, weights: [1, ratio] }];
  },
};
