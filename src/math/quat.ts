/** The engine's own rotations: unit quaternions, with x and y 0 in 2D. `out` may be one of the arguments. */
import type { int } from './int.ts';
import { atan2, cos, sin } from './trig.ts';
import { cross, dot, length, scale, Vec, vec, type XYZ } from './vec.ts';

export interface XYZW extends XYZ {
  readonly w: number;
}

export class Quat implements XYZW {
  x = 0;
  y = 0;
  z = 0;
  w = 1;
}

export const NO_TURN: XYZW = new Quat();

export function setQuat(out: Quat, x: number, y: number, z: number, w: number): Quat {
  out.x = x;
  out.y = y;
  out.z = z;
  out.w = w;
  return out;
}

/** A rotation of the public interface as one of the engine's. The hot functions stay fast by seeing no other kind of object. */
export const toQuat = ({ x, y, z, w }: XYZW): Quat => setQuat(new Quat(), x, y, z, w);

export function copyQuat(out: Quat, q: XYZW): Quat {
  out.x = q.x;
  out.y = q.y;
  out.z = q.z;
  out.w = q.w;
  return out;
}

export function conjugate(out: Quat, q: XYZW): Quat {
  out.x = 0 - q.x;
  out.y = 0 - q.y;
  out.z = 0 - q.z;
  out.w = q.w;
  return out;
}

/** The turn `a` after the turn `b`. */
export function multiply(out: Quat, a: XYZW, b: XYZW): Quat {
  const x = a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y;
  const y = a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z;
  const z = a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x;
  out.w = a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z;
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

export function normalizeQuat(out: Quat, q: XYZW): Quat {
  const size = Math.sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
  out.x = q.x / size;
  out.y = q.y / size;
  out.z = q.z / size;
  out.w = q.w / size;
  return out;
}

/** v + 2·u × (u × v + w·v), with u the vector part. `sense` −1 turns the other way. */
function turn(out: Vec, v: XYZ, q: XYZW, sense: number): Vec {
  const w = sense * q.w;
  const x = q.y * v.z - q.z * v.y + w * v.x;
  const y = q.z * v.x - q.x * v.z + w * v.y;
  const z = q.x * v.y - q.y * v.x + w * v.z;
  out.x = v.x + 2 * (q.y * z - q.z * y);
  out.y = v.y + 2 * (q.z * x - q.x * z);
  out.z = v.z + 2 * (q.x * y - q.y * x);
  return out;
}

export const rotate = (out: Vec, v: XYZ, q: XYZW): Vec => turn(out, v, q, 1);
export const unrotate = (out: Vec, v: XYZ, q: XYZW): Vec => turn(out, v, q, -1);

/** The turn about `vector` by its length. */
export function fromRotationVector(out: Quat, vector: XYZ): Quat {
  const angle = Math.sqrt(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
  const factor = angle > 0 ? sin(angle / 2) / angle : 0;
  return setQuat(out, vector.x * factor, vector.y * factor, vector.z * factor, cos(angle / 2));
}

/** By an angle, if the axis is a unit vector. */
export const turnAbout = (axis: XYZ, factor: number): Quat =>
  fromRotationVector(new Quat(), scale(new Vec(), axis, factor));

/** The rotation vector of the shorter way round. */
export function toRotationVector(out: Vec, q: XYZW): Vec {
  const sine = length(q);
  return scale(out, q, sine > 0 ? ((q.w < 0 ? -2 : 2) * atan2(sine, Math.abs(q.w))) / sine : 0);
}

export const fromAngle = (angle: number): Quat => setQuat(new Quat(), 0, 0, sin(angle / 2), cos(angle / 2));

/** The angle of a turn about z, in (−π, π]. */
export const toAngle = (q: XYZW): number => atan2(2 * q.w * q.z, (q.w - q.z) * (q.w + q.z));

function unitQuat({ x, y, z }: XYZ, w: number): Quat {
  const q = setQuat(new Quat(), x, y, z, w);
  return normalizeQuat(q, q);
}

/** The least turn from one unit vector to another. Between planar vectors it is about z. */
export function between(from: XYZ, to: XYZ): Quat {
  const cosine = dot(from, to);
  if (cosine < -0.5) {
    // The formula below loses its digits near half a turn, so make half a turn first.
    const axis = from.z === 0 ? vec(0, 0, 1) : vec(0, from.z, -from.y);
    const halfTurn = unitQuat(axis, 0);
    return multiply(halfTurn, between(scale(axis, from, -1), to), halfTurn);
  }
  return unitQuat(cross(new Vec(), from, to), 1 + cosine);
}

export function loadQuat(out: Quat, column: Float64Array, row: int): Quat {
  out.x = column[4 * row];
  out.y = column[4 * row + 1];
  out.z = column[4 * row + 2];
  out.w = column[4 * row + 3];
  return out;
}

export function storeQuat(column: Float64Array, row: int, q: XYZW): void {
  column[4 * row] = q.x;
  column[4 * row + 1] = q.y;
  column[4 * row + 2] = q.z;
  column[4 * row + 3] = q.w;
}

export const loadedQuat = (column: Float64Array, row: int): Quat => loadQuat(new Quat(), column, row);
