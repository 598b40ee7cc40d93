/** Makes shapes from the meshes under an object. */
import { Box3, type Object3D, Triangle, Vector3 } from 'three';
import type { Rotation, ShapeDefinition, Vector } from '../3d.ts';
import { oneOf } from '../checks/checks.ts';
import { checkObject, intoBodyOf, poseFields, updateWorldMatrix } from './frames.ts';
import { type Surface, surfacesOf } from './surface.ts';

const KINDS = ['box', 'sphere', 'hull', 'hulls', 'mesh'] as const;

/** What is fitted to an object: a box or a sphere around it, its convex hull, a hull for each mesh, or its very triangles. */
export type ShapeKind = (typeof KINDS)[number];

type ShapeOf<Kind extends ShapeKind> = Kind extends 'hulls'
  ? Extract<ShapeDefinition, { type: 'hull' }>[]
  : Extract<ShapeDefinition, { type: Kind }>;

/** As shares of a surface's diagonal: how far from a plane float32 may leave it, and how thick a flat one is made. */
const [FLAT, THICKNESS] = [1e-6, 1e-3];

const plain = ({ x, y, z }: Vector): Vector => ({ x, y, z });

/** A flat surface has no inside, so it is given a back. Its front stays where it is drawn. */
function solidPoints({ points, indices }: Surface): Vector3[] {
  const [triangle, largest] = [new Triangle(), new Triangle()];
  for (let first = 0; first < indices.length; first += 3) {
    triangle.setFromPointsAndIndices(points, indices[first], indices[first + 1], indices[first + 2]);
    if (triangle.getArea() > largest.getArea()) largest.copy(triangle);
  }
  const normal = largest.getNormal(new Vector3());
  const level = normal.dot(largest.a);
  const diagonal = new Box3().setFromPoints(points).getSize(new Vector3()).length();
  if (points.some((point) => Math.abs(normal.dot(point) - level) > FLAT * diagonal)) return points;
  return [...points, ...points.map((point) => point.clone().addScaledVector(normal, -THICKNESS * diagonal))];
}

/** @internal */
export function fit(surface: Surface, kind: Exclude<ShapeKind, 'hulls'>): ShapeDefinition {
  const points = kind === 'box' || kind === 'hull' ? solidPoints(surface) : surface.points;
  if (kind === 'hull') return { type: kind, points: points.map(plain) };
  if (kind === 'mesh')
    return { type: kind, vertices: points.flatMap(({ x, y, z }) => [x, y, z]), indices: surface.indices };
  const box = new Box3().setFromPoints(points);
  const offset = plain(box.getCenter(new Vector3()));
  const size = box.getSize(new Vector3());
  if (kind === 'box') return { type: kind, width: size.x, height: size.y, depth: size.z, offset };
  return { type: kind, radius: points.reduce((most, point) => Math.max(most, point.distanceTo(offset)), 0), offset };
}

/**
 * The `shape`, `position` and `rotation` of a body that lies where an object does in the world, to give to `world.add`.
 * The shape covers all the meshes under the object, with their transforms and every parent's scale applied.
 */
export function bodyFrom<Kind extends ShapeKind>(
  object: Object3D,
  kind: Kind,
): { shape: ShapeOf<Kind>; position: Vector; rotation: Rotation } {
  checkObject(object, 'object');
  oneOf(KINDS)(kind, 'kind');
  updateWorldMatrix(object);
  // Unlike the call above, this one also brings skinned meshes up to date.
  object.updateMatrixWorld(true);
  const surfaces = surfacesOf(object.getObjectsByProperty('isMesh', true), intoBodyOf(object), kind === 'hulls');
  if (surfaces.length === 0) throw new RangeError('object must be or hold a mesh, but it has no triangles.');
  const shape = (
    kind === 'hulls' ? surfaces.map((each) => fit(each, 'hull')) : fit(surfaces[0], kind)
  ) as ShapeOf<Kind>;
  return { shape, ...poseFields(object) };
}

/** The `shape` of `bodyFrom` alone: it is in the object's own frame, at the size that it has in the world. */
export function shapeFrom<Kind extends ShapeKind>(object: Object3D, kind: Kind): ShapeOf<Kind> {
  return bodyFrom(object, kind).shape;
}
