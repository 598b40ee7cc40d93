/** What the camera stays above. */
import { MathUtils, type Matrix4, Plane, Vector3 } from 'three';
import type { HeightfieldShape, ShapeDefinition } from '../../src/3d.ts';

/** Gives the plane that stands for the ground under a point. */
export type Floor = (point: Vector3) => Plane;

/** Of the normal: a plane that faces up less than this is a wall, and must not hide what it holds. */
export const LEAST_FLOOR_Y = 0.5;

/** Between the four nearest heights. Beyond the rim it is the rim's. */
function heightAt({ heights, columns, rows, width, depth }: HeightfieldShape, { x, z }: Vector3): number {
  const across = (columns - 1) * MathUtils.clamp(x / width + 0.5, 0, 1);
  const along = (rows - 1) * MathUtils.clamp(z / depth + 0.5, 0, 1);
  const inRow = (row: number): number =>
    MathUtils.lerp(heights[row * columns + Math.floor(across)], heights[row * columns + Math.ceil(across)], across % 1);
  return MathUtils.lerp(inRow(Math.floor(along)), inRow(Math.ceil(along)), along % 1);
}

/** Nothing, unless it is a plane or a heightfield that faces up. */
export function floorOf(shape: ShapeDefinition, toWorld: Matrix4): Floor | undefined {
  if (shape.type !== 'plane' && shape.type !== 'heightfield') return undefined;
  const normal = shape.type === 'plane' ? new Vector3().copy(shape.normal).normalize() : new Vector3(0, 1, 0);
  const level = new Plane(normal).applyMatrix4(toWorld);
  if (level.normal.y <= LEAST_FLOOR_Y) return undefined;
  if (shape.type === 'plane') return () => level;
  const toShape = toWorld.clone().invert();
  return (point) => new Plane(level.normal, level.constant - heightAt(shape, point.clone().applyMatrix4(toShape)));
}
