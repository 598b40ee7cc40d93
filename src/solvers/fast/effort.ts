/** An effort says how hard to work on an island: how many substeps, and whether to add the direct solver. */

/** For each level, the multiple of the world's `substeps` that it takes. */
export const MULTIPLES = [1, 1.5, 2, 3, 4, 6, 10, 16, 32, 64];
export const LEVELS = MULTIPLES.length;

/** The methods: the kernels alone, or followed by the direct solver on the joints or on all constraints. */
export const ITERATED = 0;
export const JOINTS_DIRECT = 1;
export const ALL_DIRECT = 2;

/** An effort is a method × `LEVELS` + a level. */
export const methodOf = (effort: number): number => (effort / LEVELS) | 0;
export const substepsFor = (effort: number, least: number): number => Math.ceil(least * MULTIPLES[effort % LEVELS]);

/** Of a set of efforts, which has a bit for each. */
export const greatestOf = (efforts: number): number => 31 - Math.clz32(efforts);
export const leastOf = (efforts: number): number => greatestOf(efforts & -efforts);

/** An island eases off only when it needs this share of the lesser effort, so that it does not flicker. */
export const EASING = 0.7;
