/** How a flat surface is cut up cannot be felt. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS } from '../support/fixture.ts';
import { LONG } from '../support/long.ts';
import { times } from './algebra.ts';
import { FAMILIES, faultIn } from './surfaces-scenes.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  test.each(Object.keys(FAMILIES))('%s is the same on every cut as on a plane', { timeout: 3_600_000 }, (family) => {
    expect(times(LONG ? 1000 : 30, (seed) => faultIn(family, dimensions, seed)).filter(Boolean)).toEqual([]);
  });
});

test.each([
  ['a hull that slides off a seam onto one cell does not turn', 'slide', 3, 396],
  ['nor does one that lies on too many triangles for the direct solver', 'slide', 3, 180],
  ['nor a cylinder, whose points move round its rim', 'slide', 3, 1255],
  ['a ball that is pushed at a wall from a gap of mere rounding is stopped', 'wall', 2, 2889],
  ['a capsule that is pushed along a seam in a wall strikes it once', 'wall', 3, 391],
  ['a box that bounces flat on twenty triangles does not spin', 'bounce', 3, 2247],
  ['nor does one that ends a step just over a seam', 'bounce', 3, 1128],
  ['a cast from the corner of a hidden side meets the surface', 'cast', 2, 464],
])('%s', (_, family, dimensions, seed) => {
  expect(faultIn(family, dimensions, seed)).toBeNull();
});
