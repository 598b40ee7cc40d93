/** Keeps objects and instances at their bodies' render poses. */
import { type InstancedMesh, Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import type { Body, World } from '../3d.ts';
import { outOfRange, wrongType } from '../checks/checks.ts';
import { checkObject, ownTurn, parentTurn, updateWorldMatrix } from './frames.ts';
import { Instances } from './instances.ts';

const [origin, shift] = [new Vector3(), new Vector3()];
const [turn, earlier] = [new Quaternion(), new Quaternion()];
const matrix = new Matrix4();

/** The objects that an `update` hid, and so may show again, whichever body they have by then. */
const hidden = new WeakSet<Object3D>();

/** Puts the origin of an object's matrix at its body's, and keeps all of the matrix that is not a move or a turn. */
function follow(object: Object3D, body: Body): void {
  const { parent, position, quaternion, pivot } = object;
  origin.copy(body.renderPosition);
  if (parent) {
    updateWorldMatrix(parent);
    origin.applyMatrix4(matrix.copy(parent.matrixWorld).invert());
  }
  const { x, y, z, w } = body.renderRotation;
  turn.set(x, y, z, w).premultiply(parentTurn(object, earlier).invert()).normalize();
  if (!object.matrixAutoUpdate) {
    matrix.makeRotationFromQuaternion(ownTurn(object, earlier).invert().premultiply(turn));
    object.matrix.premultiply(matrix).setPosition(origin);
    object.matrixWorldNeedsUpdate = true;
  }
  quaternion.copy(turn);
  position.copy(origin);
  // three.js turns and scales about the pivot, which moves the origin.
  if (pivot) position.add(shift.copy(pivot).multiply(object.scale).applyQuaternion(turn)).sub(pivot);
}

/** Moves three.js objects with their bodies. An object is hidden while its body is removed. */
export class MeshSync {
  readonly #world: World;
  readonly #singles = new Map<Object3D, Body>();
  readonly #instanced = new Map<Object3D, Instances>();

  /** For the bodies of one world. */
  constructor(world: World) {
    if (world?.dimensions !== 3) wrongType('world', 'a World of kuula/3d', world);
    this.#world = world;
  }

  /** Has an object follow a body. The object keeps its scale, and may have any parent. */
  add(body: Body, object: Object3D): void {
    this.#checkBody(body, 'body');
    checkObject(object, 'object');
    this.#singles.set(object, body);
  }

  /** Instance `i` follows `bodies[i]`, and keeps the scale that it has now. Call it again for another list of bodies. */
  addInstances(bodies: readonly Body[], mesh: InstancedMesh): void {
    if (!mesh?.isInstancedMesh) wrongType('mesh', 'an InstancedMesh of three.js', mesh);
    if (!Array.isArray(bodies)) wrongType('bodies', 'an array of bodies', bodies);
    const { count } = mesh.instanceMatrix;
    if (bodies.length > count) outOfRange('bodies.length', `at most the mesh's ${count} instances`, bodies.length);
    for (const [index, body] of bodies.entries()) this.#checkBody(body, `bodies[${index}]`);
    this.#instanced.set(mesh, new Instances(mesh, bodies));
  }

  /** Leaves an object or instanced mesh where it is from now on. */
  remove(object: Object3D): void {
    this.#singles.delete(object);
    this.#instanced.delete(object);
  }

  /** Call it after `world.advance` or `world.step`, before rendering. */
  update(): void {
    for (const [object, body] of this.#singles) this.#place(object, body);
    for (const instances of this.#instanced.values()) instances.place(this.#world);
  }

  #checkBody(body: Body, path: string): void {
    if (typeof body?.id !== 'number' || (!body.removed && this.#world.body(body.id) !== body)) {
      wrongType(path, 'a body of this world', body);
    }
  }

  #place(object: Object3D, body: Body): void {
    if (body.removed) {
      if (object.visible) hidden.add(object);
      object.visible = false;
      return;
    }
    if (hidden.delete(object)) object.visible = true;
    // A parent that follows a body of its own has to be placed first.
    for (let parent = object.parent; parent; parent = parent.parent) {
      const above = this.#singles.get(parent);
      if (above) this.#place(parent, above);
    }
    follow(object, body);
  }
}
