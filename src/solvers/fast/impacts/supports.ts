/** Tells the contacts that hold against a blow from those that pass it on in an impact of their own, as in Newton's cradle. */
import { dot, length, type XYZ } from '../../../math/vec.ts';
import type { State } from '../../../state/state.ts';
import { SUPPORTING } from '../../../state/tolerances.ts';

/**
 * For one that could bounce, and whose load would give this speed in a step. A light body that chattered between its support and a
 * heavy striker would deaden any bounce, so one that bears a weight holds. Balls that are only wedged side by side bear none.
 */
export function bearsLoad({ gravity, dt }: State, normal: XYZ, load: number, approach: number): boolean {
  const weight = Math.abs(dot(gravity, normal));
  return load > SUPPORTING * (weight > SUPPORTING * length(gravity) ? Math.min(weight * dt, approach) : approach);
}

/** Whether a normal is within 45° of the vertical. */
export function isUpright({ gravity }: State, normal: XYZ): boolean {
  const down = dot(gravity, normal);
  return 2 * down * down > dot(gravity, gravity);
}
