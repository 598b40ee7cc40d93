/** Lists what a state holds by looking at it, so that a new column, table, set or counter needs no change here. */
import type { NumberArray } from '../math/int-list.ts';
import { SOLVER_TABLES } from '../solvers/index.ts';
import { RowSet } from '../state/row-set.ts';
import type { State } from '../state/state.ts';
import { createTable, type Rows, storageOf } from '../state/table.ts';
import { digestOf } from './digest.ts';

/** The package's version. What a cache means may change with it even where the layout does not. */
export const RELEASE = '0.1.0';

/** Indexes that reads may change, or that are quicker to build than to check. They are not saved. */
const UNSAVED = ['shapes.leaf', 'pairs.nextInBucket'];

export interface NumberColumn {
  /** As in `bodies.center`. A defining column's name is part of the format. */
  readonly name: string;
  readonly table: Rows;
  readonly key: string;
  readonly width: number;
}

export interface Inventory {
  readonly tables: readonly Rows[];
  readonly defining: readonly NumberColumn[];
  /** The derived ones too, which are quicker to copy than to derive. */
  readonly cached: readonly NumberColumn[];
  readonly sets: readonly RowSet[];
  /** The keys of the state's own numbers. */
  readonly counters: readonly string[];
  /** Two states with the same signature can use each other's caches. */
  readonly signature: string;
}

export const arrayOf = ({ table, key }: NumberColumn): NumberArray => storageOf(table)[key] as NumberArray;

/** The part of a column that its table's rows take up. */
export const usedPart = (column: NumberColumn): NumberArray =>
  arrayOf(column).subarray(0, column.width * column.table.count);

export const countersOf = (state: State): Record<string, number> => state as unknown as Record<string, number>;

/** A solver makes its tables when it first needs them. One with no rows is as good as none. */
function solverTablesOf({ settings, solverTables }: State): [string, Rows][] {
  return Object.entries(settings.solver === 'fast' ? {} : SOLVER_TABLES).map(([name, columns]) => {
    const table = solverTables.get(name) ?? createTable(columns);
    solverTables.set(name, table);
    return [name, table];
  });
}

function takeInventory(state: State): Inventory {
  const members = Object.entries(state);
  const own = members.filter(([, member]) => member?.columns) as [string, Rows][];
  const tables = [...own, ...solverTablesOf(state)];
  const [defining, cached]: NumberColumn[][] = [[], []];
  for (const [tableName, table] of tables) {
    for (const [key, { role, quantity }] of Object.entries(table.columns)) {
      const name = `${tableName}.${key}`;
      if (Array.isArray(storageOf(table)[key]) || UNSAVED.includes(name)) continue;
      const defines = role === 'defining' && !state.solverTables.has(tableName);
      (defines ? defining : cached).push({ name, table, key, width: quantity.width });
    }
  }
  const sets = members.filter(([, member]) => member instanceof RowSet);
  const counters = members.filter(([, member]) => typeof member === 'number').map(([key]) => key);
  const layout = [...defining, ...cached].map((column) => [
    column.name,
    column.width,
    arrayOf(column).constructor.name,
  ]);
  const signature = digestOf([RELEASE, layout, state.contactLayout, sets.map(([key]) => key), counters]).toString();
  return {
    tables: tables.map(([, table]) => table),
    defining,
    cached,
    sets: sets.map(([, set]) => set),
    counters,
    signature,
  };
}

const inventories = new WeakMap<State, Inventory>();

export function inventoryOf(state: State): Inventory {
  const inventory = inventories.get(state) ?? takeInventory(state);
  inventories.set(state, inventory);
  return inventory;
}
