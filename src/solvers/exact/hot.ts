/** What keeps V8 from allocating, or from throwing compiled code away. */

/** Zero, as a float. A field that starts as the integer changes its class's layout when it is first given a fraction. */
export const FLOAT = -0;

/** Unlike setting the length to zero, this keeps the array's room. */
export function empty(list: unknown[]): void {
  while (list.length > 0) list.pop();
}
