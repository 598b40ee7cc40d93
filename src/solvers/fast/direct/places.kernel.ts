/** What the direct solver's formulas are traced with. */
import { add, mul } from '../../../lanes/arithmetic.ts';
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

export interface Block {
  readonly indices: readonly number[];
  get(row: number, column: number): Lane;
  set(row: number, column: number, value: Lane): void;
}

/** Of a diagonal block, only the lower half is used. */
export function blockAt(scope: Scope, block: Index): Block {
  const side = scope.dimensions === 2 ? 3 : 6;
  const entries = array('entries', 'Float64');
  const at = (row: number, column: number): Lane => add(mul(indexOf(block), side * side), side * row + column);
  return {
    indices: Array.from({ length: side }, (_, i) => i),
    get: (row, column) => load(entries, at(row, column)),
    set: (row, column, value) => save(entries, at(row, column), value),
  };
}
