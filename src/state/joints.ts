/** The tables of joints, and of the parts that the fast solver assembles them from. */
import type { AnyVector } from '../checks/vectors.ts';
import { ROTATION, SPIN, VECTOR } from '../math/layout.ts';
import type { XYZW } from '../math/quat.ts';
import { ENDS } from './pairs.ts';
import { float32, float64, int32, objects, type Table, uint8 } from './table.ts';

export type JointType = 'hinge' | 'slider' | 'distance' | 'weld' | 'wheel' | 'ball' | 'drag';

/** A place and a turn on a body, from its own origin. Its x is the joint's axis; a planar hinge turns about z. */
export interface FrameSpec {
  readonly position: AnyVector;
  readonly angle?: number;
  readonly rotation?: XYZW;
}

/** An end that is left out is open. */
export interface LimitsSpec {
  readonly min?: number;
  readonly max?: number;
}

/** It has `stiffness` or `frequency`, not both. */
export interface SpringSpec {
  readonly stiffness?: number;
  readonly damping?: number;
  readonly frequency?: number;
  readonly dampingRatio?: number;
  readonly target?: number;
}

/** A checked definition, with its anchors and axes turned into frames. */
export interface JointSpec {
  readonly type: JointType;
  readonly name?: string;
  readonly localFrameA: FrameSpec;
  readonly localFrameB: FrameSpec;
  readonly collide?: boolean;
  readonly breakForce?: number;
  readonly limits?: LimitsSpec;
  readonly motor?: { readonly speed: number; readonly maxForce: number };
  readonly spring?: SpringSpec;
  readonly friction?: number;
  /** A distance joint always has it. */
  readonly length?: number;
  /** A wheel's axle in the frames, in 3D. */
  readonly localAxle?: AnyVector;
  readonly steer?: number;
  readonly swing?: number;
  readonly twist?: LimitsSpec;
  readonly maxForce?: number;
}

/** Flags: its `angle` counts whole turns. */
export const WINDS = 1;
/** A limit or spring reads its `angle`, so each step keeps it up to date. */
export const TURNS = 2;
export const BREAKS = 4;
/** It turns every way, so its motor parts are the three shares of one friction. */
export const SWIVELS = 8;

/** Like a pair, a joint has two ends, each in a list at its body. With no `a` it is joined to the body `GROUND`. */
export const jointColumns = {
  /** 0 in a free row. The joint that stands for a body's `lockPosition` has that body's id, negated. */
  id: int32('defining'),
  spec: objects<JointSpec>('defining'),
  /** By end. */
  body: int32('defining', ENDS),
  /** Of frame B from frame A, about the x of `turnFrameA` (about z in 2D). Without `TURNS` it lags. */
  angle: float64('defining'),
  /** On B in the last step. The torque is about the anchor. Either solver sets them. */
  force: float64('defining', VECTOR),
  torque: float64('defining', SPIN),

  flags: uint8('cache'),
  /** The anchors, from each body's centre of mass in its frame. */
  anchorA: float64('cache', VECTOR),
  anchorB: float64('cache', VECTOR),
  /** The frames that `angle` is between, on each body. For a wheel their x is the axle, steered on A. */
  turnFrameA: float64('cache', ROTATION),
  turnFrameB: float64('cache', ROTATION),
  /** The spring's, in N/m and N·s/m or N·m/rad and N·m·s/rad, however it was given. */
  stiffness: float64('cache'),
  damping: float64('cache'),
  /** Infinite if it has none. */
  breakForce: float64('cache'),
  /** The lengths that its error is measured against. */
  size: float64('cache'),
  /** What a unit of force adds to the squared frequency at which it shakes its bodies sideways, as in a taut chain. */
  tautness: float64('cache'),

  nextEnd: int32('cache', ENDS),
  previousEnd: int32('cache', ENDS),
  /** How far it may have turned since `angle` was set. */
  lag: float32('cache'),
  firstPart: int32('cache'),
  colour: uint8('cache'),
  /** As a pair's. */
  squeeze: float32('cache'),
  /** Its greatest recent force times `tautness`, in 1/s². */
  whip: float32('cache'),
};

export type Joints = Table<typeof jointColumns>;

/**
 * What a part measures, in the order in which they are solved: the joint's angle, the angle between an axis on each
 * body, the turn that would line those axes up, the anchors' distance, their offset along an axis on A, and their whole offset.
 */
export const PART_FORMS = ['twist', 'bend', 'align', 'distance', 'slide', 'pin'] as const;
export type PartForm = (typeof PART_FORMS)[number];
export const [TWIST, BEND, ALIGN, DISTANCE, SLIDE, PIN] = [0, 1, 2, 3, 4, 5];

/** The most parts of one form that a joint has: a slider's friction, spring, motor, limits and two rails. */
export const MOST_OF_A_FORM = 6;

/** A part holds its measure within limits, drives it like a motor, or pulls it like a spring. */
export const LIMIT = 0;
export const MOTOR = 1;
export const SPRING = 2;

export const partColumns = {
  joint: int32('cache'),
  next: int32('cache'),
  /** Its form's index × `MOST_OF_A_FORM`, plus how many of that form come before it in its joint. */
  batch: uint8('cache'),
  law: uint8('cache'),
  /** In each body's frame. */
  axisA: float64('cache', VECTOR),
  axisB: float64('cache', VECTOR),
  /** A limit's ends. For a motor both are its speed, and for a spring its target. */
  low: float64('cache'),
  high: float64('cache'),
  maxForce: float64('cache'),
  /** A motor drives its measure no further than these, which are the limits on it. */
  least: float64('cache'),
  most: float64('cache'),
  /** The force of a pin or the torque of an alignment; in x, that of a part of one row. */
  force: float32('cache', VECTOR),
};

export type Parts = Table<typeof partColumns>;

export const formOf = (parts: Parts, part: number): number => (parts.batch[part] / MOST_OF_A_FORM) | 0;
