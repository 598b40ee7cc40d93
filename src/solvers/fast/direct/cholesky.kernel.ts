/** The arithmetic of `BlockMatrix`. A factored pivot keeps the inverses of its diagonal entries. */
import { div, max, mul, neg, sqrt, sub } from '../../../lanes/arithmetic.ts';
import type { Lane } from '../../../lanes/graph.ts';
import type { Leaf } from '../../../lanes/scalar.ts';
import { dot, type Lanes, minus } from '../../../lanes/vectors.ts';
import { MOTION } from '../../../math/layout.ts';
import { type Index, type Scope, unpack } from '../../../state/places.kernel.ts';
import { type Block, blockAt, dotInTwos, freedomsOf, linkAt } from './places.kernel.ts';

/** Of its diagonal entry. What is left of a pivot below this is rounding. */
const LEAST_PIVOT = 1e-14;

const rowsOf = (block: Block): Lanes[] => block.indices.map((i) => block.indices.map((j) => block.get(i, j)));
const lowerOf = (block: Block): Lanes[] =>
  block.indices.map((i) => block.indices.slice(0, i + 1).map((j) => block.get(i, j)));

/** Solves L·x = b for as many of L's rows as b has numbers. */
function forward(lower: readonly Lanes[], b: Lanes): Lane[] {
  const x: Lane[] = [];
  b.forEach((value, i) => void x.push(mul(sub(value, dot(x, lower[i])), lower[i][i])));
  return x;
}

const factorPivot: Leaf<Scope> = {
  parameters: 'entries: Float64Array, pivot: number',
  body(scope) {
    const block = blockAt(scope, 'pivot');
    const lower: Lanes[] = [];
    lowerOf(block).forEach((row, i) => {
      const x = forward(lower, row.slice(0, i));
      lower.push([...x, div(1, sqrt(max(sub(row[i], dot(x, x)), mul(max(row[i], 1e-200), LEAST_PIVOT))))]);
      lower[i].forEach((value, j) => void block.set(i, j, value));
    });
  },
};

const divideBlock: Leaf<Scope> = {
  parameters: 'entries: Float64Array, block: number, pivot: number',
  body(scope) {
    const [block, lower] = [blockAt(scope, 'block'), lowerOf(blockAt(scope, 'pivot'))];
    const rows = rowsOf(block).map((row) => forward(lower, row));
    for (const j of block.indices) for (const i of block.indices) block.set(i, j, rows[i][j]);
  },
};

/** block −= left · rightᵀ. */
const subtracting = (square: boolean): Leaf<Scope> => ({
  parameters: `entries: Float64Array, block: number, ${square ? '' : 'left: number, '}right: number`,
  body(scope) {
    const [block, right] = [blockAt(scope, 'block'), rowsOf(blockAt(scope, 'right'))];
    const left = square ? right : rowsOf(blockAt(scope, 'left'));
    for (const j of block.indices) block.addToColumn(j, square, (i) => neg(dot(left[i], right[j])));
  },
});

const changeOf = (scope: Scope, link: Index): Lanes => freedomsOf(scope, linkAt(scope, link).change.get());
const setChange = (scope: Scope, link: Index, values: Lanes): void =>
  linkAt(scope, link).change.set(unpack(MOTION, scope.dimensions, (i) => values[i]));

const PIVOTING = 'entries: Float64Array, links: Links, column: number';
const PASSING = 'entries: Float64Array, block: number, links: Links, row: number, column: number';

const forwardPivot: Leaf<Scope> = {
  parameters: PIVOTING,
  body: (scope) => setChange(scope, 'column', forward(lowerOf(blockAt(scope, 'column')), changeOf(scope, 'column'))),
};

/** Read from its far corner, Lᵀ is lower triangular too. */
const backwardPivot: Leaf<Scope> = {
  parameters: PIVOTING,
  body(scope) {
    const block = blockAt(scope, 'column');
    const order = block.indices.toReversed();
    const lower = order.map((i, count) => order.slice(0, count + 1).map((j) => block.get(j, i)));
    setChange(scope, 'column', forward(lower, changeOf(scope, 'column').toReversed()).reverse());
  },
};

const passing = (from: string, to: string): Leaf<Scope> => ({
  parameters: PASSING,
  body(scope) {
    const [block, known] = [blockAt(scope, 'block'), changeOf(scope, from)];
    const entry = (i: number, j: number): Lane => (to === 'row' ? block.get(i, j) : block.get(j, i));
    const products = block.indices.map((i) =>
      (to === 'row' ? dot : dotInTwos)(
        known,
        block.indices.map((j) => entry(i, j)),
      ),
    );
    setChange(scope, to, minus(changeOf(scope, to), products));
  },
});

export const choleskyLeaves = {
  factorPivot,
  divideBlock,
  subtractSquare: subtracting(true),
  subtractProduct: subtracting(false),
  forwardPivot,
  backwardPivot,
  forwardBlock: passing('column', 'row'),
  backwardBlock: passing('row', 'column'),
};
