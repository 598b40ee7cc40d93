// Conversions that several adapters need.
import type { Body, Quaternion, Shape, Vector } from '../../scenes/types.ts';

export const ZERO = { x: 0, y: 0, z: 0 };
export const IDENTITY = { x: 0, y: 0, z: 0, w: 1 };

export function xyz({ x, y, z = 0 }: Vector = ZERO): Required<Vector> {
  return { x, y, z };
}

export function triple({ x, y, z = 0 }: Vector = ZERO): [number, number, number] {
  return [x, y, z];
}

export function length({ x, y, z = 0 }: Vector): number {
  return Math.hypot(x, y, z);
}

export function addScaled(a: Vector, b: Vector, factor: number): Required<Vector> {
  return { x: a.x + factor * b.x, y: a.y + factor * b.y, z: (a.z ?? 0) + factor * (b.z ?? 0) };
}

export function distance(a: Vector, b: Vector): number {
  return length(addScaled(a, b, -1));
}

function cross(a: Required<Vector>, b: Required<Vector>): Required<Vector> {
  return { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x };
}

export function rotate(rotation: Quaternion, vector: Vector): Required<Vector> {
  const once = cross(rotation, xyz(vector));
  return addScaled(addScaled(vector, once, 2 * rotation.w), cross(rotation, once), 2);
}

export function unrotate(rotation: Quaternion, vector: Vector): Required<Vector> {
  return rotate({ ...rotation, w: -rotation.w }, vector);
}

export function turnAboutZ(angle: number): Quaternion {
  return { x: 0, y: 0, z: Math.sin(angle / 2), w: Math.cos(angle / 2) };
}

export function toLocal(body: Body, point: Vector): Required<Vector> {
  return unrotate(body.rotation ?? turnAboutZ(body.angle ?? 0), addScaled(point, body.position, -1));
}

/** A unit vector at right angles to `axis`. */
export function perpendicular(axis: Vector): Required<Vector> {
  const normal = cross(xyz(axis), Math.abs(axis.x) < 0.5 ? { x: 1, y: 0, z: 0 } : { x: 0, y: 1, z: 0 });
  return addScaled(ZERO, normal, 1 / length(normal));
}

export function spin2d({ angularVelocity }: Body): number {
  return typeof angularVelocity === 'number' ? angularVelocity : 0;
}

export function spin3d({ angularVelocity }: Body): Required<Vector> {
  return typeof angularVelocity === 'object' ? xyz(angularVelocity) : ZERO;
}

export function halfExtents({ width, height, depth = 0 }: Extract<Shape, { type: 'box' }>): [number, number, number] {
  return [width / 2, height / 2, depth / 2];
}

/** From a capsule's centre to the centre of a cap. */
export function halfSpine({ height, radius }: Extract<Shape, { type: 'capsule' }>): number {
  return height / 2 - radius;
}

/** A body's shapes, each with its place in the body. */
export function partsOf({ shape }: Body): (Shape & { offset?: Vector })[] {
  return [shape].flat();
}

/** The area or volume of a ball or a box. */
export function volume(shape: Shape): number {
  if (shape.type === 'circle') return Math.PI * shape.radius ** 2;
  if (shape.type === 'sphere') return (4 / 3) * Math.PI * shape.radius ** 3;
  if (shape.type === 'box') return shape.width * shape.height * (shape.depth ?? 1);
  throw new Error(`no formula for the volume of a ${shape.type}`);
}
