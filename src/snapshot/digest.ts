/** A 64-bit digest of numbers and plain data, the same in every JavaScript engine. It is not proof against forgery. */

const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);
/** The high word of the NaN that stands for all: engines differ in which they make. */
const QUIET_NAN = 0x7ff80000;

/** Multiplies and folds, as in the last step of Austin Appleby's MurmurHash3. */
function scramble(word: number, factor: number): number {
  const product = Math.imul(word ^ (word >>> 16), factor);
  return product ^ (product >>> 13);
}

export class Digest {
  low = 0x243f6a88;
  high = 0x13198a2e;

  /** Each half takes in the other, so that a difference spreads to both. */
  addWords(first: number, second: number): void {
    const low = scramble(this.low ^ first, 0x85ebca6b);
    this.high = (scramble(this.high ^ second, 0xc2b2ae35) + low) | 0;
    this.low = (scramble(this.high, 0x9e3779b1) + low + 1) | 0;
  }

  addNumbers(numbers: ArrayLike<number>): void {
    this.addWords(numbers.length, 0);
    for (let i = 0; i < numbers.length; i++) {
      float[0] = numbers[i];
      if (Number.isNaN(float[0])) this.addWords(0, QUIET_NAN);
      else this.addWords(halves[0], halves[1]);
    }
  }

  /** The order of an object's keys does not count. */
  addValue(value: unknown): void {
    if (typeof value === 'number') {
      float[0] = value + 0;
      this.addWords(halves[0], halves[1]);
    } else if (Array.isArray(value)) {
      this.addWords(value.length, 1);
      for (const item of value) this.addValue(item);
    } else if (typeof value === 'object' && value !== null) {
      const entries = Object.entries(value).filter(([, member]) => member !== undefined);
      this.addValue(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
    } else {
      const text = String(value);
      this.addWords(text.length, 2);
      for (let i = 0; i < text.length; i++) this.addWords(text.charCodeAt(i), 0);
    }
  }

  /** Sixteen hexadecimal digits. */
  toString(): string {
    return [this.high, this.low].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
  }
}

export function digestOf(value: unknown): Digest {
  const digest = new Digest();
  digest.addValue(value);
  return digest;
}
