/** The definitions of spatial shapes. Sizes are full sizes, in metres. */
import type { ShapeFields } from '../types.ts';
import type { Rotation, Vector } from './types.ts';

interface Common extends ShapeFields<Vector> {
  /** How the shape is turned in its body's frame. */
  readonly rotation?: Rotation;
}

export interface SphereShape extends Common {
  readonly type: 'sphere';
  readonly radius: number;
}

/** `width` is along x, `height` along y and `depth` along z. */
export interface BoxShape extends Common {
  readonly type: 'box';
  readonly width: number;
  readonly height: number;
  readonly depth: number;
}

/** A plane through the origin, solid behind. Not for dynamic bodies. */
export interface PlaneShape extends Common {
  readonly type: 'plane';
  readonly normal: Vector;
}

/** Along y. `height` includes the caps, so it is at least twice `radius`. */
export interface CapsuleShape extends Common {
  readonly type: 'capsule';
  readonly radius: number;
  readonly height: number;
}

/** Along y, and truly round. */
export interface CylinderShape extends Common {
  readonly type: 'cylinder';
  readonly radius: number;
  readonly height: number;
}

/** The least convex solid that holds the points. */
export interface HullShape extends Common {
  readonly type: 'hull';
  readonly points: readonly Vector[];
}

/** Two-sided triangles, with no seams to catch on. Not for dynamic bodies. */
export interface MeshShape extends Common {
  readonly type: 'mesh';
  /** x, y and z for each vertex. */
  readonly vertices: ArrayLike<number>;
  /** Three for each triangle. Without them, each three vertices make one. */
  readonly indices?: ArrayLike<number>;
}

/** A grid of heights, centred on the origin in x and z. Not for dynamic bodies. */
export interface HeightfieldShape extends Common {
  readonly type: 'heightfield';
  /** `heights[row * columns + column]`, with columns along x and rows along z. */
  readonly heights: ArrayLike<number>;
  readonly columns: number;
  readonly rows: number;
  /** From the first column to the last. */
  readonly width: number;
  /** From the first row to the last. */
  readonly depth: number;
}

export type ShapeDefinition =
  SphereShape | BoxShape | PlaneShape | CapsuleShape | CylinderShape | HullShape | MeshShape | HeightfieldShape;
