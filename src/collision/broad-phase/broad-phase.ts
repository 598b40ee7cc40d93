/** Finds the new pairs of shapes whose bounds overlap. */
import { BOX } from '../../math/box-tree.ts';
import { IntList } from '../../math/int-list.ts';
import { KeyedList } from '../../math/keyed-list.ts';
import { COMPOSITE, type Composite, PLANE } from '../../shapes/geometry.ts';
import { FIXED, SENSOR } from '../../state/shapes.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { shapesMeet } from './filter.ts';
import { addPair, findPair } from './pair-table.ts';
import { boxInFrameOf, boxNearPlane } from './proximity.ts';
import { plainRunner, type Runner } from './runner.ts';
import { visitMovedLeaves } from './tree-pairs.ts';

/** Keyed by B, A and the child of A. */
const found = new KeyedList();
const children = new IntList();

export function findPairs(state: State, runner = plainRunner): void {
  search(state, runner, false);
}

/**
 * The same, if nothing but motion has changed since the last search. Shapes whose bounds overlapped then have their
 * pair already, or do not meet, so they need not be looked up.
 */
export function findPairsAfterMotion(state: State, runner: Runner): void {
  search(state, runner, true);
}

function search(state: State, runner: Runner, onlyNew: boolean): void {
  const { movingTree, staticTree, movedShapes } = state;
  if (movedShapes.count === 0) return;
  // A search that a thread's failure cut short may have left some.
  found.count = 0;
  runner.call(state, refreshTrees);
  visitMovedLeaves(state, movingTree, runner, onlyNew, proposePair);
  visitMovedLeaves(state, staticTree, runner, onlyNew, proposePair);
  if (state.planes.size > 0) findPlanePairs(state);
  runner.call(state, settleTrees);
  movedShapes.count = 0;
  addProposedPairs(state);
}

/** @phase */
export function refreshTrees(state: State): void {
  state.movingTree.refresh();
  state.staticTree.refresh();
}

/** @phase */
export function settleTrees(state: State): void {
  state.movingTree.settle();
  state.staticTree.settle();
}

/** They are sorted, so that the form of the trees cannot reach the result. */
export function addProposedPairs(state: State): void {
  found.sortByKeys();
  for (let i = 0; i < found.count; i++)
    if (!found.repeatsAt(i)) addPair(state, found.keyAt(i, 1), found.keyAt(i, 0), found.keyAt(i, 2));
  found.count = 0;
}

function findPlanePairs(state: State): void {
  const { shapes, movedShapes } = state;
  const planes = state.planes.list();
  for (let i = 0; i < movedShapes.count; i++) {
    const moved = movedShapes.items[i];
    if (state.planes.has(moved)) for (let shape = 0; shape < shapes.count; shape++) tryPlane(state, moved, shape);
    else for (let k = 0; k < planes.count; k++) tryPlane(state, planes.items[k], moved);
  }
}

function tryPlane(state: State, plane: number, shape: number): void {
  const { geometry, kind, flags, bounds } = state.shapes;
  if (!geometry[shape] || kind[shape] >= PLANE || flags[shape] & flags[plane] & FIXED) return;
  if (boxNearPlane(state, plane, bounds, BOX * shape)) proposePair(state, plane, shape);
}

/**
 * A is of the higher kind, or else the static one, so that anchors are measured from the nearer centre. A sensor's pair
 * has no anchors, and outlasts a change of type. `box` stands for B's bounds among a composite's children.
 */
export function proposePair(state: State, first: number, second: number, box?: Float64Array): void {
  const { kind, flags, geometry, bounds } = state.shapes;
  const fixed = (flags[first] | flags[second]) & SENSOR ? 0 : FIXED;
  const rank = kind[first] - kind[second] || (flags[first] & fixed) - (flags[second] & fixed) || second - first;
  const a = rank > 0 ? first : second;
  const b = rank > 0 ? second : first;
  if (kind[a] !== COMPOSITE) {
    if (findPair(state, a, b, NONE) === NONE && shapesMeet(state, a, b)) found.add(b, a, NONE, 0);
  } else if (shapesMeet(state, a, b)) {
    children.count = 0;
    (geometry[a] as Composite).query(boxInFrameOf(state, a, box ?? bounds, box ? 0 : BOX * b), children);
    for (let i = 0; i < children.count; i++) {
      if (findPair(state, a, b, children.items[i]) === NONE) found.add(b, a, children.items[i], 0);
    }
  }
}
