/** What the direct solver's formulas are traced with. */
import { add, mul, sum } from '../../../lanes/arithmetic.ts';
import type { Lane } from '../../../lanes/graph.ts';
import { array, load, save } from '../../../lanes/scalar.ts';
import { AXES, type Lanes, negated } from '../../../lanes/vectors.ts';
import { MOTION } from '../../../math/layout.ts';
import { type Index, indexOf, type Places, pack, type Scope } from '../../../state/places.kernel.ts';
import type { Jacobian } from '../rows.kernel.ts';
import { linkColumns, rowColumns } from './tables.ts';

export type Link = Places<typeof linkColumns>;

export const linkAt = (scope: Scope, link: Index): Link => scope.row('links', linkColumns, link);
export const rowAt = (scope: Scope, row: Index, offset = 0): Places<typeof rowColumns> =>
  scope.row('rows', rowColumns, add(indexOf(row), offset));

/** The two bodies of the row `row`. */
export const linksOf = (scope: Scope): Link[] =>
  rowAt(scope, 'row')
    .link.get()
    .map((link) => linkAt(scope, link));

export function frameOf(scope: Scope, link: Link): Lanes[] {
  const frame = link.frame.get();
  return [frame.slice(0, 3), frame.slice(3, 6), scope.dimensions === 2 ? AXES[2] : frame.slice(6)];
}

export const spread = ({ axis, armA, armB }: Jacobian): Lanes => [...negated([...axis, ...armA]), ...axis, ...armB];

/** The numbers of a motion that the dimensions have. */
export const freedomsOf = (scope: Scope, motion: Lanes): Lanes => pack(MOTION, scope.dimensions, motion);

/** A dot product whose even and odd terms are summed apart, so that they can be taken in twos. */
export function dotInTwos(a: Lanes, b: Lanes): Lane {
  const terms = a.map((x, i) => mul(x, b[i]));
  const isPaired = (i: number): boolean => (terms[i] ?? 0) !== 0 && (terms[i ^ 1] ?? 0) !== 0;
  const [even, odd] = [0, 1].map((parity) => sum(terms.filter((_, i) => isPaired(i) && (i & 1) === parity)));
  return add(add(even, odd), sum(terms.filter((_, i) => !isPaired(i))));
}

export interface Block {
  readonly indices: readonly number[];
  get(row: number, column: number): Lane;
  set(row: number, column: number, value: Lane): void;
  /** Adds to a column. Of a diagonal block it leaves out what it can of the upper half, in twos. */
  addToColumn(column: number, diagonal: boolean, term: (row: number) => Lane): void;
}

/** It lies column by column. Of a diagonal block, only the lower half is used. */
export function blockAt(scope: Scope, block: Index): Block {
  const side = scope.dimensions === 2 ? 3 : 6;
  const entries = array('entries', 'Float64');
  const at = (row: number, column: number): Lane => add(mul(indexOf(block), side * side), side * column + row);
  const indices = Array.from({ length: side }, (_, i) => i);
  return {
    indices,
    addToColumn(column, diagonal, term) {
      const rows = indices.slice(diagonal ? column & ~1 : 0);
      const sums = rows.map((row) => add(load(entries, at(row, column)), term(row)));
      rows.forEach((row, i) => void save(entries, at(row, column), sums[i]));
    },
    get: (row, column) => load(entries, at(row, column)),
    set: (row, column, value) => save(entries, at(row, column), value),
  };
}
