/** What a type of shape provides. To add one, write a `ShapeType` and list it in `2d/index.ts` or `3d/index.ts`. */
import type { Checked, Checks } from '../checks/checks.ts';
import { NO_TURN, type XYZW } from '../math/quat.ts';
import type { Tensor } from '../math/tensor.ts';
import { ORIGIN, type XYZ } from '../math/vec.ts';
import type { Geometry } from './geometry.ts';

/** A piece of a shape, and where it lies in the shape's frame. */
export interface Part {
  readonly geometry: Geometry;
  readonly position: XYZ;
  readonly rotation: XYZW;
}

/** Mass properties at unit density, in the shape's frame. In 2D the volume is an area, and only zz of the inertia counts. */
export interface Solid {
  readonly volume: number;
  readonly center: XYZ;
  /** About the centre. */
  readonly inertia: Tensor;
}

export interface BuiltShape {
  readonly parts: readonly Part[];
  /** A shape that encloses nothing has none, and cannot be on a dynamic body. */
  readonly solid?: Solid;
}

export interface ShapeType<Required extends Checks = Checks, Optional extends Checks = Checks> {
  /** The checks of its own fields. */
  readonly required: Required;
  readonly optional?: Optional;
  /** Throws an error that names `path` if the checked fields do not make a shape together. */
  build(fields: Checked<Required> & Partial<Checked<Optional>>, path: string): BuiltShape;
}

export type ShapeTypes = Readonly<Record<string, ShapeType>>;

/** Infers the fields of `build` from the checks. */
export const shapeType = <Required extends Checks, Optional extends Checks>(
  type: ShapeType<Required, Optional>,
): ShapeType => type as ShapeType;

export const part = (geometry: Geometry, position: XYZ = ORIGIN, rotation: XYZW = NO_TURN): Part => ({
  geometry,
  position,
  rotation,
});
