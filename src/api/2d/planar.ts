/** The 2D body, and the types that are defined through it and through each other. */

import { finite } from '../../checks/checks.ts';
import type { Frame as FrameOf } from '../../joints/definition.ts';
import type * as Joints from '../../joints/index.ts';
import { fromAngle, loadedQuat, toAngle } from '../../math/quat.ts';
import { BodyBase } from '../bodies/body.ts';
import { assignPose } from '../bodies/body-edits.ts';
import { renderPose } from '../bodies/render-poses.ts';
import type { Character as CharacterOf } from '../characters/character.ts';
import type { Joint as JointOf } from '../joints/joint.ts';
import type * as Queries from '../queries/query-types.ts';
import type * as Shared from '../types.ts';
import type { ShapeDefinition } from './shapes.ts';
import type { Vector } from './vectors.ts';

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
  readonly positionLock: boolean | { readonly x?: boolean; readonly y?: boolean };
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
export type BodyDefinition = Shared.BodyDefinition<Planar>;
/** An upright box. */
export type Bounds = Shared.Bounds<Planar>;
/** An upright capsule that walks, as `world.addCharacter` returns it. */
export type Character = CharacterOf<Planar>;
/** What `world.addCharacter` takes. */
export type CharacterDefinition = Queries.CharacterDefinition<Planar>;
/** What came of `character.move`. */
export type CharacterMove = Queries.CharacterMove<Planar>;
/** One point at which two shapes touch. */
export type Contact = Shared.Contact<Planar>;
/** What fills a sensor. Its surface is its top, against gravity. */
export type Fluid = Shared.Fluid<Vector>;
/** A place and a turn in a body's frame. Its x is the joint's axis, but a 2D hinge turns about z. */
export type Frame = FrameOf<Planar>;
/** Where a ray, shape or character met a shape. */
export type Hit = Queries.Hit<Planar>;
/** A joint, as `world.addJoint` returns it. Assigning wakes its bodies, and `null` clears a setting. */
export type Joint = JointOf<Planar>;
/** A joint's definition without its bodies: plain data. */
export type JointData = Joints.JointData<Planar>;
/** The total of the dynamic bodies. */
export type Momentum = Shared.Momentum<Planar>;
/** What `new World` takes. */
export type WorldOptions = Shared.WorldOptions<Planar>;

/** In radians: what an angle can lose on its way to a quaternion and back. */
const ROUND_TRIP = 2e-15;

/** A 2D rigid body, as `world.add` returns it. */
export class Body extends BodyBase<Planar> {
  /** In radians, read in (−π, π]. A positive angle turns +x towards +y. */
  get angle(): number {
    const { bodies } = this.link.core.state;
    const row = this.link.liveRow;
    const [angle, given] = [toAngle(loadedQuat(bodies.rotation, row)), bodies.givenAngle[row]];
    return Math.abs(angle - given) < ROUND_TRIP && given > -Math.PI && given <= Math.PI ? given : angle;
  }
  set angle(value: number) {
    const angle = finite(value, 'body.angle');
    assignPose(this.link, undefined, fromAngle(angle));
    this.link.edit((row) => {
      this.link.core.state.bodies.givenAngle[row] = angle;
    });
  }

  /** @internal */
  protected override get turned(): object {
    return { angle: this.angle };
  }

  /** In radians, between the last two steps of `advance`; otherwise `angle`. */
  get renderAngle(): number {
    const { core, liveRow } = this.link;
    return core.blend === 1 ? this.angle : toAngle(renderPose(core, liveRow).rotation);
  }
}
