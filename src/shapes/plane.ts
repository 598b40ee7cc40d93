/** Planes of either dimension: through the origin, solid behind. */
import type { Check } from '../checks/checks.ts';
import { type AnyVector, direction } from '../checks/vectors.ts';
import { between } from '../math/quat.ts';
import { normalize, ORIGIN, toVec, Vec, vec, type XYZ } from '../math/vec.ts';
import { type HalfSpace, PLANE } from './geometry.ts';
import { part, type ShapeType, shapeType } from './shape-type.ts';

/** The outward normal of every plane, in the frame of its part. */
export const PLANE_NORMAL: XYZ = vec(0, 1, 0);

const HALF_SPACE: HalfSpace = { kind: PLANE, half: ORIGIN, radius: 0, thickness: 0 };

export function planeOf(vector: Check<AnyVector>): ShapeType {
  const required = { normal: direction(vector) };
  return shapeType({
    required,
    build: ({ normal }) => ({
      parts: [part(HALF_SPACE, ORIGIN, between(PLANE_NORMAL, normalize(new Vec(), toVec(normal))))],
    }),
  });
}
