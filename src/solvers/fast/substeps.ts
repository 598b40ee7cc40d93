/** Runs the kernels over what has been loaded. */
import { withRoom } from '../../math/int-list.ts';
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
  const rigidJoints = direct !== null && workspace.work.solvedJoints[0] > 0;
  const { begin, accelerate, move, notePush } = workspace.sets.body.kernels;
  const from = FLOAT_BYTES * workspace.firstBodyLane;
  const to = FLOAT_BYTES * workspace.bodyLanesEnd;
  runAll(workspace, 'prepare');
  begin(from, to);
  workspace.floats[UNIFORM.hasRows] = 0;
  direct?.begin(state, workspace);
  for (let substep = 0; substep < pace.substeps; substep++) {
    pace.substepsDone = substep;
    if (substep > 0) notePush(from, to);
    if (substep > 0 && rigidJoints) runAll(workspace, 'steady');
    if (state.fields) applyFields(state, workspace, state.fields);
    if (gyroscopes.count > 0) gyroscopes.kernels.precess(gyroscopes.from, gyroscopes.to);
    if (resolveImpacts(state, workspace)) runAll(workspace, 'measure');
    accelerate(from, to);
    if (rigidJoints) refreshRigidJoints(workspace);
    else refreshJoints(workspace);
    if (substep === 0 || rigidJoints) direct?.readRows(workspace);
    runAll(workspace, 'solve');
    direct?.solve(workspace, false);
    move(from, to);
    runAll(workspace, 'relax');
    direct?.solve(workspace, true);
    runAll(workspace, 'total');
  }
  runAll(workspace, 'finish');
}

function refreshJoints(workspace: Workspace): void {
  runAll(workspace, 'refresh');
  workspace.floats[UNIFORM.hasRows] = 1;
}

let otherMovers: Float32Array = new Float32Array(0);

/**
 * A joint takes its targets from velocities in which only the joints before it have moved their forces to new rows. Rigid
 * joints cannot bear that error, so they take their targets once more, from the velocities as they were before.
 */
function refreshRigidJoints(workspace: Workspace): void {
  const { floats, firstMover, firstBodyLane: end } = workspace;
  otherMovers = withRoom(otherMovers, end - firstMover);
  const other = otherMovers;
  for (let at = firstMover; at < end; at++) other[at - firstMover] = floats[at];
  refreshJoints(workspace);
  for (let at = firstMover; at < end; at++) {
    const moved = floats[at];
    floats[at] = other[at - firstMover];
    other[at - firstMover] = moved;
  }
  refreshJoints(workspace);
  for (let at = firstMover; at < end; at++) floats[at] = other[at - firstMover];
}

/** Runs a kernel on each batch of constraints that has it. */
export function runAll({ active, activeCount }: Workspace, kernel: string): void {
  for (let i = 0; i < activeCount; i++) {
    const { kernels, from, to } = active[i];
    kernels[kernel]?.(from, to);
  }
}
