import type { int } from './int.ts';
import { withRoom } from './int-list.ts';

/** The numbers of an entry: three keys, and a value. */
const ENTRY = 4;

/** Whether the entry that starts at `i` belongs after that at `j`. */
function follows(entries: Int32Array, i: int, j: int): boolean {
  if (entries[i] !== entries[j]) return entries[i] > entries[j];
  return entries[i + 1] !== entries[j + 1] ? entries[i + 1] > entries[j + 1] : entries[i + 2] > entries[j + 2];
}

function mergeRuns(to: Int32Array, from: Int32Array, length: int, width: int): void {
  for (let start = 0; start < length; start += 2 * width) {
    const middle = start + width < length ? start + width : length;
    const end = middle + width < length ? middle + width : length;
    for (let i = start, j = middle, k = start; k < end; k += ENTRY) {
      const second = j < end && (i === middle || follows(from, i, j));
      const at = second ? j : i;
      if (second) j += ENTRY;
      else i += ENTRY;
      to[k] = from[at];
      to[k + 1] = from[at + 1];
      to[k + 2] = from[at + 2];
      to[k + 3] = from[at + 3];
    }
  }
}

/** A growing list of integers, each with three keys to be sorted by. */
export class KeyedList {
  count: int = 0;
  private entries: Int32Array = new Int32Array(0);
  private spare: Int32Array = new Int32Array(0);

  add(first: int, second: int, third: int, value: int): void {
    const at = ENTRY * this.count++;
    if (at + ENTRY > this.entries.length) this.entries = withRoom(this.entries, at + 16 * ENTRY);
    const { entries } = this;
    entries[at] = first;
    entries[at + 1] = second;
    entries[at + 2] = third;
    entries[at + 3] = value;
  }

  keyAt(place: int, which: int): int {
    return this.entries[ENTRY * place + which];
  }

  valueAt(place: int): int {
    return this.entries[ENTRY * place + 3];
  }

  /** Once it is sorted: whether an entry has the keys of the one before. */
  repeatsAt(place: int): boolean {
    return place > 0 && !follows(this.entries, ENTRY * place, ENTRY * (place - 1));
  }

  /** A stable merge sort. */
  sortByKeys(): void {
    const length = ENTRY * this.count;
    if (this.spare.length < length) this.spare = new Int32Array(this.entries.length);
    for (let width = ENTRY; width < length; width *= 2) {
      const { entries, spare } = this;
      mergeRuns(spare, entries, length, width);
      this.entries = spare;
      this.spare = entries;
    }
  }
}
