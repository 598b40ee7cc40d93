import { withRoom } from '../../math/int-list.ts';
import { FLOAT } from './hot.ts';

/** The members of an entry. */
const [TIME, PAIR, BODY, VERSION, ENTRY] = [0, 1, 2, 3, 4];

/** The events to come, the earliest first: a binary heap. Each is for a pair, or for the end of a body's piece. */
export class EventQueue {
  count = 0;
  /** The event last taken. It is stale unless `version` is still that of its body, or the sum of its pair's. */
  time = FLOAT;
  pair = 0;
  body = 0;
  version = 0;
  private entries: Float64Array = new Float64Array(16 * ENTRY);

  add(time: number, pair: number, body: number, version: number): void {
    this.entries = withRoom(this.entries, ENTRY * (this.count + 1));
    const { entries } = this;
    let hole = this.count++;
    while (hole > 0 && entries[ENTRY * ((hole - 1) >> 1) + TIME] > time) hole = this.fill(hole, (hole - 1) >> 1);
    entries[ENTRY * hole + TIME] = time;
    entries[ENTRY * hole + PAIR] = pair;
    entries[ENTRY * hole + BODY] = body;
    entries[ENTRY * hole + VERSION] = version;
  }

  take(): void {
    const { entries } = this;
    this.time = entries[TIME];
    this.pair = entries[PAIR] | 0;
    this.body = entries[BODY] | 0;
    this.version = entries[VERSION] | 0;
    const last = --this.count;
    let hole = 0;
    for (let child = 1; child < last; child = 2 * hole + 1) {
      child += +(child + 1 < last && entries[ENTRY * (child + 1) + TIME] < entries[ENTRY * child + TIME]);
      if (entries[ENTRY * child + TIME] >= entries[ENTRY * last + TIME]) break;
      hole = this.fill(hole, child);
    }
    this.fill(hole, last);
  }

  /** Returns the new hole. */
  private fill(hole: number, from: number): number {
    const { entries } = this;
    for (let k = 0; k < ENTRY; k++) entries[ENTRY * hole + k] = entries[ENTRY * from + k];
    return from;
  }
}
