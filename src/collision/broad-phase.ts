/** Finds the new pairs of shapes whose bounds overlap. */
import { BOX } from '../math/box-tree.ts';
import { IntList } from '../math/int-list.ts';
import { COMPOSITE, type Composite, PLANE } from '../shapes/geometry.ts';
import { FIXED } from '../state/shapes.ts';
import type { State } from '../state/state.ts';
import { NONE } from '../state/table.ts';
import { shapesMeet } from './filter.ts';
import { addPair, findPair } from './pair-table.ts';
import { boxInFrameOf, boxNearPlane } from './proximity.ts';

/** Two shapes each. */
const candidates = new IntList();
/** Three numbers each: A, B and the child of A. */
const found = new IntList();
const order = new IntList();
const children = new IntList();

export function findPairs(state: State): void {
  const { movingTree, staticTree, movedShapes } = state;
  if (movedShapes.count === 0) return;
  candidates.count = 0;
  found.count = 0;
  movingTree.movedPairs(candidates);
  movingTree.movedPairsWith(staticTree, candidates);
  if (state.planes.size > 0) findPlanePairs(state);
  movingTree.settle();
  staticTree.settle();
  movedShapes.count = 0;
  for (let i = 0; i < candidates.count; i += 2) consider(state, candidates.items[i], candidates.items[i + 1]);
  addInOrder(state);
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
  if (!boxNearPlane(state, plane, bounds, BOX * shape)) return;
  candidates.push(plane);
  candidates.push(shape);
}

/** A is of the higher kind, or else the static one, so that anchors are measured from the nearer centre. */
function consider(state: State, first: number, second: number): void {
  const { kind, flags, geometry, bounds } = state.shapes;
  const rank = kind[first] - kind[second] || (flags[first] & FIXED) - (flags[second] & FIXED) || second - first;
  const a = rank > 0 ? first : second;
  const b = rank > 0 ? second : first;
  if (kind[a] !== COMPOSITE) {
    if (findPair(state, a, b, NONE) === NONE && shapesMeet(state, a, b)) note(a, b, NONE);
  } else if (shapesMeet(state, a, b)) {
    children.count = 0;
    (geometry[a] as Composite).query(boxInFrameOf(state, a, bounds, BOX * b), children);
    for (let i = 0; i < children.count; i++) {
      if (findPair(state, a, b, children.items[i]) === NONE) note(a, b, children.items[i]);
    }
  }
}

function note(a: number, b: number, child: number): void {
  found.push(a);
  found.push(b);
  found.push(child);
}

function compareFound(i: number, j: number): number {
  const { items } = found;
  return items[i + 1] - items[j + 1] || items[i] - items[j] || items[i + 2] - items[j + 2];
}

/** Sorted by shape, so that the form of the trees cannot reach the result. */
function addInOrder(state: State): void {
  const { items } = found;
  order.count = 0;
  for (let i = 0; i < found.count; i += 3) order.push(i);
  order.sort(compareFound);
  for (let k = 0; k < order.count; k++) {
    const i = order.items[k];
    if (k === 0 || compareFound(i, order.items[k - 1]) !== 0) addPair(state, items[i], items[i + 1], items[i + 2]);
  }
}
