// What an accuracy case is, and the means to run one on any engine.
import { body, vector, withWorld } from '../../scenes/parts.ts';
import type { Body, Dimensions, Scene, Shape, Vector } from '../../scenes/types.ts';
import { type BodyState, type CreateSimulation, onlyShape, type Simulation, TIME_STEP } from '../engines/engine.ts';
import { addScaled, turnAboutZ, volume } from '../engines/geometry.ts';
import { loadScene } from '../worker/run.ts';

export interface Check {
  name: string;
  expected: number;
  tolerance: number;
}

export interface Trial {
  /** Steps for `seconds`, and returns the state of the scene's last body after each step. */
  follow(seconds: number): BodyState[];
  read(body: number): BodyState;
  /** Nothing if the engine does not report it. */
  jointForce(joint: number): number | undefined;
}

export interface Lab {
  dimensions: Dimensions;
  start(scene: Scene): Trial;
}

export interface Case {
  name: string;
  only?: Dimensions;
  checks(dimensions: Dimensions): Check[];
  /** One reading for each check. */
  run(lab: Lab): (number | undefined)[];
}

export function check(name: string, expected: number, tolerance: number): Check {
  return { name, expected, tolerance };
}

export function withinPercent(name: string, expected: number, percent: number): Check {
  return check(name, expected, (expected * percent) / 100);
}

export function passes({ expected, tolerance }: Check, reading: number): boolean {
  return Math.abs(reading - expected) <= tolerance;
}

/** The reading that is furthest from `expected`, or NaN if any is. */
export function worst(readings: number[], expected: number): number {
  const isWorse = (a: number, b: number): boolean => Number.isNaN(a) || Math.abs(a - expected) > Math.abs(b - expected);
  return readings.reduce((furthest, reading) => (isWorse(reading, furthest) ? reading : furthest));
}

export function last<T>(items: T[]): T {
  return items[items.length - 1];
}

export function weighing(mass: number, shape: Shape, position: Vector, more?: Partial<Body>): Body {
  return body(shape, position, { density: mass / volume(shape), ...more });
}

export function tilted(dimensions: Dimensions, angle: number): Partial<Body> {
  return dimensions === 2 ? { angle } : { rotation: turnAboutZ(angle) };
}

/** Leaves it to each engine's default whether bodies sleep. */
export function maySleep(scene: Scene): Scene {
  return { ...scene, world: { gravity: scene.world.gravity } };
}

export function measure({ run }: Case, create: CreateSimulation, dimensions: Dimensions): (number | undefined)[] {
  let current: Simulation | undefined;
  const start = (scene: Scene): Trial => {
    current?.free?.();
    current = undefined;
    const { simulation, bodies, joints } = loadScene(create, scene);
    current = simulation;
    const stepAndRead = (): BodyState => {
      simulation.step();
      return simulation.read(last(bodies));
    };
    return {
      follow: (seconds) => Array.from({ length: Math.round(seconds / TIME_STEP) }, stepAndRead),
      read: (index) => simulation.read(bodies[index]),
      jointForce: (index) => simulation.jointForce?.(joints[index]),
    };
  };
  try {
    return run({ dimensions, start });
  } finally {
    current?.free?.();
  }
}

/** Other coordinates for the same scene: moved to `origin`, in smaller units, and with y down if `ySign` is -1. */
export interface Frame {
  origin: Vector;
  unitsPerMeter: number;
  ySign: 1 | -1;
}

/** Runs scenes of balls and boxes, turned about z and without joints, in `frame`, and reads them back in metres. */
export function inFrame({ dimensions, start }: Lab, { origin, unitsPerMeter, ySign }: Frame): Lab {
  const scaled = ({ x, y, z = 0 }: Vector, by: number): Vector => vector(dimensions, x * by, y * by * ySign, z * by);
  const place = (position: Vector): Vector => scaled(addScaled(position, origin, 1), unitsPerMeter);
  const sizes = (shape: Shape): Shape => {
    const fields = Object.entries(shape).map(([key, size]) => [
      key,
      typeof size === 'number' ? size * unitsPerMeter : size,
    ]);
    return Object.fromEntries(fields);
  };
  const convert = (each: Body): Body => ({
    ...each,
    shape: sizes(onlyShape(each)),
    position: place(each.position),
    density: each.density / unitsPerMeter ** dimensions,
    ...(each.velocity && { velocity: scaled(each.velocity, unitsPerMeter) }),
    ...(each.angle && { angle: each.angle * ySign }),
    ...(each.rotation && { rotation: { ...each.rotation, z: each.rotation.z * ySign } }),
  });
  const back = ({ position, velocity }: BodyState): BodyState => ({
    position: addScaled(scaled(position, 1 / unitsPerMeter), origin, -1),
    velocity: scaled(velocity, 1 / unitsPerMeter),
  });
  return {
    dimensions,
    start(scene) {
      const options = { gravity: scaled(scene.world.gravity, unitsPerMeter), unitsPerMeter };
      const trial = start(withWorld({ ...scene, bodies: scene.bodies.map(convert) }, options));
      return {
        ...trial,
        follow: (seconds) => trial.follow(seconds).map(back),
        read: (index) => back(trial.read(index)),
      };
    },
  };
}
