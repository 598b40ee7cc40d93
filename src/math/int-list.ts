import type { int } from './int.ts';

/** A growing list of integers that keeps its room when it is emptied, so that a steady step allocates nothing. */
export class IntList {
  items: Int32Array = new Int32Array(8);
  count: int = 0;

  push(item: int): void {
    if (this.count === this.items.length) this.items = withRoom(this.items, this.count + 1);
    this.items[this.count++] = item;
  }

  /** So many, from this place of an array on. */
  pushAll(from: Int32Array, start: int, length: int): void {
    this.items = withRoom(this.items, this.count + length);
    const { items, count } = this;
    for (let i = 0; i < length; i++) items[count + i] = from[start + i];
    this.count += length;
  }

  /** A stable merge sort. The built-in sort would allocate. */
  sort(compare: Compare = rising): void {
    const { count } = this;
    spare = withRoom(spare, count);
    let from = this.items;
    let to = spare;
    for (let width = 1; width < count; width *= 2) {
      mergeRuns(to, from, count, width, compare);
      const sorted = to;
      to = from;
      from = sorted;
    }
    if (from === spare) for (let k = 0; k < count; k++) to[k] = from[k];
  }
}

type Compare = (a: number, b: number) => number;

function mergeRuns(to: Int32Array, from: Int32Array, count: number, width: number, compare: Compare): void {
  for (let start = 0; start < count; start += 2 * width) {
    const middle = Math.min(start + width, count);
    const end = Math.min(middle + width, count);
    for (let i = start, j = middle, k = start; k < end; k++)
      to[k] = j === end || (i < middle && compare(from[i], from[j]) <= 0) ? from[i++] : from[j++];
  }
}

const rising = (a: number, b: number): number => a - b;
let spare: Int32Array = new Int32Array(0);

export type NumberArray = Float64Array | Float32Array | Int32Array | Uint8Array;

/** A copy of the array with another length, which must not be shorter. */
export function resized<T extends NumberArray>(array: T, length: number): T {
  const copy = new (array.constructor as new (length: number) => T)(length);
  copy.set(array);
  return copy;
}

/** The array itself if it holds `length` numbers, else a longer copy with room to spare. */
export function withRoom<T extends NumberArray>(array: T, length: number): T {
  return length <= array.length ? array : resized(array, length + (length >> 1));
}
