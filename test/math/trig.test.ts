import fc from 'fast-check';
import { expect, test } from 'vitest';
import { atan2 as tracedAtan2 } from '../../src/lanes/arithmetic.ts';
import { atan2, cos, sin } from '../../src/math/trig.ts';
import { expectNear } from '../support/near.ts';

const within = (limit) => fc.integer({ min: -1e9, max: 1e9 }).map((n) => (n / 1e9) * limit);

test('sine and cosine agree with the host’s to the last digits', () => {
  const property = fc.property(fc.oneof(within(7), within(1e5)), (angle) => {
    expectNear(sin(angle), Math.sin(angle), 4e-16);
    expectNear(cos(angle), Math.cos(angle), 4e-16);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('so do the arc tangent and its traced form', () => {
  const property = fc.property(within(5), within(5), (y, x) => {
    expectNear(atan2(y, x), Math.atan2(y, x), 1e-15);
    expectNear(tracedAtan2(y, x), Math.atan2(y, x), 1e-13);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
  expect([atan2(0, -1), atan2(-0, -1), atan2(0, 0)]).toEqual([Math.PI, Math.PI, 0]);
});
