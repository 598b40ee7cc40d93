/** The public types, in 3D. */

import type * as Ball from '../../joints/ball.ts';
import type { Frame as FrameOf } from '../../joints/definition.ts';
import type * as Generic from '../../joints/generic.ts';
import type * as Joints from '../../joints/index.ts';
import type { Character as CharacterOf } from '../characters/character.ts';
import type { Joint as JointOf } from '../joints/joint.ts';
import type * as Queries from '../queries/query-types.ts';
import type * as Shared from '../types.ts';
import type { Spatial } from './spatial.ts';

/** A point or a direction. Any object with these fields is accepted, and copied. */
export interface Vector {
  /** Along x. */
  readonly x: number;
  /** Along y. */
  readonly y: number;
  /** Along z. */
  readonly z: number;
}

/** A quaternion. One that is given is normalised. */
export interface Rotation extends Vector {
  /** The cosine of half the angle. x, y and z are the axis times its sine. */
  readonly w: number;
}

/** What `world.add` takes. Only `shape` is required. */
export type BodyDefinition = Shared.BodyDefinition<Spatial>;
/** The events of `body.on`, and what each carries. */
export type BodyEvents = Shared.BodyEvents<Spatial>;
/** An upright box. */
export type Bounds = Shared.Bounds<Spatial>;
/** One point at which two shapes touch. */
export type Contact = Shared.Contact<Spatial>;
/** The two shapes that begin or cease to touch. */
export type ContactEvent = Shared.ContactEvent<Spatial>;
/** Returns the force on a dynamic body's centre of mass in newtons, or nothing. */
export type Field = Shared.Field<Spatial>;
/** What `world.addField` takes beside the field. */
export type FieldOptions = Shared.FieldOptions<Spatial>;
/** A body at one stage of the integrator, as a field sees it. */
export type FieldSample = Shared.FieldSample<Spatial>;
/** What fills a sensor. Its surface is its top, against gravity. */
export type Fluid = Shared.Fluid<Vector>;
/** One collision. */
export type ImpactEvent = Shared.ImpactEvent<Spatial>;
/** The total of the dynamic bodies. */
export type Momentum = Shared.Momentum<Spatial>;
/** Where a body is to be. What is left out stays as it is. */
export type Pose = Shared.Pose<Spatial>;
/** A sensor, and the shape that enters or leaves it. */
export type SensorEvent = Shared.SensorEvent<Spatial>;
/** The events of `world.on`, and what each carries. */
export type WorldEvents = Shared.WorldEvents<Spatial>;
/** What `new World` takes. */
export type WorldOptions = Shared.WorldOptions<Spatial>;

export type { Limits, Motor, Spring, SpringRates } from '../../joints/definition.ts';
/** What each axis of a generic joint may do. */
export type JointAxes = Generic.Axes<Spatial>;
/** A limit of a generic joint that is over several axes, or is soft. */
export type JointRange = Generic.Range<Spatial>;
/** Drives a ball joint. */
export type BallMotor = Ball.BallMotor<Spatial>;
/** Pulls a ball joint towards a pose. */
export type BallSpring = Ball.BallSpring<Spatial>;
/** A place and a turn in a body's frame. Its x is the joint's axis, but a 2D hinge turns about z. */
export type Frame = FrameOf<Spatial>;
/** A joint, as `world.addJoint` returns it. Assigning wakes its bodies, and `null` clears a setting. */
export type Joint = JointOf<Spatial>;
/** A joint's definition without its bodies: plain data. */
export type JointData = Joints.JointData<Spatial>;
/** What `world.addJoint` takes. */
export type JointDefinition = Joints.JointDefinition<Spatial>;

export type { DebugLines } from '../queries/query-types.ts';
/** An upright capsule that walks, as `world.addCharacter` returns it. */
export type Character = CharacterOf<Spatial>;
/** What `world.addCharacter` takes. */
export type CharacterDefinition = Queries.CharacterDefinition<Spatial>;
/** What came of `character.move`. */
export type CharacterMove = Queries.CharacterMove<Spatial>;
/** Where a ray, shape or character met a shape. */
export type Hit = Queries.Hit<Spatial>;
/** What `world.overlap` takes. */
export type OverlapQuery = Queries.OverlapQuery<Spatial>;
/** Which shapes a query sees. */
export type QueryFilter = Queries.QueryFilter<Spatial>;
/** What `world.castRay` takes. */
export type RayQuery = Queries.RayQuery<Spatial>;
/** What `world.castShape` takes. */
export type ShapeQuery = Queries.ShapeQuery<Spatial>;
