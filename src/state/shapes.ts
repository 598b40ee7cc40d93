/** The table of shapes. A row is one part of a shape: a concave polygon takes several. */
import type { int } from '../math/int.ts';
import { BOUNDS, ROTATION, VECTOR } from '../math/layout.ts';
import type { XYZ } from '../math/vec.ts';
import type { Geometry } from '../shapes/geometry.ts';
import { COMBINE_RULES, type CombineRule, type Settings, type Surface } from './specs.ts';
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

/** The places of a shape's `material`. */
export const [FRICTION, STATIC_FRICTION, RESTITUTION, ROLLING_RESISTANCE, SPIN_RESISTANCE, ROLLING_RADIUS, MATERIAL] = [
  0, 1, 2, 3, 4, 5, 6,
];

/** Traits: its surface has a `surfaceVelocity`, `oneWay`, `detectSensors` or the name of a material; it is a capsule. */
export const [CONVEYS, ONE_SIDED, DETECTS_SENSORS, NAMED, CAPSULE] = [1, 2, 4, 8, 16];
/** From these bits on are the places in `COMBINE_RULES` of its two rules, or `NO_RULE`. */
export const [FRICTION_RULE, RESTITUTION_RULE, NO_RULE] = [8, 12, 7];

export function ruleBits(friction: CombineRule | null, restitution: CombineRule | null): int {
  const bitsOf = (rule: CombineRule | null): int => (rule === null ? NO_RULE : COMBINE_RULES.indexOf(rule));
  return (bitsOf(friction) << FRICTION_RULE) | (bitsOf(restitution) << RESTITUTION_RULE);
}

/** The world's own, for surfaces that name none. Compiled code has them among the step's numbers. */
export const defaultRulesOf = ({ combine }: Settings): int => ruleBits(combine.friction, combine.restitution);

export const shapeColumns = {
  body: int32('cache'),
  /** The body's next row. */
  next: int32('cache'),
  /** Which of `body.shapes` it is a part of. */
  index: int32('derived'),
  geometry: objects<Geometry>('derived'),
  surface: objects<PartSurface>('derived'),
  /** What making a pair needs of those two, as numbers. */
  material: float64('derived', { width: MATERIAL, planar: [] }),
  traits: int32('derived'),
  category: int32('derived'),
  mask: int32('derived'),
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
