import type { Leaves } from '../../../generated/leaves.ts';
import type { int } from '../../../math/int.ts';
import { IntList, withRoom } from '../../../math/int-list.ts';
import type { Links } from './tables.ts';

/**
 * A sparse symmetric positive definite matrix, with a block for each body and for each two that are joined, and its
 * Cholesky factor in the same place. Block i is the diagonal one of body i.
 */
export class BlockMatrix {
  size: int = 0;
  entries: Float64Array = new Float64Array(0);
  /** The blocks below the diagonal, column by column: each one's row, rising, and where each column starts among them. */
  readonly below = new IntList();
  readonly starts = new IntList();
  /** The products of blocks in one factoring. */
  products: int = 0;
  private readonly leaves: Leaves;
  private readonly area: int;

  constructor(leaves: Leaves, freedoms: int) {
    this.leaves = leaves;
    this.area = freedoms * freedoms;
  }

  /** The block that joins two bodies, which must be there. */
  blockOf(a: int, b: int): int {
    let at = this.starts.items[a < b ? a : b];
    while (this.below.items[at] !== (a < b ? b : a)) at++;
    return this.size + at;
  }

  clear(): void {
    const length = this.area * (this.size + this.below.count);
    this.entries = withRoom(this.entries, length).fill(0, 0, length);
  }

  factor(): void {
    const { size, entries, leaves } = this;
    const below = this.below.items;
    const starts = this.starts.items;
    for (let column = 0; column < size; column++) {
      const end = starts[column + 1];
      leaves.factorPivot(entries, column);
      for (let k = starts[column]; k < end; k++) leaves.divideBlock(entries, size + k, column);
      for (let k = starts[column]; k < end; k++) {
        leaves.subtractSquare(entries, below[k], size + k);
        for (let other = k + 1, at = starts[below[k]]; other < end; other++) {
          while (below[at] !== below[other]) at++;
          leaves.subtractProduct(entries, size + at, size + other, size + k);
        }
      }
    }
  }

  /** Turns each body's `change` from an impulse into a velocity. */
  solve(links: Links): void {
    const { size, entries, leaves } = this;
    const below = this.below.items;
    const starts = this.starts.items;
    for (let column = 0; column < size; column++) {
      leaves.forwardPivot(entries, links, column);
      for (let k = starts[column]; k < starts[column + 1]; k++)
        leaves.forwardBlock(entries, size + k, links, below[k], column);
    }
    for (let column = size - 1; column >= 0; column--) {
      for (let k = starts[column]; k < starts[column + 1]; k++)
        leaves.backwardBlock(entries, size + k, links, below[k], column);
      leaves.backwardPivot(entries, links, column);
    }
  }
}
