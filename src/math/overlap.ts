/** Tests and unions of boxes, with no branch. `scripts/assemblyscript/boxes.as` takes two axes at a time. */
import type { int } from './int.ts';

/** 1 if the boxes that start at `i` and `j` overlap, and else 0. */
export function overlapOf(a: Float64Array, i: int, b: Float64Array, j: int, dimensions: int): int {
  const planar = +(a[i] <= b[j + 3]) & +(b[j] <= a[i + 3]) & +(a[i + 1] <= b[j + 4]) & +(b[j + 1] <= a[i + 4]);
  return dimensions === 2 ? planar : planar & +(a[i + 2] <= b[j + 5]) & +(b[j + 2] <= a[i + 5]);
}

/** Makes the box that starts at `to` the least one around those at `i` and `j`. */
export function encloseBoxes(boxes: Float64Array, to: int, i: int, j: int): void {
  // `Math.min` would branch, and as often one way as the other.
  for (let from = i, at = to, step = j - i; at < to + 3; from++, at++) {
    boxes[at] = boxes[from + (step & (0 - +(boxes[from + step] < boxes[from])))];
    boxes[at + 3] = boxes[from + 3 + (step & (0 - +(boxes[from + 3 + step] > boxes[from + 3])))];
  }
}
