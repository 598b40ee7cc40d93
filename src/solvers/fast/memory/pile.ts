/** A table that grows while a pile forms stalls that step. So a world of some size starts with room for a pile. */
import { indexPairs } from '../../../collision/broad-phase/pair-table.ts';
import type { State } from '../../../state/state.ts';
import { reserveRows } from '../../../state/table.ts';

/** For each body, by the dimensions. */
const PAIRS = { 2: 5, 3: 12 };
const CONTACTS = { 2: 2.4, 3: 3 };
const [FEW_BODIES, MOST_EXPECTED] = [16, 65536];

export function expectPile(state: State): void {
  const { pairs, contacts, awakeBodies, space } = state;
  if (pairs.capacity > 0 || awakeBodies.size < FEW_BODIES) return;
  const bodies = Math.min(awakeBodies.size, MOST_EXPECTED);
  reserveRows(pairs, PAIRS[space.dimensions] * bodies);
  indexPairs(state);
  reserveRows(contacts, Math.ceil(CONTACTS[space.dimensions] * bodies));
}
