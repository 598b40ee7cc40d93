/** The quick way back: copies a snapshot's columns, caches and all, into a state of the build that wrote them. */
import { trackShape, untrackShape } from '../collision/bounds.ts';
import { indexPairs } from '../collision/pair-table.ts';
import { type BodyPart, drawBlueprint } from '../edits/blueprint.ts';
import { BOX } from '../math/box-tree.ts';
import { type IntList, type NumberArray, withRoom } from '../math/int-list.ts';
import { copy, toVec } from '../math/vec.ts';
import type { Geometry } from '../shapes/geometry.ts';
import { bodyColumns } from '../state/bodies.ts';
import { FIXED, type PartSurface, shapeColumns } from '../state/shapes.ts';
import type { State } from '../state/state.ts';
import { type Column, NONE, setRowCount } from '../state/table.ts';
import { type Caches, savedColumn } from './caches.ts';
import { hasSpecs, type Specs, sameItems } from './catalogue.ts';
import { corrupt } from './corrupt.ts';
import { arrayOf, countersOf, inventoryOf } from './inventory.ts';
import { returnTo } from './moment.ts';
import type { Description } from './write.ts';

/** The objects of each row of the shapes. */
interface ShapeObjects {
  readonly geometry: Geometry[];
  readonly surface: PartSurface[];
}

/**
 * A body whose spec `donor` has in the same row gets that one's objects. Any other has its shapes built.
 * `first` and `next` are the snapshot's lists of each body's shapes.
 */
function findShapeObjects(donor: State, specs: Specs, first: NumberArray, next: NumberArray): ShapeObjects {
  const objects: ShapeObjects = { geometry: new Array(next.length), surface: new Array(next.length) };
  const { bodies, shapes } = donor;
  for (let body = 0; body < specs.bodies.length; body++) {
    const spec = specs.bodies[body];
    if (!spec) continue;
    const parts: readonly BodyPart[] | null =
      spec === bodies.spec[body] ? null : drawBlueprint(donor.space, spec, 'body').parts;
    let shape = first[body];
    for (let i = 0, own = bodies.firstShape[body]; parts ? i < parts.length : own !== NONE; i++) {
      if (!(shape >= 0 && shape < next.length) || objects.geometry[shape]) corrupt('a body lacks a shape');
      objects.geometry[shape] = parts ? parts[i].geometry : shapes.geometry[own];
      objects.surface[shape] = parts ? parts[i].surface : shapes.surface[own];
      shape = next[shape];
      if (!parts) own = shapes.next[own];
    }
    if (shape !== NONE) corrupt('a body has a shape too many');
  }
  return objects;
}

function fillObjects<T>(column: (T | undefined)[], values: readonly (T | undefined)[]): void {
  column.length = Math.min(column.length, values.length);
  for (let row = 0; row < values.length; row++) column[row] = values[row];
}

/** Takes out of the trees the shapes that cannot keep their leaves, and gives the tables the snapshot's objects. */
function replaceObjects(state: State, specs: Specs, { geometry, surface }: ShapeObjects, flags: NumberArray): void {
  const { bodies, shapes, joints } = state;
  for (let shape = 0; shape < shapes.count; shape++) {
    const was = shapes.geometry[shape];
    if (was && (was.kind !== geometry[shape]?.kind || (shapes.flags[shape] ^ flags[shape]) & FIXED))
      untrackShape(state, shape);
  }
  setRowCount(shapes, geometry.length);
  for (let shape = 0; shape < shapes.count; shape++) if (!shapes.geometry[shape]) shapes.leaf[shape] = NONE;
  fillObjects(shapes.geometry, geometry);
  fillObjects(shapes.surface, surface);
  fillObjects(bodies.spec, specs.bodies);
  fillObjects(joints.spec, specs.joints);
  while (bodies.target.length < specs.bodies.length) bodies.target.push(undefined);
}

/** The shapes that have no leaf, or whose leaf is not at the bounds that they are about to get. */
function findMisplaced({ shapes }: State, saved: NumberArray): number[] {
  const { count, leaf, bounds, geometry } = shapes;
  const misplaced: number[] = [];
  for (let shape = 0; shape < count; shape++) {
    let kept = leaf[shape] !== NONE;
    for (let k = BOX * shape; kept && k < BOX * (shape + 1); k++) kept = bounds[k] === saved[k];
    if (!kept && geometry[shape]) misplaced.push(shape);
  }
  return misplaced;
}

function assignList(list: IntList, items: NumberArray): void {
  list.items = withRoom(list.items, items.length);
  list.items.set(items);
  list.count = items.length;
}

function copyNumbers(state: State, caches: Caches): void {
  const { tables, columns, sets, counters } = inventoryOf(state);
  for (let i = 0; i < tables.length; i++) {
    setRowCount(tables[i], caches.counts[i]);
    assignList(tables[i].free, caches.freeLists[i]);
  }
  for (let i = 0; i < columns.length; i++)
    if (columns[i].table.count > 0) caches.columns[i].copyTo(arrayOf(columns[i]));
  for (let i = 0; i < sets.length; i++) sets[i].assign(caches.sets[i]);
  for (let i = 0; i < counters.length; i++) countersOf(state)[counters[i]] = caches.counters[i];
}

/** Leaves the trees knowing as moved just the shapes whose pairs were still to be looked for. */
function placeLeaves(state: State, misplaced: readonly number[], movedShapes: NumberArray): void {
  const { geometry } = state.shapes;
  for (const shape of misplaced) trackShape(state, shape);
  state.movingTree.settle();
  state.staticTree.settle();
  for (const shape of movedShapes) if (geometry[shape]) trackShape(state, shape);
  assignList(state.movedShapes, movedShapes);
}

/** `donor` is the state itself, or else the one that it will replace. */
export function loadState(state: State, { manifest, moment, specs }: Description, caches: Caches, donor: State): void {
  const { bodies, shapes } = state;
  const saved = (declaration: Column<unknown>): NumberArray => savedColumn(state, caches, declaration);
  const [first, next] = [saved(bodyColumns.firstShape), saved(shapeColumns.next)];
  const sameObjects =
    hasSpecs(state, specs) &&
    sameItems(first, bodies.firstShape.subarray(0, bodies.count)) &&
    sameItems(next, shapes.next.subarray(0, shapes.count));
  if (!sameObjects)
    replaceObjects(state, specs, findShapeObjects(donor, specs, first, next), saved(shapeColumns.flags));
  bodies.target.fill(undefined);
  const misplaced = findMisplaced(state, saved(shapeColumns.bounds));
  copyNumbers(state, caches);
  copy(state.gravity, toVec(manifest.options.gravity));
  returnTo(state, moment);
  placeLeaves(state, misplaced, caches.movedShapes);
  indexPairs(state);
}
