/** Pairs and joints have two ends, `2 * row` at A and `2 * row + 1` at B. Each body has a list of the ends at it. */
import { NONE } from './table.ts';

export interface Ends {
  readonly body: Int32Array;
  readonly nextEnd: Int32Array;
  readonly previousEnd: Int32Array;
}

/** `first` is the bodies' column of list heads. */
export function attachEnd(table: Ends, first: Int32Array, end: number, body: number): void {
  const next = first[body];
  table.body[end] = body;
  table.nextEnd[end] = next;
  table.previousEnd[end] = NONE;
  if (next !== NONE) table.previousEnd[next] = end;
  first[body] = end;
}

export function detachEnd(table: Ends, first: Int32Array, end: number): void {
  const next = table.nextEnd[end];
  const previous = table.previousEnd[end];
  if (next !== NONE) table.previousEnd[next] = previous;
  if (previous !== NONE) table.nextEnd[previous] = next;
  else first[table.body[end]] = next;
}
