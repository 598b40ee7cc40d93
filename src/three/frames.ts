/** The rigid part of an object's place in the world: what a body can stand for. */
import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import type { Rotation, Vector } from '../3d.ts';
import { wrongType } from '../checks/checks.ts';

const axes = new Matrix4();
const [x, y, z] = [new Vector3(), new Vector3(), new Vector3()];

export function checkObject(object: Object3D, path: string): void {
  if (!object?.isObject3D) wrongType(path, 'an Object3D of three.js', object);
}

/** Brings a world matrix up to date. By itself, three.js would overlook a `matrix` that was set by hand. */
export function updateWorldMatrix(object: Object3D): void {
  for (let above: Object3D | null = object; above; above = above.parent) above.matrixWorldNeedsUpdate = true;
  object.updateWorldMatrix(true, false);
}

/**
 * The turn that an object's parents give it; their world matrices must be up to date. Where they mirror it, all three
 * axes are reversed. That commutes with every turn, so what is left of the object's matrix stays the same as it turns.
 */
export function parentTurn({ parent }: Object3D, out = new Quaternion()): Quaternion {
  if (!parent) return out.identity();
  axes.extractRotation(parent.matrixWorld);
  if (axes.determinant() < 0) axes.multiplyScalar(-1);
  return out.setFromRotationMatrix(axes).normalize();
}

/** An object's turn within its parent. Without `matrixAutoUpdate` only the matrix tells, and it may hold a shear too. */
export function ownTurn({ matrixAutoUpdate, matrix, quaternion, scale }: Object3D, out = new Quaternion()): Quaternion {
  const volume = matrixAutoUpdate ? 0 : matrix.determinant();
  if (volume === 0) return out.copy(quaternion);
  matrix.extractBasis(x, y, z);
  // A matrix does not say which of its axes are reversed. For y and z, `scale` does; x makes up the rest.
  if (scale.y < 0) y.negate();
  if (volume * scale.y * scale.z < 0) x.negate();
  z.crossVectors(x.normalize(), y).normalize();
  return out.setFromRotationMatrix(axes.makeBasis(x, y.crossVectors(z, x), z)).normalize();
}

/** Where a body is that lies as an object does. Its world matrix must be up to date. */
export const poseOf = (object: Object3D): { position: Vector3; turn: Quaternion } => ({
  position: new Vector3().setFromMatrixPosition(object.matrixWorld),
  turn: parentTurn(object).multiply(ownTurn(object)).normalize(),
});

/** The same as the fields of a body. */
export function poseFields(object: Object3D): { position: Vector; rotation: Rotation } {
  const { position, turn } = poseOf(object);
  return {
    position: { x: position.x, y: position.y, z: position.z },
    rotation: { x: turn.x, y: turn.y, z: turn.z, w: turn.w },
  };
}

/** From the world into that body's frame. */
export function intoBodyOf(object: Object3D): Matrix4 {
  const { position, turn } = poseOf(object);
  return new Matrix4().compose(position, turn, new Vector3(1, 1, 1)).invert();
}

/** An object's scale in the world, with the axes reversed that it and its parents reverse. */
export function worldScale(object: Object3D, out = new Vector3()): Vector3 {
  out.setFromMatrixScale(object.matrixWorld);
  for (let above: Object3D | null = object; above; above = above.parent) {
    if (above.scale.y < 0) out.y = -out.y;
    if (above.scale.z < 0) out.z = -out.z;
  }
  if (object.matrixWorld.determinant() * out.y * out.z < 0) out.x = -out.x;
  return out;
}
