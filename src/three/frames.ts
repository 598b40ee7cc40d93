/** The rigid part of an object's place in the world: what a body can stand for. */
import { Matrix4, type Object3D, Quaternion } from 'three';
import { wrongType } from '../checks/checks.ts';

const axes = new Matrix4();

export function checkObject(object: Object3D, path: string): void {
  if (!object?.isObject3D) wrongType(path, 'an Object3D of three.js', object);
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
