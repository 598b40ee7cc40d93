/** Kinds of quantity, and records of them. One declaration serves the kernels and the plain code. */

export type Dimensions = 2 | 3;

export interface Quantity {
  /** How many numbers it has in 3D. */
  readonly width: number;
  /** Those of them that can be other than zero in 2D. */
  readonly planar: readonly number[];
}

export const SCALAR: Quantity = { width: 1, planar: [0] };
/** A number that only 3D has, such as a torque about a contact's normal. */
export const SPATIAL_SCALAR: Quantity = { width: 1, planar: [] };
export const VECTOR: Quantity = { width: 3, planar: [0, 1] };
/** An angular velocity, torque or small turn. */
export const SPIN: Quantity = { width: 3, planar: [2] };
export const ROTATION: Quantity = { width: 4, planar: [2, 3] };
export const TENSOR: Quantity = { width: 6, planar: [2] };
/** A vector and a spin, such as a body's two velocities. */
export const MOTION: Quantity = { width: 6, planar: [0, 1, 5] };
/** An inverse mass and an inverse inertia. */
export const INVERSE_MASS: Quantity = { width: 7, planar: [0, 3] };
/** The least x, y and z of a box, then the greatest. */
export const BOUNDS: Quantity = { width: 6, planar: [0, 1, 3, 4] };

export function liveComponents(quantity: Quantity, dimensions: Dimensions): readonly number[] {
  return dimensions === 2 ? quantity.planar : Array.from({ length: quantity.width }, (_, i) => i);
}

export type Members = Readonly<Record<string, Quantity>>;

/** Where each member of a record starts, and where the record ends. */
export type Layout<M extends Members> = { readonly [Name in keyof M | 'end']: number };

/** Packs the live components of each member, starting each at a multiple of `align`. */
export function layOut<M extends Members>(members: M, dimensions: Dimensions, align = 1): Layout<M> {
  const offsets: Record<string, number> = {};
  let end = 0;
  for (const [name, quantity] of Object.entries(members)) {
    offsets[name] = end;
    end += align * Math.ceil(liveComponents(quantity, dimensions).length / align);
  }
  return { ...offsets, end } as Layout<M>;
}
