/**
 * The simplex at which a search ended, as one small integer from which the next can start (Cameron, 1997). The nearest
 * features have at most four corners: one of A, one of B, and two more, each of either. Any number is a sound start.
 */
import type { int } from '../../math/int.ts';
import { difference, pairCorners, varyCorner } from '../../shapes/difference.ts';

/** Nothing is known. */
export const NO_SIMPLEX = 0;

const CORNER_BITS = 7;
const CORNER = (1 << CORNER_BITS) - 1;
/** Marks a further corner as B's. One that repeats A's first corner is not there. */
const OF_B = CORNER + 1;
const FIRST_BITS = 2 * CORNER_BITS;
const FURTHER_BITS = CORNER_BITS + 1;

/** Its first two corners are good starts for the support functions, but it is no start for the search. */
export const ONLY_CORNERS = 1 << (FIRST_BITS + 2 * FURTHER_BITS);

const { corners } = difference;

/** Of the newest point. */
export const packCorners = (): int =>
  ONLY_CORNERS | (difference.cornerA & CORNER) | ((difference.cornerB & CORNER) << CORNER_BITS);

/** Of the points with these numbers, which may repeat. */
export function packSimplex(i: int, j: int, k: int): int {
  // Of two crossing edges, the corners that two points share keep the triangle as it is.
  const a = corners[2 * j] === corners[2 * k] ? corners[2 * j] : corners[2 * i];
  const b = corners[2 * j + 1] === corners[2 * k + 1] ? corners[2 * j + 1] : corners[2 * i + 1];
  let all = a | b;
  let last = a;
  let beforeLast = a;
  for (let n = 0; n < 6; n++) {
    const side = n & 1;
    const corner = corners[2 * (n < 2 ? i : n < 4 ? j : k) + side];
    const further = corner + side * OF_B;
    all |= corner;
    if (corner === (side ? b : a) || further === last) continue;
    beforeLast = last;
    last = further;
  }
  if (all & ~CORNER) return NO_SIMPLEX;
  return a | (b << CORNER_BITS) | (last << FIRST_BITS) | (beforeLast << (FIRST_BITS + FURTHER_BITS));
}

/** Its first corner of A, for side 0, or of B. */
export const firstCorner = (simplex: int, side: int): int => (simplex >> (side * CORNER_BITS)) & CORNER;

/** Makes it the points held and the one after them. */
export function unpackSimplex(simplex: int): void {
  const a = firstCorner(simplex, 0);
  pairCorners(a, firstCorner(simplex, 1));
  for (let n = 0; n < 2; n++) {
    const further = (simplex >> (FIRST_BITS + n * FURTHER_BITS)) & (OF_B | CORNER);
    if (further === a) return;
    varyCorner(further & CORNER, (further & OF_B) !== 0);
  }
}
