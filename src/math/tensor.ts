/** Symmetric 3 × 3 matrices, such as inertia. A column holds them as xx, yy, zz, xy, xz, yz. */

import { X_AXIS, Y_AXIS, Z_AXIS } from './axes.ts';
import type { int } from './int.ts';
import { unrotate, type XYZW } from './quat.ts';
import { Vec, type XYZ } from './vec.ts';

export class Tensor {
  xx = 0;
  yy = 0;
  zz = 0;
  xy = 0;
  xz = 0;
  yz = 0;
}

export const diagonal = (xx: number, yy: number, zz: number): Tensor => Object.assign(new Tensor(), { xx, yy, zz });

export function loadTensor(out: Tensor, column: Float64Array, row: int): Tensor {
  out.xx = column[6 * row];
  out.yy = column[6 * row + 1];
  out.zz = column[6 * row + 2];
  out.xy = column[6 * row + 3];
  out.xz = column[6 * row + 4];
  out.yz = column[6 * row + 5];
  return out;
}

export function storeTensor(column: Float64Array, row: int, t: Tensor): void {
  column[6 * row] = t.xx;
  column[6 * row + 1] = t.yy;
  column[6 * row + 2] = t.zz;
  column[6 * row + 3] = t.xy;
  column[6 * row + 4] = t.xz;
  column[6 * row + 5] = t.yz;
}

export function transform(out: Vec, t: Tensor, a: XYZ): Vec {
  const x = t.xx * a.x + t.xy * a.y + t.xz * a.z;
  const y = t.xy * a.x + t.yy * a.y + t.yz * a.z;
  out.z = t.xz * a.x + t.yz * a.y + t.zz * a.z;
  out.x = x;
  out.y = y;
  return out;
}

export function addScaledTensor(out: Tensor, t: Tensor, factor: number): Tensor {
  out.xx += t.xx * factor;
  out.yy += t.yy * factor;
  out.zz += t.zz * factor;
  out.xy += t.xy * factor;
  out.xz += t.xz * factor;
  out.yz += t.yz * factor;
  return out;
}

/** Adds the inertia of a point mass at `at`: the parallel axis theorem. */
export function addPointMass(out: Tensor, mass: number, { x, y, z }: XYZ): Tensor {
  out.xx += mass * (y * y + z * z);
  out.yy += mass * (x * x + z * z);
  out.zz += mass * (x * x + y * y);
  out.xy -= mass * x * y;
  out.xz -= mass * x * z;
  out.yz -= mass * y * z;
  return out;
}

export const isIsotropic = (t: Tensor): boolean =>
  t.xx === t.yy && t.yy === t.zz && t.xy === 0 && t.xz === 0 && t.yz === 0;

/** The least principal moment: the least root of the characteristic cubic, which Newton's method climbs to from zero. */
export function leastMoment({ xx, yy, zz, xy, xz, yz }: Tensor): number {
  let least = 0;
  for (let i = 0; i < 64; i++) {
    const [x, y, z] = [xx - least, yy - least, zz - least];
    const minor = y * z - yz * yz;
    const determinant = x * minor + xy * (yz * xz - xy * z) + xz * (xy * yz - y * xz);
    const slope = minor + x * (y + z) - xy * xy - xz * xz;
    if (determinant > 0 && slope > 0) least += determinant / slope;
  }
  return least;
}

const [rowX, rowY, rowZ, image] = [new Vec(), new Vec(), new Vec(), new Vec()];

/** R·t·Rᵀ. `out` must not be `t`. */
export function rotateTensor(out: Tensor, t: Tensor, q: XYZW): Tensor {
  if (isIsotropic(t)) {
    out.xx = out.yy = out.zz = t.xx;
    out.xy = out.xz = out.yz = 0;
    return out;
  }
  const x = unrotate(rowX, X_AXIS, q);
  const y = unrotate(rowY, Y_AXIS, q);
  const z = unrotate(rowZ, Z_AXIS, q);
  transform(image, t, x);
  out.xx = x.x * image.x + x.y * image.y + x.z * image.z;
  out.xy = y.x * image.x + y.y * image.y + y.z * image.z;
  out.xz = z.x * image.x + z.y * image.y + z.z * image.z;
  transform(image, t, y);
  out.yy = y.x * image.x + y.y * image.y + y.z * image.z;
  out.yz = z.x * image.x + z.y * image.y + z.z * image.z;
  transform(image, t, z);
  out.zz = z.x * image.x + z.y * image.y + z.z * image.z;
  return out;
}

/** Bits for the axes that a body cannot turn about. */
export const LOCK_X = 1;
export const LOCK_Y = 2;
export const LOCK_Z = 4;
export const LOCK_ALL = 7;

/** The inverse within the axes that are not locked, and zero in the rows and columns of the others. */
export function invertTensor(out: Tensor, t: Tensor, locks: int): Tensor {
  const x = locks & LOCK_X ? 0 : 1;
  const y = locks & LOCK_Y ? 0 : 1;
  const z = locks & LOCK_Z ? 0 : 1;
  const xx = x ? t.xx : 1;
  const yy = y ? t.yy : 1;
  const zz = z ? t.zz : 1;
  const xy = x * y * t.xy;
  const xz = x * z * t.xz;
  const yz = y * z * t.yz;
  const determinant = xx * (yy * zz - yz * yz) + xy * (yz * xz - xy * zz) + xz * (xy * yz - yy * xz);
  const aligned = xy === 0 && xz === 0 && yz === 0;
  out.xx = aligned ? x / xx : (x * (yy * zz - yz * yz)) / determinant;
  out.yy = aligned ? y / yy : (y * (xx * zz - xz * xz)) / determinant;
  out.zz = aligned ? z / zz : (z * (xx * yy - xy * xy)) / determinant;
  out.xy = (yz * xz - xy * zz) / determinant;
  out.xz = (xy * yz - yy * xz) / determinant;
  out.yz = (xy * xz - xx * yz) / determinant;
  return out;
}
