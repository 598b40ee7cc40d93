import { withRoom } from '../../math/int-list.ts';

/** Of its diagonal entry. A row whose pivot is smaller follows from the rows before it, and is left out. */
const REDUNDANT = 1e-9;
/** Of its diagonal entry. Smaller pivots are raised to this, so that a wedged body does not ask for boundless force. */
const LEAST_PIVOT = 1e-6;

/**
 * The factors L·D·Lᵀ of a symmetric matrix whose row i is zero before `first[i]`. L is too, so a chain takes linear time.
 * It is built a row at a time, and lowering `count` takes the last rows away again.
 */
export class Skyline {
  count = 0;
  /** Entry (i, j) with j ≤ i is at `offset[i] + j`. */
  entries: Float64Array = new Float64Array(0);
  private first: Int32Array = new Int32Array(0);
  private offset: Int32Array = new Int32Array(0);
  private inversePivots: Float64Array = new Float64Array(0);

  /** Adds a row, and returns its `offset`. The caller writes its entries, and then calls `factorLast`. */
  append(first: number): number {
    const row = this.count++;
    if (row === this.first.length) {
      this.first = withRoom(this.first, row + 1);
      this.offset = withRoom(this.offset, row + 1);
      this.inversePivots = withRoom(this.inversePivots, row + 1);
    }
    const offset = (row > 0 ? this.offset[row - 1] + row : 0) - first;
    this.first[row] = first;
    this.offset[row] = offset;
    if (offset + row >= this.entries.length) this.entries = withRoom(this.entries, offset + row + 1);
    return offset;
  }

  factorLast(): void {
    const { first, offset, entries, inversePivots } = this;
    const i = this.count - 1;
    const at = offset[i];
    const start = first[i];
    for (let j = start + 1; j < i; j++) {
      const other = offset[j];
      let entry = entries[at + j];
      for (let k = Math.max(start, first[j]); k < j; k++) entry -= entries[at + k] * entries[other + k];
      entries[at + j] = entry;
    }
    const diagonal = entries[at + i];
    let pivot = diagonal;
    for (let j = start; j < i; j++) {
      const factor = entries[at + j] * inversePivots[j];
      pivot -= factor * entries[at + j];
      entries[at + j] = factor;
    }
    inversePivots[i] = pivot > REDUNDANT * diagonal ? 1 / Math.max(pivot, LEAST_PIVOT * diagonal) : 0;
  }

  /** Replaces a right-hand side by the solution, which is 0 in the rows left out. */
  solve(x: Float64Array): void {
    const { count, first, offset, entries, inversePivots } = this;
    for (let i = 0; i < count; i++) {
      const at = offset[i];
      let value = x[i];
      for (let j = first[i]; j < i; j++) value -= entries[at + j] * x[j];
      x[i] = value;
    }
    for (let i = 0; i < count; i++) x[i] *= inversePivots[i];
    for (let i = count - 1; i > 0; i--) {
      const at = offset[i];
      const value = x[i];
      for (let j = first[i]; j < i; j++) x[j] -= entries[at + j] * value;
    }
  }
}
