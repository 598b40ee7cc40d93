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

export type ShapeDefinition = CircleShape | BoxShape | PlaneShape | SegmentShape;
