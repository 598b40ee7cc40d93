/** Runs the kernels over what has been loaded. */
import type { State } from '../../state/state.ts';
import { applyFields } from './bodies/fields.ts';
import { resolveImpacts } from './impacts/impacts.ts';
import { FLOAT_BYTES, UNIFORM } from './memory/layouts.ts';
import { GYROSCOPE_BATCH } from './memory/work.ts';
import type { Workspace } from './memory/workspace.ts';

export function runSubsteps(state: State, workspace: Workspace): void {
  const { stepContext } = workspace;
  const gyroscopes = workspace.batches[GYROSCOPE_BATCH];
  const { begin, accelerate, move, notePush } = workspace.sets.body.kernels;
  const from = FLOAT_BYTES * workspace.firstBodyLane;
  const to = FLOAT_BYTES * workspace.bodyLanesEnd;
  runAll(workspace, 'prepare');
  begin(from, to);
  workspace.floats[UNIFORM.hasRows] = 0;
  for (let substep = 0; substep < stepContext.substeps; substep++) {
    stepContext.substepsDone = substep;
    if (state.fields) applyFields(state, workspace, state.fields);
    if (gyroscopes.count > 0) gyroscopes.kernels.toMean(gyroscopes.from, gyroscopes.to);
    if (resolveImpacts(state, workspace)) runAll(workspace, 'measure');
    accelerate(from, to);
    runAll(workspace, 'refresh');
    workspace.floats[UNIFORM.hasRows] = 1;
    runAll(workspace, 'solve');
    move(from, to);
    runAll(workspace, 'relax');
    runAll(workspace, 'total');
    if (substep + 1 < stepContext.substeps) notePush(from, to);
    if (gyroscopes.count > 0) gyroscopes.kernels.fromMean(gyroscopes.from, gyroscopes.to);
    workspace.direct.takeSubstep(state);
  }
  runAll(workspace, 'finish');
  for (let i = 0; i < workspace.activeCount; i++) state.work += stepContext.substeps * workspace.active[i].count;
}

/** Runs a kernel on each batch of constraints that has it. */
export function runAll({ active, activeCount }: Workspace, kernel: string): void {
  for (let i = 0; i < activeCount; i++) {
    const { kernels, from, to } = active[i];
    kernels[kernel]?.(from, to);
  }
}
