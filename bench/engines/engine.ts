// The one interface that every engine is driven through. An adapter leaves its engine's solver settings alone,
// and gives it what the scene states: gravity, sleep, materials, and no damping.
import type {
  Body,
  Character,
  Dimensions,
  Joint,
  Quaternion,
  Ray,
  Scene,
  Shape,
  Vector,
  Vehicle,
} from '../../scenes/types.ts';

export const TIME_STEP = 1 / 60;

export interface BodyState {
  position: Vector;
  velocity: Vector;
  /** In 2D, of the engines that can `refine`. */
  angle?: number;
  /** In 3D only. */
  spin?: { rotation: Quaternion; angularVelocity: Vector };
}

/** A body that has been added: the engine's handle, and the definition that it was made from. */
export interface Added<Handle> {
  handle: Handle;
  definition: Body;
}

/** An engine's character controller, with a body by which others meet it. It climbs steps and keeps to the ground. */
export interface Walker {
  /** Moves it for `TIME_STEP`, and tells whether it then stands on the ground. */
  walk(velocity: Required<Vector>): boolean;
  position(): Vector;
}

/** A position, and then an angle, a cosine and sine, a quaternion, or two columns of a matrix. */
export type Draw = (
  x: number,
  y: number,
  a: number,
  b?: number,
  c?: number,
  d?: number,
  e?: number,
  f?: number,
  g?: number,
) => void;

export interface Simulation<Handle = unknown, JointHandle = unknown> {
  add(body: Body): Handle;
  /** Adds a dynamic body at each place. They share what the engine lets them share. */
  addCopies?(body: Body, places: Vector[]): void;
  /** Called before the first step, while the bodies stand as they were defined. */
  addJoint(joint: Joint, a: Added<Handle>, b: Added<Handle>): JointHandle;
  addVehicle?(vehicle: Vehicle, chassis: Handle): void;
  addCharacter?(character: Character): Walker;
  /** Called once the scene's bodies and joints are in. */
  finishLoading?(): void;
  remove(body: Handle): void;
  /** Puts a body at `position`, upright and at rest. */
  place?(body: Handle, position: Vector): void;
  /** Advances by `TIME_STEP`. */
  step(): void;
  /** From now on a step has so many times its usual substeps. */
  refine?(times: number): void;
  /**
   * Returns a whole frame. It steps, tells `hear` the numbers of each two things that begin to touch, and gives `draw` each
   * body's pose, in the form that the engine reads fastest.
   */
  watch?(bodies: Handle[], hear: (a: number, b: number) => void, draw: Draw): () => void;
  read(body: Handle): BodyState;
  /** The distance to the nearest hit, or -1. */
  castRay?(ray: Ray): number;
  jointForce?(joint: JointHandle): number;
  /** An engine that can may write it into the `spare` buffer. */
  snapshot?(spare?: ArrayBufferLike): Uint8Array;
  restore?(bytes: Uint8Array): void;
  awakeBodies?(): number;
  /** Resolves once its threads have started. */
  ready?(): Promise<void>;
  free?(): void;
}

/** Makes an empty world with the scene's settings, and with room for its bodies. */
export type CreateSimulation = (scene: Scene) => Simulation;

/** The URLs of folders of Kuula's built entries: the build to measure, and another to hold it against. */
export interface Builds {
  kuula: string;
  against?: string;
}

export interface LoadOptions {
  dimensions: Dimensions;
  builds: Builds;
  /** With the caller's. Default 1. */
  threads?: number;
}

export function onlyShape({ shape }: Body): Shape {
  return Array.isArray(shape) ? unsupported('bodies of several shapes') : shape;
}

export function unsupported(what: string): never {
  throw new Error(`no ${what}`);
}
