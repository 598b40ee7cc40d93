/** The definitions of spatial shapes. Sizes are full sizes, in metres. */
import type { ShapeFields } from '../types.ts';
import type { Rotation, Vector } from './vectors.ts';

interface Common extends ShapeFields<Vector> {
  /** How the shape is turned in its body's frame. */
  readonly rotation?: Rotation;
}

/** A ball, centred on the origin. */
export interface SphereShape extends Common {
  readonly type: 'sphere';
  /** In metres. */
  readonly radius: number;
}

/** A cuboid, centred on the origin. */
export interface BoxShape extends Common {
  readonly type: 'box';
  /** Along x, in metres. */
  readonly width: number;
  /** Along y, in metres. */
  readonly height: number;
  /** Along z, in metres. */
  readonly depth: number;
}

/** A plane through the origin, solid behind. Not for dynamic bodies. */
export interface PlaneShape extends Common {
  readonly type: 'plane';
  /** Out of the solid side, in the shape's frame, of any length but zero. */
  readonly normal: Vector;
}

/** Along y. `height` includes the caps, so it is at least twice `radius`. */
export interface CapsuleShape extends Common {
  readonly type: 'capsule';
  /** In metres. */
  readonly radius: number;
  /** That of the end towards +y, in metres. Default `radius`, which is then the other end's. */
  readonly topRadius?: number;
  /** From tip to tip, in metres. */
  readonly height: number;
}

/** Along y, and truly round. */
export interface CylinderShape extends Common {
  readonly type: 'cylinder';
  /** In metres. */
  readonly radius: number;
  /** In metres. */
  readonly height: number;
}

/** The least convex solid that holds the points. */
export interface HullShape extends Common {
  readonly type: 'hull';
  /** At least four that are not in one plane, in the shape's frame, in metres. */
  readonly points: readonly Vector[];
}

/** Two-sided triangles, with no seams to catch on. Not for dynamic bodies. */
export interface MeshShape extends Common {
  readonly type: 'mesh';
  /** x, y and z for each vertex, in metres. */
  readonly vertices: ArrayLike<number>;
  /** Three for each triangle. Without them, each three vertices make one. */
  readonly indices?: ArrayLike<number>;
}

/** A grid of heights, centred on the origin in x and z. Not for dynamic bodies. */
export interface HeightfieldShape extends Common {
  readonly type: 'heightfield';
  /** In metres: `heights[row * columns + column]`, with columns along x and rows along z. */
  readonly heights: ArrayLike<number>;
  /** How many heights there are along x: at least 2. */
  readonly columns: number;
  /** How many there are along z: at least 2. */
  readonly rows: number;
  /** From the first column to the last, in metres. */
  readonly width: number;
  /** From the first row to the last, in metres. */
  readonly depth: number;
}

/** Along y, with its origin at half height. */
export interface ConeShape extends Common {
  readonly type: 'cone';
  /** At the bottom, in metres. */
  readonly radius: number;
  /** In metres. */
  readonly height: number;
  /** In metres. Default 0. */
  readonly topRadius?: number;
}

/** Voxels, with no seams between them. Cell 0 has its least corner at the origin. Not for dynamic bodies. */
export interface GridShape extends Common {
  readonly type: 'grid';
  /** Of a cell, in metres. */
  readonly size: number;
  /** How many cells there are along x. */
  readonly columns: number;
  /** How many there are along y. */
  readonly rows: number;
  /** How many there are along z. */
  readonly layers: number;
  /** Whole numbers, with 0 for empty: `cells[(z * rows + y) * columns + x]`. */
  readonly cells: ArrayLike<number>;
}

/** Any shape. Sizes are full sizes. */
export type ShapeDefinition =
  | SphereShape
  | BoxShape
  | PlaneShape
  | CapsuleShape
  | CylinderShape
  | HullShape
  | MeshShape
  | HeightfieldShape
  | ConeShape
  | GridShape;
