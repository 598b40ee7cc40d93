/** The public types, in 2D. */
import type { Joint as JointOf } from '../joint.ts';
import type * as Joints from '../joint-types.ts';
import type * as Shared from '../types.ts';
import type { Body } from './body.ts';
import type { ShapeDefinition } from './shapes.ts';

export interface Vector {
  readonly x: number;
  readonly y: number;
}

/** The types that make a world planar. */
export interface Planar {
  readonly vector: Vector;
  readonly spin: number;
  readonly turned: {
    /** In radians. A positive angle turns +x towards +y. */
    readonly angle?: number;
  };
  readonly inertia: number;
  readonly rotationLock: boolean;
  readonly shape: ShapeDefinition;
  readonly body: Body;
}

export type BodyDefinition = Shared.BodyDefinition<Planar>;
export type BodyEvents = Shared.BodyEvents<Planar>;
export type Bounds = Shared.Bounds<Planar>;
export type Contact = Shared.Contact<Planar>;
export type ContactEvent = Shared.ContactEvent<Planar>;
export type Field = Shared.Field<Planar>;
export type FieldOptions = Shared.FieldOptions<Planar>;
export type FieldSample = Shared.FieldSample<Planar>;
export type ImpactEvent = Shared.ImpactEvent<Planar>;
export type Momentum = Shared.Momentum<Planar>;
export type Pose = Shared.Pose<Planar>;
export type SensorEvent = Shared.SensorEvent<Planar>;
export type WorldEvents = Shared.WorldEvents<Planar>;
export type WorldOptions = Shared.WorldOptions<Planar>;

export type { Limits, Motor, Spring } from '../joint-types.ts';
export type Frame = Joints.Frame<Planar>;
export type Joint = JointOf<Planar>;
export type JointData = Joints.JointData<Planar>;
export type JointDefinition = Joints.JointDefinition<Planar>;
