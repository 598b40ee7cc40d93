/** The public types, in 2D. */

import type * as Generic from '../../joints/generic.ts';
import type * as Joints from '../../joints/index.ts';
import type * as Queries from '../queries/query-types.ts';
import type * as Shared from '../types.ts';
import type { Planar } from './planar.ts';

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
} from './planar.ts';
export type { Vector } from './vectors.ts';

/** The events of `body.on`, and what each carries. */
export type BodyEvents = Shared.BodyEvents<Planar>;
/** The two shapes that begin or cease to touch. */
export type ContactEvent = Shared.ContactEvent<Planar>;
/** Returns the force on a dynamic body's centre of mass in newtons, or nothing. */
export type Field = Shared.Field<Planar>;
/** What `world.addField` takes beside the field. */
export type FieldOptions = Shared.FieldOptions<Planar>;
/** A body at one stage of the integrator, as a field sees it. */
export type FieldSample = Shared.FieldSample<Planar>;
/** One collision. */
export type ImpactEvent = Shared.ImpactEvent<Planar>;
/** Where a body is to be. What is left out stays as it is. */
export type Pose = Shared.Pose<Planar>;
/** A sensor, and the shape that enters or leaves it. */
export type SensorEvent = Shared.SensorEvent<Planar>;
/** The events of `world.on`, and what each carries. */
export type WorldEvents = Shared.WorldEvents<Planar>;

export type { Limits, Motor, Spring, SpringRates } from '../../joints/definition.ts';
/** What each axis of a generic joint may do. */
export type JointAxes = Generic.Axes<Planar>;
/** A limit of a generic joint that is over several axes, or is soft. */
export type JointRange = Generic.Range<Planar>;
/** What `world.addJoint` takes. */
export type JointDefinition = Joints.JointDefinition<Planar>;

export type { DebugLines } from '../queries/query-types.ts';
/** What `world.overlap` takes. */
export type OverlapQuery = Queries.OverlapQuery<Planar>;
/** Which shapes a query sees. */
export type QueryFilter = Queries.QueryFilter<Planar>;
/** What `world.castRay` takes. */
export type RayQuery = Queries.RayQuery<Planar>;
/** What `world.castShape` takes. */
export type ShapeQuery = Queries.ShapeQuery<Planar>;
