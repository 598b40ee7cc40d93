/** The 3D body, and the types that are defined through it and through each other. */

import { quaternion } from '../../checks/vectors.ts';
import type { Frame as FrameOf } from '../../joints/definition.ts';
import type * as Joints from '../../joints/index.ts';
import { loadedQuat, toQuat } from '../../math/quat.ts';
import { BodyBase } from '../bodies/body.ts';
import { assignPose } from '../bodies/body-edits.ts';
import { renderPose } from '../bodies/render-poses.ts';
import type { Character as CharacterOf } from '../characters/character.ts';
import type { Joint as JointOf } from '../joints/joint.ts';
import type * as Queries from '../queries/query-types.ts';
import type * as Shared from '../types.ts';
import type { ShapeDefinition } from './shapes.ts';
import type { Rotation, Vector } from './vectors.ts';

/** The types that make a world spatial. */
export interface Spatial {
  readonly vector: Vector;
  readonly spin: Vector;
  readonly turned: {
    /** A quaternion, which is normalised. */
    readonly rotation?: Rotation;
  };
  readonly inertia: ArrayLike<number> & Iterable<number>;
  readonly rotationLock: boolean | { readonly x?: boolean; readonly y?: boolean; readonly z?: boolean };
  readonly positionLock: boolean | { readonly x?: boolean; readonly y?: boolean; readonly z?: boolean };
  readonly shape: ShapeDefinition;
  readonly body: Body;
  readonly bodyDefinition: BodyDefinition;
  readonly bounds: Bounds;
  readonly character: Character;
  readonly characterDefinition: CharacterDefinition;
  readonly characterMove: CharacterMove;
  readonly contact: Contact;
  readonly fluid: Fluid;
  readonly frame: Required<Frame>;
  readonly hit: Hit;
  readonly joint: Joint;
  readonly jointData: JointData;
  readonly momentum: Momentum;
  readonly options: Required<WorldOptions>;
}

/** What `world.add` takes. Only `shape` is required. */
export type BodyDefinition = Shared.BodyDefinition<Spatial>;
/** An upright box. */
export type Bounds = Shared.Bounds<Spatial>;
/** An upright capsule that walks, as `world.addCharacter` returns it. */
export type Character = CharacterOf<Spatial>;
/** What `world.addCharacter` takes. */
export type CharacterDefinition = Queries.CharacterDefinition<Spatial>;
/** What came of `character.move`. */
export type CharacterMove = Queries.CharacterMove<Spatial>;
/** One point at which two shapes touch. */
export type Contact = Shared.Contact<Spatial>;
/** What fills a sensor. Its surface is its top, against gravity. */
export type Fluid = Shared.Fluid<Vector>;
/** A place and a turn in a body's frame. Its x is the joint's axis, but a 2D hinge turns about z. */
export type Frame = FrameOf<Spatial>;
/** Where a ray, shape or character met a shape. */
export type Hit = Queries.Hit<Spatial>;
/** A joint, as `world.addJoint` returns it. Assigning wakes its bodies, and `null` clears a setting. */
export type Joint = JointOf<Spatial>;
/** A joint's definition without its bodies: plain data. */
export type JointData = Joints.JointData<Spatial>;
/** The total of the dynamic bodies. */
export type Momentum = Shared.Momentum<Spatial>;
/** What `new World` takes. */
export type WorldOptions = Shared.WorldOptions<Spatial>;

/** @internal */
export const frozenRotation = ({ x, y, z, w }: Rotation): Rotation =>
  Object.freeze({ x: x + 0, y: y + 0, z: z + 0, w: w + 0 });

/** A 3D rigid body, as `world.add` returns it. */
export class Body extends BodyBase<Spatial> {
  /** A unit quaternion, from the body's frame to the world's. Assigning turns it at once, about its origin. */
  get rotation(): Rotation {
    return frozenRotation(loadedQuat(this.link.core.state.bodies.rotation, this.link.liveRow));
  }
  set rotation(value: Rotation) {
    assignPose(this.link, undefined, toQuat(quaternion(value, 'body.rotation')));
  }

  /** Between the last two steps of `advance`; otherwise `rotation`. */
  get renderRotation(): Rotation {
    return frozenRotation(renderPose(this.link.core, this.link.liveRow).rotation);
  }
}
