/** The shapes of KHR_implicit_shapes under a map. One that the map takes out of round becomes a hull. */
import { quat, type ShapeDefinition, type Vector, vec3 } from '../3d.ts';
import { type Affine, apply, turnOf, volumeOf } from './affine.ts';
import type { ImplicitShape } from './schema.ts';

/** Files hold their numbers in single precision, or rounded. */
const ROUNDING = 1e-4;
/** Of a hull's circles. */
const [SIDES, LATITUDES] = [24, 12];
/** Of its other radius: the tip of a capsule that ends in a point. */
const TIP = 1e-3;

/** By the engine's own sines, which are the same everywhere. */
const turned = (point: Vector, axis: Vector, share: number): Vector =>
  quat.rotate(quat.fromAxisAngle(axis, Math.PI * share), point);

const circle = (radius: number, y: number): Vector[] =>
  Array.from({ length: SIDES }, (_, i) => turned({ x: radius, y, z: 0 }, { x: 0, y: 1, z: 0 }, (2 * i) / SIDES));

const ball = (radius: number, level: number): Vector[] =>
  Array.from({ length: LATITUDES + 1 }, (_, i) =>
    turned({ x: 0, y: radius, z: 0 }, { x: 0, y: 0, z: 1 }, i / LATITUDES),
  ).flatMap(({ x, y }) => circle(x, level + y));

const corners = ([x, y, z]: readonly number[]): Vector[] =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((i) => ({
    x: x * ((i & 1) - 0.5),
    y: y * (((i >> 1) & 1) - 0.5),
    z: z * ((i >> 2) - 0.5),
  }));

const areEqual = (...sizes: number[]): boolean => Math.max(...sizes) <= (1 + ROUNDING) * Math.min(...sizes);

function planeShape({ sizeX, sizeZ, doubleSided }: ImplicitShape['plane'], map: Affine): ShapeDefinition {
  if (sizeX !== undefined && sizeZ !== undefined) {
    const points = corners([sizeX, 0, sizeZ]).map((corner) => apply(map, corner));
    return { type: 'mesh', vertices: points.flatMap(({ x, y, z }) => [x, y, z]), indices: [0, 4, 1, 1, 4, 5] };
  }
  if (doubleSided || sizeX !== undefined || sizeZ !== undefined)
    throw new RangeError(
      'A plane that is endless must be so both ways, and have one side. Give it a sizeX and a sizeZ.',
    );
  const normal = vec3.scale(vec3.cross(map.axes[2], map.axes[0]), Math.sign(volumeOf(map)));
  return { type: 'plane', normal, offset: map.origin };
}

export function implicitShape(shape: ImplicitShape, map: Affine): ShapeDefinition {
  const [x, y, z] = map.axes.map((axis) => vec3.length(axis));
  const units = map.axes.map((axis) => vec3.normalize(axis));
  const isSquare = units.every((unit, k) => Math.abs(vec3.dot(unit, units[(k + 1) % 3])) < ROUNDING);
  const pose = { offset: map.origin, rotation: turnOf(map.axes) };
  const hull = (...points: Vector[][]): ShapeDefinition => ({
    type: 'hull',
    points: points.flat().map((point) => apply(map, point)),
  });
  if (shape.type === 'plane') return planeShape(shape.plane, map);
  if (shape.type === 'box') {
    const [width, height, depth] = shape.box.size;
    return isSquare
      ? { type: 'box', width: x * width, height: y * height, depth: z * depth, ...pose }
      : hull(corners(shape.box.size));
  }
  const sphere = (radius: number, level: number): ShapeDefinition =>
    isSquare && areEqual(x, y, z)
      ? { type: 'sphere', radius: x * radius, offset: apply(map, { x: 0, y: level, z: 0 }) }
      : hull(ball(radius, level));
  if (shape.type === 'sphere') return sphere(shape.sphere.radius, 0);
  const { height, radiusBottom: bottom, radiusTop: top } = shape[shape.type];
  if (shape.type === 'cylinder') {
    if (!(isSquare && areEqual(x, z))) return hull(circle(bottom, -height / 2), circle(top, height / 2));
    if (bottom === top) return { type: 'cylinder', radius: x * top, height: y * height, ...pose };
    if (bottom > 0) return { type: 'cone', radius: x * bottom, topRadius: x * top, height: y * height, ...pose };
    const upsideDown = turnOf(map.axes.map((axis) => vec3.scale(axis, -1)));
    return { type: 'cone', radius: x * top, height: y * height, offset: map.origin, rotation: upsideDown };
  }
  // Its height is between the centres of its balls, of which one may hold the other.
  if (Math.abs(top - bottom) >= height) return sphere(Math.max(top, bottom), (Math.sign(top - bottom) * height) / 2);
  if (!(isSquare && areEqual(x, y, z))) return hull(ball(bottom, -height / 2), ball(top, height / 2));
  const [low, high] = [bottom || TIP * top, top || TIP * bottom];
  const offset = apply(map, { x: 0, y: (high - low) / 2, z: 0 });
  const sizes = { radius: x * low, ...(high !== low && { topRadius: x * high }), height: x * (height + low + high) };
  return { type: 'capsule', ...sizes, offset, rotation: pose.rotation };
}
