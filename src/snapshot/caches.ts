/** Takes apart a cache section that this build wrote. */
import type { NumberArray } from '../math/int-list.ts';
import type { State } from '../state/state.ts';
import type { Column } from '../state/table.ts';
import type { Block } from './block.ts';
import type { Sections } from './container.ts';
import { corrupt } from './corrupt.ts';
import { arrayOf, inventoryOf, type NumberColumn } from './inventory.ts';
import { blockOf, type Saved } from './read.ts';

/** Each list is in the order of the inventory. */
export interface Caches {
  readonly counters: NumberArray;
  readonly counts: NumberArray;
  readonly movedShapes: NumberArray;
  readonly freeLists: readonly NumberArray[];
  readonly sets: readonly NumberArray[];
  /** With the defining ones. */
  readonly columns: readonly Block[];
}

export function readCaches(state: State, { blocks }: Saved, { cache }: Sections): Caches {
  const { tables, defining, cached, sets } = inventoryOf(state);
  const firstColumn = 4 + tables.length + sets.length;
  if (cache.length !== firstColumn + cached.length) corrupt('it lacks some of its caches');
  const [counters, counts, movedShapes, ...lists] = cache.slice(1, firstColumn).map((block) => block.view());
  return {
    counters,
    counts,
    movedShapes,
    freeLists: lists.splice(0, tables.length),
    sets: lists,
    columns: defining.map(({ name }) => blockOf(blocks, name)).concat(cache.slice(firstColumn)),
  };
}

/** The snapshot's numbers for the column that is so declared. */
export const savedColumn = (state: State, { columns }: Caches, declaration: Column<unknown>): NumberArray =>
  columns[inventoryOf(state).columns.findIndex((column) => column.declaration === declaration)].view();

export function checkColumn(column: NumberColumn, block: Block, rows: number): void {
  if (block.Type !== arrayOf(column).constructor || block.length !== rows * column.width)
    corrupt(`${column.name} has the wrong type or length`);
}

/** Throws unless each block is of the type and length that its place calls for. */
export function checkCaches(state: State, { counters, counts, movedShapes, freeLists, sets, columns }: Caches): void {
  const inventory = inventoryOf(state);
  if (counters.length !== inventory.counters.length || !counters.every(Number.isFinite))
    corrupt('it lacks some of its counters');
  if (![counts, movedShapes, ...freeLists, ...sets].every((list) => list instanceof Int32Array))
    corrupt('a list is not of rows');
  for (const [i, column] of inventory.columns.entries())
    checkColumn(column, columns[i], counts[inventory.tables.indexOf(column.table)]);
}
