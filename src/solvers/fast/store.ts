/** Carries the results of the substeps back to the tables. */
import { updateInverseInertia } from '../../state/bodies.ts';
import { HAPPENINGS, STRUCK } from '../../state/pairs.ts';
import type { State } from '../../state/state.ts';
import { reportLanding } from './impacts/landings.ts';
import { LANES } from './memory/layouts.ts';
import type { Workspace } from './memory/workspace.ts';
import { runAll } from './substeps.ts';

export function storeResults(state: State, workspace: Workspace): void {
  const { passes, work } = workspace;
  passes.storeContacts(state, work);
  noteTouches(state, workspace);
  runAll(workspace, 'save');
  passes.storeJoints(state, work);
  passes.storeBodies(state, work);
  const { pendingBodies } = work;
  for (let i = 1; i <= pendingBodies[0]; i++) updateInverseInertia(state.bodies, pendingBodies[i]);
}

/** For the contacts to which something happened. */
function noteTouches(state: State, workspace: Workspace): void {
  const { floats, laneOf, pendingPairs } = workspace.work;
  const { flags, contact } = state.pairs;
  const field = LANES * (workspace.layouts.contactHead.end + state.contactLayout.touching);
  for (let i = 1; i <= pendingPairs[0]; i++) {
    const pair = pendingPairs[i];
    const happened = flags[pair] & HAPPENINGS;
    let points = floats[laneOf[contact[pair]] + field] | 0;
    flags[pair] ^= happened;
    if (happened & STRUCK) points ||= 1;
    else if (happened !== 0 && points > 0) reportLanding(state, workspace, pair);
    workspace.contactEvents.setTouching(state, pair, points);
  }
}
