/** Pairs and joints have two ends, `2 * row` at A and `2 * row + 1` at B. Each body has a list of the ends at it. */
import type { int } from '../math/int.ts';
import { NONE } from './table.ts';

export interface Ends {
  readonly body: Int32Array;
  readonly nextEnd: Int32Array;
  readonly previousEnd: Int32Array;
}

/** `first` is the bodies' column of list heads. The end goes after `previous`, or else at the head. */
export function attachEnd(table: Ends, first: Int32Array, end: int, body: int, previous: int = NONE): void {
  const next = previous === NONE ? first[body] : table.nextEnd[previous];
  table.body[end] = body;
  table.nextEnd[end] = next;
  table.previousEnd[end] = previous;
  if (next !== NONE) table.previousEnd[next] = end;
  if (previous !== NONE) table.nextEnd[previous] = end;
  else first[body] = end;
}

export function detachEnd(table: Ends, first: Int32Array, end: int): void {
  const next = table.nextEnd[end];
  const previous = table.previousEnd[end];
  if (next !== NONE) table.previousEnd[next] = previous;
  if (previous !== NONE) table.nextEnd[previous] = next;
  else first[table.body[end]] = next;
}
