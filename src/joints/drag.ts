import { positive } from '../checks/checks.ts';
import type { Dimension } from '../checks/dimension.ts';
import type { JointType } from '../state/joint-type.ts';
import { DRAGS } from '../state/joints.ts';
import { sprung } from '../state/part-plans.ts';
import { DRAG_FREQUENCY } from '../state/tolerances.ts';
import type { Anchored } from './definition.ts';

/** Pulls a point of `b` towards a target, for pointers. */
export interface DragDefinition<D extends Dimension> extends Omit<Anchored<D>, 'a'> {
  readonly type: 'drag';
  /** Where the anchor is pulled to, in the world, in metres. Default the anchor. */
  readonly target?: D['vector'];
  /** In newtons. Default about a thousand times the body's weight on Earth. */
  readonly maxForce?: number | null;
}

/** In m/s². A drag joint with no `maxForce` can give its body this acceleration. */
const DRAG_ACCELERATION = 10_000;

/** @internal */
export const drag: JointType = {
  joins: 'b',
  flags: DRAGS,
  fields: ({ vector }) => ({ placing: { anchor: vector }, settings: { target: vector, maxForce: positive } }),
  parts({ maxForce }, _, { joints, bodies, settings }, joint) {
    const strength = bodies.mass[joints.body[2 * joint + 1]] * DRAG_ACCELERATION * settings.unitsPerMeter;
    return [sprung('pin', { frequency: DRAG_FREQUENCY, dampingRatio: 1, maxForce: maxForce ?? strength }, 0)];
  },
};
