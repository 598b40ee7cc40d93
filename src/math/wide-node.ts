/** A node of a `WideTree`, and the test of a ray against it. `scripts/assemblyscript/rays.as` takes its four children at once. */
import type { int } from './int.ts';
import { greater } from './ray-walk.ts';

/** A node has so many children: first one number of each one's box, then the next, and last their links. */
export const WIDTH = 4;
export const LINKS = 6 * WIDTH;
export const NODE = LINKS + WIDTH;

/** More than the deepest tree can leave waiting. */
const MOST_WAITING = 256;

/** A ray's way through a tree, in the tree's units. */
export class Walk {
  /** For each axis: the origin as the near sides see it; the same for the far sides; and 1/direction. Then the furthest that counts. */
  readonly slabs: Float32Array = new Float32Array(10);
  /** For each axis, where in a node the near sides are. Then the same for the far sides. */
  readonly sides: Int32Array = new Int32Array(6);
  /** The links that are yet to be followed, and where the ray enters each. */
  readonly links: Int32Array = new Int32Array(MOST_WAITING);
  readonly entries: Float32Array = new Float32Array(MOST_WAITING);
  count: int = 0;
  /** How far along the ray that origin is. */
  start = 0;
}

/** Adds to the `count` waiting links those of the children that the ray enters. Returns the new count. The back ends round differently. */
export function enterChildren(nodes: Int32Array, node: int, { slabs, sides, links, entries }: Walk, count: int): int {
  const nearX = slabs[0];
  const nearY = slabs[1];
  const nearZ = slabs[2];
  const farX = slabs[3];
  const farY = slabs[4];
  const farZ = slabs[5];
  const perX = slabs[6];
  const perY = slabs[7];
  const perZ = slabs[8];
  const limit = slabs[9];
  const x = sides[0];
  const y = sides[1];
  const z = sides[2];
  let end = count;
  for (let at = node; at < node + WIDTH; at++) {
    const enter = greater(
      greater((nodes[at + x] - nearX) * perX, (nodes[at + y] - nearY) * perY),
      (nodes[at + z] - nearZ) * perZ,
    );
    const hit =
      +(enter <= (nodes[at + 3 * WIDTH - x] - farX) * perX) &
      +(enter <= (nodes[at + 5 * WIDTH - y] - farY) * perY) &
      +(enter <= (nodes[at + 7 * WIDTH - z] - farZ) * perZ) &
      +(enter <= limit);
    links[end] = nodes[at + LINKS];
    entries[end] = enter;
    end += hit;
  }
  return end;
}
