/** Maps that move, turn, stretch, shear and mirror. */
import { MathUtils, type mat4 } from '@gltf-transform/core';
import { quat, type Rotation, type Vector, vec3 } from '../3d.ts';

/** Where it takes each axis, and the origin. */
export interface Affine {
  readonly axes: readonly Vector[];
  readonly origin: Vector;
}

export interface Pose {
  readonly position: Vector;
  readonly rotation: Rotation;
}

export const vectorAt = (numbers: ArrayLike<number>, at = 0): Vector => ({
  x: numbers[at],
  y: numbers[at + 1],
  z: numbers[at + 2],
});
export const rotationAt = (numbers: ArrayLike<number>, at = 0): Rotation =>
  quat.normalize({ ...vectorAt(numbers, at), w: numbers[at + 3] });

export const IDENTITY: Affine = {
  axes: [vectorAt([1, 0, 0]), vectorAt([0, 1, 0]), vectorAt([0, 0, 1])],
  origin: vectorAt([0, 0, 0]),
};

export const along = ({ axes: [a, b, c] }: Affine, { x, y, z }: Vector): Vector => ({
  x: a.x * x + b.x * y + c.x * z,
  y: a.y * x + b.y * y + c.y * z,
  z: a.z * x + b.z * y + c.z * z,
});

export const apply = (map: Affine, point: Vector): Vector => vec3.add(map.origin, along(map, point));

export const chain = (outer: Affine, inner: Affine): Affine => ({
  axes: inner.axes.map((axis) => along(outer, axis)),
  origin: apply(outer, inner.origin),
});

export const fromParts = ({ position, rotation }: Pose, scale: ArrayLike<number> = [1, 1, 1]): Affine => ({
  axes: IDENTITY.axes.map((axis, k) => vec3.scale(quat.rotate(rotation, axis), scale[k])),
  origin: position,
});

/** Sixteen numbers, column by column. */
export const fromMatrix = (numbers: ArrayLike<number>, at = 0): Affine => ({
  axes: [0, 4, 8].map((column) => vectorAt(numbers, at + column)),
  origin: vectorAt(numbers, at + 12),
});

/** From the world into a pose's frame. */
export function into({ position, rotation }: Pose): Affine {
  const back = quat.invert(rotation);
  return fromParts({ position: quat.rotate(back, vec3.scale(position, -1)), rotation: back });
}

export const volumeOf = ({ axes: [x, y, z] }: Affine): number => vec3.dot(vec3.cross(x, y), z);

/** The turn of three axes. If they are mirrored, x is taken to be the one that is reversed. */
export function turnOf(axes: readonly Vector[]): Rotation {
  const [matrix, rotation] = [
    [...axes.flatMap(({ x, y, z }) => [x, y, z, 0]), 0, 0, 0, 1],
    [0, 0, 0, 1],
  ];
  if (volumeOf({ ...IDENTITY, axes }) !== 0)
    MathUtils.decompose(matrix as mat4, [0, 0, 0], rotation as never, [1, 1, 1]);
  return rotationAt(rotation);
}
