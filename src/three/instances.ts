/** Keeps the instances of one mesh at their bodies' render poses. */
import { DynamicDrawUsage, type InstancedMesh, Matrix4, Quaternion, Vector3 } from 'three';
import type { Body, World } from '../3d.ts';
import { updateWorldMatrix, worldScale } from './frames.ts';

/** x, y, z, qx, qy, qz, qw. */
const POSE_SIZE = 7;
const NOTHING = new Matrix4().makeScale(0, 0, 0);

const [position, scale, meshScale] = [new Vector3(), new Vector3(), new Vector3()];
const rotation = new Quaternion();
const [matrix, toLocal] = [new Matrix4(), new Matrix4()];

/** Each instance's scale over its mesh's. It outlasts a list of bodies, since a hidden instance's matrix has none. */
const scalesOf = new WeakMap<InstancedMesh, Vector3[]>();

const isLive = (body: Body): boolean => !body.removed;

/** Which axis a mirrored instance reverses: the one that points most against the mesh's own, or against its body's. */
function reversedAxis(local: Matrix4, inWorld: Matrix4, body: Body): number {
  if (body.removed) rotation.identity();
  else rotation.set(body.rotation.x, body.rotation.y, body.rotation.z, body.rotation.w);
  const cosines = [0, 1, 2].map((axis) => {
    const along = (of: Matrix4): Vector3 => new Vector3().setFromMatrixColumn(of, axis).normalize();
    const ofBody = new Vector3().setComponent(axis, Math.sign(meshScale.getComponent(axis))).applyQuaternion(rotation);
    return Math.min(along(local).getComponent(axis), along(inWorld).dot(ofBody));
  });
  return cosines.indexOf(Math.min(...cosines));
}

function scaleOf(mesh: InstancedMesh, index: number, body: Body, earlier?: Vector3): Vector3 {
  const local = new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * index);
  if (local.getMaxScaleOnAxis() === 0) return earlier ?? new Vector3(1, 1, 1);
  const inWorld = matrix.multiplyMatrices(mesh.matrixWorld, local);
  const own = new Vector3().setFromMatrixScale(local);
  if (inWorld.determinant() !== 0) own.setFromMatrixScale(inWorld).divide(scale.setFromMatrixScale(mesh.matrixWorld));
  if (local.determinant() >= 0) return own;
  const known = earlier?.toArray().findIndex((factor) => factor < 0) ?? -1;
  const axis = known < 0 ? reversedAxis(local, inWorld, body) : known;
  return own.setComponent(axis, -own.getComponent(axis));
}

export class Instances {
  readonly #mesh: InstancedMesh;
  readonly #bodies: readonly Body[];
  readonly #scales: Vector3[];
  readonly #poses: Float64Array;

  constructor(mesh: InstancedMesh, bodies: readonly Body[]) {
    this.#mesh = mesh;
    this.#bodies = [...bodies];
    this.#poses = new Float64Array(POSE_SIZE * bodies.length);
    this.#scales = scalesOf.get(mesh) ?? [];
    scalesOf.set(mesh, this.#scales);
    updateWorldMatrix(mesh);
    worldScale(mesh, meshScale);
    bodies.forEach((body, index) => {
      this.#scales[index] = scaleOf(mesh, index, body, this.#scales[index]);
    });
    mesh.count = bodies.length;
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
  }

  place(world: World): void {
    const [mesh, bodies] = [this.#mesh, this.#bodies];
    updateWorldMatrix(mesh);
    // A mesh that is scaled to nothing shows nothing, and no matrix would undo that.
    if (mesh.matrixWorld.determinant() === 0) return;
    const poses = world.readTransforms(this.#poses, bodies.every(isLive) ? bodies : bodies.filter(isLive));
    toLocal.copy(mesh.matrixWorld).invert();
    worldScale(mesh, meshScale);
    for (let index = 0, at = 0; index < bodies.length; index++) {
      if (bodies[index].removed) {
        mesh.setMatrixAt(index, NOTHING);
        continue;
      }
      scale.multiplyVectors(this.#scales[index], meshScale);
      matrix.compose(position.fromArray(poses, at), rotation.fromArray(poses, at + 3), scale);
      mesh.setMatrixAt(index, matrix.premultiply(toLocal));
      at += POSE_SIZE;
    }
    mesh.instanceMatrix.needsUpdate = true;
    // three.js works these out again when it next culls or casts a ray.
    mesh.boundingSphere = null;
    mesh.boundingBox = null;
  }
}
