import { REAL_ZERO } from '../../math/real.ts';
import { Vec } from '../../math/vec.ts';

/** A cosine. What faces the suspension less than this is a wall, and is left to the chassis. */
export const STEEPEST = 0.1;

/** A face that looks upwards, in the wheel's frame. */
export class GroundFace {
  shape = 0;
  /** 1 if the wheel may meet it. If not, the rest means nothing. */
  inReach = 0;
  /** Its plane is normal · point = offset. */
  readonly normal = new Vec();
  offset = REAL_ZERO;
  /** 1 / normal.y */
  secant = REAL_ZERO;
  /** The point of the wheel that is nearest to that plane, from its hub. */
  readonly touch = new Vec();
  /** Three numbers each, counter-clockwise from above. A half space has none. */
  corners: Float64Array = new Float64Array(12);
  count = 0;
}
