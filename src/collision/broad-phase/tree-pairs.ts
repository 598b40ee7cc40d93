/** Finds the overlapping leaves of the moving tree, or of it and the static one, of which at least one has moved. */
import { BOX, type BoxTree, boxesOverlap } from '../../math/box-tree.ts';
import { IntList } from '../../math/int-list.ts';
import type { State } from '../../state/state.ts';
import { descend } from './descent.ts';
import { BRANCH_PAIRS, DESCENT_SIZE, type Runner, SHAPE_PAIRS } from './runner.ts';

/** A smaller tree is in the caller's cache, and another core would take longer to fetch it than to search it. */
const [FEWEST_MOVED, FEWEST_SHAPES] = [100, 2000];
/** The pairs of branches that a descent may start with. */
const MOST_DEALT = 16;

const waiting = new IntList();
const branches = new IntList();

/** Lists at least so many nodes that have all the leaves between them, where the tree has as many. */
function listBranches(tree: BoxTree, node: number, count: number): void {
  if (count <= 1 || tree.left(node) < 0) branches.push(node);
  else {
    listBranches(tree, tree.left(node), count >> 1);
    listBranches(tree, tree.right(node), count >> 1);
  }
}

function listFirstPairs(movingTree: BoxTree, tree: BoxTree, parts: number): void {
  branches.count = waiting.count = 0;
  listBranches(movingTree, movingTree.root, parts > 1 ? 2 * parts : 1);
  const { items, count } = branches;
  for (let i = 0; i < count; i++) {
    for (let j = i; j < (tree === movingTree ? count : i + 1); j++) {
      const other = tree === movingTree ? items[j] : tree.root;
      if (!boxesOverlap(movingTree.boxes, BOX * items[i], tree.boxes, BOX * other)) continue;
      waiting.push(items[i]);
      waiting.push(other);
    }
  }
}

/**
 * Calls `visit` for each list of `SHAPE_PAIRS`. With `onlyNew`, it leaves out simple shapes whose bounds overlapped at the
 * last search. The trees must be up to date.
 */
export function visitMovedLeaves(
  state: State,
  tree: BoxTree,
  runner: Runner,
  onlyNew: boolean,
  visit: (state: State, runner: Runner, list: number) => void,
): void {
  const { movingTree } = state;
  const { descents } = runner.work;
  const most = state.movedShapes.count >= FEWEST_MOVED && state.shapes.count >= FEWEST_SHAPES ? runner.mostParts : 1;
  if (movingTree.root < 0 || tree.root < 0) return;
  listFirstPairs(movingTree, tree, most);
  while (waiting.count > 0) {
    const parts = Math.min(most, waiting.count >> 1);
    for (let part = 0; part < parts; part++) {
      const origin = DESCENT_SIZE * part;
      const dealt = 2 * Math.min(((waiting.count >> 1) / (parts - part)) | 0, MOST_DEALT);
      waiting.count -= dealt;
      descents[origin + BRANCH_PAIRS] = dealt;
      for (let i = 0; i < dealt; i++) descents[origin + BRANCH_PAIRS + 1 + i] = waiting.items[waiting.count + i];
      if (parts > 1) runner.post(state, descend, origin, +(tree !== movingTree), +onlyNew, 0);
      else runner.call(state, descend, origin, +(tree !== movingTree), +onlyNew);
    }
    if (parts > 1) runner.finish();
    for (let origin = 0; origin < DESCENT_SIZE * parts; origin += DESCENT_SIZE) {
      waiting.pushAll(descents, origin + BRANCH_PAIRS + 1, descents[origin + BRANCH_PAIRS]);
      if (descents[origin + SHAPE_PAIRS] > 0) visit(state, runner, origin + SHAPE_PAIRS);
    }
  }
}
