/** The public types, in 3D. */
import type { Joint as JointOf } from '../joint.ts';
import type * as Joints from '../joint-types.ts';
import type * as Shared from '../types.ts';
import type { Body } from './body.ts';
import type { ShapeDefinition } from './shapes.ts';

export interface Vector {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A quaternion. One that is given is normalised. */
export interface Rotation extends Vector {
  readonly w: number;
}

/** The types that make a world spatial. */
export interface Spatial {
  readonly vector: Vector;
  readonly spin: Vector;
  readonly turned: { readonly rotation?: Rotation };
  readonly inertia: ArrayLike<number> & Iterable<number>;
  readonly rotationLock: boolean | { readonly x?: boolean; readonly y?: boolean; readonly z?: boolean };
  readonly shape: ShapeDefinition;
  readonly body: Body;
}

export type BodyDefinition = Shared.BodyDefinition<Spatial>;
export type BodyEvents = Shared.BodyEvents<Spatial>;
export type Bounds = Shared.Bounds<Spatial>;
export type Contact = Shared.Contact<Spatial>;
export type ContactEvent = Shared.ContactEvent<Spatial>;
export type Field = Shared.Field<Spatial>;
export type FieldOptions = Shared.FieldOptions<Spatial>;
export type FieldSample = Shared.FieldSample<Spatial>;
export type ImpactEvent = Shared.ImpactEvent<Spatial>;
export type Momentum = Shared.Momentum<Spatial>;
export type Pose = Shared.Pose<Spatial>;
export type SensorEvent = Shared.SensorEvent<Spatial>;
export type WorldEvents = Shared.WorldEvents<Spatial>;
export type WorldOptions = Shared.WorldOptions<Spatial>;

export type { Limits, Motor, Spring } from '../joint-types.ts';
export type Frame = Joints.Frame<Spatial>;
export type Joint = JointOf<Spatial>;
export type JointData = Joints.JointData<Spatial>;
export type JointDefinition = Joints.JointDefinition<Spatial>;
