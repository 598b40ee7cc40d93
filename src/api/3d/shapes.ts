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

export type ShapeDefinition = SphereShape | BoxShape | PlaneShape;
