/**
 * A box tree that never changes, packed for searching: four children to a node, their boxes in whole numbers, and several
 * items to a leaf. A search of a large tree mostly waits for memory, and this has a tenth as much.
 */
import { BOX, type BoxTree } from './box-tree.ts';
import type { int } from './int.ts';
import { IntList, resized, withRoom } from './int-list.ts';
import { greater } from './ray-walk.ts';
import type { XYZ } from './vec.ts';

const WIDTH = 4;
/** A child is its box and then a link: where its node starts, or below 0 the complement of a run of `items`. */
const CHILD = BOX + 1;
const NODE = WIDTH * CHILD;
/** A run is where it starts, and in this many bits its length. */
const LENGTH_BITS = 3;
const LENGTH = (1 << LENGTH_BITS) - 1;
const LONGEST_RUN = 4;
/** In units: the furthest that an item is from the origin; what boxes are widened by against rounding; and far beyond them all. */
const [SIZE, WIDENING, BEYOND] = [1 << 28, 16, 1 << 29];
/** A box that is inside out, and an empty run. */
const NO_CHILD = [BEYOND, BEYOND, BEYOND, -BEYOND, -BEYOND, -BEYOND, ~0];
/** Of the origin's distance: more than a ray's own rounding. */
const ROUNDING = 1e-12;
/** It stands for 0, so that no product is NaN. */
const LEAST_SLOPE = 1e-200;

export interface RayPath {
  readonly origin: XYZ;
  readonly direction: XYZ;
  /** A visit may shorten it. */
  readonly distance: number;
}

export interface RayVisitor<Path> {
  /** Takes the places from one up to another. */
  visit(from: number, to: number, path: Path): void;
}

/** The links that a search has yet to follow, and where the ray enters each. */
let waiting: Int32Array = new Int32Array(64);
let entries: Float64Array = new Float64Array(64);

function makeRoom(): void {
  waiting = resized(waiting, 2 * waiting.length);
  entries = resized(entries, waiting.length);
}

export class WideTree {
  /** The root is the first. */
  private nodes: Int32Array = new Int32Array(NODE);
  /** The item at each place. Neighbours in space have neighbouring places. */
  readonly items: Int32Array;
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
    this.items = leaves.items.slice(0, leaves.count);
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
    for (let at = node; at < node + NODE; at += CHILD) this.nodes.set(NO_CHILD, at);
    for (let i = 0, at = node, start = first; i < branches.length; start += counts[branches[i++]], at += CHILD) {
      const branch = branches[i];
      for (let k = 0; k < BOX; k++)
        this.nodes[at + k] = tree.boxes[BOX * branch + k] / this.unit + (k < 3 ? -WIDENING : WIDENING);
      const isRun = counts[branch] <= LONGEST_RUN;
      const link = isRun ? ~((start << LENGTH_BITS) | counts[branch]) : this.pack(tree, counts, branch, start);
      this.nodes[at + BOX] = link;
    }
    return node;
  }

  private inUnits(length: number): int {
    return Math.min(Math.max(length / this.unit, -BEYOND), BEYOND) | 0;
  }

  /** Appends at least the items whose boxes overlap this one. Any two always come in the same order. */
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
      for (let at = links[i], last = at + NODE; at < last; at += CHILD) {
        const lows = (highX - nodes[at]) | (highY - nodes[at + 1]) | (highZ - nodes[at + 2]);
        const highs = (nodes[at + 3] - lowX) | (nodes[at + 4] - lowY) | (nodes[at + 5] - lowZ);
        links[end] = nodes[at + BOX];
        end += +((lows | highs) >= 0);
      }
    }
    out.items = links;
    out.count = end;
    for (let i = first; i < end; i++) {
      const run = ~links[i];
      if (run > 0) out.pushAll(this.items, run >> LENGTH_BITS, run & LENGTH);
    }
    const { items, count } = out;
    for (let i = end; i < count; i++) items[i - end + first] = items[i];
    out.count -= end - first;
  }

  /** Visits at least the places whose boxes one of these half sides meets along the path, nearer ones first, so that an early hit spares the rest. */
  cast<Path extends RayPath>(path: Path, half: XYZ, visitor: RayVisitor<Path>): void {
    const { nodes, unit } = this;
    const { origin, direction } = path;
    const perX = unit / (Math.abs(direction.x) < LEAST_SLOPE ? LEAST_SLOPE : direction.x);
    const perY = unit / (Math.abs(direction.y) < LEAST_SLOPE ? LEAST_SLOPE : direction.y);
    const perZ = unit / (Math.abs(direction.z) < LEAST_SLOPE ? LEAST_SLOPE : direction.z);
    // For each axis, where in a box its near side is.
    const x = 3 * +(perX < 0);
    const y = 3 * +(perY < 0);
    const z = 3 * +(perZ < 0);
    // The origin as the near sides and the far sides see it.
    const nearX = (origin.x + (1 - 2 * +(perX < 0)) * half.x) / unit;
    const nearY = (origin.y + (1 - 2 * +(perY < 0)) * half.y) / unit;
    const nearZ = (origin.z + (1 - 2 * +(perZ < 0)) * half.z) / unit;
    const farX = (2 * origin.x) / unit - nearX;
    const farY = (2 * origin.y) / unit - nearY;
    const farZ = (2 * origin.z) / unit - nearZ;
    const slack = ROUNDING * (Math.abs(origin.x) + Math.abs(origin.y) + Math.abs(origin.z));
    let stack = waiting;
    let distances = entries;
    stack[0] = distances[0] = 0;
    for (let count = 1; count > 0; ) {
      const link = stack[--count];
      const { distance } = path;
      if (distances[count] > distance) continue;
      if (link < 0) {
        const start = ~link >> LENGTH_BITS;
        visitor.visit(start, start + (~link & LENGTH), path);
        continue;
      }
      if (count + WIDTH > stack.length) {
        makeRoom();
        stack = waiting;
        distances = entries;
      }
      const base = count;
      for (let at = link; at < link + NODE; at += CHILD) {
        const enterX = (nodes[at + x] - nearX) * perX;
        const enterY = (nodes[at + 1 + y] - nearY) * perY;
        const enterZ = (nodes[at + 2 + z] - nearZ) * perZ;
        const enter = greater(greater(enterX, enterY), enterZ) - slack;
        stack[count] = nodes[at + BOX];
        distances[count] = enter;
        count +=
          +(enter <= (nodes[at + 3 - x] - farX) * perX) &
          +(enter <= (nodes[at + 4 - y] - farY) * perY) &
          +(enter <= (nodes[at + 5 - z] - farZ) * perZ) &
          +(enter <= distance);
      }
      // The nearest goes on top.
      for (let i = base; i < count - 1; i++) {
        const to = distances[i] < distances[count - 1] ? count - 1 : i;
        const own = stack[i];
        const entry = distances[i];
        stack[i] = stack[to];
        distances[i] = distances[to];
        stack[to] = own;
        distances[to] = entry;
      }
    }
  }
}
