/** The public types that the definitions of joints are made of. */
import type { Dimension } from '../checks/dimension.ts';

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

/** A place and a turn in a body's frame. Its x is the joint's axis; a 2D hinge turns about z. */
export type Frame<D extends Dimension> = {
  /** In the body's frame, in metres. Default its origin. */
  readonly position?: D['vector'];
} & D['turned'];

export interface AnyJointFields {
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

export interface JointFields<D extends Dimension> extends AnyJointFields {
  /** With no `a`, `b` is joined to the world. */
  readonly a?: D['body'] | null;
  /** The body that it holds. */
  readonly b: D['body'];
  /** Give both frames in place of the anchors and axes, which are in the world as the bodies stand now. */
  readonly localFrameA?: Frame<D>;
  /** The same on `b`. */
  readonly localFrameB?: Frame<D>;
}

export interface Anchored<D extends Dimension> extends JointFields<D> {
  /** Where it is, in the world as the bodies stand now, in metres. */
  readonly anchor?: D['vector'];
}

export interface Rubbing {
  /** The most that it resists motion with: a torque in N·m where the joint turns, else a force in newtons. Default 0. */
  readonly friction?: number | null;
}

export interface Driven extends Rubbing, Drives {}

export interface Drives {
  /** The range of its angle, translation or length. */
  readonly limits?: Limits | null;
  /** Drives it at a speed, with at most a force or torque. */
  readonly motor?: Motor | null;
  /** Pulls it towards a target. */
  readonly spring?: Spring | null;
}

export interface Wound {
  /** With local frames: the `angle` in radians that it has now, from which its whole turns are taken. */
  readonly angle?: number;
}
