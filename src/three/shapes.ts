/** Makes shapes from the meshes under an object. */
import { Box3, type InstancedMesh, Matrix4, type Mesh, type Object3D, Quaternion, Vector3 } from 'three';
import type { Rotation, ShapeDefinition, Vector } from '../3d.ts';
import { oneOf } from '../checks/checks.ts';
import { checkObject, parentTurn } from './frames.ts';

const KINDS = ['box', 'sphere', 'hull', 'mesh'] as const;

/** What is fitted to an object: a box or a sphere around it, its convex hull, or its very triangles. */
export type ShapeKind = (typeof KINDS)[number];

type ShapeOf<Kind extends ShapeKind> = Extract<ShapeDefinition, { type: Kind }>;

/** Triangles that share their corners, which three.js repeats at each crease and seam. */
class Surface {
  readonly points: Vector3[] = [];
  readonly indices: number[] = [];
  readonly #known = new Map<string, number>();

  add(mesh: Mesh, placement: Matrix4): void {
    const { index, attributes, drawRange } = mesh.geometry;
    if (!attributes.position) return;
    const end = Math.min((index ?? attributes.position).count, drawRange.start + drawRange.count);
    const winding = placement.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    const corners: number[] = [];
    for (let first = drawRange.start; first + 3 <= end; first += 3) {
      const [a, b, c] = winding.map((corner) => {
        const vertex = index ? index.getX(first + corner) : first + corner;
        corners[vertex] ??= this.#indexOf(mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(placement));
        return corners[vertex];
      });
      if (a !== b && b !== c && c !== a) this.indices.push(a, b, c);
    }
  }

  #indexOf(point: Vector3): number {
    const key = `${point.x} ${point.y} ${point.z}`;
    const index = this.#known.get(key) ?? this.points.push(point) - 1;
    this.#known.set(key, index);
    return index;
  }
}

const plain = ({ x, y, z }: Vector): Vector => ({ x, y, z });

function placementsOf(mesh: Mesh | InstancedMesh): Matrix4[] {
  if (!('isInstancedMesh' in mesh)) return [mesh.matrixWorld.clone()];
  return Array.from({ length: mesh.count }, (_, index) =>
    new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * index).premultiply(mesh.matrixWorld),
  );
}

function surfaceOf(object: Object3D, toBody: Matrix4): Surface {
  const surface = new Surface();
  object.traverse((part) => {
    if (!(part as Mesh).isMesh) return;
    for (const placement of placementsOf(part as Mesh)) surface.add(part as Mesh, placement.premultiply(toBody));
  });
  if (surface.indices.length === 0) throw new RangeError('object must be or hold a mesh, but it has no triangles.');
  return surface;
}

function fit({ points, indices }: Surface, kind: ShapeKind): ShapeDefinition {
  if (kind === 'hull') return { type: kind, points: points.map(plain) };
  if (kind === 'mesh') return { type: kind, vertices: points.flatMap(({ x, y, z }) => [x, y, z]), indices };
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
  object.updateWorldMatrix(true, false);
  // Unlike the call above, this one also brings skinned meshes up to date.
  object.updateMatrixWorld(true);
  const position = new Vector3().setFromMatrixPosition(object.matrixWorld);
  const turn = parentTurn(object, new Quaternion()).multiply(object.quaternion).normalize();
  const toBody = new Matrix4().compose(position, turn, new Vector3(1, 1, 1)).invert();
  const shape = fit(surfaceOf(object, toBody), kind) as ShapeOf<Kind>;
  return { shape, position: plain(position), rotation: { ...plain(turn), w: turn.w } };
}

/** The `shape` of `bodyFrom` alone: it is in the object's own frame, at the size that it has in the world. */
export function shapeFrom<Kind extends ShapeKind>(object: Object3D, kind: Kind): ShapeOf<Kind> {
  return bodyFrom(object, kind).shape;
}
