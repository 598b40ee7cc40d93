import { addPointMass, Tensor } from '../math/tensor.ts';
import { add, addScaled, cross, dot, scale, subtract, Vec, type XYZ } from '../math/vec.ts';
import type { Solid } from './shape-type.ts';

/**
 * The mass properties of what is enclosed by counter-clockwise segments or outward triangles. Each makes a simplex with
 * one common apex. With n corners, its second moment is that of a mass V / (n (n + 1)) at each corner and at their sum.
 */
export function enclosedSolid(boundary: readonly (readonly XYZ[])[]): Solid {
  const apex = boundary[0][0];
  const [center, sum, normal, inertia] = [new Vec(), new Vec(), new Vec(), new Tensor()];
  let volume = 0;
  for (const facet of boundary) {
    const arms = facet.map((corner) => subtract(new Vec(), corner, apex));
    const corners = arms.length + 1;
    cross(normal, arms[0], arms[1]);
    const share = corners === 3 ? normal.z / 2 : dot(normal, arms[2]) / 6;
    add(sum, arms[0], arms[1]);
    if (corners === 4) add(sum, sum, arms[2]);
    for (const point of [...arms, sum]) addPointMass(inertia, share / (corners * (corners + 1)), point);
    addScaled(center, center, sum, share / corners);
    volume += share;
  }
  scale(center, center, 1 / volume);
  addPointMass(inertia, -volume, center);
  return { volume, center: add(center, center, apex), inertia };
}
