/**
 * A few contacts have nearly as many colours as many do, which leaves half the lanes of their bundles empty. So each goes to an
 * earlier stage of its batch where a lane is free, by list scheduling. Each body meets its contacts in the same order, so no bit changes.
 */
import { lowestBit } from '../../../math/bits.ts';
import type { int } from '../../../math/int.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import { UNCOLOURED } from '../../../state/colours.ts';
import type { State } from '../../../state/state.ts';
import { LANES } from '../memory/layouts.ts';
import { FIRST_CONTACT_BATCH, KEYS, RESISTANCE_BATCH, type Work } from '../memory/work.ts';

/** More contacts than this fill their bundles anyway. */
export const MOST_PACKED = 768;

/** Changes the stages and the tally of the contacts that are being solved, which are in no slabs. */
export function packContacts(state: State, work: Work): void {
  const { solvedContacts, laneOf, tally, pendingPairs, borderFrom: freeFrom } = work;
  const { body } = state.pairs;
  // Meanwhile the tally has minus the place of each stage's first contact, and `pendingPairs` the same for the next. A count ends the list.
  for (let i = 1; i <= solvedContacts[0]; i++) {
    const pair = solvedContacts[i];
    freeFrom[body[2 * pair]] = freeFrom[body[2 * pair + 1]] = 0;
    if ((laneOf[pair] & (KEYS - 1)) === UNCOLOURED) continue;
    pendingPairs[i] = tally[laneOf[pair]];
    tally[laneOf[pair]] = 0 - i;
  }
  for (let batch = FIRST_CONTACT_BATCH; batch < RESISTANCE_BATCH; batch++)
    if (tally[KEYS * batch + KEYS - 1] !== 0) packBatch(state, work, KEYS * batch);
}

/** By body row, `freeFrom` has the stage after that of its last contact so far. */
function packBatch({ bodies: { type }, pairs: { body } }: State, work: Work, first: int): void {
  const { solvedContacts, laneOf, tally, pendingPairs, borderFrom: freeFrom } = work;
  // A bit for each stage whose last bundle has a free lane.
  let roomy: int = 0;
  for (let colour = 0; colour < UNCOLOURED; colour++) {
    let place = 0 - tally[first + colour];
    tally[first + colour] = 0;
    for (; place > 0; place = 0 - pendingPairs[place]) {
      const pair = solvedContacts[place];
      const a = body[2 * pair];
      const b = body[2 * pair + 1];
      const earliest = (Math.max(freeFrom[a], freeFrom[b], first) | 0) - first;
      const free = roomy & (-1 << earliest);
      const chosen = free === 0 ? earliest : lowestBit(free);
      const stage = first + chosen;
      laneOf[pair] = stage;
      tally[stage] += 1;
      roomy = (roomy & ~(1 << chosen)) | (+((tally[stage] & (LANES - 1)) !== 0) << chosen);
      freeFrom[a] = type[a] === DYNAMIC ? stage + 1 : 0;
      freeFrom[b] = type[b] === DYNAMIC ? stage + 1 : 0;
    }
  }
}
