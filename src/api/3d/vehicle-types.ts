/** What `world.addVehicle` takes. */
import type { Body } from './spatial.ts';
import type { Vector } from './types.ts';

/** One wheel, with its suspension and tyre. */
export interface WheelDefinition {
  /** Of its hub in the chassis's frame, with the spring unloaded, in metres. */
  readonly position: Vector;
  /** In metres. */
  readonly radius: number;
  /** In metres. Default 0.6 of the radius. */
  readonly width?: number;
  /** How far the hub can rise, in metres. Default 0.3. */
  readonly travel?: number;
  /** Of its spring, in hertz, for its share of the chassis's mass. Default 1.5. */
  readonly frequency?: number;
  /** 1 is critical damping. Default 0.5. */
  readonly dampingRatio?: number;
  /** Along the wheel, times the ground's friction coefficient. Default 1. */
  readonly grip?: number;
  /** The same across it. Default 1. */
  readonly sideGrip?: number;
  /** In radians, positive to the left. Default 0. */
  readonly steer?: number;
  /** In N·m, positive forwards. Default 0. */
  readonly torque?: number;
  /** In N·m. Default 0. */
  readonly brake?: number;
  /** In rad/s. By default it rolls at the chassis's speed. */
  readonly spin?: number;
}

/** A vehicle's definition without its chassis: plain data. */
export interface VehicleData {
  /** In the chassis's frame, whose +y is up. Default −z. */
  readonly forward?: Vector;
  /** From 1 to 64. */
  readonly wheels: readonly WheelDefinition[];
}

/** What `world.addVehicle` takes. */
export interface VehicleDefinition extends VehicleData {
  /** A dynamic body. It has the whole mass. */
  readonly chassis: Body;
}
