/** Lists of rows, for passes. Each is an array of integers that holds its count, and then its items. */
import { add, sub } from './arithmetic.ts';
import type { Lane, Node } from './graph.ts';
import { increment, loop } from './logic.ts';
import { load, save } from './scalar.ts';

export const countOf = (list: Node): Lane => load(list, 0);
export const clear = (list: Node): void => save(list, 0, 0);

/** With a condition it takes no branch, and may write one place past the end. */
export function append(list: Node, item: Lane, condition: Lane = 1): void {
  if (condition === 0) return;
  const count = countOf(list);
  save(list, increment(count), item);
  save(list, 0, add(count, condition));
}

export const takeBack = (list: Node): void => save(list, 0, sub(countOf(list), 1));

/** `body` is also given the item's place, from 1. With `emptying`, it may append to the list the item that it is given. */
export function forEach(list: Node, body: (item: Lane, place: Lane) => void, emptying = false): void {
  const end = increment(countOf(list));
  if (emptying) clear(list);
  loop(1, end, increment, (place) => body(load(list, place), place));
}
