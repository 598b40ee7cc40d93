/** Carries the results of the substeps back to the tables. */
import type { int } from '../../math/int.ts';
import { HAPPENINGS, STRUCK } from '../../state/pairs.ts';
import type { State } from '../../state/state.ts';
import { storeBodies } from './bodies/body-transfer.ts';
import { storeContacts } from './contacts/contact-transfer.ts';
import { reportLanding } from './impacts/landings.ts';
import { storeJoints } from './joints/joint-transfer.ts';
import { LANES } from './memory/layouts.ts';
import type { Workspace } from './memory/workspace.ts';
import { sweepBatches } from './sweeps.ts';

export function storeResults(state: State, workspace: Workspace): void {
  const { work, solved } = workspace;
  workspace.run(state, storeContacts, solved.contacts).join(work.pendingPairs);
  if (work.pendingPairs[0] > 0) workspace.call(state, noteTouches);
  sweepBatches(workspace, 'save');
  if (solved.joints.count > 0) workspace.run(state, storeJoints, solved.joints);
  workspace.run(state, storeBodies, solved.bodies);
  solved.bodies.join(work.moreFastBodies, work.fastBodies);
  solved.bodies.join(work.moreStrayBodies, work.strayBodies);
  workspace.firstFree = 0;
}

/** For the contacts to which something happened. @phase */
export function noteTouches(state: State, workspace: Workspace): void {
  const { floats } = workspace;
  const { laneOf, pendingPairs } = workspace.work;
  const { flags, touching } = state.pairs;
  const field = LANES * (workspace.layouts.contactHead.end + state.contactLayout.touching);
  for (let i = 1; i <= pendingPairs[0]; i++) {
    const pair = pendingPairs[i];
    const happened = flags[pair] & HAPPENINGS;
    let points = floats[laneOf[pair] + field] | 0;
    flags[pair] ^= happened;
    if (happened & STRUCK || (happened !== 0 && reportLanding(state, workspace, pair, points))) points ||= 1;
    if (points !== touching[pair]) noteTouching(state, workspace, pair, points);
  }
}

/** @hosted */
export function noteTouching(state: State, { contactEvents }: Workspace, pair: int, points: int): void {
  contactEvents.setTouching(state, pair, points);
}
