/** Keeps objects and instances at their bodies' render poses. */
import { DynamicDrawUsage, type InstancedMesh, Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import type { Body, World } from '../3d.ts';
import { outOfRange, wrongType } from '../checks/checks.ts';
import { checkObject, parentTurn } from './frames.ts';

/** x, y, z, qx, qy, qz, qw. */
const POSE_SIZE = 7;
const UNSCALED = new Vector3(1, 1, 1);
const NOTHING = new Matrix4().makeScale(0, 0, 0);

const position = new Vector3();
const rotation = new Quaternion();
const inherited = new Quaternion();
const matrix = new Matrix4();
const toLocal = new Matrix4();

interface Single {
  readonly body: Body;
  /** Whether `update` hid the object, and so may show it again. */
  hidden: boolean;
}

interface Instances {
  readonly bodies: readonly Body[];
  readonly scales: readonly Vector3[];
}

const isLive = (body: Body): boolean => !body.removed;

/** Moves three.js objects with their bodies. An object is hidden while its body is removed. */
export class MeshSync {
  readonly #world: World;
  readonly #singles = new Map<Object3D, Single>();
  readonly #instanced = new Map<Object3D, Instances>();
  #poses = new Float64Array(POSE_SIZE);

  /** For the bodies of one world. */
  constructor(world: World) {
    if (world?.dimensions !== 3) wrongType('world', 'a World of kuula/3d', world);
    this.#world = world;
  }

  /** Has an object follow a body. The object keeps its scale, and may have any parent. */
  add(body: Body, object: Object3D): void {
    this.#checkBody(body, 'body');
    checkObject(object, 'object');
    this.#singles.set(object, { body, hidden: this.#singles.get(object)?.hidden ?? false });
  }

  /** Instance `i` follows `bodies[i]`, and keeps the scale that it has now. Call it again for another list of bodies. */
  addInstances(bodies: readonly Body[], mesh: InstancedMesh): void {
    if (!mesh?.isInstancedMesh) wrongType('mesh', 'an InstancedMesh of three.js', mesh);
    if (!Array.isArray(bodies)) wrongType('bodies', 'an array of bodies', bodies);
    const { count, array } = mesh.instanceMatrix;
    if (bodies.length > count) outOfRange('bodies.length', `at most the mesh's ${count} instances`, bodies.length);
    const earlier = this.#instanced.get(mesh)?.scales ?? [];
    const scales = bodies.map((body, index) => {
      this.#checkBody(body, `bodies[${index}]`);
      const scale = new Vector3().setFromMatrixScale(matrix.fromArray(array, 16 * index));
      return scale.lengthSq() > 0 ? scale : (earlier[index] ?? UNSCALED);
    });
    mesh.count = bodies.length;
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    this.#instanced.set(mesh, { bodies: [...bodies], scales });
  }

  /** Leaves an object or instanced mesh where it is from now on. */
  remove(object: Object3D): void {
    this.#singles.delete(object);
    this.#instanced.delete(object);
  }

  /** Call it after `world.advance` or `world.step`, before rendering. */
  update(): void {
    for (const [object, single] of this.#singles) this.#place(object, single);
    for (const [mesh, instances] of this.#instanced) this.#placeAll(mesh as InstancedMesh, instances);
  }

  #checkBody(body: Body, path: string): void {
    if (typeof body?.id !== 'number' || (isLive(body) && this.#world.body(body.id) !== body)) {
      wrongType(path, 'a body of this world', body);
    }
  }

  #place(object: Object3D, single: Single): void {
    const { body } = single;
    if (body.removed !== single.hidden) object.visible = !body.removed;
    single.hidden = body.removed;
    if (body.removed) return;
    // A parent that follows a body of its own has to be placed first.
    for (let parent = object.parent; parent; parent = parent.parent) {
      const above = this.#singles.get(parent);
      if (above) this.#place(parent, above);
    }
    object.position.copy(body.renderPosition);
    object.parent?.worldToLocal(object.position);
    const { x, y, z, w } = body.renderRotation;
    object.quaternion.set(x, y, z, w).premultiply(parentTurn(object, inherited).invert());
    if (!object.matrixAutoUpdate) object.updateMatrix();
  }

  #placeAll(mesh: InstancedMesh, { bodies, scales }: Instances): void {
    if (this.#poses.length < POSE_SIZE * bodies.length) this.#poses = new Float64Array(POSE_SIZE * bodies.length);
    const poses = this.#world.readTransforms(this.#poses, bodies.every(isLive) ? bodies : bodies.filter(isLive));
    mesh.updateWorldMatrix(true, false);
    toLocal.copy(mesh.matrixWorld).invert();
    for (let index = 0, at = 0; index < bodies.length; index++) {
      if (bodies[index].removed) {
        mesh.setMatrixAt(index, NOTHING);
        continue;
      }
      matrix.compose(position.fromArray(poses, at), rotation.fromArray(poses, at + 3), scales[index]);
      mesh.setMatrixAt(index, matrix.premultiply(toLocal));
      at += POSE_SIZE;
    }
    mesh.instanceMatrix.needsUpdate = true;
    // three.js works these out again when it next culls or casts a ray.
    mesh.boundingSphere = null;
    mesh.boundingBox = null;
  }
}
