/** Finds the new pairs of shapes whose bounds overlap. */

import { BOX } from '../../math/box-tree.ts';
import type { int } from '../../math/int.ts';
import { IntList } from '../../math/int-list.ts';
import { KeyedList } from '../../math/keyed-list.ts';
import { Scratch } from '../../math/scratch.ts';
import { COMPOSITE, type Composite, PLANE } from '../../shapes/geometry.ts';
import { Grid } from '../../shapes/grid.ts';
import { FIXED, SENSOR } from '../../state/shapes.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { shapesMeet } from './filter.ts';
import { askFilter, createPair, findPair, reservePairs } from './pair-table.ts';
import { boxInFrameOf, boxNearPlane } from './proximity.ts';
import { callOnShapes, plainRunner, type Runner } from './runner.ts';
import { visitMovedLeaves } from './tree-pairs.ts';

/** Three numbers each: A, B and the child of A. */
const found = new IntList();
const listing = new Scratch<IntList>(IntList);
const sorting = new Scratch<KeyedList>(KeyedList);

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
  visitMovedLeaves(state, movingTree, runner, onlyNew, proposeAll);
  visitMovedLeaves(state, staticTree, runner, onlyNew, proposeAll);
  if (state.planes.size > 0) findPlanePairs(state);
  runner.call(state, settleTrees);
  movedShapes.count = 0;
  addProposedPairs(state, runner);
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

export function addProposedPairs(state: State, runner = plainRunner): void {
  const { items, count } = found;
  if (count === 0) return;
  found.count = 0;
  reservePairs(state, count / 3);
  runner.handOver(state, items, count);
  runner.call(state, addPairs, count, +(state.pairFilter !== null));
}

/** Those in the inbox. They are sorted, so that the form of the trees cannot reach the result. @phase */
export function addPairs(state: State, { work: { inbox } }: Runner, length: int, filtered: int): void {
  const order = sorting.take();
  order.count = 0;
  for (let at = 0; at < length; at += 3) order.add(inbox[at + 1] | 0, inbox[at] | 0, inbox[at + 2] | 0, 0);
  order.sortByKeys();
  for (let i = 0; i < order.count; i++) {
    const a = order.keyAt(i, 1);
    const b = order.keyAt(i, 0);
    if (!order.repeatsAt(i)) createPair(state, a, b, order.keyAt(i, 2), filtered ? askFilter(state, a, b) : 0);
  }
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
 * has no anchors, and outlasts a change of type.
 */
function shapeAOf({ shapes: { kind, flags } }: State, first: int, second: int): int {
  const fixed = (flags[first] | flags[second]) & SENSOR ? 0 : FIXED;
  const rank = kind[first] - kind[second] || (flags[first] & fixed) - (flags[second] & fixed) || second - first;
  return rank > 0 ? first : second;
}

const isWanted = (state: State, a: int, b: int): boolean =>
  (state.shapes.kind[a] === COMPOSITE || findPair(state, a, b, NONE) === NONE) && shapesMeet(state, a, b);

const proposeAll = (state: State, runner: Runner, list: number): void =>
  callOnShapes(state, runner, proposeListed, list);

/** Those of a list of pairs of shapes that are wanted. @phase */
export function proposeListed(state: State, { work: { descents } }: Runner, list: int): void {
  const { kind, geometry, bounds } = state.shapes;
  const children = listing.take();
  for (let at = list, end = list + descents[list]; at < end; at += 2) {
    const a = shapeAOf(state, descents[at + 1], descents[at + 2]);
    const b = descents[at + 1] + descents[at + 2] - a;
    if (!isWanted(state, a, b)) continue;
    if (kind[a] !== COMPOSITE) notePair(state, a, b, NONE);
    else if (geometry[a] instanceof Grid) proposeCells(state, a, b);
    else proposeChildren(state, a, b, boxInFrameOf(state, a, bounds, BOX * b), children);
  }
}

/** `box` stands for B's bounds among a composite's children. */
export function proposePair(state: State, first: number, second: number, box?: Float64Array): void {
  const { kind, bounds } = state.shapes;
  const a = shapeAOf(state, first, second);
  const b = first + second - a;
  if (!isWanted(state, a, b)) return;
  if (kind[a] !== COMPOSITE) notePair(state, a, b, NONE);
  else proposeChildren(state, a, b, boxInFrameOf(state, a, box ?? bounds, box ? 0 : BOX * b), listing.take());
}

/** @hosted */
export function proposeCells(state: State, grid: int, shape: int): void {
  proposePair(state, grid, shape);
}

/** `box` is in A's frame. */
function proposeChildren(state: State, a: int, b: int, box: Float64Array, children: IntList): void {
  children.count = 0;
  (state.shapes.geometry[a] as Composite).query(box, children);
  for (let i = 0; i < children.count; i++)
    if (findPair(state, a, b, children.items[i]) === NONE) notePair(state, a, b, children.items[i]);
}

/** A pair may be noted more than once. @hosted */
export function notePair(_: State, a: int, b: int, child: int): void {
  found.push(a);
  found.push(b);
  found.push(child);
}
