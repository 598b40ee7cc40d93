/** Characters of many sizes, at 0.2 to 20 m/s and 30 to 144 steps a second, in metres and in pixels. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS } from '../support/fixture.ts';
import { faultsIn, SEEDS } from '../support/seeds.ts';
import { rides } from './characters-rides.ts';
import { faultIn } from './characters-stage.ts';
import { walks } from './characters-walks.ts';

/** The first so many seeds, and some that draw a rare case. */
function holds(family, dimensions, count, rare = []) {
  expect(faultsIn(faultIn, family, dimensions, [...SEEDS(count), ...rare])).toEqual([]);
}

describe.each(DIMENSIONS)('in %iD, a character', (dimensions) => {
  test.each([
    ['takes stairs at full speed, up and down', walks.stairs, 2, [16, 30]],
    ['slides along what is too high or too steep', walks.barrier, 4, []],
    ['keeps to hills, however they are cut up', walks.hills, 3, []],
    ['climbs wherever there is room for its head', walks.tunnel, 3, [26, 36, 45]],
    ['cannot tell voxels from boxes', walks.voxels, 1, []],
    ['is never inside a rock, or trapped by one', walks.clutter, 1, []],
    ['rides a platform', rides.ride, 4, [39]],
    ['does not creep on a rocking deck', rides.rock, 1, []],
    ['stays ahead of a wall', rides.shove, 2, [26, 54]],
    ['is driven over a kerb', rides.herd, 4, [14]],
    ['is caught by a rising lift', rides.meet, 2, [56, 103]],
    ['pushes crates up to a wall', rides.push, 1, []],
    ['keeps its place in a crowd', rides.crowd, 3, []],
    ['does not disturb cargo', rides.cargo, 3, [9]],
    ['is lifted by a motor', rides.hoist, 2, [7]],
    ['does not stop a raft', rides.raft, 4, []],
    ['wades through litter', rides.litter, 1, []],
  ])('%s', (_, family, count, rare) => holds(family, dimensions, count, rare));
});

test.each([
  ['walks along a gutter', walks.gutter, 8, [27, 44]],
  ['slides along a bank or a roof', walks.bank, 12, []],
  ['comes to rest in a corner', walks.corner, 1, [116]],
  ['does not shoot a ball from under its feet', rides.litter, 0, [146]],
])('in 3D, a character %s', (_, family, count, rare) => holds(family, 3, count, rare));
