/** What slides stops after v²/2μg, and what static friction holds stays, whatever its feet and however the ground is cut up. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS } from '../support/fixture.ts';
import { SEEDS } from '../support/seeds.ts';
import { holdOnSlope, sledge, slide, twirl, veer } from './sliding-scenes.ts';
import { cuts } from './surfaces-scenes.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const names = Object.keys(cuts(dimensions, 1, 1));
  const misses = (trial, cut, tolerance, seeds = 6) =>
    SEEDS(seeds)
      .map((seed) => ({ seed, miss: trial(dimensions, cut, seed) }))
      .filter(({ miss }) => !(miss < tolerance));

  test.each(names)('a body that is struck slides as far as friction lets it, on %s', (cut) => {
    expect(misses(slide, cut, 0.03)).toEqual([]);
  });

  test.each(names)('so does a light board under a heavy load, on %s', (cut) => {
    expect(misses(sledge, cut, 0.03, 12)).toEqual([]);
  });

  test.each(names)('a body on a slope that only static friction holds comes to rest, on %s', (cut) => {
    expect(misses(holdOnSlope, cut, 0.01)).toEqual([]);
  });
});

describe.each(Object.keys(cuts(3, 1, 1)))('on %s', (cut) => {
  const misses = (slides, tolerances) =>
    SEEDS(3)
      .map((seed) => ({ seed, ...twirl(cut, seed, slides) }))
      .filter(({ turn, way }) => !(Math.abs(turn) < tolerances.turn && Math.abs(way) < tolerances.way));

  test('a flat body that is spun turns as far as an even pressure lets it, and stays about where it is', () => {
    expect(misses(false, { turn: 0.03, way: 0.2 })).toEqual([]);
  });

  // An ellipsoid is only near the true bound on sliding and twisting together.
  test('one that is also pushed slides further for its spin', () => {
    expect(misses(true, { turn: 0.15, way: 0.1 })).toEqual([]);
  });

  test('a crate that slides under others does not turn', () => {
    expect(SEEDS(4).filter((seed) => !(veer(cut, seed) < 0.03))).toEqual([]);
  });
});
