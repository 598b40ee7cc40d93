// Scenes are plain data in the form of a scene file, so that any engine can load them.

/** `z` is present in 3D only. */
export interface Vector {
  x: number;
  y: number;
  z?: number;
}

export interface Quaternion {
  x: number;
  y: number;
  z: number;
  w: number;
}

export interface Limits {
  min: number;
  max: number;
}

export type Dimensions = 2 | 3;

export type Shape =
  | { type: 'circle' | 'sphere'; radius: number }
  | { type: 'box'; width: number; height: number; depth?: number }
  | { type: 'capsule'; radius: number; height: number }
  | { type: 'hull'; points: Vector[] }
  | { type: 'mesh'; vertices: number[]; indices: number[] };

/** One of the boxes of a body that has several. */
export type Part = Extract<Shape, { type: 'box' }> & { offset: Vector };

export interface Body {
  type?: 'dynamic' | 'static' | 'kinematic';
  shape: Shape | Part[];
  position: Vector;
  angle?: number;
  rotation?: Quaternion;
  velocity?: Vector;
  angularVelocity?: number | Vector;
  density: number;
  friction: number;
  restitution: number;
}

/** `a` and `b` are indices into the scene's bodies. Anchors and axes are in world space. */
export type Joint = { a: number; b: number } & (
  | { type: 'hinge'; anchor: Vector; axis?: Vector; limits?: Limits }
  | { type: 'ball'; anchor: Vector; axis?: Vector; swing?: number; twist?: Limits }
  | { type: 'distance'; anchorA: Vector; anchorB: Vector }
);

/** Its wheels are the front left and right, and then the rear. */
export interface Vehicle {
  chassis: number;
  wheels: { position: Required<Vector>; radius: number; travel: number; steer: number; torque: number }[];
}

/** An upright capsule that walks in a circle, and falls when it has no ground. */
export interface Character {
  position: Required<Vector>;
  radius: number;
  /** With its caps. */
  height: number;
  stepHeight: number;
  maxSlope: number;
  /** In m/s, in radians from x towards z at the start, and in rad/s. */
  speed: number;
  heading: number;
  turning: number;
}

export interface Scene {
  dimensions: Dimensions;
  /** Without `sleep`, an engine does as it does by default. */
  world: { gravity: Vector; sleep?: boolean; unitsPerMeter?: number };
  bodies: Body[];
  joints: Joint[];
  vehicles?: Vehicle[];
  characters?: Character[];
}

export interface Ray {
  origin: Vector;
  /** Of unit length. */
  direction: Vector;
  maxDistance: number;
}

/** A scene, and what to do with it. */
export interface Scenario {
  description: string;
  dimensions: Dimensions;
  /** How many steps of 1/60 s show what the scene is for. */
  steps: number;
  /** Gives the same numbers on every call. */
  build(): Scene;
  /** Rays to cast in place of each step. */
  rays?(): Ray[];
  /** Bodies to add before the given step. As many of the oldest dynamic bodies are removed. */
  arrivals?(step: number): Body[];
  /** Where to put as many of the dynamic bodies, upright and at rest, before the given step. They take turns. */
  returns?(step: number): Vector[];
  /** Each step is a whole frame: a listener hears of each contact that begins, and then every dynamic body's pose is read. */
  watched?: boolean;
  /** In place of each step: a new world is given a copy of `body` at each place, and takes its first step. */
  copies?(): { body: Body; places: Vector[] };
}
