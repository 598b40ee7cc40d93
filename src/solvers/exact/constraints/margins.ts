/** The gaps and speeds that count as none. */

import { length, type XYZ } from '../../../math/vec.ts';
import type { Mover } from '../mover.ts';
import { CREEP_ERROR, DRIFT, HOP, NEARLY_SOLVED, RATTLE, ROUNDING, STILL, TOUCH } from '../tolerances.ts';

/** The gap below which two things touch. Far from the origin, rounding sets it. */
export const touchGap = (size: number, { x, y, z }: XYZ): number =>
  TOUCH * size + 8 * ROUNDING * (Math.abs(x) + Math.abs(y) + Math.abs(z));

/** The same for two bodies, either of which may have stalled. */
export const touchBetween = (size: number, a: Mover, b: Mover): number =>
  touchGap(size, (b.dynamic ? b : a).center) + (a.stalled || b.stalled ? RATTLE * size : 0);

export const hopHeight = (size: number, { x, y, z }: XYZ): number =>
  HOP * TOUCH * size + ROUNDING * (Math.abs(x) + Math.abs(y) + Math.abs(z));

/** Those of the rows of one constraint. */
export class Margins {
  touch = 0;
  hop = 0;
  still = 0;
  drift = 0;
  /** Where a body has stalled: the speed of a hop that is lower than `touch`. */
  rattle = 0;
  /** How far off a creeping piece may end. */
  creep = 0;
  /** The least scale of accelerations. At that scale, what speeds that count as none give rise to is rounding. */
  faint = 0;

  /** Only shapes that touch may rattle: a joint that is out of place does work. */
  set(size: number, a: Mover, b: Mover, rattles: boolean): void {
    const pull = Math.max(length(a.load) + length(a.field), length(b.load) + length(b.field));
    const speed = length(a.velocity) + length(b.velocity) + size * (length(a.spin) + length(b.spin));
    const { center } = b.dynamic ? b : a;
    this.touch = rattles ? touchBetween(size, a, b) : touchGap(size, center);
    this.hop = hopHeight(size, center);
    this.drift = DRIFT * STILL * size + 4 * ROUNDING * speed;
    this.rattle = rattles && (a.stalled || b.stalled) ? Math.sqrt(2 * pull * this.touch) : 0;
    this.creep = CREEP_ERROR * size;
    this.faint = (STILL * STILL * size) / NEARLY_SOLVED;
    this.still = STILL * size + 64 * ROUNDING * speed + Math.sqrt(2 * pull * this.hop);
  }
}
