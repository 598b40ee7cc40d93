/** Finds room for the items that have been entered in the tally. Each part of a list has keys for all slabs and the border. */
import type { int } from '../../../math/int.ts';
import { UNCOLOURED } from '../../../state/colours.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { FLOAT_BYTES, PLAN } from './layouts.ts';
import { BODY_STAGE, KEYS, STAGES } from './work.ts';
import type { Workspace } from './workspace.ts';

const bundlesFor = (items: int, colour: int): int => (colour === UNCOLOURED ? items : (items + 3) >> 2);

/** @phase */
export function clearTally(_: State, { work: { tally } }: Workspace, keys: int): void {
  for (let key = 0; key < keys; key += KEYS) if (tally[key + KEYS - 1] !== 0) tally.fill(0, key, key + KEYS);
}

/** The first batch from this one on that has items, or `NONE`. @phase */
export function findBatch(_: State, { work: { tally } }: Workspace, first: int, keys: int): int {
  for (let batch = first; KEYS * batch < BODY_STAGE; batch++)
    for (let key = KEYS * batch; key < keys; key += STAGES) if (tally[key + KEYS - 1] !== 0) return batch;
  return NONE;
}

/** Sums up a batch's items under so many keys, and returns the bundles that they need. @phase */
export function measureBatch(_: State, { ints, work: { tally, starts } }: Workspace, batch: int, keys: int): int {
  const slabs = ints[PLAN.slabs];
  let count: int = 0;
  let bundles: int = 0;
  for (let slab = 0; slab <= slabs; slab++) {
    for (let colour = 0; colour <= UNCOLOURED; colour++) {
      let items: int = 0;
      for (let key = STAGES * slab + KEYS * batch + colour; key < keys; key += STAGES * (slabs + 1))
        items += tally[key];
      count += items;
      bundles += bundlesFor(items, colour);
    }
  }
  starts[KEYS * batch + KEYS - 1] = count;
  return bundles;
}

/** Gives each key its first lane, from the float `start` on, and zeroes the bundles that will not be full. Returns the end. @phase */
export function placeBatch(
  _: State,
  { ints, work }: Workspace,
  batch: int,
  keys: int,
  bundleSize: int,
  start: int,
): int {
  const { tally, starts } = work;
  const slabs = ints[PLAN.slabs];
  let end = start;
  for (let slab = 0; slab <= slabs; slab++) {
    for (let colour = 0; colour <= UNCOLOURED; colour++) {
      const firstKey = STAGES * slab + KEYS * batch + colour;
      let items: int = 0;
      for (let key = firstKey; key < keys; key += STAGES * (slabs + 1)) {
        const own = tally[key];
        tally[key] = end + (colour === UNCOLOURED ? items * bundleSize : (items >> 2) * bundleSize + (items & 3));
        items += own;
      }
      const firstSparse = colour === UNCOLOURED ? end : end + (items >> 2) * bundleSize;
      starts[firstKey] = FLOAT_BYTES * end;
      end += bundlesFor(items, colour) * bundleSize;
      if (firstSparse < end) ints.fill(0, firstSparse, end);
    }
  }
  for (let key = KEYS * batch; key < keys; key += STAGES) tally[key + KEYS - 1] = bundleSize;
  return end;
}
