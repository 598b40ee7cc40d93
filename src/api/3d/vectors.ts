import {
  between,
  conjugate,
  multiply,
  normalizeQuat,
  Quat,
  rotate,
  toQuat,
  toRotationVector,
  turnAbout,
} from '../../math/quat.ts';
import { cross, length, normalize, toVec, Vec } from '../../math/vec.ts';
import { type VectorHelpers, vectorHelpers } from '../vectors.ts';

/** A point or a direction. Any object with these fields is accepted, and copied. */
export interface Vector {
  /** Along x. */
  readonly x: number;
  /** Along y. */
  readonly y: number;
  /** Along z. */
  readonly z: number;
}

/** A quaternion. One that is given is normalised. */
export interface Rotation extends Vector {
  /** The cosine of half the angle. x, y and z are the axis times its sine. */
  readonly w: number;
}

interface Vec3 extends VectorHelpers<Vector> {
  /** a × b, by the right-hand rule. */
  cross(a: Vector, b: Vector): Vector;
  /** `a` turned by a rotation. */
  rotate(a: Vector, rotation: Rotation): Vector;
}

interface Quaternions {
  /** No turn. */
  readonly identity: Rotation;
  /** The turn by an angle in radians about an axis of any length. */
  fromAxisAngle(axis: Vector, angle: number): Rotation;
  /** The unit axis, and the angle in radians from 0 to π. */
  toAxisAngle(rotation: Rotation): { axis: Vector; angle: number };
  /** The least turn that takes one direction to another. */
  between(from: Vector, to: Vector): Rotation;
  /** The turn `a` after the turn `b`. */
  multiply(a: Rotation, b: Rotation): Rotation;
  /** The opposite turn. */
  invert(rotation: Rotation): Rotation;
  /** The same turn as a quaternion of unit length. */
  normalize(rotation: Rotation): Rotation;
  /** `vector` turned by `rotation`. */
  rotate(rotation: Rotation, vector: Vector): Vector;
  /** The angle of the turn from one to the other, in radians from 0 to π. */
  angleBetween(a: Rotation, b: Rotation): number;
  /** From `a` at `share` 0 to `b` at 1, the shorter way round and at a steady rate. */
  slerp(a: Rotation, b: Rotation, share: number): Rotation;
}

const plain = ({ x, y, z }: Vector): Vector => ({ x: x + 0, y: y + 0, z: z + 0 });
const plainTurn = (q: Rotation): Rotation => ({ ...plain(q), w: q.w });
const unit = (a: Vector): Vec => normalize(new Vec(), toVec(a));
const turnFromTo = (a: Rotation, b: Rotation): Vec =>
  toRotationVector(new Vec(), multiply(new Quat(), b, conjugate(new Quat(), a)));

/** Functions on plain `{ x, y, z }` vectors. They give the same bits in every JavaScript engine. */
export const vec3: Vec3 = /* @__PURE__ */ Object.freeze<Vec3>({
  ...vectorHelpers<Vector>(
    (a, b, each) => ({ x: each(a.x, b.x), y: each(a.y, b.y), z: each(a.z, b.z) }),
    (a, b) => a.x * b.x + a.y * b.y + a.z * b.z,
  ),
  cross: (a, b) => plain(cross(new Vec(), toVec(a), toVec(b))),
  rotate: (a, rotation) => plain(rotate(new Vec(), toVec(a), toQuat(rotation))),
});

/** Functions on plain `{ x, y, z, w }` rotations. */
export const quat: Quaternions = /* @__PURE__ */ Object.freeze<Quaternions>({
  identity: Object.freeze({ x: 0, y: 0, z: 0, w: 1 }),
  fromAxisAngle: (axis, angle) => plainTurn(turnAbout(unit(axis), angle)),
  toAxisAngle(rotation) {
    const turn = toRotationVector(new Vec(), toQuat(rotation));
    return { axis: length(turn) > 0 ? plain(unit(turn)) : { x: 1, y: 0, z: 0 }, angle: length(turn) };
  },
  between: (from, to) => plainTurn(between(unit(from), unit(to))),
  multiply: (a, b) => plainTurn(multiply(new Quat(), toQuat(a), toQuat(b))),
  invert: (rotation) => plainTurn(conjugate(new Quat(), toQuat(rotation))),
  normalize: (rotation) => plainTurn(normalizeQuat(new Quat(), toQuat(rotation))),
  rotate: (rotation, vector) => vec3.rotate(vector, rotation),
  angleBetween: (a, b) => length(turnFromTo(toQuat(a), toQuat(b))),
  slerp: (a, b, share) =>
    plainTurn(multiply(new Quat(), turnAbout(turnFromTo(toQuat(a), toQuat(b)), share), toQuat(a))),
});
