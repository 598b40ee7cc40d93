/** The public types, in 3D. */

import type * as Ball from '../../joints/ball.ts';
import type * as Generic from '../../joints/generic.ts';
import type * as Joints from '../../joints/index.ts';
import type * as Queries from '../queries/query-types.ts';
import type * as Shared from '../types.ts';
import type { Spatial } from './spatial.ts';

export type {
  BodyDefinition,
  Bounds,
  Character,
  CharacterDefinition,
  CharacterMove,
  Contact,
  Fluid,
  Frame,
  Hit,
  Joint,
  JointData,
  Momentum,
  WorldOptions,
} from './spatial.ts';
export type { Rotation, Vector } from './vectors.ts';

/** The events of `body.on`, and what each carries. */
export type BodyEvents = Shared.BodyEvents<Spatial>;
/** The two shapes that begin or cease to touch. */
export type ContactEvent = Shared.ContactEvent<Spatial>;
/** Returns the force on a dynamic body's centre of mass in newtons, or nothing. */
export type Field = Shared.Field<Spatial>;
/** What `world.addField` takes beside the field. */
export type FieldOptions = Shared.FieldOptions<Spatial>;
/** A body at one stage of the integrator, as a field sees it. */
export type FieldSample = Shared.FieldSample<Spatial>;
/** One collision. */
export type ImpactEvent = Shared.ImpactEvent<Spatial>;
/** Where a body is to be. What is left out stays as it is. */
export type Pose = Shared.Pose<Spatial>;
/** A sensor, and the shape that enters or leaves it. */
export type SensorEvent = Shared.SensorEvent<Spatial>;
/** The events of `world.on`, and what each carries. */
export type WorldEvents = Shared.WorldEvents<Spatial>;

export type { Limits, Motor, Spring, SpringRates } from '../../joints/definition.ts';
/** What each axis of a generic joint may do. */
export type JointAxes = Generic.Axes<Spatial>;
/** A limit of a generic joint that is over several axes, or is soft. */
export type JointRange = Generic.Range<Spatial>;
/** Drives a ball joint. */
export type BallMotor = Ball.BallMotor<Spatial>;
/** Pulls a ball joint towards a pose. */
export type BallSpring = Ball.BallSpring<Spatial>;
/** What `world.addJoint` takes. */
export type JointDefinition = Joints.JointDefinition<Spatial>;

export type { DebugLines } from '../queries/query-types.ts';
/** What `world.overlap` takes. */
export type OverlapQuery = Queries.OverlapQuery<Spatial>;
/** Which shapes a query sees. */
export type QueryFilter = Queries.QueryFilter<Spatial>;
/** What `world.castRay` takes. */
export type RayQuery = Queries.RayQuery<Spatial>;
/** What `world.castShape` takes. */
export type ShapeQuery = Queries.ShapeQuery<Spatial>;
