/** The families again with a hundred bodies or more, where islands are past the counts at which methods change. */
import { expect, test } from 'vitest';
import { ownEngine } from './engine.ts';
import { broken } from './hold.ts';
import { judge, lawsFor, seededTrial } from './judge.ts';

test.each([
  ['a pyramid that is dropped does not rebound', 'slams', 2, 10, [3, 7, 29]],
  ['nor does one that a heavy crate falls on', 'slams', 2, 10, [12, 27]],
  ['nor one in space', 'slams', 3, 5, [4, 17]],
  ['a pyramid stands under 500 times the mass of a crate', 'pyramids', 2, 10, [19, 27]],
  ['so does a wall', 'walls', 2, 10, [3, 25]],
  ['and a pyramid of balls', 'cannonballs', 2, 10, [2, 22]],
])('%s', (_, family, dimensions, more, seeds) => {
  const missesOf = (seed) => judge(ownEngine, seededTrial(family, dimensions, seed, more), lawsFor(seed, 0));
  expect(seeds.flatMap((seed) => broken(missesOf(seed)))).toEqual([]);
});

test.each([
  [10, 18],
  [10, 29],
  [30, 2],
  [30, 6],
])('a net with %i more knots across gains no energy as it snaps taut (%i)', (more, seed) => {
  const trial = { ...seededTrial('nets', 2, seed, more), seconds: 2 };
  expect(broken(judge(ownEngine, trial, (law) => law === 'energy'))).toEqual([]);
});
