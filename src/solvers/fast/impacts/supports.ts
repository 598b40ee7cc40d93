/** Tells the contacts that hold against a blow from those that pass it on in an impact of their own, as in Newton's cradle. */
import { SUPPORTING } from '../../../state/tolerances.ts';

/**
 * For one that could bounce. All are speeds: what its load and gravity would give in a step, and that of the blow. A light body
 * that chattered between its support and a heavy striker would deaden any bounce, so one that bears a weight holds.
 */
export const bearsLoad = (load: number, fall: number, approach: number): boolean =>
  load > SUPPORTING * (fall > 0 ? Math.min(fall, approach) : approach);
