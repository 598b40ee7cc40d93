/** Gathers the triangles that three.js draws under an object. */
import { type BatchedMesh, type InstancedMesh, Matrix4, Mesh, type Object3D, Vector3 } from 'three';

/** A run of a geometry's indices, or of its vertices if it has none. */
interface Range {
  readonly start: number;
  readonly count: number;
}

/** Triangles that share their corners, which three.js repeats at each crease and seam. */
export class Surface {
  readonly points: Vector3[] = [];
  readonly indices: number[] = [];
  readonly #known = new Map<string, number>();

  add(mesh: Mesh, placement: Matrix4, { start, count }: Range = mesh.geometry.drawRange): void {
    const { index, attributes } = mesh.geometry;
    if (!attributes.position) return;
    const end = Math.min((index ?? attributes.position).count, start + count);
    const winding = placement.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    const corners: number[] = [];
    for (let first = start; first + 3 <= end; first += 3) {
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

/** Scaling an instance to nothing is how one is taken out of a mesh. */
function addInstance(next: () => Surface, mesh: Mesh, instance: Matrix4, placement: Matrix4, range?: Range): void {
  if (instance.getMaxScaleOnAxis() > 0) next().add(mesh, instance.premultiply(placement), range);
}

function addInstanced(next: () => Surface, mesh: InstancedMesh, placement: Matrix4): void {
  const [single, instance] = [new Mesh(mesh.geometry), new Matrix4()];
  for (let index = 0; index < mesh.count; index++) {
    if (mesh.morphTexture && single.morphTargetInfluences) mesh.getMorphAt(index, single);
    mesh.getMatrixAt(index, instance);
    addInstance(next, single, instance, placement);
  }
}

/** A batch tells of a deleted instance only by throwing or, in some releases, by giving −1. */
function geometryIdOf(batch: BatchedMesh, id: number): number {
  try {
    return batch.getGeometryIdAt(id);
  } catch {
    return -1;
  }
}

function addBatched(next: () => Surface, batch: BatchedMesh, placement: Matrix4): void {
  if (!batch.getGeometryRangeAt) throw new TypeError('object holds a BatchedMesh, which needs three.js r169 or later.');
  for (let id = 0, found = 0; id < batch.maxInstanceCount && found !== batch.instanceCount; id++) {
    const geometryId = geometryIdOf(batch, id);
    if (geometryId < 0) continue;
    found++;
    const range = batch.getGeometryRangeAt(geometryId) as Range;
    addInstance(next, batch, batch.getMatrixAt(id, new Matrix4()), placement, range);
  }
}

/** Wide lines are meshes to three.js, but their triangles are only a template for its shader. */
const isSolid = (part: Object3D): part is Mesh =>
  (part as Mesh).isMesh && !('isLineSegmentsGeometry' in (part as Mesh).geometry);

/** One surface, or one for each mesh and instance. `toBody` takes the world's coordinates to those that they are to have. */
export function surfacesOf(parts: readonly Object3D[], toBody: Matrix4, separate: boolean): Surface[] {
  const surfaces: Surface[] = [];
  const next = (): Surface => surfaces[separate || surfaces.length === 0 ? surfaces.push(new Surface()) - 1 : 0];
  for (const part of parts.filter(isSolid)) {
    const placement = part.matrixWorld.clone().premultiply(toBody);
    if ('isInstancedMesh' in part) addInstanced(next, part as InstancedMesh, placement);
    else if ('isBatchedMesh' in part) addBatched(next, part as BatchedMesh, placement);
    else next().add(part, placement);
  }
  return surfaces.filter(({ indices }) => indices.length > 0);
}
