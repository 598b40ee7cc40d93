/** The marble drop: a cube of marbles above a floor, and the timing of its fall. */
import { type Vector, World } from '../3d.ts';
import type { Integrator, Solver } from './flags.ts';
import { steps } from './steps.ts';

export interface Drop {
  /** Marbles along each edge of the cube. */
  readonly side: number;
  readonly radius: number;
  readonly mass: number;
  /** From the floor to the underside of the lowest layer, before jitter. */
  readonly height: number;
  readonly restitution: number;
  readonly friction: number;
  readonly rollingResistance: number;
  /** In radii: how far a marble may start from its place, along each axis. Without it they bounce as columns. */
  readonly jitter: number;
  readonly seed: number;
  readonly gravity: number;
  readonly container: 'floor' | 'box';
  readonly solver: Solver;
  readonly integrator: Integrator;
  readonly dt: number;
  readonly seconds: number;
}

/** Glass marbles, in SI units. */
export const CLASSIC: Drop = {
  side: 6,
  radius: 0.01,
  mass: 0.01,
  height: 0.2,
  restitution: 0.8,
  friction: 0.3,
  rollingResistance: 0,
  jitter: 0.05,
  seed: 1,
  gravity: 9.80605,
  container: 'floor',
  solver: 'exact',
  integrator: 'rk4',
  dt: 1 / 60,
  seconds: 5,
};

/** The most marbles on a side: 216,000 in all. */
export const LONGEST_SIDE = 60;
/** In radii: the least room between neighbours at the start, whatever the jitter. */
const GAP = 0.1;
/** The box's width over the cube's. */
const BOX_WIDTH = 1.5;

/** Numbers in [−1, 1), from the linear congruential generator of Numerical Recipes. */
function seededNoise(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 31 - 1;
  };
}

export function buildDrop(drop: Drop): World {
  const { side, radius, mass, height, restitution, friction, rollingResistance, jitter, solver, integrator } = drop;
  const world = new World({ gravity: { x: 0, y: -drop.gravity, z: 0 }, solver, integrator, timeStep: drop.dt });
  const surface = { restitution, friction, rollingResistance, spinResistance: rollingResistance };
  const spacing = (2 + GAP + 2 * jitter) * radius;

  function addPlane(normal: Vector, distance: number): void {
    const position = { x: -normal.x * distance, y: 0, z: -normal.z * distance };
    world.add({ type: 'static', shape: { type: 'plane', normal }, position, ...surface });
  }

  addPlane({ x: 0, y: 1, z: 0 }, 0);
  for (const sign of drop.container === 'box' ? [-1, 1] : []) {
    addPlane({ x: sign, y: 0, z: 0 }, (BOX_WIDTH * side * spacing) / 2);
    addPlane({ x: 0, y: 0, z: sign }, (BOX_WIDTH * side * spacing) / 2);
  }

  const noise = seededNoise(drop.seed);
  const jittered = (place: number): number => place * spacing + noise() * jitter * radius;
  const middle = (side - 1) / 2;
  for (let index = 0; index < side ** 3; index++) {
    const position = {
      x: jittered((index % side) - middle),
      y: radius + Math.max(0, height + jittered(Math.floor(index / side ** 2))),
      z: jittered((Math.floor(index / side) % side) - middle),
    };
    world.add({ shape: { type: 'sphere', radius }, position, mass, ...surface });
  }
  return world;
}

export interface Timing {
  readonly steps: number;
  readonly meanMs: number;
  readonly worstMs: number;
  /** The share of steps that needed no fallback, from 0 to 1. */
  readonly exactShare: number;
}

export function timeDrop(world: World, seconds: number, report?: (share: number) => void): Timing {
  let [taken, total, worstMs, exact, fallbacks] = [0, 0, 0, 0, 0];
  for (const { number, count, milliseconds } of steps(world, seconds)) {
    taken = number;
    total += milliseconds;
    worstMs = Math.max(worstMs, milliseconds);
    if (world.stats.fallbacks === fallbacks) exact++;
    fallbacks = world.stats.fallbacks;
    report?.(number / count);
  }
  return { steps: taken, meanMs: total / taken, worstMs, exactShare: exact / taken };
}
