/** The table of bodies. */
import type { int } from '../math/int.ts';
import { MOTION, ROTATION, SPIN, TENSOR, VECTOR } from '../math/layout.ts';
import { loadQuat, Quat, rotate, type XYZW } from '../math/quat.ts';
import { invertTensor, loadTensor, rotateTensor, storeTensor, Tensor } from '../math/tensor.ts';
import { add, cross, load, subtract, Vec, type XYZ } from '../math/vec.ts';
import type { BodySpec } from './specs.ts';
import { float32, float64, int32, objects, type Table, uint8 } from './table.ts';

export const STATIC = 0;
export const KINEMATIC = 1;
export const DYNAMIC = 2;

/** Flags: it is swept against moving bodies too. */
export const BULLET = 1;
/** Its inverse inertia in the world changes as it turns. */
export const LOPSIDED = 2;
/** It is lopsided and free to turn about every axis, so the gyroscopic term applies. */
export const GYROSCOPIC = 4;

/** Where a kinematic body's origin is to be after the next step. */
export interface Target {
  readonly position: XYZ;
  readonly rotation: XYZW;
  /** During that step, the velocities that it goes back to afterwards. */
  readonly own?: { readonly velocity: XYZ; readonly angularVelocity: XYZ };
}

export const bodyColumns = {
  /** 0 in a free row, and for `GROUND`. */
  id: int32('defining'),
  spec: objects<BodySpec>('defining'),
  /** The centre of mass, in the world. */
  center: float64('defining', VECTOR),
  rotation: float64('defining', ROTATION),
  velocity: float64('defining', VECTOR),
  angularVelocity: float64('defining', SPIN),
  force: float64('defining', VECTOR),
  torque: float64('defining', SPIN),
  target: objects<Target | undefined>('defining'),
  lastAcceleration: float64('defining', VECTOR),
  /** The angle last assigned in 2D, which reads back to the bit for as long as the body has not turned. */
  givenAngle: float64('defining'),
  /** How long it has been nearly still, in seconds. */
  quietTime: float64('defining'),
  /** While it sleeps, the next body in its island's ring. */
  nextAsleep: int32('defining'),
  /** What the fields pushed it with when they were last asked. A change wakes it. */
  fieldForce: float64('defining', VECTOR),

  type: uint8('derived'),
  flags: uint8('derived'),
  /** The `LOCK_` bits. In 2D, x and y are always locked. */
  locks: uint8('derived'),
  mass: float64('derived'),
  /** 0 unless it is dynamic, as is `inverseInertia`. */
  inverseMass: float64('derived'),
  /** In the body's frame, about the centre of mass. */
  inertia: float64('derived', TENSOR),
  /** In the world's frame, with the locks applied. */
  inverseInertia: float64('derived', TENSOR),
  localCenter: float64('derived', VECTOR),
  linearDamping: float64('derived'),
  angularDamping: float64('derived'),
  gravityScale: float64('derived'),
  acceleration: float64('derived', VECTOR),
  /** The most that turning by a radian moves its surface in or out. It is 0 for a ball. */
  reach: float64('derived'),
  /** The thickness of its thickest solid shape. */
  size: float64('derived'),

  /** 1 if `ignore` has ever named it. */
  ignoring: uint8('cache'),
  firstShape: int32('cache'),
  /** The first end, in the pair table, that is at this body. */
  firstEnd: int32('cache'),
  /** The same in the joint table. */
  firstJointEnd: int32('cache'),
  /** How far its surface has moved since it was made. Manifolds expire by it. */
  odometer: float64('cache'),
  /** Its motion in its `quietTime`. */
  strayed: float32('cache', MOTION),
  /** How far its surface ended the last step from where its contacts took it to be. */
  offCourse: float32('cache'),
  /** How far its surface will move in a step at its present velocities. */
  stride: float64('cache'),
  /** The shares of those two that come from turning. */
  turned: float64('cache'),
  turnStride: float64('cache'),
  /** Its odometer plus its stride. */
  horizon: float64('cache'),
  /** Its shapes' bounds serve until its horizon reaches this. */
  boundsExpiry: float64('cache'),
  /** A bit for each colour that one of its contacts has, and the same for its joints. */
  colours: int32('cache'),
  jointColours: int32('cache'),
  /** How hard the fast solver works on its island. */
  effort: uint8('cache'),
  /** 0 if that is yet to be chosen, and 1 once it is. The fast solver adds the bits `BAFFLED` and `OUTDATED`. */
  planned: uint8('cache'),
  /** The constraints that its island had when that was chosen. */
  crowd: int32('cache'),
  /** Its pose before the last step of `advance`. */
  previousCenter: float64('cache', VECTOR),
  previousRotation: float64('cache', ROTATION),
  /** Within a step, the id of the dynamic body that a character stands on. Otherwise 0. */
  footing: int32('derived'),
  /** Within a step of the fast solver, its spin at the start. */
  previousSpin: float64('derived', SPIN),
};

export type Bodies = Table<typeof bodyColumns>;

const rotation = new Quat();
const [vector, arm] = [new Vec(), new Vec()];
const [local, inWorld] = [new Tensor(), new Tensor()];

/** The body's inertia in the world's frame. */
export function worldInertia(out: Tensor, bodies: Bodies, body: int): Tensor {
  return rotateTensor(out, loadTensor(local, bodies.inertia, body), loadQuat(rotation, bodies.rotation, body));
}

/** To be called when a dynamic body's inertia or locks change, or a lopsided one turns. */
export function updateInverseInertia(bodies: Bodies, body: int): void {
  const turns = bodies.flags[body] & LOPSIDED;
  const inertia = turns ? worldInertia(inWorld, bodies, body) : loadTensor(inWorld, bodies.inertia, body);
  storeTensor(bodies.inverseInertia, body, invertTensor(inWorld, inertia, bodies.locks[body]));
}

/** Where the body's own origin is. */
export function originOf(out: Vec, bodies: Bodies, body: number): Vec {
  rotate(arm, load(arm, bodies.localCenter, body), loadQuat(rotation, bodies.rotation, body));
  return subtract(out, load(out, bodies.center, body), arm);
}

/** That of A's centre, as seen from B's. */
export const relativeVelocity = (out: Vec, { velocity }: Bodies, a: int, b: int): Vec =>
  subtract(out, load(out, velocity, a), load(vector, velocity, b));

/** The velocity of the body's point that is at `point` in the world. */
export function velocityAt(out: Vec, bodies: Bodies, body: int, point: XYZ): Vec {
  subtract(arm, point, load(arm, bodies.center, body));
  cross(arm, load(vector, bodies.angularVelocity, body), arm);
  return add(out, load(out, bodies.velocity, body), arm);
}
