/** Sorts contacts into batches, and gives each a lane. The wide kernels then copy their records. Each phase takes one part of a list. */
import type { int } from '../../../math/int.ts';
import { BOUNCY, HAPPENINGS, RESISTING, ROLLING, VIOLENT } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { connect, crosses, enter, enterInSlab, isLeftOut, setPointer, takeLane } from '../memory/keys.ts';
import { LANES, PLAN } from '../memory/layouts.ts';
import { FIRST_BOUNCY_BATCH, FIRST_CONTACT_BATCH, KEYS, RESISTANCE_BATCH } from '../memory/work.ts';
import type { Workspace } from '../memory/workspace.ts';
import { MOST_PACKED, packContacts } from './packing.ts';

/** By the order of `CONTACT_FORMS`, and with no branch. @inline */
function batchOf(flags: int, points: int): int {
  const several = +(points > 1);
  const form = several + (several | +((flags & ROLLING) === 0));
  return (
    FIRST_CONTACT_BATCH + form + (FIRST_BOUNCY_BATCH - FIRST_CONTACT_BATCH) * +((flags & (BOUNCY | VIOLENT)) !== 0)
  );
}

/** With slabs it only notes each contact's stage, and leaves pending those that join two. @phase */
export function chooseContacts(state: State, workspace: Workspace, origin: int, from: int, to: int): void {
  const { contacts, solvedContacts, pendingPairs, laneOf, resistanceLaneOf, tally } = workspace.work;
  const { body, flags, colour, pointCount, contact } = state.pairs;
  const level = workspace.ints[PLAN.effort];
  const slabs = workspace.ints[PLAN.slabs];
  let last = origin;
  let lastPending = origin;
  for (let place = from; place < to; place++) {
    const pair = contacts[place + 1];
    if (isLeftOut(state, level, body[2 * pair], body[2 * pair + 1])) continue;
    const stage = KEYS * batchOf(flags[pair], pointCount[pair]) + colour[pair];
    solvedContacts[++last] = pair;
    laneOf[pair] = stage;
    if (slabs === 0) enter(tally, stage);
    else if (crosses(state, workspace, body[2 * pair], body[2 * pair + 1])) pendingPairs[++lastPending] = pair;
    if (!(flags[pair] & RESISTING)) continue;
    resistanceLaneOf[contact[pair]] = KEYS * RESISTANCE_BATCH + colour[pair];
    if (slabs === 0) enter(tally, resistanceLaneOf[contact[pair]]);
  }
  solvedContacts[origin] = last - origin;
  pendingPairs[origin] = lastPending - origin;
  if (slabs === 0 && last <= MOST_PACKED) packContacts(state, workspace.work);
}

/** Replaces the stages by keys. @phase */
export function divideContacts(state: State, workspace: Workspace, origin: int, _from: int, _to: int, part: int): void {
  const { solvedContacts, laneOf, resistanceLaneOf } = workspace.work;
  const { body, flags, contact } = state.pairs;
  for (let i = origin + 1, last = origin + solvedContacts[origin]; i <= last; i++) {
    const pair = solvedContacts[i];
    laneOf[pair] = enterInSlab(state, workspace, part, laneOf[pair], body, pair);
    if (flags[pair] & RESISTING)
      resistanceLaneOf[contact[pair]] = enterInSlab(
        state,
        workspace,
        part,
        resistanceLaneOf[contact[pair]],
        body,
        pair,
      );
  }
}

/** @phase */
export function loadContacts(state: State, workspace: Workspace, origin: int): void {
  const { floats, ints, layouts } = workspace;
  const { solvedContacts, laneOf, resistanceLaneOf, tally } = workspace.work;
  const { body, flags, contact } = state.pairs;
  const firstRecord = ints[PLAN.firstRecord];
  for (let i = origin + 1, last = origin + solvedContacts[origin]; i <= last; i++) {
    const pair = solvedContacts[i];
    const lane = takeLane(tally, laneOf[pair]);
    laneOf[pair] = lane;
    connect(state, workspace, lane, body[2 * pair], body[2 * pair + 1]);
    setPointer(ints, lane, layouts.contactHead.record, firstRecord + contact[pair] * state.contactLayout.stride);
    if (!(flags[pair] & RESISTING)) continue;
    const own = takeLane(tally, resistanceLaneOf[contact[pair]]);
    resistanceLaneOf[contact[pair]] = own;
    for (let field = 0; field < layouts.ends.end; field++) ints[own + LANES * field] = ints[lane + LANES * field];
    setPointer(ints, own, layouts.resistance.contact, lane + LANES * layouts.contactHead.pressure);
    state.space.leaves.loadResistanceLane(floats, own, state.pairs, pair, state.contacts);
  }
}

/** It leaves pending the contacts whose touching points have changed, or that may have had an impact. @phase */
export function storeContacts(state: State, { floats, work, layouts }: Workspace, origin: int): void {
  const { solvedContacts, pendingPairs, laneOf, resistanceLaneOf } = work;
  const { flags, touching, contact } = state.pairs;
  const field = LANES * (layouts.contactHead.end + state.contactLayout.touching);
  let end = origin + 1;
  for (let i = origin + 1, last = origin + solvedContacts[origin]; i <= last; i++) {
    const pair = solvedContacts[i];
    pendingPairs[end] = pair;
    end += +((flags[pair] & HAPPENINGS) !== 0) | +(floats[laneOf[pair] + field] !== touching[pair]);
    if (flags[pair] & RESISTING)
      state.space.leaves.storeResistanceLane(
        floats,
        resistanceLaneOf[contact[pair]],
        state.pairs,
        pair,
        state.contacts,
      );
  }
  pendingPairs[origin] = end - origin - 1;
}
