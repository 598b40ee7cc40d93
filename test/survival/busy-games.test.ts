/** Games that mix every feature must run, keep their bodies indoors, answer queries, and repeat to the bit. */
import { expect, test } from 'vitest';
import { DIMENSIONS, kit, seeded } from '../support/fixture.ts';
import { FIRST_SEED, LONG } from '../support/long.ts';
import { checkQueries } from './brute-force.ts';
import { busyGame } from './busy-game.ts';
import { ROOM, times } from './busy-shapes.ts';
import { checkInvariants } from './invariants.ts';

const [SEEDS, FRAMES] = LONG ? [100, 60] : [4, 10];
/** Jointed bodies that are made in each other, at speed, can take seconds for a step. */
const without = LONG ? [] : ['fast', 'uneven'];

const isOutdoors = ({ type, centerOfMass }) =>
  type === 'dynamic' && !Object.values(centerOfMass).every((at) => Math.abs(at) < ROOM + 0.5);

const RUNS = DIMENSIONS.flatMap((dimensions) => times(SEEDS, (i) => [dimensions, FIRST_SEED + 1 + i]));

test.each(RUNS)('a busy game in %iD, seed %i', (dimensions, seed) => {
  const game = busyGame(dimensions, seed, { without });
  const random = seeded(seed);
  /** A world takes all its steps in a row, since worlds that take turns run their phases in JavaScript. */
  const play = (world, from, to, beforeSteps) =>
    times(to - from, (i) => {
      game.playFrame(world, from + i, beforeSteps);
      expect(world.bodies.filter(isOutdoors).map(({ id }) => id)).toEqual([]);
      return world.hash();
    });

  const world = game.build({ backend: 'wasm' });
  const half = FRAMES / 2;
  const early = play(world, 0, half);
  const bytes = world.snapshot();
  const late = play(world, half, FRAMES);
  checkInvariants(world);
  expect(play(game.build({ backend: 'js' }), 0, FRAMES)).toEqual([...early, ...late]);

  world.restore(bytes);
  expect(play(world, half, FRAMES, () => random() < 0.3 && checkQueries(world, random))).toEqual(late);
  // A copy cannot tell its handlers of contacts that ended before it was made.
  if (game.features.includes('handlers')) return;
  expect(play(game.hook(kit(dimensions).World.fromSnapshot(bytes)), half, FRAMES)).toEqual(late);
});
