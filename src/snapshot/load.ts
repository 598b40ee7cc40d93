/** The quick way back: copies a snapshot's columns, caches and all, into a state of the build that wrote them. */
import { trackShape } from '../collision/broad-phase/bounds.ts';
import { indexPairs } from '../collision/broad-phase/pair-table.ts';
import { BOX } from '../math/box-tree.ts';
import { type IntList, type NumberArray, withRoom } from '../math/int-list.ts';
import { copy, toVec } from '../math/vec.ts';
import { bodyColumns, LOPSIDED, updateInverseInertia } from '../state/bodies.ts';
import type { JointSpec } from '../state/joints.ts';
import { shapeColumns } from '../state/shapes.ts';
import type { State } from '../state/state.ts';
import { NONE, setRowCount } from '../state/table.ts';
import { loadBodies } from './bodies.ts';
import { type Caches, savedColumn } from './caches.ts';
import { hasSpecs, type Specs } from './spec-text.ts';
import { arrayOf, countersOf, membersOf } from './state-members.ts';
import { restoreStepState } from './step-state.ts';
import type { Description } from './write.ts';

function startsWith(column: Int32Array, saved: NumberArray): boolean {
  for (let row = 0; row < saved.length; row++) if (column[row] !== saved[row]) return false;
  return true;
}

function assignList(list: IntList, items: NumberArray): void {
  list.count = items.length;
  if (items.length === 0) return;
  list.items = withRoom(list.items, items.length);
  list.items.set(items);
}

function copyNumbers(state: State, caches: Caches): void {
  const { tables, sets, counters } = membersOf(state);
  const { columns, blocks } = caches;
  for (let i = 0; i < tables.length; i++) {
    if (tables[i].count !== caches.counts[i]) setRowCount(tables[i], caches.counts[i]);
    assignList(tables[i].free, caches.freeLists[i]);
  }
  // The last blocks were the last to be summed, and are still in the processor's cache.
  for (let i = columns.length - 1; i >= 0; i--) arrayOf(columns[i]).set(blocks[i]);
  for (let i = 0; i < sets.length; i++) sets[i].assign(caches.sets[i]);
  for (let i = 0; i < counters.length; i++) countersOf(state)[counters[i]] = caches.counters[i];
}

/** The shapes that have no leaf, or whose leaf is not at the bounds that they are about to get. */
function findMisplaced({ shapes }: State, saved: NumberArray): number[] {
  const { count, leaf, bounds, geometry } = shapes;
  const misplaced: number[] = [];
  for (let shape = 0; shape < count; shape++) {
    const k = BOX * shape;
    const sameLow = bounds[k] === saved[k] && bounds[k + 1] === saved[k + 1] && bounds[k + 2] === saved[k + 2];
    const sameHigh = bounds[k + 3] === saved[k + 3] && bounds[k + 4] === saved[k + 4] && bounds[k + 5] === saved[k + 5];
    if (!(sameLow && sameHigh && leaf[shape] !== NONE) && geometry[shape]) misplaced.push(shape);
  }
  return misplaced;
}

/** Leaves the trees knowing as moved just the shapes whose pairs were still to be looked for. */
function placeLeaves(state: State, misplaced: readonly number[], movedShapes: NumberArray): void {
  for (const shape of misplaced) trackShape(state, shape);
  state.movingTree.settle();
  state.staticTree.settle();
  for (const shape of movedShapes) if (state.shapes.geometry[shape]) trackShape(state, shape);
  assignList(state.movedShapes, movedShapes);
}

function turnInertias({ bodies }: State): void {
  const { count, flags } = bodies;
  for (let body = 0; body < count; body++) if (flags[body] & LOPSIDED) updateInverseInertia(bodies, body);
}

function loadSpecs(state: State, specs: Specs, caches: Caches): void {
  const { bodies, shapes, joints } = state;
  const first = savedColumn(state, caches, bodyColumns.firstShape);
  const next = savedColumn(state, caches, shapeColumns.next);
  const sameRows =
    next.length === shapes.count && startsWith(bodies.firstShape, first) && startsWith(shapes.next, next);
  if (sameRows && hasSpecs(state, specs)) return;
  loadBodies(state, { specs: specs.bodies, first, next });
  joints.spec = specs.joints.slice() as JointSpec[];
}

export function loadState(state: State, { manifest, stepState, specs }: Description, caches: Caches): void {
  loadSpecs(state, specs, caches);
  const misplaced = findMisplaced(state, savedColumn(state, caches, shapeColumns.bounds));
  if (state.disturbed.size > 0) state.bodies.target.fill(undefined);
  copyNumbers(state, caches);
  if (manifest.options !== state.settings) copy(state.gravity, toVec(manifest.options.gravity));
  restoreStepState(state, stepState);
  turnInertias(state);
  placeLeaves(state, misplaced, caches.movedShapes);
  indexPairs(state);
}
