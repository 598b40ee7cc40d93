/** Takes apart a snapshot that this build wrote, whose blocks are therefore in the order of `membersOf`. */
import type { NumberArray } from '../math/int-list.ts';
import type { State } from '../state/state.ts';
import type { Column } from '../state/table.ts';
import type { Sections } from './container.ts';
import { corrupt } from './corrupt.ts';
import { arrayOf, columnsFor, membersOf, NO_ROWS, type NumberColumn } from './state-members.ts';

export interface Caches {
  readonly counters: NumberArray;
  readonly counts: NumberArray;
  readonly movedShapes: NumberArray;
  readonly freeLists: readonly NumberArray[];
  readonly sets: readonly NumberArray[];
  /** The columns that it has, with the defining ones, and the block of each. */
  readonly columns: readonly NumberColumn[];
  readonly blocks: readonly NumberArray[];
}

const FIRST_LIST = 4;

export function readCaches(state: State, { defining, cache }: Sections): Caches {
  const members = membersOf(state);
  const firstSet = FIRST_LIST + members.tables.length;
  const firstColumn = firstSet + members.sets.length;
  if (cache.length < firstColumn) corrupt('it lacks some of its caches');
  const [, counters, counts, movedShapes] = cache;
  return {
    counters,
    counts,
    movedShapes,
    freeLists: cache.slice(FIRST_LIST, firstSet),
    sets: cache.slice(firstSet, firstColumn),
    columns: columnsFor(members, counts),
    blocks: defining.slice(-members.defining.length).concat(cache.slice(firstColumn)),
  };
}

/** The snapshot's numbers for the column that is so declared. */
export const savedColumn = (state: State, { columns, blocks }: Caches, declaration: Column<unknown>): NumberArray =>
  blocks[columns.indexOf(membersOf(state).declared.get(declaration) as NumberColumn)] ?? NO_ROWS;

export function checkColumn(column: NumberColumn, block: NumberArray, rows: number): void {
  if (block.constructor !== arrayOf(column).constructor || block.length !== rows * column.width)
    corrupt(`${column.name} has the wrong type or length`);
}

/** Throws unless each block is of the type and length that its place calls for. */
export function checkCaches(state: State, caches: Caches): void {
  const { counters, counts, movedShapes, freeLists, sets, columns, blocks } = caches;
  const members = membersOf(state);
  if (counters.length !== members.counters.length || !counters.every(Number.isFinite))
    corrupt('it lacks some of its counters');
  if (![counts, movedShapes, ...freeLists, ...sets].every((list) => list instanceof Int32Array))
    corrupt('a list is not of rows');
  if (counts.length !== members.tables.length || counts.some((count) => count < 0) || blocks.length !== columns.length)
    corrupt('it lacks some of its caches');
  for (const [i, column] of columns.entries())
    checkColumn(column, blocks[i], counts[members.tables.indexOf(column.table)]);
}
