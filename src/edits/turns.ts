/** How definitions place and turn things. */
import { fromAngle, NO_TURN, rotate, toQuat, type XYZW } from '../math/quat.ts';
import { add, toVec, Vec, type XYZ } from '../math/vec.ts';
import type { ShapeSpec } from '../state/specs.ts';

/** A turn as either dimension gives it. */
export interface Turned {
  readonly angle?: number;
  readonly rotation?: XYZW;
}

export const turnOf = ({ angle, rotation }: Turned): XYZW =>
  rotation ? toQuat(rotation) : angle ? fromAngle(angle) : NO_TURN;

/** From a shape's frame to its body's. */
export function toBody(shape: ShapeSpec, point: XYZ): Vec {
  const turned = rotate(new Vec(), point, turnOf(shape));
  return shape.offset ? add(turned, turned, toVec(shape.offset)) : turned;
}
