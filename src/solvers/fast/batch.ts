/** The items of one kind in the working memory: bundles in a row, with a new bundle begun for each colour. */
import { IntList, withRoom } from '../../math/int-list.ts';
import { UNCOLOURED } from '../../state/colours.ts';
import type { KernelSet } from './backends.ts';
import { LANES } from './layouts.ts';

const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;

export class Batch {
  /** The table rows of its items, in the order in which they were added. */
  readonly rows = new IntList();
  /** For each, at first its colour. After `place`, the index among the floats of its first field. */
  readonly lanes = new IntList();
  /** The byte addresses that its kernels run between. */
  from = 0;
  to = 0;
  readonly kernels: KernelSet['kernels'];
  readonly descriptions: KernelSet['rows'];
  private readonly bundleSize: number;
  /** The number of items of each colour, and then the place of the next. */
  private readonly tally = new Int32Array(UNCOLOURED + 1);

  constructor({ fields, rows, kernels }: KernelSet) {
    this.kernels = kernels;
    this.descriptions = rows;
    this.bundleSize = LANES * fields;
  }

  clear(): void {
    if (this.rows.count > 0) for (let colour = 0; colour <= UNCOLOURED; colour++) this.tally[colour] = 0;
    this.rows.count = 0;
    this.lanes.count = 0;
    this.to = this.from;
  }

  /** An item without a colour takes a bundle to itself. */
  add(row: number, colour: number): void {
    const { rows, lanes } = this;
    const at = rows.count;
    if (at === rows.items.length) {
      rows.items = withRoom(rows.items, at + 1);
      lanes.items = withRoom(lanes.items, at + 1);
    }
    rows.items[at] = row;
    lanes.items[at] = colour;
    rows.count = lanes.count = at + 1;
    this.tally[colour] += colour === UNCOLOURED ? LANES : 1;
  }

  /** The floats that it needs. */
  size(): number {
    let bundles = 0;
    if (this.rows.count > 0)
      for (let colour = 0; colour <= UNCOLOURED; colour++) bundles += (this.tally[colour] + 3) >> 2;
    return bundles * this.bundleSize;
  }

  /** Gives each item its lane, from the float `start` on, and zeroes the bundles that are not full. Returns the end. */
  place(floats: Float32Array, start: number): number {
    const { tally, bundleSize } = this;
    const { items, count } = this.lanes;
    let bundles = 0;
    for (let colour = 0; count > 0 && colour <= UNCOLOURED; colour++) {
      const taken = tally[colour];
      const firstSparse = colour === UNCOLOURED ? bundles : bundles + (taken >> 2);
      tally[colour] = LANES * bundles;
      bundles += (taken + 3) >> 2;
      if (firstSparse < bundles) floats.fill(0, start + firstSparse * bundleSize, start + bundles * bundleSize);
    }
    for (let i = 0; i < count; i++) {
      const colour = items[i];
      const place = tally[colour];
      tally[colour] += colour === UNCOLOURED ? LANES : 1;
      items[i] = start + (place >> 2) * bundleSize + (place & 3);
    }
    this.from = FLOAT_BYTES * start;
    this.to = FLOAT_BYTES * (start + bundles * bundleSize);
    return start + bundles * bundleSize;
  }
}
