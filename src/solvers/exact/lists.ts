/** Unlike setting the length to zero, this keeps the array's room. */
export function empty(list: unknown[]): void {
  while (list.length > 0) list.pop();
}
