/** Fills the working memory with the islands of one level. */
import type { State } from '../../state/state.ts';
import { SQUEEZE_RATE } from '../../state/tolerances.ts';
import { EVERY_EFFORT, FIRST_UNIFORM, FLOAT_BYTES, LANES, PLAN, UNIFORM } from './memory/layouts.ts';
import { fillList } from './memory/work.ts';
import type { Workspace } from './memory/workspace.ts';

export function loadConstraints(state: State, workspace: Workspace, level: number): void {
  const { work } = workspace;
  work.ints[PLAN.effort] = 1 << level === workspace.islands.efforts ? EVERY_EFFORT : level;
  work.tally.fill(0);
  fillList(work.solvedBodies, workspace.members.bodies.list());
  workspace.passes.chooseBodies(state, work);
  workspace.passes.chooseContacts(state, work);
  workspace.passes.chooseJoints(state, work);
  placeAll(state, workspace);
  workspace.stepContext.setLevel(state, work, level);
  work.floats[UNIFORM.squeezeRate] = SQUEEZE_RATE / (1 << workspace.members.depth);
  workspace.passes.loadBodies(state, work);
  workspace.passes.loadContacts(state, work);
  workspace.passes.loadJoints(state, work);
}

function placeAll(state: State, workspace: Workspace): void {
  const { batches, active, layouts, work } = workspace;
  const slots = LANES * ((work.solvedBodies[0] >> 2) + 1);
  let size = slots * (layouts.solverBody.end + layouts.body.end);
  let count = 0;
  for (let i = 0; i < batches.length; i++) {
    size += batches[i].measure(work.tally);
    if (batches[i].count > 0) active[count++] = batches[i];
  }
  workspace.activeCount = count;
  workspace.makeRoom(state, size);

  const { floats, ints } = work;
  ints[PLAN.firstRecord] = state.contacts.record.byteOffset / FLOAT_BYTES;
  ints[PLAN.firstSolverBody] = workspace.firstSolverBody;
  ints[PLAN.firstBodyLane] = workspace.firstBodyLane = workspace.solverBodyAt(slots);
  workspace.bodyLanesEnd = workspace.laneAt(slots);
  // What no body will be loaded into: the waste, slot 0, and the slots after the last.
  floats.fill(0, 0, FIRST_UNIFORM).fill(0, workspace.solverBodyAt(0), workspace.solverBodyAt(1));
  floats.fill(0, workspace.laneAt(0), workspace.laneAt(LANES));
  floats.fill(0, workspace.laneAt(slots - LANES), workspace.bodyLanesEnd);
  floats[workspace.solverBodyAt(0) + layouts.solverBody.turn + (state.space.dimensions === 2 ? 1 : 3)] = 1;
  for (let i = 0, end = workspace.bodyLanesEnd; i < count; i++) end = active[i].place(work, end);
}
