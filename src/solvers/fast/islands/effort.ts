/** An effort says how an island is solved: by iteration, at one of several levels of substeps, or directly. */
import type { int } from '../../../math/int.ts';
import { type Bodies, DYNAMIC } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';

/** For each level, the multiple of the world's `substeps` that it takes. */
export const MULTIPLES = [1, 1.5, 2, 3, 4, 6, 10, 16, 32, 64];
export const DIRECT = MULTIPLES.length;

export const substepsFor = (level: int, least: number): number => Math.ceil(least * MULTIPLES[level]);

/** An island eases off only when it needs this share of the lesser effort, so that it does not flicker. */
export const EASING = 0.7;

/** More bodies than this are a heap. */
export const HEAP = 4;

/** A bit of a body's `planned`: it is in a heap on which the direct solver ran out of work, and which is left to iteration. */
export const BAFFLED = 2;
/** Its highest bit: something has happened that may call for another method at once. */
export const OUTDATED = 4;

/** Of its size in a step. A body that moves faster is falling or landing, and does not stand. */
export const TUMBLING = 0.03;

/** For a step, the direct solver is worth its cost for an island of up to so many constraints. */
export const MOST_LENT = 16;
/** The same for what is rare, and plainly wrong in iteration: a stack that is slammed, or a pile that is crushed. */
export const MOST_RESCUED = 512;

/** Whether a body is iterated, in an island that had no more constraints than this when it was last looked at. */
export const mayBeLent = ({ effort, crowd }: Bodies, body: int, most: int): boolean =>
  crowd[body] <= most && effort[body] !== DIRECT;

/** Whether its island had at least this many constraints when it was last looked at. */
export const isInLargeIsland = ({ type, crowd }: Bodies, body: int, least: int): boolean =>
  type[body] === DYNAMIC && crowd[body] >= least;

/** For a body that a kinematic one crushes, which no retake would mend. It counts as one of a vast island until it is next looked at. */
export function barRetakes({ crowd, planned }: Bodies, body: int): void {
  crowd[body] = 1 << 30;
  planned[body] |= OUTDATED;
}

/**
 * A fault is worth a retake of the budget times the square of its excess, up to this. An iterated heap sinks for its softness,
 * which no retake mends, so there the budget stands.
 */
export const greatestWorth = ({ effort }: Bodies, body: int): int => (effort[body] === DIRECT ? 16 : 1);

/** One of a pair's bodies that is in its island. */
export const looseBodyOf = ({ bodies, pairs }: State, pair: int): int =>
  pairs.body[2 * pair + +(bodies.inverseMass[pairs.body[2 * pair]] === 0)];
