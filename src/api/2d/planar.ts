import type { Body } from './body.ts';
import type { ShapeDefinition } from './shapes.ts';
import type * as Own from './types.ts';

/** The types that make a world planar. */
export interface Planar {
  readonly vector: Own.Vector;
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
  readonly vehicle: never;
}
