/** The geometry of each kind of shape. Shapes that differ only in size share one, and are drawn as its instances. */
import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  CircleGeometry,
  CylinderGeometry,
  Matrix4,
  PlaneGeometry,
  SphereGeometry,
  Vector3,
} from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';
import { type GridShape, type ShapeDefinition, type Vector, vec3, World } from '../../src/3d.ts';

export interface Form {
  /** The same for shapes that share a geometry. */
  readonly key: string;
  /** `count` is the number of its instances, which get less detail when they are many. */
  create(count: number): BufferGeometry;
  /** From the geometry to the shape's frame. */
  readonly placement: Matrix4;
}

/** In radians: a sharper edge of a mesh is drawn as an edge. */
const CREASE = 0.6;
const UP = new Vector3(0, 1, 0);

function form(key: unknown, create: Form['create'], x = 1, y = x, z = x): Form {
  return { key: JSON.stringify(key), create, placement: new Matrix4().makeScale(x, y, z) };
}

function sphere(count: number): BufferGeometry {
  const segments = count > 2000 ? 12 : count > 100 ? 22 : 32;
  return new SphereGeometry(1, segments, Math.round(0.7 * segments));
}

function triangles(vertices: ArrayLike<number>, indices?: ArrayLike<number> | null): BufferGeometry {
  // Corners are matched on a grid of 0.01, so the mesh is given a size at which that is fine.
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(Float32Array.from(vertices), 3));
  geometry.computeBoundingSphere();
  const scale = 1000 / (geometry.boundingSphere?.radius || 1);
  if (indices) geometry.setIndex(Array.from(indices));
  return toCreasedNormals(geometry.scale(scale, scale, scale), CREASE).scale(1 / scale, 1 / scale, 1 / scale);
}

function terrain({
  heights,
  columns,
  rows,
  width,
  depth,
}: Extract<ShapeDefinition, { type: 'heightfield' }>): BufferGeometry {
  const geometry = new PlaneGeometry(width, depth, columns - 1, rows - 1).rotateX(-Math.PI / 2);
  for (let index = 0; index < heights.length; index++) geometry.attributes.position.setY(index, heights[index]);
  geometry.computeVertexNormals();
  return geometry;
}

/** Any convex shape: the hull of its points that are nearest to far ones all round. */
function convex(shape: ShapeDefinition): BufferGeometry {
  const world = new World();
  const bare = { offset: undefined, rotation: undefined, sensor: false, fluid: undefined, category: 1 };
  const { min, max } = world.add({ type: 'static', shape: { ...shape, ...bare } }).bounds;
  const size = vec3.distance(min, max);
  const { position } = new SphereGeometry(10 * size, 32, 24).attributes;
  const points = Array.from({ length: position.count }, (_, i) => {
    const far = new Vector3().fromBufferAttribute(position, i);
    return far.copy(world.closestPoint(far)?.point ?? min);
  });
  return triangles(new ConvexGeometry(points).attributes.position.array);
}

/** The faces between solid and empty, for cells of size 1. */
function voxels({ columns, rows, layers, cells }: GridShape): BufferGeometry {
  const isSolid = ([x, y, z]: number[]): boolean =>
    x >= 0 && y >= 0 && x < columns && y < rows && z < layers && cells[(z * rows + y) * columns + x] > 0;
  const cube = new BoxGeometry().translate(0.5, 0.5, 0.5).toNonIndexed();
  const { position, normal } = cube.attributes;
  const vertices: number[] = [];
  for (let index = 0; index < cells.length; index++) {
    const cell = [index % columns, Math.floor(index / columns) % rows, Math.floor(index / columns / rows)];
    for (let first = 0; first < position.count && cells[index]; first += 6) {
      if (isSolid(cell.map((place, k) => place + normal.getComponent(first, k)))) continue;
      for (let i = first; i < first + 6; i++)
        vertices.push(...cell.map((place, k) => place + position.getComponent(i, k)));
    }
  }
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(Float32Array.from(vertices), 3));
  geometry.computeVertexNormals();
  return geometry;
}

/** A rectangle of the given size, or else a wide disc. */
function plane(normal: Vector, size: readonly [number, number] | number): Form {
  const made =
    typeof size === 'number'
      ? form('disc', () => new CircleGeometry(1, 32), size)
      : form('pane', () => new PlaneGeometry(), ...size, 1);
  made.placement.premultiply(new Matrix4().lookAt(new Vector3().copy(normal), new Vector3(), UP));
  return made;
}

export function formOf(shape: ShapeDefinition, planeSize: readonly [number, number] | number): Form {
  switch (shape.type) {
    case 'sphere':
      return form('sphere', sphere, shape.radius);
    case 'box':
      return form('box', () => new BoxGeometry(), shape.width, shape.height, shape.depth);
    case 'cylinder':
      return form('cylinder', () => new CylinderGeometry(), shape.radius, shape.height, shape.radius);
    case 'cone': {
      const taper = (shape.topRadius ?? 0) / shape.radius;
      return form(['cone', taper], () => new CylinderGeometry(taper), shape.radius, shape.height, shape.radius);
    }
    case 'grid':
      return form(shape, () => voxels(shape), shape.size);
    case 'capsule': {
      if (shape.topRadius !== undefined) break;
      const middle = shape.height / shape.radius - 2;
      return form(['capsule', middle.toFixed(3)], () => new CapsuleGeometry(1, middle, 6, 16), shape.radius);
    }
    case 'hull':
      return form(shape.points, () => new ConvexGeometry(shape.points.map((point) => new Vector3().copy(point))));
    case 'mesh':
      return form([shape.vertices, shape.indices], () => triangles(shape.vertices, shape.indices));
    case 'heightfield':
      return form(shape, () => terrain(shape));
    case 'plane':
      return plane(shape.normal, planeSize);
  }
  return form(shape, () => convex(shape));
}
