/** Runs the kernels over what has been loaded. */
import type { State } from '../../state/state.ts';
import type { Batch } from './batch.ts';
import { applyFields } from './fields.ts';
import { resolveImpacts } from './impacts.ts';
import type { Workspace } from './workspace.ts';

export function runSubsteps(state: State, workspace: Workspace): void {
  const { pace, constraints, gyroscopes } = workspace;
  const { begin, accelerate, move, settle } = workspace.sets.body.kernels;
  const from = Float32Array.BYTES_PER_ELEMENT * workspace.firstBodyLane;
  const to = Float32Array.BYTES_PER_ELEMENT * workspace.bodyLanesEnd;
  runAll(constraints, 'prepare');
  begin(from, to);
  for (let substep = 0; substep < pace.substeps; substep++) {
    pace.elapsed = substep * pace.substep;
    if (substep > 0) settle(from, to);
    if (state.fields) applyFields(state, workspace, state.fields);
    if (gyroscopes.to > gyroscopes.from) gyroscopes.kernels.precess(gyroscopes.from, gyroscopes.to);
    if (resolveImpacts(state, workspace)) runAll(workspace.contacts, 'measure');
    accelerate(from, to);
    runAll(constraints, 'refresh');
    runAll(constraints, 'solve');
    move(from, to);
    runAll(constraints, 'relax');
  }
  runAll(constraints, 'finish');
}

/** Runs a kernel on each batch that has both it and items. */
function runAll(batches: readonly Batch[], kernel: string): void {
  for (let i = 0; i < batches.length; i++) {
    const { kernels, from, to } = batches[i];
    if (to > from) kernels[kernel]?.(from, to);
  }
}
