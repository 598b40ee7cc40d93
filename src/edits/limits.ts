/** How much one world may hold. Past a limit the call is refused, and the world stays as it was. */
import { shapesMeet } from '../collision/broad-phase/filter.ts';
import { findPair } from '../collision/broad-phase/pair-table.ts';
import { BOX } from '../math/box-tree.ts';
import { IntList } from '../math/int-list.ts';
import { RowSet } from '../state/row-set.ts';
import type { State } from '../state/state.ts';
import { NONE, rowsInUse } from '../state/table.ts';

export const MOST_BODIES = 1_000_000;
export const MOST_JOINTS = 1_000_000;
/** Rows of the shape table: a concave polygon takes one for each convex part, and a mesh one in all. */
export const MOST_PARTS = 4_000_000;
/** Pairs of shapes whose bounds overlap. A close pile has about a dozen for each body in 3D. */
export const MOST_PAIRS = 4_000_000;
/** Ids are kept as 32-bit integers, and never used again. */
export const GREATEST_ID = 2 ** 31 - 1;

export function refuseBeyond(most: number, count: number, things: string): void {
  if (count > most) throw new RangeError(`A world can have at most ${most} ${things}, and this would make ${count}.`);
}

/** Counts the pairs that these shapes are about to get, but stops soon after `enough`. */
function countNewPairs(state: State, placed: Int32Array, enough: number): number {
  const { bounds, leaf, geometry } = state.shapes;
  const [counted, near] = [new RowSet(), new IntList()];
  let count = 0;
  for (const shape of placed) {
    if (count > enough) break;
    if (counted.has(shape) || !geometry[shape] || leaf[shape] === NONE) continue;
    counted.add(shape);
    near.count = 0;
    for (const tree of [state.movingTree, state.staticTree]) tree.query(bounds, BOX * shape, near);
    for (let i = 0; i < near.count; i++) {
      const other = near.items[i];
      if (counted.has(other) || !shapesMeet(state, shape, other)) continue;
      if (findPair(state, shape, other, NONE) === NONE && findPair(state, other, shape, NONE) === NONE) count++;
    }
  }
  return count;
}

/** The pairs of shapes whose bounds overlap along x. It is quick to count, and no more can be near each other. */
function countOverlapsAlongX({ shapes: { bounds, count } }: State): number {
  const [lows, highs] = [new Float64Array(count), new Float64Array(count)];
  for (let shape = 0; shape < count; shape++) {
    lows[shape] = bounds[BOX * shape];
    highs[shape] = bounds[BOX * shape + 3];
  }
  lows.sort();
  highs.sort();
  let overlaps = 0;
  for (let begun = 0, ended = 0; begun < count; begun++) {
    while (highs[ended] < lows[begun]) ended++;
    overlaps += begun - ended;
  }
  return overlaps;
}

/**
 * Before a step. Pairs grow with the square of the bodies that edits put at one spot, so those are counted before any is
 * made. The shapes that edits have placed are those in `movedShapes` from `first` on.
 */
export function refuseCrowding(state: State, first: number): void {
  const { items, count } = state.movedShapes;
  const room = MOST_PAIRS - rowsInUse(state.pairs);
  const possible = Math.max(0, count - first) * state.shapes.count;
  if (possible <= room || (4 * (count - first) > state.shapes.count && countOverlapsAlongX(state) <= room)) return;
  if (countNewPairs(state, items.subarray(first, count), room) <= room) return;
  throw new RangeError(
    `A world can have at most ${MOST_PAIRS} pairs of shapes that are near each other, so it was not stepped. Remove some bodies, or do not put thousands at one spot.`,
  );
}
