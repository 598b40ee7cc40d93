// The catalogue of scenes that the benchmark, the tests and the playground share.
import { chains, net, ragdolls } from './jointed.ts';
import { ball, box, scene } from './parts.ts';
import { ballOrBox, mixedSizes, mixer, pour, rain, unevenPile } from './piles.ts';
import { chairsInBin, copiesOfRock, pegs, placeOnTop, propsOnLevel, rocksInBin } from './props.ts';
import { floatingBodies, raysAmong } from './rays.ts';
import { pyramid, towers, wreckingBall } from './stacks.ts';
import { bareHills, carsOnHills, raysOverHills, rocksOnHills, walkersOnHills } from './terrain.ts';
import type { Dimensions, Scenario, Scene } from './types.ts';

export type * from './types.ts';

function scenario(dimensions: Dimensions, steps: number, description: string, build: () => Scene): Scenario {
  return { dimensions, steps, description, build };
}

function rays(dimensions: Dimensions): Scenario {
  return {
    ...scenario(dimensions, 20, '10,000 rays through 5,000 bodies', () => floatingBodies(dimensions, 5000)),
    rays: () => raysAmong(dimensions, 5000, 10_000),
  };
}

function churn(dimensions: Dimensions, side: number, layers: number, perStep: number): Scenario {
  const description = `A pile in which ${perStep} bodies are replaced in every step`;
  return {
    ...scenario(dimensions, 300, description, () => pour(dimensions, side, layers, ballOrBox(dimensions))),
    arrivals: (step) => rain(dimensions, side, layers * 1.05 + 3, perStep, step),
  };
}

function frame(dimensions: Dimensions, side: number, layers: number): Scenario {
  const description = 'A step of 1,000 bodies with a contact listener, and then the pose of each is read';
  const build = (): Scene => pour(dimensions, side, layers, ballOrBox(dimensions));
  return { ...scenario(dimensions, 240, description, build), watched: true };
}

/** Piles, stacks and a net. */
export const basicScenarios = {
  'pyramid-2d': scenario(2, 300, 'A pyramid of 5,050 boxes', () => pyramid(2, 100)),
  'balls-2d': scenario(2, 400, '5,000 balls poured into a bin', () =>
    pour(2, 125, 40, (random) => ball(2, 0.4 + 0.1 * random())),
  ),
  'mixed-2d': scenario(2, 400, '5,000 balls and boxes poured into a bin', () =>
    pour(2, 125, 40, (random) => (random() < 0.5 ? ball(2, 0.45) : box(2, 0.6 + 0.3 * random(), 0.6 + 0.3 * random()))),
  ),
  'mixer-2d': scenario(2, 400, 'A paddle stirs 1,934 boxes', () => mixer(50, 40)),
  'net-2d': scenario(2, 300, 'A hanging net of 3,540 hinged balls', () => net(60)),
  'small-2d': scenario(2, 400, '55 balls and boxes poured into a bin', () => pour(2, 11, 5, ballOrBox(2))),
  'marbles-216': scenario(3, 300, '216 marbles poured into a bin', () => pour(3, 6, 6, () => ball(3, 0.5))),
  'marbles-4096': scenario(3, 300, '4,096 marbles poured into a bin', () => pour(3, 16, 16, () => ball(3, 0.5))),
  'pyramid-3d': scenario(3, 300, 'A pyramid of 1,275 boxes', () => pyramid(3, 50)),
  'mixed-3d': scenario(3, 300, '1,960 balls and boxes poured into a bin', () =>
    pour(3, 14, 10, (random) => (random() < 0.5 ? ball(3, 0.45) : box(3, 0.8, 0.6 + 0.3 * random()))),
  ),
} satisfies Record<string, Scenario>;

/** What games hold: limited joints, hulls, bodies of several shapes, meshes, bounces and queries. */
export const gameScenarios = {
  'ragdolls-2d': scenario(2, 240, '300 ragdolls fall in a heap', () => ragdolls(2, 60, 5)),
  'ragdolls-3d': scenario(3, 120, '300 ragdolls fall in a heap', () => ragdolls(3, 100, 3)),
  'hulls-3d': scenario(3, 120, '2,000 hulls poured on a mesh of 100,000 triangles', () => rocksOnHills(400, 5)),
  'rocks-3d': scenario(3, 240, '500 hulls of 10 to 24 corners poured into a bin', () => rocksInBin(10, 5)),
  'furniture-3d': scenario(3, 240, '200 chairs of six boxes poured into a bin', () => chairsInBin(5, 8)),
  'props-3d': scenario(3, 240, '600 mixed props fall on a mesh', () => propsOnLevel(200, 3)),
  'level-3d': scenario(3, 300, '60 mixed props fall on a mesh', () => propsOnLevel(20, 3)),
  'cars-3d': scenario(3, 300, '100 vehicles drive in circles on a mesh', () => carsOnHills(100)),
  'characters-3d': scenario(3, 240, '200 characters walk in circles on a mesh', () => walkersOnHills(200)),
  'respawn-3d': {
    ...scenario(3, 300, '600 cubes, of which one is put back on top in every step', () =>
      pour(3, 10, 6, () => box(3, 0.8)),
    ),
    returns: (step) => [placeOnTop(10, 9, step)],
  },
  'pegs-2d': scenario(2, 400, '3,000 bouncy balls and boxes fall through 1,000 pegs', () => pegs(10, 15)),
  'rays-2d': rays(2),
  'rays-3d': rays(3),
  'mesh-rays-3d': {
    ...scenario(3, 20, '10,000 rays at a mesh of 100,000 triangles', bareHills),
    rays: () => raysOverHills(10_000),
  },
} satisfies Record<string, Scenario>;

/** Work of other kinds than one large, even pile. */
export const variedScenarios = {
  'stacks-2d': scenario(2, 200, '400 separate stacks of five boxes', () => towers(2, 400, 5)),
  'stacks-3d': scenario(3, 150, '300 separate stacks of four boxes', () => towers(3, 300, 4)),
  'wrecking-2d': scenario(2, 360, 'A wrecking ball into 3,600 sleeping boxes', () => wreckingBall(2, 30, 15)),
  'wrecking-3d': scenario(3, 300, 'A wrecking ball into 1,375 sleeping boxes', () => wreckingBall(3, 25, 10)),
  'sizes-2d': scenario(2, 300, 'A pile of bodies from 0.1 to 10 m across', () => mixedSizes(2, 2000)),
  'sizes-3d': scenario(3, 200, 'A pile of bodies from 0.1 to 10 m across', () => mixedSizes(3, 1000)),
  'uneven-2d': scenario(2, 240, '1,000 bodies, some fifty times as dense', () => unevenPile(2, 40, 25)),
  'uneven-3d': scenario(3, 240, '288 bodies, some fifty times as dense', () => unevenPile(3, 6, 8)),
  'chains-2d': scenario(2, 240, '50 chains of 20 links swing', () => chains(2, 50, 20)),
  'chains-3d': scenario(3, 240, '50 chains of 20 links swing', () => chains(3, 50, 20)),
  'churn-2d': churn(2, 160, 12, 10),
  'churn-3d': churn(3, 14, 5, 6),
} satisfies Record<string, Scenario>;

/** What a game does around the step. */
export const frameScenarios = {
  'frame-2d': frame(2, 40, 25),
  'frame-3d': frame(3, 10, 10),
  'adding-3d': {
    ...scenario(3, 40, '1,000 bodies that share one hull are added, and take a step', () => scene(3, [])),
    copies: () => copiesOfRock(100, 10),
  },
} satisfies Record<string, Scenario>;

const all = { ...basicScenarios, ...gameScenarios, ...variedScenarios, ...frameScenarios };

export type ScenarioName = keyof typeof all;

export const scenarios: Record<ScenarioName, Scenario> = all;
