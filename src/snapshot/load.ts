/** The quick way back: copies a snapshot's columns, caches and all, into a state that has the same layout. */
import { trackShape, untrackShape } from '../collision/bounds.ts';
import { indexPairs } from '../collision/pair-table.ts';
import { type BodyPart, drawBlueprint } from '../edits/blueprint.ts';
import { ignoredPairs, resetIgnored } from '../edits/ignoring.ts';
import { BOX } from '../math/box-tree.ts';
import { type IntList, type NumberArray, withRoom } from '../math/int-list.ts';
import { copy, toVec } from '../math/vec.ts';
import type { Geometry } from '../shapes/geometry.ts';
import { FIXED, type PartSurface } from '../state/shapes.ts';
import type { State } from '../state/state.ts';
import { NONE, setRowCount } from '../state/table.ts';
import { sameItems } from './catalogue.ts';
import { corrupt, type Sections } from './container.ts';
import { arrayOf, countersOf, inventoryOf, type NumberColumn } from './inventory.ts';
import { blockOf, type Saved } from './read.ts';
import { decode } from './text.ts';
import { clockOf } from './write.ts';

/** A cache section, taken apart. Each list is in the order of the inventory. */
interface Caches {
  readonly counters: NumberArray;
  readonly counts: NumberArray;
  readonly movedShapes: NumberArray;
  readonly freeLists: readonly NumberArray[];
  readonly sets: readonly NumberArray[];
  /** With the defining columns. */
  readonly columns: ReadonlyMap<string, NumberArray>;
}

/** The objects of each row of the shapes. */
interface ShapeObjects {
  readonly geometry: Geometry[];
  readonly surface: PartSurface[];
}

export const fitsCaches = (state: State, { cache }: Sections): boolean =>
  cache[0] instanceof Uint8Array && decode(cache[0]) === inventoryOf(state).signature;

export function checkColumn(column: NumberColumn, block: NumberArray | undefined, rows: number): NumberArray {
  const fits = block?.constructor === arrayOf(column).constructor && block.length === rows * column.width;
  return fits ? block : corrupt(`${column.name} has the wrong type or length`);
}

function readCaches(state: State, saved: Saved, blocks: readonly NumberArray[]): Caches {
  const { tables, defining, cached, sets, counters: keys } = inventoryOf(state);
  const [, counters, counts, movedShapes, ...rest] = blocks;
  if (rest.length !== tables.length + sets.length + cached.length) corrupt('it lacks some of its caches');
  if (counters.length !== keys.length || !counters.every(Number.isFinite)) corrupt('it lacks some of its counters');
  const lists = rest.splice(0, tables.length + sets.length);
  if (![counts, movedShapes, ...lists].every((list) => list instanceof Int32Array)) corrupt('a list is not of rows');
  const columns = new Map<string, NumberArray>();
  [...cached, ...defining].forEach((column, i) => {
    const block = rest[i] ?? saved.blocks.get(column.name);
    columns.set(column.name, checkColumn(column, block, counts[tables.indexOf(column.table)]));
  });
  return { counters, counts, movedShapes, freeLists: lists.splice(0, tables.length), sets: lists, columns };
}

/** A body whose spec `donor` has in the same row gets that one's objects. Any other has its shapes built. */
function findShapeObjects(donor: State, { specs }: Saved, { columns }: Caches): ShapeObjects {
  const [first, next] = [blockOf(columns, 'bodies.firstShape'), blockOf(columns, 'shapes.next')];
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

/** Takes out of the trees the shapes that cannot keep their leaves, and lists those that need placing. */
function releaseLeaves(state: State, { columns }: Caches, { geometry }: ShapeObjects): number[] {
  const { shapes } = state;
  const [flags, bounds] = [blockOf(columns, 'shapes.flags'), blockOf(columns, 'shapes.bounds')];
  const misplaced: number[] = [];
  for (let shape = 0; shape < Math.max(shapes.count, geometry.length); shape++) {
    const [was, is] = [shapes.geometry[shape], geometry[shape]];
    let kept = was !== undefined && was.kind === is?.kind && !((shapes.flags[shape] ^ flags[shape]) & FIXED);
    if (was && !kept) untrackShape(state, shape);
    kept &&= shapes.leaf[shape] !== NONE;
    for (let k = BOX * shape; kept && k < BOX * (shape + 1); k++) kept = shapes.bounds[k] === bounds[k];
    if (is && !kept) misplaced.push(shape);
  }
  return misplaced;
}

function fillList(list: IntList, items: NumberArray): void {
  list.items = withRoom(list.items, items.length);
  list.items.set(items);
  list.count = items.length;
}

function fillObjects<T>(column: (T | undefined)[], values: readonly (T | undefined)[]): void {
  column.length = Math.min(column.length, values.length);
  for (let row = 0; row < values.length; row++) column[row] = values[row];
}

/** Leaves the trees knowing as moved just the shapes whose pairs were still to be looked for. */
function placeLeaves(state: State, misplaced: readonly number[], movedShapes: NumberArray): void {
  const { geometry } = state.shapes;
  for (const shape of misplaced) trackShape(state, shape);
  state.movingTree.settle();
  state.staticTree.settle();
  for (const shape of movedShapes) if (geometry[shape]) trackShape(state, shape);
  fillList(state.movedShapes, movedShapes);
}

/** Whether the same joints and calls of `ignore` keep the same bodies apart. */
function hasSameExemptions(state: State, { manifest, blocks, specs }: Saved): boolean {
  const { bodies, joints } = state;
  const [ids, ends] = [blockOf(blocks, 'bodies.id'), blockOf(blocks, 'joints.body')];
  if (specs.joints.length !== joints.count) return false;
  for (let end = 0; end < ends.length; end++) {
    if (ids[ends[end]] !== bodies.id[joints.body[end]]) return false;
    if (specs.joints[end >> 1]?.collide !== joints.spec[end >> 1]?.collide) return false;
  }
  return sameItems(manifest.ignored.flat(), ignoredPairs(state).flat());
}

/** All that can fail comes before the first change. `donor` may be the state itself. */
export function loadState(state: State, saved: Saved, { cache }: Sections, donor: State): void {
  const { bodies, shapes, joints } = state;
  const { tables, defining, cached, sets, counters } = inventoryOf(state);
  const { manifest, specs } = saved;
  const caches = readCaches(state, saved, cache);
  const objects = findShapeObjects(donor, saved, caches);
  const sameExemptions = hasSameExemptions(state, saved);

  const misplaced = releaseLeaves(state, caches, objects);
  tables.forEach((table, i) => {
    setRowCount(table, caches.counts[i]);
    fillList(table.free, caches.freeLists[i]);
  });
  for (const column of [...defining, ...cached]) arrayOf(column).set(blockOf(caches.columns, column.name));
  for (const [i, set] of sets.entries()) set.assign(caches.sets[i]);
  for (const [i, key] of counters.entries()) countersOf(state)[key] = caches.counters[i];
  Object.assign(state, clockOf(manifest));
  state.settings = manifest.options;
  copy(state.gravity, toVec(manifest.options.gravity));

  for (const shape of misplaced) if (!shapes.geometry[shape]) shapes.leaf[shape] = NONE;
  fillObjects(shapes.geometry, objects.geometry);
  fillObjects(shapes.surface, objects.surface);
  fillObjects(bodies.spec, specs.bodies);
  fillObjects(joints.spec, specs.joints);
  while (bodies.target.length < bodies.count) bodies.target.push(undefined);
  bodies.target.fill(undefined);
  for (const { row, ...target } of manifest.targets) bodies.target[row] = target;

  placeLeaves(state, misplaced, caches.movedShapes);
  indexPairs(state);
  if (!sameExemptions) resetIgnored(state, manifest.ignored);
}
