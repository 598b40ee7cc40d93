/** Descends two trees at once, or one against itself, to the leaves that overlap. Its branches could not be predicted, so it has few. */
import { BOX, type BoxTree, FLAGS, FORMER, LEFT, LINKS, MOVED, NEW_LEAF, RIGHT } from '../../math/box-tree.ts';
import type { int } from '../../math/int.ts';
import { overlapOf } from '../../math/overlap.ts';
import { COMPOSITE } from '../../shapes/geometry.ts';
import type { State } from '../../state/state.ts';
import { BRANCH_PAIRS, DESCENT_SIZE, LEAF_PAIRS, type Runner, SHAPE_PAIRS } from './runner.ts';

/** The numbers of the four pairs of parts that one split may add to a list. */
const MOST_APPENDED = 8;

/** After the list's last place, if `wanted` is 1. Returns the last place. @inline */
function appendPair(descents: Int32Array, last: int, a: int, b: int, wanted: int): int {
  descents[last + 1] = a;
  descents[last + 2] = b;
  return last + 2 * wanted;
}

/** 1 if two nodes overlap, and one has a moved leaf. @inline */
const meetingOf = (state: State, tree: BoxTree, a: int, other: BoxTree, b: int): int =>
  (tree.links[LINKS * a + FLAGS] | other.links[LINKS * b + FLAGS]) &
  MOVED &
  overlapOf(tree.boxes, BOX * a, other.boxes, BOX * b, state.space.dimensions);

/** Splits both nodes of the last pair of branches, and keeps the pairs of their parts that meet, for as long as the lists have room. */
function splitBranches(state: State, tree: BoxTree, other: BoxTree, descents: Int32Array, origin: int): void {
  const linksA = tree.links;
  const linksB = other.links;
  const firstBranch = origin + BRANCH_PAIRS;
  const firstLeaf = origin + LEAF_PAIRS;
  let branches = firstBranch + descents[firstBranch];
  let leaves = firstLeaf;
  while (
    branches > firstBranch &&
    branches + MOST_APPENDED < firstLeaf &&
    leaves + MOST_APPENDED < origin + SHAPE_PAIRS
  ) {
    branches -= 2;
    const a = descents[branches + 1];
    const b = descents[branches + 2];
    // A leaf stands for its own left part, and has no right one.
    const forksA = +(linksA[LINKS * a + LEFT] >= 0);
    const forksB = +(linksB[LINKS * b + LEFT] >= 0);
    const leftA = a + forksA * (linksA[LINKS * a + LEFT] - a);
    const rightA = a + forksA * (linksA[LINKS * a + RIGHT] - a);
    const leftB = b + forksB * (linksB[LINKS * b + LEFT] - b);
    const rightB = b + forksB * (linksB[LINKS * b + RIGHT] - b);
    const leftEndsA = +(linksA[LINKS * leftA + LEFT] < 0);
    const rightEndsA = +(linksA[LINKS * rightA + LEFT] < 0);
    const leftEndsB = +(linksB[LINKS * leftB + LEFT] < 0);
    const rightEndsB = +(linksB[LINKS * rightB + LEFT] < 0);
    // Within one node, the children meet in one order only, and a leaf does not meet itself.
    const itself = +(a === b) & +(tree === other);
    const lefts = meetingOf(state, tree, leftA, other, leftB) & ~(itself & leftEndsA);
    const across = meetingOf(state, tree, leftA, other, rightB) & forksB;
    const back = meetingOf(state, tree, rightA, other, leftB) & forksA & ~itself;
    const rights = meetingOf(state, tree, rightA, other, rightB) & forksA & forksB & ~(itself & rightEndsA);
    branches = appendPair(descents, branches, leftA, leftB, lefts & ~(leftEndsA & leftEndsB));
    branches = appendPair(descents, branches, leftA, rightB, across & ~(leftEndsA & rightEndsB));
    branches = appendPair(descents, branches, rightA, leftB, back & ~(rightEndsA & leftEndsB));
    branches = appendPair(descents, branches, rightA, rightB, rights & ~(rightEndsA & rightEndsB));
    leaves = appendPair(descents, leaves, leftA, leftB, lefts & leftEndsA & leftEndsB);
    leaves = appendPair(descents, leaves, leftA, rightB, across & leftEndsA & rightEndsB);
    leaves = appendPair(descents, leaves, rightA, leftB, back & rightEndsA & leftEndsB);
    leaves = appendPair(descents, leaves, rightA, rightB, rights & rightEndsA & rightEndsB);
  }
  descents[firstBranch] = branches - firstBranch;
  descents[firstLeaf] = leaves - firstLeaf;
}

/** Whether two leaves are known to have overlapped at the last search. @inline */
function overlappedBefore(state: State, tree: BoxTree, a: int, other: BoxTree, b: int): int {
  const flagsA = tree.links[LINKS * a + FLAGS];
  const flagsB = other.links[LINKS * b + FLAGS];
  const formerA = flagsA >> FORMER;
  const formerB = flagsB >> FORMER;
  const boxesA = formerA > 0 ? tree.formerBoxes : tree.boxes;
  const boxesB = formerB > 0 ? other.formerBoxes : other.boxes;
  const atA = BOX * (formerA > 0 ? formerA - 1 : a);
  const atB = BOX * (formerB > 0 ? formerB - 1 : b);
  return +(flagsA !== NEW_LEAF) & +(flagsB !== NEW_LEAF) & overlapOf(boxesA, atA, boxesB, atB, state.space.dimensions);
}

/** Lists the shapes of the pairs of leaves. */
function siftLeaves(state: State, other: BoxTree, descents: Int32Array, origin: int, onlyNew: int): void {
  const { kind } = state.shapes;
  const tree = state.movingTree;
  const firstLeaf = origin + LEAF_PAIRS;
  const firstShape = origin + SHAPE_PAIRS;
  let shapes = firstShape + descents[firstShape];
  for (let at = firstLeaf, end = firstLeaf + descents[firstLeaf]; at < end; at += 2) {
    const a = descents[at + 1];
    const b = descents[at + 2];
    const shapeA = tree.links[LINKS * a + RIGHT];
    const shapeB = other.links[LINKS * b + RIGHT];
    // Moving within a composite's bounds brings a shape near other children.
    const simple = +(kind[shapeA] !== COMPOSITE) & +(kind[shapeB] !== COMPOSITE);
    const old = onlyNew & simple & overlappedBefore(state, tree, a, other, b);
    shapes = appendPair(descents, shapes, shapeA, shapeB, 1 - old);
  }
  descents[firstShape] = shapes - firstShape;
}

/** From the pairs of branches at `origin`. It stops when none are left, or their list or that of the shapes is nearly full. @phase */
export function descend(
  state: State,
  { work: { descents } }: Runner,
  origin: int,
  intoStatic: int,
  onlyNew: int,
): void {
  const other = intoStatic ? state.staticTree : state.movingTree;
  descents[origin + SHAPE_PAIRS] = 0;
  while (
    descents[origin + BRANCH_PAIRS] > 0 &&
    descents[origin + BRANCH_PAIRS] + MOST_APPENDED < LEAF_PAIRS - BRANCH_PAIRS &&
    descents[origin + SHAPE_PAIRS] + (SHAPE_PAIRS - LEAF_PAIRS) < DESCENT_SIZE - SHAPE_PAIRS
  ) {
    splitBranches(state, state.movingTree, other, descents, origin);
    siftLeaves(state, other, descents, origin, onlyNew);
  }
}
