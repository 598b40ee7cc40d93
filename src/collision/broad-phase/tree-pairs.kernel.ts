/** Passes that descend two trees at once, or one against itself, to the leaves that overlap. */
import { add, ifLess, mul, sub } from '../../lanes/arithmetic.ts';
import type { Lane, Node } from '../../lanes/graph.ts';
import { countOf } from '../../lanes/lists.ts';
import { and, equal, less, not, or, repeatWhile } from '../../lanes/logic.ts';
import { array, load, type Pass, save } from '../../lanes/scalar.ts';
import type { Lanes } from '../../lanes/vectors.ts';
import { BOX, FLAGS, LEFT, LINKS, MOVED, RIGHT } from '../../math/box-tree.ts';
import type { Scope } from '../../state/places.kernel.ts';
import { DESCENT_ROOM } from './tree-pairs.ts';

const [BRANCHES, LEAVES] = [array('work.branchPairs', 'Int32'), array('work.leafPairs', 'Int32')];

/** The numbers of the four pairs of parts that one descent may add to a list. */
const MOST_APPENDED = 8;

interface Part {
  readonly node: Lane;
  readonly exists: Lane;
  readonly isLeaf: Lane;
  readonly flags: Lane;
  readonly box: Lanes;
}

/** A node's two children. A leaf stands for its own first, and has no second. */
function partsOf(tree: string, parent: Lane): Part[] {
  const [links, boxes] = [array(`${tree}.links`, 'Int32'), array(`${tree}.boxes`, 'Float64')];
  const link = (node: Lane, which: number): Lane => load(links, add(mul(node, LINKS), which));
  return [LEFT, RIGHT].map((side) => {
    const node = ifLess(link(parent, LEFT), 0, parent, link(parent, side));
    return {
      node,
      exists: side === LEFT ? 1 : less(-1, link(parent, LEFT)),
      isLeaf: less(link(node, LEFT), 0),
      flags: link(node, FLAGS),
      box: Array.from({ length: BOX }, (_, k) => load(boxes, add(mul(node, BOX), k))),
    };
  });
}

/** Without a branch, as none could be predicted. Returns the new count. */
function appendPair(list: Node, count: Lane, a: Part, b: Part, condition: Lane): Lane {
  save(list, add(count, 1), a.node);
  save(list, add(count, 2), b.node);
  return add(count, mul(condition, 2));
}

/** Splits both nodes of the last pair of branches, and keeps the pairs of their parts that overlap and have a moved leaf. */
function descend({ dimensions }: Scope, other: string): void {
  let [branches, leaves] = [sub(countOf(BRANCHES), 2), countOf(LEAVES)];
  const [first, second] = [1, 2].map((k) => load(BRANCHES, add(branches, k)));
  const itself = other === 'movingTree' ? equal(first, second) : 0;
  partsOf('movingTree', first).forEach((a, i) => {
    partsOf(other, second).forEach((b, j) => {
      const gaps = [0, 1, 2]
        .slice(0, dimensions)
        .flatMap((k) => [less(a.box[k + 3], b.box[k]), less(b.box[k + 3], a.box[k])]);
      const areLeaves = and(a.isLeaf, b.isLeaf);
      // Within one node, the children meet in one order only, and a leaf does not meet itself.
      const repeats = i > j ? itself : i === j ? and(itself, areLeaves) : 0;
      const meets = and(or(a.flags, b.flags), MOVED, a.exists, b.exists, not(or(repeats, ...gaps)));
      branches = appendPair(BRANCHES, branches, a, b, and(meets, not(areLeaves)));
      leaves = appendPair(LEAVES, leaves, a, b, and(meets, areLeaves));
    });
  });
  save(BRANCHES, 0, branches);
  save(LEAVES, 0, leaves);
}

/** It stops when no branches are left, or either list is nearly full. */
const descent =
  (other: string): Pass<Scope> =>
  (scope) => {
    const hasRoom = (list: Node): Lane => less(countOf(list), DESCENT_ROOM - MOST_APPENDED - 1);
    const goesOn = (): Lane => and(less(0, countOf(BRANCHES)), hasRoom(BRANCHES), hasRoom(LEAVES));
    repeatWhile(goesOn, () => descend(scope, other));
  };

export const treePasses = { descendMoving: descent('movingTree'), descendStatic: descent('staticTree') };
