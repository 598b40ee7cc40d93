/**
 * The linear complementarity problem a = A·f + b ≥ 0, f ≥ 0, f·a = 0, for a symmetric A that may be singular.
 * It is solved by Dantzig's pivoting (Baraff, 1994), with a Cholesky factor of the clamped rows that is kept up to date.
 */
import { withRoom } from '../../../math/int-list.ts';
import { COST, checkLimit, type Meter } from '../budget.ts';
import { NEARLY_SOLVED, SOLVED } from '../tolerances.ts';

/** Of a row's diagonal. A row with less than this left, once the clamped ones are taken out, depends on them. */
const DEPENDENT = 1e-11;
/** A clamped force that falls by less than this for each unit of the driven one is not falling. */
const NO_FALL = 1e-10;
const PIVOTS_PER_ROW = 20;

export class Complementarity {
  size = 0;
  /** A, by rows. */
  matrix: Float64Array = new Float64Array(0);
  /** b. */
  offsets: Float64Array = new Float64Array(0);
  /** 1 for a row that is an equation, whose force may have either sign. */
  bilateral: Uint8Array = new Uint8Array(0);
  /** The answer, f. */
  forces: Float64Array = new Float64Array(0);

  private count = 0;
  private clamped: Int32Array = new Int32Array(0);
  /** By row: 1 if it is clamped, or is as near to zero as it can be brought. */
  private settled: Uint8Array = new Uint8Array(0);
  private factor: Float64Array = new Float64Array(0);
  private column: Float64Array = new Float64Array(0);
  private falls: Float64Array = new Float64Array(0);
  private pivots = 0;

  /** Makes room for a problem, and zeroes its matrix. */
  resize(size: number): void {
    this.size = size;
    this.matrix = withRoom(this.matrix, size * size).fill(0, 0, size * size);
    this.factor = withRoom(this.factor, size * size);
    this.offsets = withRoom(this.offsets, size);
    this.bilateral = withRoom(this.bilateral, size);
    this.forces = withRoom(this.forces, size);
    this.clamped = withRoom(this.clamped, size);
    this.settled = withRoom(this.settled, size);
    this.column = withRoom(this.column, size);
    this.falls = withRoom(this.falls, size);
  }

  /** Returns false if the problem has no solution. `magnitude` is that of the terms that b was summed from. */
  solve(meter: Meter, magnitude = 0): boolean {
    const { size, forces, offsets, settled, bilateral, matrix } = this;
    let scale = magnitude;
    for (let i = 0; i < size; i++) forces[i] = settled[i] = 0;
    this.count = 0;
    this.pivots = 0;
    for (;;) {
      let worst = 0;
      let driven = -1;
      for (let i = 0; i < size; i++) {
        scale = Math.max(scale, Math.abs(offsets[i]), Math.abs(forces[i]) * matrix[i * size + i]);
        if (settled[i]) continue;
        const rate = this.rateOf(i);
        const violation = bilateral[i] ? Math.abs(rate) : -rate;
        if (violation <= worst) continue;
        worst = violation;
        driven = i;
      }
      meter.work += COST.operation * (size + this.count) * (this.count + 10);
      checkLimit(meter);
      if (worst <= 8 * SOLVED * scale) return true;
      if (!this.drive(driven, NEARLY_SOLVED * scale)) return false;
    }
  }

  private rateOf(row: number): number {
    const { matrix, forces, clamped, size } = this;
    let rate = this.offsets[row];
    for (let k = 0; k < this.count; k++) rate += matrix[row * size + clamped[k]] * forces[clamped[k]];
    return rate;
  }

  /** Changes one row's force until its rate is zero, keeping the clamped rates zero and their forces of the right sign. */
  private drive(row: number, tolerance: number): boolean {
    const { size, matrix, forces, clamped, falls, bilateral, factor, column } = this;
    const diagonal = matrix[row * size + row];
    let rate = this.rateOf(row);
    const sense = rate < 0 ? 1 : -1;
    while (this.pivots++ < PIVOTS_PER_ROW * size) {
      const { count } = this;
      const remainder = this.eliminate(row);
      const independent = remainder > DEPENDENT * diagonal;
      if (!independent && forces[row] === 0 && Math.abs(rate) <= tolerance) {
        this.settled[row] = 1;
        return true;
      }
      let step = independent ? Math.abs(rate) / remainder : Number.POSITIVE_INFINITY;
      let blocking = -1;
      for (let k = 0; k < count; k++) {
        const fall = sense * falls[k];
        if (bilateral[clamped[k]] || fall <= NO_FALL || forces[clamped[k]] >= step * fall) continue;
        step = Math.max(forces[clamped[k]], 0) / fall;
        blocking = k;
      }
      if (step === Number.POSITIVE_INFINITY) return false;
      for (let k = 0; k < count; k++) forces[clamped[k]] -= sense * step * falls[k];
      forces[row] += sense * step;
      if (blocking < 0) {
        for (let k = 0; k < count; k++) factor[count * size + k] = column[k];
        factor[count * size + count] = Math.sqrt(remainder);
        clamped[this.count++] = row;
        this.settled[row] = 1;
        return true;
      }
      if (independent) rate += sense * step * remainder;
      this.release(blocking);
    }
    return false;
  }

  /** Solves L·column = A[clamped, row] and Lᵀ·falls = column. Returns what is left of the row's diagonal. */
  private eliminate(row: number): number {
    const { size, count, matrix, factor, clamped, column, falls } = this;
    let remainder = matrix[row * size + row];
    for (let i = 0; i < count; i++) {
      let sum = matrix[row * size + clamped[i]];
      for (let k = 0; k < i; k++) sum -= factor[i * size + k] * column[k];
      falls[i] = column[i] = sum / factor[i * size + i];
      remainder -= column[i] * column[i];
    }
    for (let i = count - 1; i >= 0; i--) {
      falls[i] /= factor[i * size + i];
      for (let k = 0; k < i; k++) falls[k] -= factor[i * size + k] * falls[i];
    }
    return remainder;
  }

  /** Takes a row out of the factor, and makes it triangular again by Givens rotations. */
  private release(place: number): void {
    const { size, factor, clamped, settled } = this;
    const count = --this.count;
    this.forces[clamped[place]] = 0;
    for (let i = place; i < count; i++) {
      clamped[i] = clamped[i + 1];
      factor.copyWithin(i * size, (i + 1) * size, (i + 1) * size + i + 2);
    }
    for (let j = place; j < count; j++) {
      const x = factor[j * size + j];
      const y = factor[j * size + j + 1];
      const radius = Math.sqrt(x * x + y * y);
      for (let i = j; i < count; i++) {
        const at = i * size + j;
        const left = factor[at];
        factor[at] = (x * left + y * factor[at + 1]) / radius;
        factor[at + 1] = (x * factor[at + 1] - y * left) / radius;
      }
    }
    settled.fill(0, 0, size);
    for (let k = 0; k < count; k++) settled[clamped[k]] = 1;
  }
}
