import type { Body } from './body.ts';
import type { ShapeDefinition } from './shapes.ts';
import type * as Own from './types.ts';
import type { Vehicle } from './vehicle.ts';

/** The types that make a world spatial. */
export interface Spatial {
  readonly vector: Own.Vector;
  readonly spin: Own.Vector;
  readonly turned: {
    /** A quaternion, which is normalised. */
    readonly rotation?: Own.Rotation;
  };
  readonly inertia: ArrayLike<number> & Iterable<number>;
  readonly rotationLock: boolean | { readonly x?: boolean; readonly y?: boolean; readonly z?: boolean };
  readonly positionLock: boolean | { readonly x?: boolean; readonly y?: boolean; readonly z?: boolean };
  readonly shape: ShapeDefinition;
  readonly body: Body;
  readonly bodyDefinition: Own.BodyDefinition;
  readonly bounds: Own.Bounds;
  readonly character: Own.Character;
  readonly characterDefinition: Own.CharacterDefinition;
  readonly characterMove: Own.CharacterMove;
  readonly contact: Own.Contact;
  readonly fluid: Own.Fluid;
  readonly frame: Required<Own.Frame>;
  readonly hit: Own.Hit;
  readonly joint: Own.Joint;
  readonly jointData: Own.JointData;
  readonly momentum: Own.Momentum;
  readonly options: Required<Own.WorldOptions>;
  readonly vehicle: Vehicle;
}
