/** The definitions of planar shapes. Sizes are full sizes, in metres. */
import type { ShapeFields } from '../types.ts';
import type { Vector } from './vectors.ts';

interface Common extends ShapeFields<Vector> {
  /** How the shape is turned in its body's frame, in radians. */
  readonly angle?: number;
}

/** A disc, centred on the origin. */
export interface CircleShape extends Common {
  readonly type: 'circle';
  /** In metres. */
  readonly radius: number;
}

/** A rectangle, centred on the origin. */
export interface BoxShape extends Common {
  readonly type: 'box';
  /** Along x, in metres. */
  readonly width: number;
  /** Along y, in metres. */
  readonly height: number;
}

/** A line through the origin, solid behind. Not for dynamic bodies. */
export interface PlaneShape extends Common {
  readonly type: 'plane';
  /** Out of the solid side, in the shape's frame, of any length but zero. */
  readonly normal: Vector;
}

/** A two-sided line between two points. Not for dynamic bodies. */
export interface SegmentShape extends Common {
  readonly type: 'segment';
  /** One end, in the shape's frame, in metres. */
  readonly from: Vector;
  /** The other end, in metres. */
  readonly to: Vector;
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

/** It may be concave, and wound either way. Its outline and holes must not cross, and may touch only at shared corners. */
export interface PolygonShape extends Common {
  readonly type: 'polygon';
  /** The corners in order, in the shape's frame, in metres. */
  readonly points: readonly Vector[];
  /** The corners of each hole, in metres. */
  readonly holes?: readonly (readonly Vector[])[];
}

/** A two-sided line through many points, with no seams to catch on. Not for dynamic bodies. */
export interface ChainShape extends Common {
  readonly type: 'chain';
  /** In order, in the shape's frame, in metres. */
  readonly points: readonly Vector[];
  /** Whether the last point is joined to the first. */
  readonly loop?: boolean;
}

/** Tiles, with no seams between them. Cell 0 has its least corner at the origin. Not for dynamic bodies. */
export interface GridShape extends Common {
  readonly type: 'grid';
  /** Of a cell, in metres. */
  readonly size: number;
  /** How many cells there are along x. */
  readonly columns: number;
  /** How many there are along y. */
  readonly rows: number;
  /** Whole numbers, with 0 for empty: `cells[y * columns + x]`. */
  readonly cells: ArrayLike<number>;
}

/** Any shape. Sizes are full sizes. */
export type ShapeDefinition =
  CircleShape | BoxShape | PlaneShape | SegmentShape | CapsuleShape | PolygonShape | ChainShape | GridShape;
