/** The gaps and speeds that count as none. */

import { length, type XYZ } from '../../../math/vec.ts';
import type { Mover } from '../mover.ts';
import { DRIFT, HOP, NEARLY_SOLVED, ROUNDING, STILL, TOUCH } from '../tolerances.ts';

/** The gap below which two things touch. Far from the origin, rounding sets it. */
export const touchGap = (size: number, { x, y, z }: XYZ): number =>
  TOUCH * size + 8 * ROUNDING * (Math.abs(x) + Math.abs(y) + Math.abs(z));

export const hopHeight = (size: number, { x, y, z }: XYZ): number =>
  HOP * TOUCH * size + ROUNDING * (Math.abs(x) + Math.abs(y) + Math.abs(z));

/** Those of the rows of one constraint. */
export class Margins {
  touch = 0;
  hop = 0;
  still = 0;
  drift = 0;
  /** The least scale of accelerations. At that scale, what speeds that count as none give rise to is rounding. */
  faint = 0;

  set(size: number, a: Mover, b: Mover): void {
    const pull = Math.max(length(a.load) + length(a.field), length(b.load) + length(b.field));
    const speed = length(a.velocity) + length(b.velocity) + size * (length(a.spin) + length(b.spin));
    const { center } = b.dynamic ? b : a;
    this.touch = touchGap(size, center);
    this.hop = hopHeight(size, center);
    this.drift = DRIFT * STILL * size + 4 * ROUNDING * speed;
    this.faint = (STILL * STILL * size) / NEARLY_SOLVED;
    this.still = STILL * size + 64 * ROUNDING * speed + Math.sqrt(2 * pull * this.hop);
  }
}
