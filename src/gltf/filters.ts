/** From named collision systems to the bits of `category` and `mask`. */
import type { Filter } from './schema.ts';

const MOST_KINDS = 32;
const MOST_FILTERS = 1000;

/** What is in no system is taken to be in all. */
function accepts({ collideWithSystems, notCollideWithSystems }: Filter, { collisionSystems }: Filter): boolean {
  const takes = (system: string): boolean =>
    (collideWithSystems?.includes(system) ?? true) && !notCollideWithSystems?.includes(system);
  return collisionSystems?.length ? collisionSystems.some(takes) : collideWithSystems?.length !== 0;
}

/** Filters that meet the same others share a bit. The first bit is that of a shape with no filter, as it is by default. */
export function filterBits(filters: readonly Filter[]): { category?: number; mask?: number }[] {
  if (filters.length > MOST_FILTERS)
    throw new RangeError(`There are more than the limit of ${MOST_FILTERS} collisionFilters.`);
  const all = [{}, ...filters];
  const rows = all.map((a) => all.map((b) => +(accepts(a, b) && accepts(b, a))).join(''));
  const kinds = [...new Set(rows)];
  if (kinds.length > MOST_KINDS)
    throw new RangeError(
      `collisionFilters make ${kinds.length} kinds of collider, which is more than the limit of ${MOST_KINDS}.`,
    );
  return rows.slice(1).map((row) => {
    const mask =
      kinds.reduce((bits, kind, bit) => (row[rows.indexOf(kind)] === '1' ? bits : bits & ~(1 << bit)), -1) >>> 0;
    return row.includes('0') || row !== kinds[0] ? { category: 2 ** kinds.indexOf(row), mask } : {};
  });
}
