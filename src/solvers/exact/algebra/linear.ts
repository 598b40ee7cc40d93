import { withRoom } from '../../../math/int-list.ts';
import { COST, type Meter } from '../budget.ts';

/** Of the largest entry in its column. A pivot above this stays, since swaps widen the band. */
const GOOD_PIVOT = 0.01;

/** Square linear equations, by LU with partial pivoting. It skips zeros, so a chain costs far less than its cube. */
export class LinearSystem {
  size = 0;
  /** By rows. `factor` overwrites it. */
  matrix: Float64Array = new Float64Array(0);
  /** The right side, which `solve` turns into the solution. */
  values: Float64Array = new Float64Array(0);
  private swaps: Int32Array = new Int32Array(0);
  /** For each pivot, one past the last column of its row, and the last row of its column, that is not zero. */
  private rights: Int32Array = new Int32Array(0);
  private bottoms: Int32Array = new Int32Array(0);

  /** Makes room for the equations, and zeroes their matrix. */
  resize(size: number): void {
    this.size = size;
    this.matrix = withRoom(this.matrix, size * size).fill(0, 0, size * size);
    this.values = withRoom(this.values, size);
    this.swaps = withRoom(this.swaps, size);
    this.rights = withRoom(this.rights, size);
    this.bottoms = withRoom(this.bottoms, size);
  }

  /** No entry is further than `band` from the diagonal. Returns false if the matrix is singular. */
  factor(meter: Meter, band: number): boolean {
    const { size, matrix } = this;
    let operations = size * (size / 8 + 3 * band);
    for (let k = 0; k < size; k++) {
      let best = k;
      let bottom = k + 1;
      // Swaps can double the band above the diagonal.
      let right = Math.min(k + 2 * band + 1, size);
      for (let i = k + 1; i < size && i <= k + band; i++) {
        if (matrix[i * size + k] === 0) continue;
        bottom = i + 1;
        if (Math.abs(matrix[i * size + k]) > Math.abs(matrix[best * size + k])) best = i;
      }
      if (Math.abs(matrix[k * size + k]) > GOOD_PIVOT * Math.abs(matrix[best * size + k])) best = k;
      for (let j = k; j < right && best !== k; j++) {
        const kept = matrix[k * size + j];
        matrix[k * size + j] = matrix[best * size + j];
        matrix[best * size + j] = kept;
      }
      const pivot = matrix[k * size + k];
      if (!(Math.abs(pivot) > 0)) return false;
      while (matrix[k * size + right - 1] === 0) right--;
      for (let i = k + 1; i < bottom; i++) {
        if (matrix[i * size + k] === 0) continue;
        const multiple = matrix[i * size + k] / pivot;
        matrix[i * size + k] = multiple;
        const shift = (i - k) * size;
        for (let at = k * size + k + 1, end = k * size + right; at < end; at++)
          matrix[at + shift] -= multiple * matrix[at];
        operations += right - k;
      }
      this.swaps[k] = best;
      this.rights[k] = right;
      this.bottoms[k] = bottom;
    }
    meter.work += COST.operation * operations;
    return true;
  }

  solve(): void {
    const { size, matrix, values, swaps, rights, bottoms } = this;
    for (let k = 0; k < size; k++) {
      const value = values[swaps[k]];
      values[swaps[k]] = values[k];
      values[k] = value;
      for (let i = k + 1; i < bottoms[k]; i++) values[i] -= matrix[i * size + k] * value;
    }
    for (let k = size - 1; k >= 0; k--) {
      let sum = values[k];
      for (let j = k + 1; j < rights[k]; j++) sum -= matrix[k * size + j] * values[j];
      values[k] = sum / matrix[k * size + k];
    }
  }
}
