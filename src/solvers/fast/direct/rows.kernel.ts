/** What the direct solver does with any row. */
import { add, mul, sub } from '../../../lanes/arithmetic.ts';
import { array, given, type Leaf, load } from '../../../lanes/scalar.ts';
import { dot, type Lanes, minus, plus, plusScaled, scaled, transformed } from '../../../lanes/vectors.ts';
import { liveComponents, MOTION } from '../../../math/layout.ts';
import type { Scope } from '../../../state/places.kernel.ts';
import { angularOf, linearOf } from '../memory/wide.kernel.ts';
import { blockAt, dotInTwos, type Link, linksOf, rowAt } from './places.kernel.ts';

const ON_ROW = 'rows: Rows, row: number, links: Links';

const measuring = (
  jacobian: 'jacobian' | 'factored',
  motion: (link: Link) => Lanes,
  into: 'speed' | 'push' = 'speed',
): Leaf<Scope> => ({
  parameters: ON_ROW,
  body(scope) {
    const row = rowAt(scope, 'row');
    row[into].value = dotInTwos(row[jacobian].get(), linksOf(scope).flatMap(motion));
  },
});

function pushLinks(scope: Scope, impulses: Lanes): void {
  linksOf(scope).forEach(({ change }, side) => void change.set(plus(change.get(), impulses.slice(6 * side))));
}

const pushRow: Leaf<Scope> = {
  parameters: ON_ROW,
  body: (scope) => pushLinks(scope, scaled(rowAt(scope, 'row').factored.get(), rowAt(scope, 'row').push.value)),
};

/** Pushes with the impulse that a row has, along its true direction, and with what its guess adds, along the factored one. */
const pushTurnedRow: Leaf<Scope> = {
  parameters: ON_ROW,
  body(scope) {
    const { jacobian, factored, guess, impulse, spent } = rowAt(scope, 'row');
    const had = scaled(jacobian.get(), sub(impulse.value, spent.value));
    pushLinks(scope, plusScaled(had, factored.get(), sub(guess.value, impulse.value)));
  },
};

/** What a unit impulse along a row does to the velocities of its two bodies, if nothing else holds them. */
function effectsOf(scope: Scope): Lanes {
  const jacobian = rowAt(scope, 'row').jacobian.get();
  return linksOf(scope).flatMap((link, side) => {
    const [body, factors] = [scope.body(link.body.value), jacobian.slice(6 * side, 6 * side + 6)];
    const turn = transformed(body.inverseInertia.get(), angularOf(factors));
    return [...scaled(linearOf(factors), body.inverseMass.value), ...turn];
  });
}

const measureResponse: Leaf<Scope> = {
  parameters: `${ON_ROW}, bodies: Bodies`,
  body(scope) {
    const row = rowAt(scope, 'row');
    row.response.value = dot(row.jacobian.get(), effectsOf(scope));
  },
};

const kickRow: Leaf<Scope> = {
  parameters: `${ON_ROW}, bodies: Bodies`,
  body(scope) {
    const changes = scaled(effectsOf(scope), rowAt(scope, 'row').push.value);
    linksOf(scope).forEach(({ trial }, side) => void trial.set(plus(trial.get(), changes.slice(6 * side))));
  },
};

/** Adds weight · left · rightᵀ to a block, where those are ends of the row. */
const weighing = (square: boolean): Leaf<Scope> => ({
  parameters: `rows: Rows, row: number, entries: Float64Array, block: number, ${square ? '' : 'left: number, '}right: number`,
  body(scope) {
    const [block, factored] = [blockAt(scope, 'block'), array('rows.factored', 'Float64')];
    const factorsOf = (end: string): Lanes =>
      liveComponents(MOTION, scope.dimensions).map((k) => load(factored, add(mul(given(end), MOTION.width), k)));
    const [left, right] = [
      scaled(factorsOf(square ? 'right' : 'left'), rowAt(scope, 'row').weight.value),
      factorsOf('right'),
    ];
    for (const j of block.indices) block.addToColumn(j, square, (i) => mul(left[i], right[j]));
  },
});

const keepJacobian: Leaf<Scope> = {
  parameters: 'rows: Rows, row: number',
  body: (scope) => rowAt(scope, 'row').factored.set(rowAt(scope, 'row').jacobian.get()),
};

export const rowLeaves = {
  keepJacobian,
  measureTrial: measuring('jacobian', ({ trial }) => trial.get()),
  measureChange: measuring('factored', ({ change }) => change.get(), 'push'),
  measureShake: measuring('factored', ({ trial, mean }) => minus(trial.get(), mean.get()), 'push'),
  pushRow,
  pushTurnedRow,
  measureResponse,
  kickRow,
  weighEnd: weighing(true),
  weighEnds: weighing(false),
};
