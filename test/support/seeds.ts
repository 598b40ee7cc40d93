import { LONG } from './long.ts';

/** So many seeds, or twenty times as many in the long form. */
export const SEEDS = (count) => Array.from({ length: LONG ? 20 * count : count }, (_, seed) => seed);
