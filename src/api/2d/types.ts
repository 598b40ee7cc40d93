/** The public types, in 2D. */

import type { Frame as FrameOf } from '../../joints/definition.ts';
import type * as Generic from '../../joints/generic.ts';
import type * as Joints from '../../joints/index.ts';
import type { Character as CharacterOf } from '../characters/character.ts';
import type { Joint as JointOf } from '../joints/joint.ts';
import type * as Queries from '../queries/query-types.ts';
import type * as Shared from '../types.ts';
import type { Planar } from './planar.ts';

/** A point or a direction. Any object with these fields is accepted, and copied. */
export interface Vector {
  /** Along x. */
  readonly x: number;
  /** Along y. */
  readonly y: number;
}

/** What `world.add` takes. Only `shape` is required. */
export type BodyDefinition = Shared.BodyDefinition<Planar>;
/** The events of `body.on`, and what each carries. */
export type BodyEvents = Shared.BodyEvents<Planar>;
/** An upright box. */
export type Bounds = Shared.Bounds<Planar>;
/** One point at which two shapes touch. */
export type Contact = Shared.Contact<Planar>;
/** The two shapes that begin or cease to touch. */
export type ContactEvent = Shared.ContactEvent<Planar>;
/** Returns the force on a dynamic body's centre of mass in newtons, or nothing. */
export type Field = Shared.Field<Planar>;
/** What `world.addField` takes beside the field. */
export type FieldOptions = Shared.FieldOptions<Planar>;
/** A body at one stage of the integrator, as a field sees it. */
export type FieldSample = Shared.FieldSample<Planar>;
/** What fills a sensor. Its surface is its top, against gravity. */
export type Fluid = Shared.Fluid<Vector>;
/** One collision. */
export type ImpactEvent = Shared.ImpactEvent<Planar>;
/** The total of the dynamic bodies. */
export type Momentum = Shared.Momentum<Planar>;
/** Where a body is to be. What is left out stays as it is. */
export type Pose = Shared.Pose<Planar>;
/** A sensor, and the shape that enters or leaves it. */
export type SensorEvent = Shared.SensorEvent<Planar>;
/** The events of `world.on`, and what each carries. */
export type WorldEvents = Shared.WorldEvents<Planar>;
/** What `new World` takes. */
export type WorldOptions = Shared.WorldOptions<Planar>;

export type { Limits, Motor, Spring, SpringRates } from '../../joints/definition.ts';
/** What each axis of a generic joint may do. */
export type JointAxes = Generic.Axes<Planar>;
/** A limit of a generic joint that is over several axes, or is soft. */
export type JointRange = Generic.Range<Planar>;
/** A place and a turn in a body's frame. Its x is the joint's axis, but a 2D hinge turns about z. */
export type Frame = FrameOf<Planar>;
/** A joint, as `world.addJoint` returns it. Assigning wakes its bodies, and `null` clears a setting. */
export type Joint = JointOf<Planar>;
/** A joint's definition without its bodies: plain data. */
export type JointData = Joints.JointData<Planar>;
/** What `world.addJoint` takes. */
export type JointDefinition = Joints.JointDefinition<Planar>;

export type { DebugLines } from '../queries/query-types.ts';
/** An upright capsule that walks, as `world.addCharacter` returns it. */
export type Character = CharacterOf<Planar>;
/** What `world.addCharacter` takes. */
export type CharacterDefinition = Queries.CharacterDefinition<Planar>;
/** What came of `character.move`. */
export type CharacterMove = Queries.CharacterMove<Planar>;
/** Where a ray, shape or character met a shape. */
export type Hit = Queries.Hit<Planar>;
/** What `world.overlap` takes. */
export type OverlapQuery = Queries.OverlapQuery<Planar>;
/** Which shapes a query sees. */
export type QueryFilter = Queries.QueryFilter<Planar>;
/** What `world.castRay` takes. */
export type RayQuery = Queries.RayQuery<Planar>;
/** What `world.castShape` takes. */
export type ShapeQuery = Queries.ShapeQuery<Planar>;
