/** Conditions, for the leaves that stop early. A condition is the integer 1 or 0. */
import { isNode, type Lane, ordered, pure } from './graph.ts';

export const less = (a: Lane, b: Lane): Lane => (isNode(a) || isNode(b) ? pure('less', [a, b]) : +(a < b));
export const equal = (a: Lane, b: Lane): Lane => (isNode(a) || isNode(b) ? pure('equal', [a, b]) : +(a === b));
export const not = (condition: Lane): Lane => equal(condition, 0);

/** Bit by bit, so they serve for conditions and for flags. */
export const and = (...all: Lane[]): Lane =>
  [...new Set(all)].reduce((a, b) => (a === 0 || b === 0 ? 0 : pure('and', [a, b])));
export const or = (...all: Lane[]): Lane => all.reduce((a, b) => (a === 0 ? b : b === 0 ? a : pure('or', [a, b])));
export const hasAny = (flags: Lane, mask: number): Lane => less(0, and(flags, mask));

/** A real branch, on an integer that is not 0. What is worked out inside cannot be used after it. */
export function when(condition: Lane, then: () => void, otherwise?: () => void): void {
  if (!isNode(condition)) {
    (condition ? then : otherwise)?.();
    return;
  }
  ordered('if', [condition]);
  then();
  if (otherwise) ordered('else', []);
  otherwise?.();
  ordered('end', []);
}

/** Returns from the leaf. */
export function exitIf(condition: Lane): void {
  if (condition !== 0) ordered('exit', [condition]);
}
