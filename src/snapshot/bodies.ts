/** Gives a state the specs of a snapshot's bodies, and all that follows from them. Most bodies have them already. */
import { untrackShape } from '../collision/broad-phase/bounds.ts';
import { type Blueprint, drawBlueprint } from '../edits/blueprint.ts';
import { deriveColumns } from '../edits/derive.ts';
import type { NumberArray } from '../math/int-list.ts';
import type { State } from '../state/state.ts';
import { NONE, setRowCount, storageOf, zeroRow } from '../state/table.ts';
import { corrupt } from './corrupt.ts';
import type { Specs } from './spec-text.ts';

/** A snapshot's bodies by row: their specs, and their lists of shapes. */
export interface SavedBodies {
  readonly specs: Specs['bodies'];
  readonly first: NumberArray;
  readonly next: NumberArray;
}

/** Starts a new state with the bodies and shapes of the one that it will replace, so that they need not be built again. */
export function inheritBodies(state: State, donor: State): void {
  if (state.settings.unitsPerMeter !== donor.settings.unitsPerMeter) return;
  for (const name of ['bodies', 'shapes'] as const) {
    const { count, columns } = donor[name];
    setRowCount(state[name], count);
    const [from, to] = [storageOf(donor[name]), storageOf(state[name])];
    for (const [key, { quantity }] of Object.entries(columns)) {
      const array = from[key];
      if (Array.isArray(array)) to[key] = array.slice();
      else (to[key] as NumberArray).set(array.subarray(0, count * quantity.width));
    }
  }
  state.shapes.leaf.fill(NONE);
  state.bodies.target.fill(undefined);
}

/** The rows in which the state has another spec than the snapshot, or its shapes in other rows. */
function findChanged({ bodies, shapes }: State, { specs, first, next }: SavedBodies): number[] {
  const { spec, firstShape } = bodies;
  const changed: number[] = [];
  for (let body = Math.max(bodies.count, specs.length) - 1; body >= 0; body--) {
    let same = spec[body] === specs[body];
    if (same && specs[body]) {
      same = firstShape[body] === first[body];
      for (let shape = first[body]; same && shape !== NONE; shape = next[shape])
        same = shapes.next[shape] === next[shape];
    }
    if (!same) changed.push(body);
  }
  return changed;
}

function clearBody(state: State, body: number): void {
  const { bodies, shapes } = state;
  for (let shape = bodies.firstShape[body]; shape !== NONE; ) {
    const next = shapes.next[shape];
    untrackShape(state, shape);
    zeroRow(shapes, shape);
    shape = next;
  }
  zeroRow(bodies, body);
}

function buildBody(state: State, body: number, blueprint: Blueprint, { first, next }: SavedBodies): void {
  const { bodies, shapes } = state;
  let shape = first[body];
  for (const { geometry } of blueprint.parts) {
    if (!(shape >= 0 && shape < next.length) || shapes.geometry[shape]) corrupt('a body lacks a shape');
    shapes.geometry[shape] = geometry;
    shapes.leaf[shape] = NONE;
    shapes.next[shape] = next[shape];
    shape = next[shape];
  }
  if (shape !== NONE) corrupt('a body has a shape too many');
  bodies.firstShape[body] = first[body];
  deriveColumns(state, body, blueprint);
}

/** An array with a hole in it is slower to read. */
function extend(column: unknown[], length: number): void {
  while (column.length < length) column.push(undefined);
}

/** It leaves the columns that a snapshot holds to be copied. */
export function loadBodies(state: State, saved: SavedBodies): void {
  const { bodies, shapes } = state;
  const { specs, next } = saved;
  const changed = findChanged(state, saved);
  for (const body of changed) if (bodies.spec[body]) clearBody(state, body);
  setRowCount(bodies, specs.length);
  setRowCount(shapes, next.length);
  for (const column of [bodies.spec, bodies.target]) extend(column, bodies.count);
  for (const column of [shapes.geometry, shapes.surface]) extend(column, shapes.count);
  for (const body of changed) {
    const spec = specs[body];
    if (spec) buildBody(state, body, drawBlueprint(state.space, spec, 'body'), saved);
  }
}
