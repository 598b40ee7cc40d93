/**
 * The engine's own vectors. They always have three components, and z is 0 in 2D. Functions write into `out`,
 * which may be one of the arguments, so that nothing is allocated.
 */
import type { int } from './int.ts';

export interface XYZ {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export class Vec implements XYZ {
  x = 0;
  y = 0;
  z = 0;
}

export const ORIGIN: XYZ = new Vec();

export function set(out: Vec, x: number, y: number, z: number): Vec {
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

export const vec = (x: number, y: number, z: number): Vec => set(new Vec(), x, y, z);

/** A planar or spatial vector of the public interface as one of the engine's. */
export const toVec = (a: { readonly x: number; readonly y: number; readonly z?: number }): Vec =>
  vec(a.x, a.y, a.z ?? 0);

// The functions below assign their results themselves: a number passed to a call that is not inlined is boxed.

export function copy(out: Vec, a: XYZ): Vec {
  out.x = a.x;
  out.y = a.y;
  out.z = a.z;
  return out;
}

export function negate(out: Vec, a: XYZ): Vec {
  out.x = 0 - a.x;
  out.y = 0 - a.y;
  out.z = 0 - a.z;
  return out;
}

export function add(out: Vec, a: XYZ, b: XYZ): Vec {
  out.x = a.x + b.x;
  out.y = a.y + b.y;
  out.z = a.z + b.z;
  return out;
}

export function subtract(out: Vec, a: XYZ, b: XYZ): Vec {
  out.x = a.x - b.x;
  out.y = a.y - b.y;
  out.z = a.z - b.z;
  return out;
}

export function scale(out: Vec, a: XYZ, factor: number): Vec {
  out.x = a.x * factor;
  out.y = a.y * factor;
  out.z = a.z * factor;
  return out;
}

export function addScaled(out: Vec, a: XYZ, b: XYZ, factor: number): Vec {
  out.x = a.x + b.x * factor;
  out.y = a.y + b.y * factor;
  out.z = a.z + b.z * factor;
  return out;
}

export function cross(out: Vec, a: XYZ, b: XYZ): Vec {
  const x = a.y * b.z - a.z * b.y;
  const y = a.z * b.x - a.x * b.z;
  out.z = a.x * b.y - a.y * b.x;
  out.x = x;
  out.y = y;
  return out;
}

export const dot = (a: XYZ, b: XYZ): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const length = (a: XYZ): number => Math.sqrt(dot(a, a));
export const isZero = (a: XYZ): boolean => a.x === 0 && a.y === 0 && a.z === 0;

/** The zero vector stays zero. */
export function normalize(out: Vec, a: XYZ): Vec {
  const size = Math.sqrt(a.x * a.x + a.y * a.y + a.z * a.z) || 1;
  out.x = a.x / size;
  out.y = a.y / size;
  out.z = a.z / size;
  return out;
}

/** Reads one row of a column of vectors. */
export function load(out: Vec, column: Float64Array, row: int): Vec {
  out.x = column[3 * row];
  out.y = column[3 * row + 1];
  out.z = column[3 * row + 2];
  return out;
}

export function store(column: Float64Array, row: int, a: XYZ): void {
  column[3 * row] = a.x;
  column[3 * row + 1] = a.y;
  column[3 * row + 2] = a.z;
}

export const loaded = (column: Float64Array, row: int): Vec => load(new Vec(), column, row);

/** Turns a sum of so many vectors into their mean. */
export function divide(sum: Vec, count: number): void {
  sum.x /= count;
  sum.y /= count;
  sum.z /= count;
}
