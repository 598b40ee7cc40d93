/** A table that grows while a pile forms stalls that step. So a world gets room for a pile as soon as it has the bodies. */
import { indexPairs } from '../../../collision/broad-phase/pair-table.ts';
import type { State } from '../../../state/state.ts';
import { reserveRows } from '../../../state/table.ts';

/** For each body, by the dimensions. */
const PAIRS = { 2: 5, 3: 12 };
const CONTACTS = { 2: 2.4, 3: 3 };
const MOST_EXPECTED = 65536;
/** A world whose pile would be at most so many times what it has room for is left to grow by itself. */
const SHORTFALL = 4;

export function expectPile(state: State): void {
  const { pairs, contacts, awakeBodies, space } = state;
  const bodies = Math.min(awakeBodies.size, MOST_EXPECTED);
  if (SHORTFALL * pairs.capacity >= PAIRS[space.dimensions] * bodies) return;
  reserveRows(pairs, PAIRS[space.dimensions] * bodies);
  indexPairs(state);
  reserveRows(contacts, Math.ceil(CONTACTS[space.dimensions] * bodies));
}
