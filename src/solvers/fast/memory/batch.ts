/** The items of one kind in the working memory: bundles in a row, by slab, with a new bundle begun for each colour. */
import { UNCOLOURED } from '../../../state/colours.ts';
import type { BoundKernels } from './backends.ts';
import { FLOAT_BYTES, LANES } from './layouts.ts';
import { KEYS, STAGES, type Work } from './work.ts';

const COLOURS = UNCOLOURED + 1;

const bundlesFor = (items: number, colour: number): number => (colour === UNCOLOURED ? items : (items + 3) >> 2);

export class Batch {
  count = 0;
  /** The byte addresses that its kernels run between. */
  from = 0;
  to = 0;
  readonly kernels: BoundKernels['kernels'];
  /** In floats. */
  readonly bundleSize: number;
  /** Its place in `BATCHES`. */
  readonly index: number;
  private readonly firstKey: number;
  private readonly starts: Int32Array;

  constructor({ fields, kernels }: BoundKernels, index: number, mostSlabs: number) {
    this.kernels = kernels;
    this.bundleSize = LANES * fields;
    this.index = index;
    this.firstKey = KEYS * index;
    this.starts = new Int32Array(COLOURS * (mostSlabs + 1));
  }

  /** The byte address of a colour's first bundle in a slab. The border comes after the last slab. */
  startOf(slab: number, colour = 0): number {
    return this.starts[COLOURS * slab + colour];
  }

  /** Sums up the items that the passes have entered under so many keys, and returns the floats that they need. */
  measure(tally: Int32Array, slabs: number, keys: number): number {
    const { firstKey } = this;
    let entered = 0;
    let bundles = 0;
    this.count = 0;
    for (let key = firstKey; key < keys; key += STAGES) entered |= tally[key + KEYS - 1];
    for (let slab = 0; entered > 0 && slab <= slabs; slab++) {
      for (let colour = 0; colour < COLOURS; colour++) {
        let items = 0;
        for (let key = STAGES * slab + firstKey + colour; key < keys; key += STAGES * (slabs + 1)) items += tally[key];
        this.count += items;
        bundles += bundlesFor(items, colour);
      }
    }
    return bundles * this.bundleSize;
  }

  /** Gives each key its first lane, from the float `start` on, and zeroes the bundles that will not be full. Returns the end. */
  place({ tally, ints }: Work, slabs: number, keys: number, start: number): number {
    const { bundleSize, firstKey } = this;
    let end = start;
    for (let slab = 0; slab <= slabs; slab++) {
      for (let colour = 0; colour < COLOURS; colour++) {
        let items = 0;
        for (let key = STAGES * slab + firstKey + colour; key < keys; key += STAGES * (slabs + 1)) {
          const own = tally[key];
          tally[key] = end + (colour === UNCOLOURED ? items * bundleSize : (items >> 2) * bundleSize + (items & 3));
          items += own;
        }
        const firstSparse = colour === UNCOLOURED ? end : end + (items >> 2) * bundleSize;
        this.starts[COLOURS * slab + colour] = FLOAT_BYTES * end;
        end += bundlesFor(items, colour) * bundleSize;
        if (firstSparse < end) ints.fill(0, firstSparse, end);
      }
    }
    for (let key = firstKey; key < keys; key += STAGES) tally[key + KEYS - 1] = bundleSize;
    this.from = FLOAT_BYTES * start;
    this.to = FLOAT_BYTES * end;
    return end;
  }
}
