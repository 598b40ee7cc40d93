/** Runs the kernels over what has been loaded. */
import type { State } from '../../state/state.ts';
import { ITERATED } from './effort.ts';
import { applyFields } from './fields.ts';
import { resolveImpacts } from './impacts.ts';
import { FLOAT_BYTES, UNIFORM } from './layouts.ts';
import { GYROSCOPE_BATCH } from './work.ts';
import type { Workspace } from './workspace.ts';

export function runSubsteps(state: State, workspace: Workspace): void {
  const { pace } = workspace;
  const gyroscopes = workspace.batches[GYROSCOPE_BATCH];
  const direct = pace.method === ITERATED ? null : workspace.direct;
  const { begin, accelerate, move, notePush } = workspace.sets.body.kernels;
  const from = FLOAT_BYTES * workspace.firstBodyLane;
  const to = FLOAT_BYTES * workspace.bodyLanesEnd;
  runAll(workspace, 'prepare');
  begin(from, to);
  direct?.begin(state, workspace);
  for (let substep = 0; substep < pace.substeps; substep++) {
    workspace.floats[UNIFORM.substepsDone] = pace.substepsDone = substep;
    if (substep > 0) notePush(from, to);
    if (state.fields) applyFields(state, workspace, state.fields);
    if (gyroscopes.count > 0) gyroscopes.kernels.precess(gyroscopes.from, gyroscopes.to);
    if (resolveImpacts(state, workspace)) runAll(workspace, 'measure');
    accelerate(from, to);
    if (direct && substep > 0) runAll(workspace, 'steady');
    runAll(workspace, 'refresh');
    if (substep === 0 || workspace.work.solvedJoints[0] > 0) direct?.readRows(workspace);
    runAll(workspace, 'solve');
    direct?.solve(workspace, false);
    move(from, to);
    runAll(workspace, 'relax');
    direct?.solve(workspace, true);
    runAll(workspace, 'total');
  }
  runAll(workspace, 'finish');
}

/** Runs a kernel on each batch of constraints that has it. */
export function runAll({ active, activeCount }: Workspace, kernel: string): void {
  for (let i = 0; i < activeCount; i++) {
    const { kernels, from, to } = active[i];
    kernels[kernel]?.(from, to);
  }
}
