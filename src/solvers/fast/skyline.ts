import { withRoom } from '../../math/int-list.ts';

/** Of its diagonal entry. A row whose pivot is smaller follows from the rows before it, and is left out. */
const REDUNDANT = 1e-9;
/** Of its diagonal entry. Smaller pivots are raised to this, so that a wedged body does not ask for boundless force. */
const LEAST_PIVOT = 1e-6;

/** A square matrix whose row and column i are zero before `first[i]`. Its LU factors are too, so a chain takes linear time. */
export class Skyline {
  count = 0;
  first: Int32Array = new Int32Array(0);
  /** Entry (i, j) with j ≤ i is `lower[offset[i] + j]`, and entry (j, i) is `upper[offset[i] + j]`. */
  offset: Int32Array = new Int32Array(0);
  lower: Float64Array = new Float64Array(0);
  upper: Float64Array = new Float64Array(0);
  private inversePivots: Float64Array = new Float64Array(0);
  private size = 0;

  /** Empties it, with room for so many rows. */
  clear(rows: number): void {
    this.first = withRoom(this.first, rows);
    this.offset = withRoom(this.offset, rows);
    this.inversePivots = withRoom(this.inversePivots, rows);
    this.count = 0;
    this.size = 0;
  }

  /** Adds a row and column, whose entries the caller then writes. Returns its `offset`. */
  append(first: number): number {
    const row = this.count++;
    this.first[row] = first;
    this.offset[row] = this.size - first;
    this.size += row - first + 1;
    this.lower = withRoom(this.lower, this.size);
    this.upper = withRoom(this.upper, this.size);
    return this.offset[row];
  }

  /** Doolittle's method, in place and without pivoting. */
  factor(): void {
    const { count, first, offset, lower, upper, inversePivots } = this;
    for (let i = 0; i < count; i++) {
      const at = offset[i];
      const diagonal = lower[at + i];
      let pivot = diagonal;
      for (let j = first[i]; j < i; j++) {
        let left = lower[at + j];
        let above = upper[at + j];
        for (let k = Math.max(first[i], first[j]); k < j; k++) {
          left -= lower[at + k] * upper[offset[j] + k];
          above -= lower[offset[j] + k] * upper[at + k];
        }
        lower[at + j] = left * inversePivots[j];
        upper[at + j] = above;
        pivot -= lower[at + j] * above;
      }
      inversePivots[i] = pivot > REDUNDANT * diagonal ? 1 / Math.max(pivot, LEAST_PIVOT * diagonal) : 0;
    }
  }

  /** Replaces a right-hand side by the solution, which is 0 in the rows left out. */
  solve(x: Float64Array): void {
    const { count, first, offset, lower, upper, inversePivots } = this;
    for (let i = 0; i < count; i++) for (let j = first[i]; j < i; j++) x[i] -= lower[offset[i] + j] * x[j];
    for (let i = count - 1; i >= 0; i--) {
      x[i] *= inversePivots[i];
      for (let j = first[i]; j < i; j++) x[j] -= upper[offset[i] + j] * x[i];
    }
  }
}
