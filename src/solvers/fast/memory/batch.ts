/** The items of one kind in the working memory: bundles in a row, by slab, with a new bundle begun for each colour. */
import type { BoundKernels } from './backends.ts';
import { LANES } from './layouts.ts';
import { KEYS, STAGES, type Work } from './work.ts';

export class Batch {
  count = 0;
  /** The byte address at which its bundles end. */
  to = 0;
  readonly kernels: BoundKernels['kernels'];
  /** In floats. */
  readonly bundleSize: number;
  /** Its place in `BATCHES`. */
  readonly index: number;
  private readonly work: Work;

  constructor({ fields, kernels }: BoundKernels, index: number, work: Work) {
    this.kernels = kernels;
    this.bundleSize = LANES * fields;
    this.index = index;
    this.work = work;
  }

  /** The byte address of a colour's first bundle in a slab. The border comes after the last slab. */
  startOf(slab: number, colour = 0): number {
    return this.work.starts[STAGES * slab + KEYS * this.index + colour];
  }
}
