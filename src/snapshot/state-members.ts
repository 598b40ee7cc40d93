/** Lists what a state holds by looking at it, so that a new column, table, set or counter needs no change here. */
import type { NumberArray } from '../math/int-list.ts';
import { SOLVER_TABLES } from '../solvers/index.ts';
import { RowSet } from '../state/row-set.ts';
import type { State } from '../state/state.ts';
import { type Column, createTable, type Rows, storageOf } from '../state/table.ts';

export interface NumberColumn {
  /** As in `bodies.center`. A defining column's name is part of the format. */
  readonly name: string;
  readonly table: Rows;
  readonly key: string;
  readonly width: number;
  readonly declaration: Column<unknown>;
}

export interface StateMembers {
  readonly tables: readonly Rows[];
  readonly defining: readonly NumberColumn[];
  /** For each table. */
  readonly cached: readonly (readonly NumberColumn[])[];
  readonly declared: ReadonlyMap<Column<unknown>, NumberColumn>;
  readonly sets: readonly RowSet[];
  /** The keys of the state's own numbers. */
  readonly counters: readonly string[];
}

export const arrayOf = ({ table, key }: NumberColumn): NumberArray => storageOf(table)[key] as NumberArray;

/** The part of a column that its table's rows take up. */
export const usedPart = (column: NumberColumn): NumberArray =>
  arrayOf(column).subarray(0, column.width * column.table.count);

export const NO_ROWS = new Int32Array(0);

/** The columns that a snapshot has, when the tables have so many rows. It leaves out the caches of the empty ones. */
export function columnsFor({ defining, cached }: StateMembers, counts: NumberArray): NumberColumn[] {
  const columns = defining.slice();
  for (let i = 0; i < cached.length; i++) if (counts[i] > 0) columns.push(...cached[i]);
  return columns;
}

export const countersOf = (state: State): Record<string, number> => state as unknown as Record<string, number>;

/** A solver makes its tables when it first needs them. One with no rows is as good as none. */
function solverTablesOf({ settings, solverTables }: State): Rows[] {
  return Object.entries(settings.solver === 'fast' ? {} : SOLVER_TABLES).map(([name, columns]) => {
    const table = solverTables.get(name) ?? createTable(columns);
    solverTables.set(name, table);
    return table;
  });
}

function listMembers(state: State): StateMembers {
  const values = Object.values(state);
  const tables: Rows[] = [...values.filter((member) => member?.columns), ...solverTablesOf(state)];
  const names = new Map<Rows, string>().set(state.bodies, 'bodies').set(state.joints, 'joints');
  names.set(state.characters, 'characters').set(state.wheels, 'wheels');
  const defining: NumberColumn[] = [];
  const cached = tables.map((): NumberColumn[] => []);
  for (const [i, table] of tables.entries()) {
    for (const [key, declaration] of Object.entries(table.columns)) {
      const column = {
        name: `${names.get(table) ?? 'cache'}.${key}`,
        table,
        key,
        width: declaration.quantity.width,
        declaration,
      };
      if (Array.isArray(arrayOf(column)) || declaration.role === 'derived') continue;
      if (declaration.role === 'defining' && names.has(table)) defining.push(column);
      else cached[i].push(column);
    }
  }
  const sets = values.filter((member) => member instanceof RowSet);
  const counters = Object.keys(state).filter((key) => typeof countersOf(state)[key] === 'number');
  const declared = new Map(cached.flat().map((column) => [column.declaration, column]));
  return { tables, defining, cached, declared, sets, counters };
}

const listed = new WeakMap<State, StateMembers>();

export function membersOf(state: State): StateMembers {
  const members = listed.get(state) ?? listMembers(state);
  listed.set(state, members);
  return members;
}
