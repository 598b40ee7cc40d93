/** Tables: one array per column, addressed by row. A column of vectors holds three numbers a row, also in 2D. */
import { IntList, type NumberArray, resized } from '../math/int-list.ts';
import { type Quantity, SCALAR } from '../math/layout.ts';

/** The row that is not there: the end of a list, or no body. */
export const NONE = -1;
/** The row of the static body that stands for the world in joints. It has no id, spec or shapes. */
export const GROUND = 0;

/**
 * `defining` columns say what the world is. `derived` ones follow from a body's spec and rotation or index other columns, and are in no
 * snapshot. `cache` ones carry work from step to step: they decide the last bits of a run, but a world rebuilt without them is the same world.
 */
type Role = 'defining' | 'derived' | 'cache';

export interface Column<Storage> {
  readonly role: Role;
  readonly quantity: Quantity;
  readonly create: (length: number) => Storage;
}

export type Columns = Readonly<Record<string, Column<NumberArray | unknown[]>>>;

const column =
  <Storage>(create: (length: number) => Storage) =>
  (role: Role, quantity: Quantity = SCALAR): Column<Storage> => ({ role, quantity, create });

export const float64 = column<Float64Array>((length) => new Float64Array(length));
export const float32 = column<Float32Array>((length) => new Float32Array(length));
export const int32 = column<Int32Array>((length) => new Int32Array(length));
export const uint8 = column<Uint8Array>((length) => new Uint8Array(length));
/** Immutable values that are not numbers. A free row holds `undefined`. */
export const objects = <T>(role: Role): Column<T[]> => column<T[]>(() => [])(role);

export interface Rows {
  readonly columns: Columns;
  /** Rows below this are in use or in `free`. */
  count: number;
  capacity: number;
  readonly free: IntList;
}

/** Growth replaces the arrays, so take them from the table again after anything that adds a row. */
export type Table<C extends Columns> = Rows & { [Name in keyof C]: ReturnType<C[Name]['create']> };

const FIRST_CAPACITY = 8;
/** A full table doubles. From these sizes on it grows by a half, and by a quarter. */
const [MIDDLE_CAPACITY, LARGE_CAPACITY] = [1024, 4096];

export const storageOf = (table: Rows): Record<string, NumberArray | unknown[]> =>
  table as unknown as Record<string, NumberArray | unknown[]>;

export function createTable<C extends Columns>(columns: C): Table<C> {
  const arrays = Object.entries(columns).map(([name, { create }]) => [name, create(0)]);
  // Made in one go, tables of the same columns share one hidden class, and the code compiled for one serves all.
  return Object.fromEntries([['columns', columns], ['count', 0], ['capacity', 0], ['free', new IntList()], ...arrays]);
}

export function reserveRows(table: Rows, capacity: number): void {
  if (capacity <= table.capacity) return;
  const storage = storageOf(table);
  for (const name in table.columns) {
    const array = storage[name];
    if (!Array.isArray(array)) storage[name] = resized(array, capacity * table.columns[name].quantity.width);
  }
  table.capacity = capacity;
}

/** Grows or cuts a table to so many rows. Those past the end are zeroed, as rows that were never used are. */
export function setRowCount(table: Rows, count: number): void {
  reserveRows(table, count);
  const storage = storageOf(table);
  for (const name in count < table.count ? table.columns : {}) {
    const array = storage[name];
    const { width } = table.columns[name].quantity;
    if (Array.isArray(array)) array.length = Math.min(array.length, count);
    else array.fill(0, width * count, width * table.count);
  }
  table.count = count;
}

/** Makes sure that so many can be added without growth. */
export function reserveMore(table: Rows, more: number): void {
  const { capacity } = table;
  const needed = rowsInUse(table) + more;
  if (needed <= capacity) return;
  const base = Math.max(capacity, needed - 1);
  reserveRows(
    table,
    Math.max(FIRST_CAPACITY, base + (base >> (+(base >= MIDDLE_CAPACITY) + +(base >= LARGE_CAPACITY)))),
  );
}

/** Returns a row, which holds whatever its last user left there. */
export function addRow(table: Rows): number {
  if (table.free.count > 0) return table.free.items[--table.free.count];
  if (table.count === table.capacity) reserveMore(table, 1);
  return table.count++;
}

/** It also lets go of the row's objects. */
export function zeroRow(table: Rows, row: number): void {
  const storage = storageOf(table);
  for (const name in table.columns) {
    const array = storage[name];
    const { width } = table.columns[name].quantity;
    if (Array.isArray(array)) array[row] = undefined;
    else for (let k = width * row; k < width * (row + 1); k++) array[k] = 0;
  }
}

export function eraseRow(table: Rows, row: number): void {
  zeroRow(table, row);
  table.free.push(row);
}

export const rowsInUse = (table: Rows): number => table.count - table.free.count;

/** A table of numbers in which a body has a run of rows. It has no free rows, and those past its end are zero. */
export interface OwnedRows extends Rows {
  readonly body: Int32Array;
}

/** Returns the first. */
export function addOwnedRows(table: OwnedRows, body: number, count: number): number {
  const first = table.count;
  for (let i = 0; i < count; i++) addRow(table);
  table.body.fill(body, first, table.count);
  return first;
}

/** The later rows move up. */
export function removeOwnedRows(table: OwnedRows, body: number): void {
  const first = table.body.indexOf(body);
  if (first === NONE) return;
  const end = table.body.lastIndexOf(body) + 1;
  for (const [name, { quantity }] of Object.entries(table.columns))
    storageOf(table)[name].copyWithin(quantity.width * first, quantity.width * end, quantity.width * table.count);
  setRowCount(table, table.count - (end - first));
}
