/** A generic joint's fields from a description's limits and drives. */
import type { JointAxes, JointRange } from '../3d.ts';
import type { JointDescription } from './schema.ts';

const NAMES = { linear: ['x', 'y', 'z'], angular: ['aboutX', 'aboutY', 'aboutZ'] } as const;

export function jointFields({ limits, drives }: JointDescription): { axes: JointAxes; ranges: JointRange[] } {
  const axes: Record<string, unknown> = Object.fromEntries(
    [...NAMES.linear, ...NAMES.angular].map((name) => [name, 'free']),
  );
  for (const {
    type,
    mode,
    axis,
    maxForce,
    positionTarget: target,
    velocityTarget: speed,
    stiffness,
    damping,
  } of drives) {
    const name = NAMES[type][axis];
    if (axes[name] !== 'free') throw new RangeError(`Its joint has two ${type} drives on axis ${axis}. Give it one.`);
    axes[name] = { spring: { stiffness, damping, target, speed, maxForce, perMass: mode === 'acceleration' } };
  }
  const ranges = limits.map(({ linearAxes, angularAxes, min, max, stiffness, damping }): JointRange => {
    if (!linearAxes === !angularAxes)
      throw new RangeError('Each limit of its joint must have linearAxes or angularAxes.');
    const named =
      linearAxes?.map((axis) => NAMES.linear[axis]) ?? angularAxes?.map((axis) => NAMES.angular[axis]) ?? [];
    // Over several axes it is a distance or an angle, which is never below zero.
    const least = named.length > 1 && min !== undefined ? Math.max(min, 0) : min;
    return { axes: named, min: least, max, spring: stiffness === undefined ? undefined : { stiffness, damping } };
  });
  return { axes, ranges };
}
