/** The definitions of planar shapes. Sizes are full sizes, in metres. */
import type { ShapeFields } from '../types.ts';
import type { Vector } from './types.ts';

interface Common extends ShapeFields<Vector> {
  /** How the shape is turned in its body's frame, in radians. */
  readonly angle?: number;
}

export interface CircleShape extends Common {
  readonly type: 'circle';
  readonly radius: number;
}

export interface BoxShape extends Common {
  readonly type: 'box';
  readonly width: number;
  readonly height: number;
}

/** A line through the origin, solid behind. Not for dynamic bodies. */
export interface PlaneShape extends Common {
  readonly type: 'plane';
  readonly normal: Vector;
}

/** A two-sided line between two points. Not for dynamic bodies. */
export interface SegmentShape extends Common {
  readonly type: 'segment';
  readonly from: Vector;
  readonly to: Vector;
}

/** Along y. `height` includes the caps, so it is at least twice `radius`. */
export interface CapsuleShape extends Common {
  readonly type: 'capsule';
  readonly radius: number;
  readonly height: number;
}

/** It may be concave, and wound either way. Its outline and holes must not cross or touch. */
export interface PolygonShape extends Common {
  readonly type: 'polygon';
  readonly points: readonly Vector[];
  readonly holes?: readonly (readonly Vector[])[];
}

/** A two-sided line through many points, with no seams to catch on. Not for dynamic bodies. */
export interface ChainShape extends Common {
  readonly type: 'chain';
  readonly points: readonly Vector[];
  /** Whether the last point is joined to the first. */
  readonly loop?: boolean;
}

export type ShapeDefinition =
  CircleShape | BoxShape | PlaneShape | SegmentShape | CapsuleShape | PolygonShape | ChainShape;
