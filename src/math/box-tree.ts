/**
 * A bounding volume hierarchy over items that move, come and go. Changes only mark the path to the root;
 * `refresh` then refits the marked nodes, and builds them anew once they have worn enough to pay for it.
 * What never changes is never visited, so still items cost nothing.
 */
import type { int } from './int.ts';
import { type IntList, resized, withRoom } from './int-list.ts';
import { encloseBoxes, overlapOf } from './overlap.ts';

/** A box is six numbers of an array: the least x, y and z, then the greatest. */
export const BOX = 6;
const NONE = -1;

/** A node's links. A leaf has no left child, and its item in place of the right one. */
export const LEFT = 0;
export const RIGHT = 1;
const PARENT = 2;
export const FLAGS = 3;
export const LINKS = 4;
/** Its box is out of date. */
const STALE = 4;
/** It was refitted or added to since it was built. */
const WORN = 2;
/** A leaf below it was placed since `settle`. */
export const MOVED = 1;
/** From this bit on, a moved leaf's flags say which of `formerBoxes` it had, counting from 1. */
export const FORMER = 3;
/** So these are the flags of one that has been added, and had none. */
export const NEW_LEAF = MOVED;

/** Worn nodes are rebuilt after this many changes for each of them. */
const CHANGES_PER_REBUILD = 3;
/** Splits by position give way to splits by count at this depth, which bounds the depth whatever the input. */
const DEEPEST_SPLIT = 40;

/**
 * The places of a tree's counts: its root; the first of its free nodes, which are chained as parents; its nodes, leaves, former
 * boxes and worn nodes; the changes since a rebuild; the leaves added since a whole one, and those yet to be linked in.
 */
const [ROOT, FREE, NODES, LEAVES, FORMERS, WORN_NODES, CHANGES, ADDED, PENDING, COUNTS] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9,
];

export function boxesOverlap(a: Float64Array, i: int, b: Float64Array, j: int): boolean {
  return (
    a[i] <= b[j + 3] &&
    b[j] <= a[i + 3] &&
    a[i + 1] <= b[j + 4] &&
    b[j + 1] <= a[i + 4] &&
    a[i + 2] <= b[j + 5] &&
    b[j + 2] <= a[i + 5]
  );
}

/** All its numbers are in its arrays, where compiled code can reach them. Only `add` replaces those, and then all at once. */
export class BoxTree {
  /** Each node's box, and its links. Walks of other kinds, such as along a ray, read them after `refresh`. */
  boxes: Float64Array = new Float64Array(0);
  links: Int32Array = new Int32Array(0);
  /** The boxes that moved leaves had at the last `settle`. It is empty unless they are remembered. */
  formerBoxes: Float64Array = new Float64Array(0);
  /** The pending leaves, and during a rebuild the branches that it joins. */
  pieces: Int32Array = new Int32Array(0);
  counts: Int32Array = new Int32Array(COUNTS).fill(NONE, ROOT, NODES);
  private readonly remembers: boolean;

  constructor(remembers = false) {
    this.remembers = remembers;
  }

  get root(): int {
    return this.counts[ROOT];
  }

  left(node: int): int {
    return this.links[LINKS * node + LEFT];
  }

  /** The right child, or the item of a leaf: a node whose `left` is negative. */
  right(node: int): int {
    return this.links[LINKS * node + RIGHT];
  }

  /** Returns the item's leaf. @uncompiled */
  add(item: int, box: Float64Array, at: int): int {
    if (this.counts[LEAVES] === this.pieces.length) this.reserveLeaves(8 + ((3 * this.pieces.length) >> 1));
    const { counts } = this;
    const leaf = this.createNode(NONE, item, NEW_LEAF);
    this.pieces[counts[PENDING]++] = leaf;
    counts[LEAVES]++;
    counts[ADDED]++;
    this.move(leaf, box, at);
    return leaf;
  }

  move(leaf: int, box: Float64Array, at: int): void {
    const { boxes, links, formerBoxes, counts } = this;
    if (links[LINKS * leaf + FLAGS] === 0 && formerBoxes.length > 0) {
      const to = BOX * counts[FORMERS];
      for (let k = 0; k < BOX; k++) formerBoxes[to + k] = boxes[BOX * leaf + k];
      counts[FORMERS] += 1;
      links[LINKS * leaf + FLAGS] = counts[FORMERS] << FORMER;
    }
    links[LINKS * leaf + FLAGS] |= MOVED;
    for (let k = 0; k < BOX; k++) boxes[BOX * leaf + k] = box[at + k];
    this.markFrom(links[LINKS * leaf + PARENT], STALE | WORN | MOVED);
  }

  remove(leaf: int): void {
    const { links, counts } = this;
    if (counts[PENDING] > 0) this.refresh();
    const parent = links[LINKS * leaf + PARENT];
    counts[LEAVES]--;
    this.freeNode(leaf);
    if (parent === NONE) {
      counts[ROOT] = NONE;
      return;
    }
    const sibling = this.left(parent) === leaf ? this.right(parent) : this.left(parent);
    this.hang(sibling, links[LINKS * parent + PARENT], parent);
    if (links[LINKS * parent + FLAGS] & WORN) counts[WORN_NODES]--;
    this.freeNode(parent);
    this.markFrom(links[LINKS * sibling + PARENT], STALE | WORN);
  }

  /** Brings the tree up to date. Searches call it themselves. */
  refresh(): void {
    const { counts } = this;
    if (counts[PENDING] > 0 && 4 * counts[ADDED] > counts[LEAVES]) this.rebuild(true);
    while (counts[PENDING] > 0) {
      counts[PENDING] -= 1;
      this.insert(this.pieces[counts[PENDING]]);
      if (counts[CHANGES] > CHANGES_PER_REBUILD * counts[WORN_NODES]) this.rebuild(false);
    }
    if (counts[CHANGES] > CHANGES_PER_REBUILD * counts[WORN_NODES]) this.rebuild(false);
    else if (counts[ROOT] !== NONE && this.links[LINKS * counts[ROOT] + FLAGS] & STALE) this.refit(counts[ROOT]);
  }

  /** Appends the items whose boxes overlap the given one. The nodes that are yet to be opened wait after them. */
  query(box: Float64Array, at: int, out: IntList): void {
    this.refresh();
    const { boxes, links, root } = this;
    if (root === NONE || !boxesOverlap(boxes, BOX * root, box, at)) return;
    let kept = out.count;
    out.push(root);
    let { items } = out;
    for (let i = kept, end = kept + 1; i < end; i++) {
      const left = links[LINKS * items[i] + LEFT];
      const right = links[LINKS * items[i] + RIGHT];
      if (left === NONE) {
        items[kept++] = right;
        continue;
      }
      if (end + 2 > items.length) items = withRoom(items, end + 2);
      items[end] = left;
      end += overlapOf(boxes, BOX * left, box, at, 3);
      items[end] = right;
      end += overlapOf(boxes, BOX * right, box, at, 3);
    }
    out.items = items;
    out.count = kept;
  }

  /** Makes room for so many in all. */
  reserveLeaves(leaves: int): void {
    this.boxes = resized(this.boxes, 2 * BOX * leaves);
    this.links = resized(this.links, 2 * LINKS * leaves);
    this.formerBoxes = resized(this.formerBoxes, this.remembers ? BOX * leaves : 0);
    this.pieces = resized(this.pieces, leaves);
    this.counts = this.counts.slice();
  }

  /** Forgets which items moved. */
  settle(): void {
    this.refresh();
    if (this.root !== NONE) this.clearMoved(this.root);
    this.counts[FORMERS] = 0;
  }

  private clearMoved(top: int): void {
    const { links } = this;
    for (let node = top; links[LINKS * node + FLAGS] & MOVED; node = links[LINKS * node + RIGHT]) {
      // This also forgets a leaf's former box.
      links[LINKS * node + FLAGS] &= WORN;
      if (links[LINKS * node + LEFT] === NONE) return;
      this.clearMoved(links[LINKS * node + LEFT]);
    }
  }

  private freeNode(node: int): void {
    this.links[LINKS * node + PARENT] = this.counts[FREE];
    this.counts[FREE] = node;
  }

  private createNode(left: int, right: int, flags: int): int {
    const { links, counts } = this;
    const node = counts[FREE] === NONE ? counts[NODES] : counts[FREE];
    if (counts[FREE] === NONE) counts[NODES] += 1;
    else counts[FREE] = links[LINKS * node + PARENT];
    links[LINKS * node + LEFT] = left;
    links[LINKS * node + RIGHT] = right;
    links[LINKS * node + PARENT] = NONE;
    links[LINKS * node + FLAGS] = flags;
    return node;
  }

  private makeParent(left: int, right: int): int {
    const moved = (this.links[LINKS * left + FLAGS] | this.links[LINKS * right + FLAGS]) & MOVED;
    const node = this.createNode(left, right, moved);
    this.links[LINKS * left + PARENT] = node;
    this.links[LINKS * right + PARENT] = node;
    this.enclose(node, left, right);
    return node;
  }

  private enclose(node: int, a: int, b: int): void {
    encloseBoxes(this.boxes, BOX * node, BOX * a, BOX * b);
  }

  /** Puts a node under a parent, in place of one of its children. */
  private hang(node: int, parent: int, child: int): void {
    this.links[LINKS * node + PARENT] = parent;
    if (parent === NONE) this.counts[ROOT] = node;
    else this.links[LINKS * parent + (this.left(parent) === child ? LEFT : RIGHT)] = node;
  }

  private markFrom(first: int, marks: int): void {
    const { links, counts } = this;
    counts[CHANGES] += 1;
    for (let node = first; node !== NONE; node = links[LINKS * node + PARENT]) {
      const flags = links[LINKS * node + FLAGS];
      if ((flags & marks) === marks) return;
      if (!(flags & WORN)) counts[WORN_NODES] += 1;
      links[LINKS * node + FLAGS] = flags | marks;
    }
  }

  /** Hangs a leaf beside the one that a walk towards its box ends at. */
  private insert(leaf: int): void {
    let node = this.root;
    for (let depth = 0; this.left(node) !== NONE; depth++) {
      if (depth > DEEPEST_SPLIT) this.counts[CHANGES] += CHANGES_PER_REBUILD * this.counts[WORN_NODES];
      this.enclose(node, node, leaf);
      node = this.nearerChild(node, leaf);
    }
    const parent = this.links[LINKS * node + PARENT];
    const joined = this.makeParent(node, leaf);
    this.hang(joined, parent, node);
    this.markFrom(joined, STALE | WORN | MOVED);
  }

  /** The child whose box would grow less, counting a tenth of its size so that ties go to the smaller. */
  private nearerChild(node: int, leaf: int): int {
    const { boxes } = this;
    let advantage = 0;
    for (let side = 0; side < 2; side++) {
      const child = BOX * this.links[LINKS * node + side];
      for (let k = 0; k < 3; k++) {
        const grown =
          Math.max(boxes[child + k + 3], boxes[BOX * leaf + k + 3]) - Math.min(boxes[child + k], boxes[BOX * leaf + k]);
        advantage += (2 * side - 1) * (grown - 0.9 * (boxes[child + k + 3] - boxes[child + k]));
      }
    }
    return advantage > 0 ? this.left(node) : this.right(node);
  }

  private refit(node: int): void {
    const { links } = this;
    const left = links[LINKS * node + LEFT];
    const right = links[LINKS * node + RIGHT];
    links[LINKS * node + FLAGS] &= ~STALE;
    if (links[LINKS * left + FLAGS] & STALE) this.refit(left);
    if (links[LINKS * right + FLAGS] & STALE) this.refit(right);
    this.enclose(node, left, right);
  }

  private rebuild(whole: boolean): void {
    const { counts } = this;
    const from = whole ? 0 : counts[PENDING];
    const to = this.root === NONE ? counts[PENDING] : this.dismantle(this.root, whole, counts[PENDING]);
    if (whole) counts[ADDED] = counts[PENDING] = 0;
    counts[CHANGES] = counts[WORN_NODES] = 0;
    if (to > from) this.hang(this.build(from, to, 0), NONE, NONE);
  }

  /** Lists the pieces of a branch from this place on. Returns the place after them. */
  private dismantle(node: int, whole: boolean, place: int): int {
    if (this.left(node) === NONE || !(whole || (this.links[LINKS * node + FLAGS] & WORN) !== 0)) {
      this.pieces[place] = node;
      return place + 1;
    }
    const end = this.dismantle(this.right(node), whole, this.dismantle(this.left(node), whole, place));
    this.freeNode(node);
    return end;
  }

  private build(from: int, to: int, depth: int): int {
    if (to - from === 1) return this.pieces[from];
    let middle = to - from > 2 && depth < DEEPEST_SPLIT ? this.partition(from, to) : from;
    if (middle === from || middle === to) middle = (from + to) >> 1;
    return this.makeParent(this.build(from, middle, depth + 1), this.build(middle, to, depth + 1));
  }

  /** Splits pieces at the mean of their centres, along the axis on which those vary most. */
  private partition(from: int, to: int): int {
    const { boxes, pieces } = this;
    const first = BOX * pieces[from];
    let axis: int = 0;
    let pivot = 0;
    let widest = -1;
    for (let k = 0; k < 3; k++) {
      const origin = boxes[first + k] + boxes[first + k + 3];
      let total = 0;
      let squares = 0;
      // A sample is enough to place the split.
      const stride = 1 + ((to - from) >> 4);
      let count = 0;
      for (let i = from; i < to; i += stride, count++) {
        const offset = boxes[BOX * pieces[i] + k] + boxes[BOX * pieces[i] + k + 3] - origin;
        total += offset;
        squares += offset * offset;
      }
      const spread = squares - (total * total) / count;
      if (spread <= widest) continue;
      widest = spread;
      axis = k;
      pivot = origin + total / count;
    }
    let middle = from;
    for (let i = from; i < to; i++) {
      const piece = pieces[i];
      pieces[i] = pieces[middle];
      pieces[middle] = piece;
      middle += +(boxes[BOX * piece + axis] + boxes[BOX * piece + axis + 3] < pivot);
    }
    return middle;
  }
}
