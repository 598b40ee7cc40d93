/** The tables of joints, and of the parts that the fast solver assembles them from. */

import type { AnyVector } from '../checks/vectors.ts';
import type { int } from '../math/int.ts';
import { ROTATION, SPIN, VECTOR } from '../math/layout.ts';
import type { XYZW } from '../math/quat.ts';
import type { XYZ } from '../math/vec.ts';
import { ENDS } from './pairs.ts';
import { float32, float64, int32, objects, type Table, uint8 } from './table.ts';
import { LARGEST } from './tolerances.ts';

export const isGearable = (type: string | undefined): boolean => type === 'hinge' || type === 'slider';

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
  /** For a ball joint it is a rotation. */
  readonly target?: number | XYZW;
  readonly speed?: number;
  readonly maxForce?: number;
  readonly perMass?: boolean;
}

/** What acts on one measure of a joint. */
export interface DrivesSpec {
  readonly limits?: LimitsSpec;
  /** A ball joint's speed is a vector. */
  readonly motor?: { readonly speed: number | XYZ; readonly maxForce: number };
  readonly spring?: SpringSpec;
}

export type AxisName = 'x' | 'y' | 'z' | 'about' | 'aboutX' | 'aboutY' | 'aboutZ';

export interface RangeSpec extends LimitsSpec {
  readonly axes: readonly AxisName[];
  readonly spring?: SpringSpec;
}

/** A checked definition, with its anchors and axes turned into frames. It may have further fields of its type. */
export interface JointSpec extends DrivesSpec {
  readonly type: string;
  readonly name?: string;
  readonly localFrameA: FrameSpec;
  readonly localFrameB: FrameSpec;
  readonly collide?: boolean;
  readonly breakForce?: number;
  readonly breakTorque?: number;
  readonly friction?: number;
  /** A distance joint and a pulley always have it. */
  readonly length?: number;
  /** A wheel's axle in the frames, in 3D. */
  readonly localAxle?: AnyVector;
  readonly steer?: number;
  readonly swing?: number;
  readonly twist?: LimitsSpec;
  readonly maxForce?: number;
  readonly axes?: Readonly<Partial<Record<AxisName, 'locked' | 'free' | DrivesSpec>>>;
  readonly ranges?: readonly RangeSpec[];
  /** The ids of a gear's two joints. */
  readonly joints?: readonly number[];
  readonly ratio?: number;
  readonly overA?: AnyVector;
  readonly overB?: AnyVector;
}

/** The id of a joint that lasts for one step. */
export const TIE = -0x80000000;

/** Flags: its `angle` counts whole turns. */
export const WINDS = 1;
/** A limit or spring reads its `angle`, so each step keeps it up to date. */
export const TURNS = 2;
export const BREAKS = 4;
/** It turns every way, so its motor parts are the three shares of one friction. */
export const SWIVELS = 8;
/** It has parts that the wide kernels lack, so the fast solver solves its island directly. */
export const INTRICATE = 16;
/** It is a soft pull towards a target, which iteration gets right. */
export const DRAGS = 32;

/** Like a pair, a joint has two ends, each in a list at its body. With no `a` it is joined to the body `GROUND`. */
export const jointColumns = {
  /** 0 in a free row. The joint that stands for a body's `lockPosition` has that body's id, negated. */
  id: int32('defining'),
  spec: objects<JointSpec>('defining'),
  /** By end. */
  body: int32('defining', ENDS),
  /** Of frame B from frame A, about the x of `turnFrameA` (about z in 2D). Without `TURNS` it lags. For a gear: the sum that it keeps. */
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
  /** The rows of a gear's two joints. */
  geared: int32('cache', ENDS),
  /** Infinite if it has none. */
  breakForce: float64('cache'),
  breakTorque: float64('cache'),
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
  /** By what share it is still to grow stiffer, since its island was given more substeps. */
  laxity: float32('cache'),
};

export type Joints = Table<typeof jointColumns>;

export const endsOf = ({ body }: Joints, joint: number): [number, number] => [body[2 * joint], body[2 * joint + 1]];

export const gearedBy = ({ geared }: Joints, gear: number): number[] => [geared[2 * gear], geared[2 * gear + 1]];

/**
 * What a part measures, in the order in which they are solved: the joint's angle, the angle between an axis on each
 * body, the turn that would line those axes up, the anchors' distance, their offset along an axis on A, and their whole offset.
 */
export const WIDE_FORMS = ['twist', 'bend', 'align', 'distance', 'slide', 'pin'] as const;
export type WideForm = (typeof WIDE_FORMS)[number];
/** After those come the forms that have no wide kernels. `solvers/joint-measures.ts` says what they measure. */
export const PART_FORMS = [...WIDE_FORMS, 'turn', 'angle', 'swing', 'radius', 'own', 'gear', 'pulley'] as const;
export type PartForm = (typeof PART_FORMS)[number];
export const [TWIST, BEND, ALIGN, DISTANCE, SLIDE, PIN, TURN, ANGLE, SWING, RADIUS, OWN, GEAR, PULLEY] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12,
];

export const isAngular = (form: int): boolean => form <= ALIGN || (form >= TURN && form <= SWING);
/** Whether its measure is the sum of two terms, each between bodies of its own. */
export const isCoupled = (form: int): boolean => form >= GEAR;
export const rowCountOf = (form: int, dimensions: int): int =>
  form === PIN ? dimensions : form === TURN ? 3 : form === ALIGN ? 2 : 1;

/** The most parts of one form that a joint has, unless it is `INTRICATE`: a slider's friction, spring, motor, limits and two rails. */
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
  /** In each body's frame. A turn's motor has its speed in the first, and a pulley its two points of the world. */
  axisA: float64('cache', VECTOR),
  axisB: float64('cache', VECTOR),
  /** What turns B's frame into A's, when a turn or an angle is zero. */
  rest: float64('cache', ROTATION),
  /** What each term of a coupled part is multiplied by. */
  weight: float64('cache', ENDS),
  /** A limit's ends, or those between which a spring is slack. For a motor both are its speed. */
  low: float64('cache'),
  high: float64('cache'),
  maxForce: float64('cache'),
  /** A spring's, in N/m and N·s/m or N·m/rad and N·m·s/rad, however it was given; and the speed that its damper aims at. */
  stiffness: float64('cache'),
  damping: float64('cache'),
  speed: float64('cache'),
  /** A motor drives its measure no further than these, which are the limits on it. */
  least: float64('cache'),
  most: float64('cache'),
  /** The force of a pin or the torque of an alignment. For any other part, that of each row. */
  force: float32('cache', VECTOR),
};

export type Parts = Table<typeof partColumns>;

/** Whether it is a limit with a `maxForce`, as it is in a step in which its joint may break. */
export const yields = ({ law, maxForce }: Parts, part: int): boolean => law[part] === LIMIT && maxForce[part] < LARGEST;

export const formOf = (parts: Parts, part: int): int => (parts.batch[part] / MOST_OF_A_FORM) | 0;
