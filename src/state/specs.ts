/** Checked definitions: immutable plain data that holds only what the user gave. The numeric columns follow from them. */

import type { AnyVector } from '../checks/vectors.ts';
import type { XYZW } from '../math/quat.ts';
import type { XYZ } from '../math/vec.ts';

export interface FluidSpec {
  readonly density: number;
  readonly drag?: number;
  readonly flow?: AnyVector;
}

/** What a shape is like to touch. A shape's own values override its body's. */
export interface Surface {
  readonly friction: number;
  readonly staticFriction: number;
  readonly restitution: number;
  readonly rollingResistance: number;
  readonly spinResistance: number;
  readonly frictionCombine: CombineRule | null;
  readonly restitutionCombine: CombineRule | null;
  readonly material: string | null;
  readonly surfaceVelocity: AnyVector | null;
  readonly oneWay: AnyVector | null;
  readonly sensor: boolean;
  readonly detectSensors: boolean;
  readonly fluid: FluidSpec | null;
  readonly category: number;
  readonly mask: number;
}

export const DEFAULT_SURFACE: Surface = {
  friction: 0.5,
  staticFriction: 0.5,
  restitution: 0,
  rollingResistance: 0,
  spinResistance: 0,
  frictionCombine: null,
  restitutionCombine: null,
  material: null,
  surfaceVelocity: null,
  oneWay: null,
  sensor: false,
  detectSensors: false,
  fluid: null,
  category: 1,
  mask: 0xffffffff,
};

/** It also has the fields of its type, such as `radius`. */
export interface ShapeSpec extends Partial<Surface> {
  readonly type: string;
  readonly name?: string;
  readonly offset?: AnyVector;
  readonly angle?: number;
  readonly rotation?: XYZW;
  readonly density?: number;
}

export type BodyType = 'dynamic' | 'kinematic' | 'static';

export type AxisLock = boolean | { readonly x?: boolean; readonly y?: boolean; readonly z?: boolean };

/** Whether a lock holds the world's axis with this index. */
export const isLocked = (lock: AxisLock | undefined, axis: number): boolean =>
  (typeof lock === 'object' ? (axis === 0 ? lock.x : axis === 1 ? lock.y : lock.z) : lock) === true;

/** What makes a kinematic body a character. */
export interface CharacterSpec {
  readonly radius: number;
  readonly height: number;
  readonly maxSlope: number;
  readonly stepHeight: number;
  readonly maxForce?: number;
  readonly up?: AnyVector;
}

export interface WheelSpec {
  readonly position: XYZ;
  readonly radius: number;
  readonly width: number;
  readonly travel: number;
  readonly frequency: number;
  readonly dampingRatio: number;
  readonly grip: number;
  readonly sideGrip: number;
}

/** What makes a body the chassis of a vehicle. */
export interface VehicleSpec {
  readonly id: number;
  readonly forward: XYZ;
  readonly wheels: readonly WheelSpec[];
}

export interface BodySpec extends Partial<Surface> {
  readonly type?: BodyType;
  readonly shape: readonly ShapeSpec[];
  readonly name?: string;
  /** At most one of `density` and `mass` is there. */
  readonly density?: number;
  readonly mass?: number;
  readonly inertia?: number | readonly number[];
  readonly localCenterOfMass?: AnyVector;
  readonly linearDamping?: number;
  readonly angularDamping?: number;
  readonly gravityScale?: number;
  readonly acceleration?: AnyVector;
  readonly lockRotation?: AxisLock;
  readonly lockPosition?: AxisLock;
  readonly bullet?: boolean;
  readonly enabled?: boolean;
}

/** A body's spec with what `addVehicle` keeps there. */
export interface ChassisSpec extends BodySpec {
  readonly vehicle?: VehicleSpec;
}

/** Where two surfaces each name one, the earlier holds. */
export const COMBINE_RULES = ['average', 'min', 'max', 'multiply', 'geometric'] as const;
export type CombineRule = (typeof COMBINE_RULES)[number];

export interface MaterialPair {
  readonly materials: readonly string[];
  readonly friction?: number;
  readonly staticFriction?: number;
  readonly restitution?: number;
}

/** The world's options, with the defaults filled in. */
export interface Settings {
  readonly gravity: AnyVector;
  readonly solver: 'fast' | 'exact';
  readonly timeStep: number;
  readonly substeps: number;
  readonly sleep: boolean;
  readonly unitsPerMeter: number;
  readonly combine: { readonly friction: CombineRule; readonly restitution: CombineRule };
  readonly pairs: readonly MaterialPair[];
  readonly backend: 'auto' | 'wasm' | 'js';
  readonly integrator: 'euler' | 'midpoint' | 'rk4';
  readonly impactSearch: 'roots' | 'bisection';
  readonly restSpeed: number;
  readonly strict: boolean;
}
