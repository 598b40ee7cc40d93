/** The public types of joints that 2D and 3D share. */
import type { Dimension } from '../dimension.ts';

/** In radians where the joint turns, else in metres. An end that is left out is open. */
export interface Limits {
  /** The least angle in radians, or translation or length in metres. */
  readonly min?: number;
  /** The greatest. */
  readonly max?: number;
}

/** Drives a joint at a speed. */
export interface Motor {
  /** Of `b` relative to `a`, in rad/s or m/s. */
  readonly speed: number;
  /** In newtons; a torque in N·m where the joint turns. */
  readonly maxForce: number;
}

interface Bounded {
  /** The most that it gives, in newtons; a torque in N·m where the joint turns. By default there is no limit. */
  readonly maxForce?: number;
}

export interface StiffnessRates extends Bounded {
  /** In N/m or N·m/rad. */
  readonly stiffness: number;
  /** In N·s/m or N·m·s/rad. Default 0. */
  readonly damping?: number;
  /** Whether those two are for each unit of the bodies' reduced mass or inertia. Default false. */
  readonly perMass?: boolean;
}

export interface FrequencyRates extends Bounded {
  /** In hertz, for the two bodies' reduced mass, or where the joint turns their reduced inertia about it. */
  readonly frequency: number;
  /** 1 is critical damping. Default 0. */
  readonly dampingRatio?: number;
}

/** How firm a spring is: by its stiffness, or by its frequency. */
export type SpringRates = StiffnessRates | FrequencyRates;

/** Pulls a joint towards a target. It is given by its stiffness or by its frequency. */
export type Spring = SpringRates & {
  /** The angle in radians, or translation or length in metres, at rest. Default 0, or a distance joint's `length`. */
  readonly target?: number;
  /** What its damper aims at, in rad/s or m/s. Default 0. */
  readonly speed?: number;
};

/** Pulls a ball joint towards a pose. */
export type BallSpring<D extends Dimension> = D['spin'] extends number
  ? never
  : SpringRates & {
      /** The turn of `b` from its start, in the frame of `a`: a quaternion. By default none. */
      readonly target?: D['vector'] & { readonly w: number };
    };

/** Drives a ball joint. */
export type BallMotor<D extends Dimension> = D['spin'] extends number
  ? never
  : {
      /** The spin of `b` relative to `a`, in the frame of `a`, in rad/s. */
      readonly speed: D['vector'];
      /** The most torque, in N·m. */
      readonly maxForce: number;
    };

/** The names of a generic joint's axes: those that it slides along, and those that it turns about. */
export type AxisName<D extends Dimension> = D['spin'] extends number
  ? 'x' | 'y' | 'about'
  : 'x' | 'y' | 'z' | 'aboutX' | 'aboutY' | 'aboutZ';

/** What each axis of a generic joint may do. One that is left out is locked, unless a range names it. */
export type Axes<D extends Dimension> = { readonly [Name in AxisName<D>]?: 'locked' | 'free' | Drives };

/** A limit of a generic joint that is over several axes, or is soft. */
export interface Range<D extends Dimension> extends Limits {
  /** With two or three, it limits the distance from a line or point, the half angle of a cone, or the whole angle. */
  readonly axes: readonly AxisName<D>[];
  /** What pushes back beyond its ends. By default they are hard. */
  readonly spring?: SpringRates;
}

/** A place and a turn in a body's frame. Its x is the joint's axis; a 2D hinge turns about z. */
export type Frame<D extends Dimension> = {
  /** In the body's frame, in metres. Default its origin. */
  readonly position?: D['vector'];
} & D['turned'];

interface AnyJointFields {
  /** Whether the two bodies still collide. Default false. */
  readonly collide?: boolean;
  /** The joint breaks when its force is greater than this, in newtons. */
  readonly breakForce?: number | null;
  /** The joint breaks when its torque is greater than this, in N·m. */
  readonly breakTorque?: number | null;
  /** Yours. It appears in errors and scene files. */
  readonly name?: string | null;
  /** Kept by reference, and never frozen, hashed or saved. */
  readonly userData?: unknown;
}

interface JointFields<D extends Dimension> extends AnyJointFields {
  /** With no `a`, `b` is joined to the world. */
  readonly a?: D['body'] | null;
  /** The body that it holds. */
  readonly b: D['body'];
  /** Give both frames in place of the anchors and axes, which are in the world as the bodies stand now. */
  readonly localFrameA?: Frame<D>;
  /** The same on `b`. */
  readonly localFrameB?: Frame<D>;
}

interface Anchored<D extends Dimension> extends JointFields<D> {
  /** Where it is, in the world as the bodies stand now, in metres. */
  readonly anchor?: D['vector'];
}

interface Rubbing {
  /** The most that it resists motion with: a torque in N·m where the joint turns, else a force in newtons. Default 0. */
  readonly friction?: number | null;
}

interface Driven extends Rubbing, Drives {}

export interface Drives {
  /** The range of its angle, translation or length. */
  readonly limits?: Limits | null;
  /** Drives it at a speed, with at most a force or torque. */
  readonly motor?: Motor | null;
  /** Pulls it towards a target. */
  readonly spring?: Spring | null;
}

interface Wound {
  /** With local frames: the `angle` in radians that it has now, from which its whole turns are taken. */
  readonly angle?: number;
}

/** `b` turns about a point, or in 3D about an axis through it. */
export interface HingeDefinition<D extends Dimension> extends Anchored<D>, Driven, Wound {
  readonly type: 'hinge';
  /** In 3D: the direction in the world that it turns about. */
  readonly axis?: D['vector'];
}

/** `b` slides along an axis of `a`, and does not turn. */
export interface SliderDefinition<D extends Dimension> extends Anchored<D>, Driven {
  readonly type: 'slider';
  /** The direction in the world that it slides along. */
  readonly axis?: D['vector'];
}

/** A rod between two anchors. With `limits` it is a rope, with `spring` a spring and with `motor` a winch. */
export interface DistanceDefinition<D extends Dimension> extends JointFields<D>, Driven {
  readonly type: 'distance';
  /** Its end on `a`, in the world as the bodies stand now, in metres. */
  readonly anchorA?: D['vector'];
  /** Its end on `b`, in the same way. */
  readonly anchorB?: D['vector'];
  /** At rest, in metres. By default the anchors' distance now. */
  readonly length?: number;
}

/** `b` neither moves nor turns on `a`. */
export interface WeldDefinition<D extends Dimension> extends Anchored<D> {
  readonly type: 'weld';
  /** Makes it yield, both along and about every axis. */
  readonly spring?: SpringRates | null;
}

/** `b` rides on `axis`, where `limits` and `spring` act, and turns freely or by `motor`. With neither it does not ride. */
export interface WheelDefinition<D extends Dimension> extends Anchored<D>, Driven, Wound {
  readonly type: 'wheel';
  /** The direction in the world that it rides along. Default +y. */
  readonly axis?: D['vector'];
  /** In 3D: what the wheel turns about. */
  readonly axle?: D['vector'];
  /** In 3D, with local frames: the axle in those frames. Default their y. */
  readonly localAxle?: D['vector'];
  /** In 3D: how far the axle is turned about `axis`, in radians. */
  readonly steer?: number;
}

/** In 3D: `b` turns every way about a point. */
export interface BallDefinition<D extends Dimension> extends Anchored<D>, Rubbing {
  readonly type: 'ball';
  /** What `swing` and `twist` are measured from. By default from the anchor to the centre of `b`. */
  readonly axis?: D['vector'];
  /** The half angle of the cone that the axis stays in, in radians. */
  readonly swing?: number | null;
  /** The range of its turn about the axis, in radians from −π to π. */
  readonly twist?: Limits | null;
  /** Pulls it towards a pose. */
  readonly spring?: BallSpring<D> | null;
  /** Spins it, with at most a torque. */
  readonly motor?: BallMotor<D> | null;
}

/** Pulls a point of `b` towards a target, for pointers. */
export interface DragDefinition<D extends Dimension> extends Omit<Anchored<D>, 'a'> {
  readonly type: 'drag';
  /** Where the anchor is pulled to, in the world, in metres. Default the anchor. */
  readonly target?: D['vector'];
  /** In newtons. Default about a thousand times the body's weight on Earth. */
  readonly maxForce?: number | null;
}

/** Each of the ways in which `b` can move on `a` is locked, free, limited or driven. */
export interface GenericDefinition<D extends Dimension> extends Anchored<D>, Wound {
  readonly type: 'generic';
  /** The direction in the world of its frame's x. By default its frame is the world's. */
  readonly axis?: D['vector'];
  /** What each axis of its frame may do. */
  readonly axes?: Axes<D> | null;
  /** Limits over several axes, and soft ones. */
  readonly ranges?: readonly Range<D>[] | null;
}

/** Keeps first + ratio × second as it is, where each is a hinge's angle or a slider's translation. */
export interface GearDefinition<D extends Dimension> extends AnyJointFields {
  readonly type: 'gear';
  /** Two hinges or sliders. Removing either removes the gear. */
  readonly joints: readonly [D['joint'], D['joint']];
  /** If given, it must be the `b` of the first joint. */
  readonly a?: D['body'] | null;
  /** The same for the second. */
  readonly b?: D['body'];
  /** Of either sign. Default 1. */
  readonly ratio?: number;
}

/** A rope from `a`, which it needs, to `b` over two fixed points: lengthA + ratio × lengthB may not grow. */
export interface PulleyDefinition<D extends Dimension> extends JointFields<D> {
  readonly type: 'pulley';
  /** Its end on `a`, in the world as the bodies stand now, in metres. */
  readonly anchorA?: D['vector'];
  /** Its end on `b`, in the same way. */
  readonly anchorB?: D['vector'];
  /** The point of the world that it runs over from `a`, in metres. */
  readonly overA: D['vector'];
  /** The same from `b`, in metres. */
  readonly overB: D['vector'];
  /** The rope pulls `b` this many times as hard as `a`. Default 1. */
  readonly ratio?: number;
  /** The most that lengthA + ratio × lengthB may be, in metres. By default what it is now. */
  readonly length?: number;
}

export type JointDefinition<D extends Dimension> =
  | HingeDefinition<D>
  | SliderDefinition<D>
  | DistanceDefinition<D>
  | WeldDefinition<D>
  | WheelDefinition<D>
  | DragDefinition<D>
  | GenericDefinition<D>
  | GearDefinition<D>
  | PulleyDefinition<D>
  | (D['spin'] extends number ? never : BallDefinition<D>);

type WithoutBodies<Definition> = Definition extends unknown ? Omit<Definition, 'a' | 'b' | 'userData'> : never;

/** A joint's definition without its bodies: plain data, but for a gear's joints. */
export type JointData<D extends Dimension> = WithoutBodies<JointDefinition<D>>;
