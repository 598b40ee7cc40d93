/** The table of shapes. A row is one part of a shape: a concave polygon takes several. */
import type { int } from '../math/int.ts';
import { BOUNDS, ROTATION, VECTOR } from '../math/layout.ts';
import type { XYZ } from '../math/vec.ts';
import type { Geometry } from '../shapes/geometry.ts';
import type { Surface } from './specs.ts';
import { float32, float64, int32, objects, type Table, uint8 } from './table.ts';

/** Flags: its frame is its body's, moved to the centre of mass. */
export const CENTERED = 1;
export const SENSOR = 2;
/** It is one of several parts of a shape, or a composite. */
export const PARTIAL = 4;
/** It is in the static tree. */
export const FIXED = 8;
/** Its surface is curved somewhere, so it can roll. */
export const ROUNDED = 16;
/** It has `ends`. A ball about its body's centre has not, since its turning changes no lever arm. */
export const REVOLVED = 32;
/** Its bounds have been set, and its leaf is about to follow. */
export const REFITTED = 64;
/** Its body is disabled, so it is in no tree and no pair. */
export const DISABLED = 128;

/** A surface whose vectors are in the frame of one part. `oneWay` has unit length. Compiled code sees only the fields that are named here. */
export interface PartSurface extends Surface {
  readonly surfaceVelocity: XYZ | null;
  readonly oneWay: XYZ | null;
  readonly category: number;
  readonly mask: number;
}

export const shapeColumns = {
  body: int32('cache'),
  /** The body's next row. */
  next: int32('cache'),
  /** Which of `body.shapes` it is a part of. */
  index: int32('derived'),
  geometry: objects<Geometry>('derived'),
  surface: objects<PartSurface>('derived'),
  kind: uint8('derived'),
  flags: uint8('derived'),
  /** From the body's centre of mass, in the body's frame. */
  localPosition: float64('derived', VECTOR),
  localRotation: float64('derived', ROTATION),
  half: float64('derived', VECTOR),
  radius: float64('derived'),
  /** Of a ball, capsule, cylinder or cone: the `y`, `rim` and `skin` of the bottom and top that it is the hull of. */
  ends: float32('derived', { width: 6, planar: [0, 2, 3, 5] }),
  thickness: float64('derived'),
  /** Infinite if its geometry has none. */
  outerRadius: float64('derived'),
  /** A box that holds it now and through the next step, with room to spare. */
  bounds: float64('cache', BOUNDS),
  /** Its leaf in a tree. A plane has none. */
  leaf: int32('derived'),
};

export type Shapes = Table<typeof shapeColumns>;

/** Whether it is a cylinder or cone. */
export const hasRim = ({ flags, ends }: Shapes, shape: int): boolean =>
  (flags[shape] & REVOLVED) !== 0 && ends[6 * shape + 1] + ends[6 * shape + 4] > 0;
