import { seeded } from './fixture.ts';
import { LONG } from './long.ts';

/** So many seeds, or twenty times as many in the long form. */
export const SEEDS = (count) => Array.from({ length: LONG ? 20 * count : count }, (_, seed) => seed);

/** What `faultIn` finds wrong with a family, over these seeds. */
export const faultsIn = (faultIn, family, dimensions, seeds, options) =>
  seeds.map((seed) => faultIn(family, dimensions, seed, options)).filter(Boolean);

/** Returns a function that draws between two sizes, evenly in their logarithm. */
export function chance(seed) {
  const random = seeded(Math.imul(seed + 1, 0x9e3779b1));
  return (low, high) => low * (high / low) ** random();
}
