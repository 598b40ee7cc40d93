/** The items of one kind in the working memory: bundles in a row, with a new bundle begun for each colour. */
import { UNCOLOURED } from '../../../state/colours.ts';
import type { BoundKernels } from './backends.ts';
import { FLOAT_BYTES, LANES } from './layouts.ts';
import { KEYS, type Work } from './work.ts';

const bundlesFor = (items: number, colour: number): number => (colour === UNCOLOURED ? items : (items + 3) >> 2);

export class Batch {
  count = 0;
  /** The byte addresses that its kernels run between. */
  from = 0;
  to = 0;
  readonly kernels: BoundKernels['kernels'];
  private readonly bundleSize: number;
  private readonly firstKey: number;

  constructor({ fields, kernels }: BoundKernels, index: number) {
    this.kernels = kernels;
    this.bundleSize = LANES * fields;
    this.firstKey = KEYS * index;
  }

  /** Sums up the items that the passes have entered, and returns the floats that they need. */
  measure(tally: Int32Array): number {
    const { firstKey } = this;
    let bundles = 0;
    this.count = 0;
    for (let colour = 0; colour <= UNCOLOURED && tally[firstKey + KEYS - 1] > 0; colour++) {
      this.count += tally[firstKey + colour];
      bundles += bundlesFor(tally[firstKey + colour], colour);
    }
    return bundles * this.bundleSize;
  }

  /** Gives each colour its first lane, from the float `start` on, and zeroes the bundles that will not be full. Returns the end. */
  place({ tally, floats }: Work, start: number): number {
    const { bundleSize, firstKey } = this;
    let end = start;
    for (let colour = 0; colour <= UNCOLOURED; colour++) {
      const items = tally[firstKey + colour];
      const firstSparse = colour === UNCOLOURED ? end : end + (items >> 2) * bundleSize;
      tally[firstKey + colour] = end;
      end += bundlesFor(items, colour) * bundleSize;
      if (firstSparse < end) floats.fill(0, firstSparse, end);
    }
    tally[firstKey + KEYS - 1] = bundleSize;
    this.from = FLOAT_BYTES * start;
    this.to = FLOAT_BYTES * end;
    return end;
  }

  /** For a walk over its lanes. One that holds no item points at `WASTE`. */
  laneAfter(lane: number): number {
    return lane + ((lane & 3) < 3 ? 1 : this.bundleSize - 3);
  }
}
