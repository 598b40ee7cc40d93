/**
 * A box tree that never changes, packed for searching: four children to a node, their boxes in whole numbers, and several
 * items to a leaf. A search of a large tree mostly waits for memory, and this has a tenth as much.
 */
import { BOX, type BoxTree } from './box-tree.ts';
import type { int } from './int.ts';
import { IntList, withRoom } from './int-list.ts';
import { DONE } from './ray-walk.ts';
import type { XYZ } from './vec.ts';
import { enterChildren, LINKS, NODE, Walk, WIDTH } from './wide-node.ts';

/** A link is where a node starts, or the complement of a run of places. A run is where it starts, and in this many bits its length. */
const LENGTH_BITS = 3;
const LENGTH = (1 << LENGTH_BITS) - 1;
const LONGEST_RUN = 6;
/** In units: the furthest that an item is from the origin; what boxes are widened by against rounding; and far beyond them all. */
const [SIZE, WIDENING, BEYOND] = [1 << 28, 16, 1 << 29];
/** A box that is inside out, and an empty run. */
const NO_CHILD = [BEYOND, BEYOND, BEYOND, -BEYOND, -BEYOND, -BEYOND, ~0];
/** Of the coordinates in a walk: more than float32 rounds them by. And of a ray's origin: more than float64 does. */
const [PADDING, ROUNDING] = [1e-6, 1e-14];
/** It stands for 0, so that no product is NaN. */
const LEAST_SLOPE = 1e-12;

const walk = new Walk();

export const startOf = (run: int): int => run >> LENGTH_BITS;
export const endOf = (run: int): int => (run >> LENGTH_BITS) + (run & LENGTH);

/** In units. */
function setSlab(axis: int, origin: number, slope: number, half: number): void {
  const { slabs, sides } = walk;
  const inverse = 1 / (Math.abs(slope) < LEAST_SLOPE ? LEAST_SLOPE : slope);
  const backwards = +(inverse < 0);
  slabs[axis] = origin + (1 - 2 * backwards) * half;
  slabs[axis + 3] = origin - (1 - 2 * backwards) * half;
  slabs[axis + 6] = inverse;
  sides[axis] = WIDTH * (axis + 3 * backwards);
  sides[axis + 3] = WIDTH * (axis + 3 - 3 * backwards);
}

export class WideTree {
  /** The root is the first. */
  private nodes: Int32Array = new Int32Array(NODE);
  /** The item at each place. Neighbours in space have neighbouring places. */
  readonly itemAt: Int32Array;
  /** That of the boxes. */
  private readonly unit: number;
  private filled = 0;

  /** The tree is not empty, and is about the origin. */
  constructor(tree: BoxTree) {
    const leaves = new IntList();
    const counts = new Int32Array(tree.boxes.length / BOX);
    const count = (node: number): number => {
      const isLeaf = tree.left(node) < 0;
      if (isLeaf) leaves.push(tree.right(node));
      counts[node] = isLeaf ? 1 : count(tree.left(node)) + count(tree.right(node));
      return counts[node];
    };
    count(tree.root);
    this.itemAt = leaves.items.slice(0, leaves.count);
    this.unit = Math.max(...tree.boxes.subarray(BOX * tree.root, BOX * (tree.root + 1)).map(Math.abs)) / SIZE;
    this.pack(tree, counts, tree.root, 0);
    this.nodes = this.nodes.slice(0, this.filled);
  }

  /** Makes a node of the largest branches under one of the binary tree's, whose items start at `first`. Returns its link. */
  private pack(tree: BoxTree, counts: Int32Array, top: number, first: number): number {
    const branches = [top];
    while (branches.length < WIDTH) {
      const largest = branches.reduce((most, node) => (counts[node] > counts[most] ? node : most));
      if (counts[largest] === 1) break;
      branches.splice(branches.indexOf(largest), 1, tree.left(largest), tree.right(largest));
    }
    const node = this.filled;
    this.filled += NODE;
    this.nodes = withRoom(this.nodes, this.filled);
    for (let k = 0; k < NODE; k++) this.nodes[node + k] = NO_CHILD[(k / WIDTH) | 0];
    for (let i = 0, at = node, start = first; i < branches.length; start += counts[branches[i++]], at++) {
      const branch = branches[i];
      for (let k = 0; k < BOX; k++)
        this.nodes[at + WIDTH * k] = tree.boxes[BOX * branch + k] / this.unit + (k < 3 ? -WIDENING : WIDENING);
      const isRun = counts[branch] <= LONGEST_RUN;
      const link = isRun ? ~((start << LENGTH_BITS) | counts[branch]) : this.pack(tree, counts, branch, start);
      this.nodes[at + LINKS] = link;
    }
    return node;
  }

  private inUnits(length: number): int {
    return Math.min(Math.max(length / this.unit, -BEYOND), BEYOND) | 0;
  }

  /** Appends at least the places whose boxes overlap this one. Any two always come in the same order. */
  query(box: Float64Array, out: IntList): void {
    const { nodes } = this;
    const lowX = this.inUnits(box[0]);
    const lowY = this.inUnits(box[1]);
    const lowZ = this.inUnits(box[2]);
    const highX = this.inUnits(box[3]);
    const highY = this.inUnits(box[4]);
    const highZ = this.inUnits(box[5]);
    const first = out.count;
    out.push(0);
    // The links that are met go in the list, level by level.
    let links = out.items;
    let end = first + 1;
    for (let i = first; i < end; i++) {
      if (links[i] < 0) continue;
      if (end + WIDTH > links.length) links = withRoom(links, end + WIDTH);
      for (let at = links[i], last = at + WIDTH; at < last; at++) {
        const lows = (highX - nodes[at]) | (highY - nodes[at + WIDTH]) | (highZ - nodes[at + 2 * WIDTH]);
        const highs = (nodes[at + 3 * WIDTH] - lowX) | (nodes[at + 4 * WIDTH] - lowY) | (nodes[at + 5 * WIDTH] - lowZ);
        links[end] = nodes[at + LINKS];
        end += +((lows | highs) >= 0);
      }
    }
    out.items = links;
    out.count = end;
    for (let i = first; i < end; i++) {
      const run = ~links[i];
      for (let place = startOf(run); run > 0 && place < endOf(run); place++) out.push(place);
    }
    const { items, count } = out;
    for (let i = end; i < count; i++) items[i - end + first] = items[i];
    out.count -= end - first;
  }

  /** Starts the one walk that there is: that of a box of these half sides along a unit direction. */
  beginWalk({ x, y, z }: XYZ, direction: XYZ, half: XYZ): void {
    const perUnit = 1 / this.unit;
    const size = SIZE + (half.x + half.y + half.z) * perUnit;
    // Float32 could not tell the boxes apart from far away.
    const toMiddle = -(x * direction.x + y * direction.y + z * direction.z) * perUnit;
    const start = toMiddle > 2 * size ? toMiddle - 2 * size : 0;
    const fromX = x * perUnit + start * direction.x;
    const fromY = y * perUnit + start * direction.y;
    const fromZ = z * perUnit + start * direction.z;
    const padding = PADDING * (size + Math.abs(fromX) + Math.abs(fromY) + Math.abs(fromZ)) + ROUNDING * start;
    setSlab(0, fromX, direction.x, half.x * perUnit + padding);
    setSlab(1, fromY, direction.y, half.y * perUnit + padding);
    setSlab(2, fromZ, direction.z, half.z * perUnit + padding);
    walk.start = start;
    walk.links[0] = 0;
    walk.entries[0] = 0;
    walk.count = 1;
  }

  /** The next run that it may meet within this distance, or `DONE`. Nearer ones come first, so that an early hit spares the rest. */
  nextRun(distance: number): int {
    const { nodes } = this;
    const { links, entries, slabs } = walk;
    slabs[9] = distance / this.unit - walk.start;
    for (let count = walk.count; count > 0; ) {
      const link = links[--count];
      if (entries[count] > slabs[9]) continue;
      if (link < 0) {
        walk.count = count;
        return ~link;
      }
      const base = count;
      count = enterChildren(nodes, link, walk, count);
      // The nearest goes on top.
      for (let i = base; i < count - 1; i++) {
        const to = i + (count - 1 - i) * +(entries[i] < entries[count - 1]);
        const own = links[i];
        const entry = entries[i];
        links[i] = links[to];
        entries[i] = entries[to];
        links[to] = own;
        entries[to] = entry;
      }
    }
    return DONE;
  }
}
