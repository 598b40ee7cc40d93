/** The laws as assertions. */
import { expect, test } from 'vitest';
import { LONG } from '../support/long.ts';
import { times } from './algebra.ts';
import { COMPARING } from './comparing.ts';
import { ownEngine } from './engine.ts';
import { judge, lawsFor, seededTrial, trialOf } from './judge.ts';

export const broken = (misses) =>
  Object.entries(misses).flatMap(([law, { ratio, time, text }]) =>
    ratio > 1 ? [`${law} at ${time.toFixed(2)} s: ${text}`] : [],
  );

/** What one seed of a family breaks. `every` is as for `lawsFor`. */
export const brokenBy = (name, dimensions, seed, every = 0) =>
  broken(judge(ownEngine, seededTrial(name, dimensions, seed), lawsFor(seed, every)));

/** Holds the scene that `draw` makes to the watching laws, and to any `others` that are named. */
export function expectLawful(dimensions, draw, { others = [], options } = {}) {
  const wanted = (law) => !(law in COMPARING) || others.includes(law);
  const trial = { ...trialOf(draw, dimensions, ''), like: () => trialOf(draw, dimensions, '', 1) };
  const misses = judge(ownEngine, trial, wanted, options);
  expect(broken(misses)).toEqual([]);
  expect(Object.keys(misses)).toEqual(expect.arrayContaining(others));
}

/** A test for each family and dimension, of its first few seeds, or in the long form of 1,000. */
export function testFamilies(families, seeds) {
  const cases = Object.keys(families).flatMap((name) => [2, 3].map((dimensions) => [name, dimensions]));
  test.each(cases)('%s in %iD break no law', { timeout: 3_600_000 }, (name, dimensions) => {
    const brokenAt = (seed) => brokenBy(name, dimensions, seed, LONG ? 20 : 0);
    expect(times(LONG ? 1000 : seeds, (seed) => brokenAt(seed).map((miss) => `seed ${seed}: ${miss}`)).flat()).toEqual(
      [],
    );
  });
}
