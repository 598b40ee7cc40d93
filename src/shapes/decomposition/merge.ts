/** Joins hulls two at a time, the pair whose joint hull fits best first. */
import type { Field } from './field.ts';
import { AXES, type Point } from './soup.ts';
import { type Wrap, wrap } from './wrap.ts';

interface Pair {
  readonly a: Wrap;
  readonly b: Wrap;
  /** A guess, until the joint hull has been made. */
  cost: number;
  joined?: Wrap;
}

/** How many lines from one hull to the other a guess looks along. */
const LINES = 12;

function pairOf(a: Wrap, b: Wrap, field: Field): Pair {
  const pick = ({ points }: Wrap, i: number): Point => points[i % points.length];
  let cost = 0;
  for (let i = 0; i < LINES; i++) {
    const [from, to] = [pick(a, 5 * i), pick(b, 7 * i + 1)];
    cost = Math.max(cost, field.distanceAt(AXES.map((k) => (from[k] + to[k]) / 2)));
  }
  return { a, b, cost };
}

export function merge(hulls: readonly Wrap[], field: Field, tolerance: number, most: number): Wrap[] {
  const left = new Set(hulls);
  let pairs = hulls.flatMap((a, i) => hulls.slice(0, i).map((b) => pairOf(a, b, field)));
  while (pairs.length > 0) {
    const best = pairs.reduce((least, pair) => (pair.cost < least.cost ? pair : least));
    const { a, b, joined } = best;
    if (left.size <= most && (joined?.error ?? best.cost) > tolerance) break;
    if (!joined) {
      best.joined = wrap([...a.points, ...b.points], field);
      // Errors come in whole voxels. Of two that are equal, the one that adds less is better.
      best.cost = best.joined.error + 0.1 * field.size * Math.abs(1 - (a.volume + b.volume) / best.joined.volume);
      continue;
    }
    left.delete(a);
    left.delete(b);
    pairs = pairs.filter((pair) => left.has(pair.a) && left.has(pair.b));
    for (const other of left) pairs.push(pairOf(other, joined, field));
    left.add(joined);
  }
  return [...left];
}
