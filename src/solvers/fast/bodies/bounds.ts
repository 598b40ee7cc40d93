import { fitBounds, trackShape } from '../../../collision/broad-phase/bounds.ts';
import type { State } from '../../../state/state.ts';
import { fillList } from '../memory/work.ts';
import type { Workspace } from '../memory/workspace.ts';

/** The fast solver keeps each body's odometer and stride up to date, so most bodies' bounds need no look. */
export function updateExpiredBounds(state: State, { passes, work, members }: Workspace): void {
  const { pendingBodies, refitted } = work;
  fillList(pendingBodies, members.bodies.list());
  passes.fitExpiredBounds(state, work);
  for (let i = 1; i <= refitted[0]; i++) trackShape(state, refitted[i]);
  for (let i = 1; i <= pendingBodies[0]; i++) fitBounds(state, pendingBodies[i], false);
}
