/** A wheel's own frame. Its origin is the hub with the spring unloaded, and x, y and z run forwards, up and to the right. */
import { BOX } from '../../math/box-tree.ts';
import { Vec, type XYZ } from '../../math/vec.ts';

export interface WheelSize {
  readonly radius: number;
  readonly width: number;
  /** How far its hub can rise. */
  readonly travel: number;
}

export class WheelFrame {
  readonly hub = new Vec();
  readonly forward = new Vec();
  readonly up = new Vec();
  readonly right = new Vec();
}

/** These two take directions. `out` may be the argument. */
export function toWheelFrame(out: Vec, { x, y, z }: XYZ, { forward, up, right }: WheelFrame): Vec {
  out.x = x * forward.x + y * forward.y + z * forward.z;
  out.y = x * up.x + y * up.y + z * up.z;
  out.z = x * right.x + y * right.y + z * right.z;
  return out;
}

export function fromWheelFrame(out: Vec, { x, y, z }: XYZ, { forward, up, right }: WheelFrame): Vec {
  out.x = x * forward.x + y * up.x + z * right.x;
  out.y = x * forward.y + y * up.y + z * right.y;
  out.z = x * forward.z + y * up.z + z * right.z;
  return out;
}

/** The room that a wheel may take, on its whole travel and through a step. */
export class WheelRoom {
  /** As a box in the wheel's frame. */
  readonly middle = new Vec();
  readonly half = new Vec();
  /** The wheel's frame as one shape sees it, with a box round that room and the wheel's way through the step. */
  readonly frame = new WheelFrame();
  readonly box = new Float64Array(BOX);
  readonly way = new Vec();
}
