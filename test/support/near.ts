import { expect } from 'vitest';

export function expectNear(actual, expected, tolerance) {
  expect(Math.abs(actual - expected), `${actual} should be ${expected} ± ${tolerance}`).toBeLessThanOrEqual(tolerance);
}

/** Within a share of the expected value. */
export function expectWithin(actual, expected, share) {
  expectNear(actual, expected, Math.abs(expected) * share);
}
