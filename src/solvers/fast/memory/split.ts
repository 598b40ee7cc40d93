/** A list's places, cut into ranges that a phase can take in any order. */
import { PARTS_PER_THREAD } from '../../../threads/board.ts';

export const partsFor = (threads: number): number => (threads > 1 ? PARTS_PER_THREAD * threads : 1);

/** A list has its count before its items, and a phase may write one place after them. */
const LIST_EXTRA = 2;
/** What an array needs beyond a place for each row, to hold a list for each part. */
export const listSlack = (threads: number): number => LIST_EXTRA * partsFor(threads);

/** A range of fewer rows takes less time than handing it to another core. */
const FEWEST_ROWS = 256;

export class Split {
  count = 0;
  parts = 1;
  /** Of each part but the last: whole words of a set of rows. */
  private size = 0;

  /** Into at most so many parts. */
  cut(count: number, most: number): this {
    this.count = count;
    this.parts = count < most * FEWEST_ROWS ? Math.max((count / FEWEST_ROWS) | 0, 1) : most;
    this.size = (((count / this.parts) | 0) + 32) & ~31;
    return this;
  }

  startOf(part: number): number {
    return Math.min(part * this.size, this.count);
  }

  /** A phase lists at most one row for each of its range, so the lists of the parts can lie where their ranges do. */
  originOf(part: number): number {
    return this.startOf(part) + LIST_EXTRA * part;
  }

  /** Makes one list of the parts', in their order. If it is to be in another array, they are added to the list there. */
  join(lists: Int32Array, into = lists): Int32Array {
    let count = into[0];
    for (let part = +(into === lists); part < this.parts; part++) {
      const origin = this.originOf(part);
      for (let at = origin + 1, last = origin + lists[origin]; at <= last; at++) into[++count] = lists[at];
    }
    into[0] = count;
    return into;
  }
}
