/**
 * The fast solver: substeps of soft constraints, four at a time, in float32 on the motion since the step began.
 * The method is the soft step of Erin Catto's Box2D v3.
 */

import { findPairs, findPairsAfterMotion } from '../../collision/broad-phase.ts';
import type { Space } from '../../state/space.ts';
import type { State } from '../../state/state.ts';
import { moveKinematicBodies } from '../kinematic.ts';
import type { Solver } from '../solver.ts';
import { updateExpiredBounds } from './bounds.ts';
import { compile } from './compile.ts';
import { contactPoints } from './contact-record.ts';
import { calmBuriedBodies } from './crowding.ts';
import { groupIslands } from './islands.ts';
import { loadConstraints } from './load.ts';
import { updateManifolds } from './manifolds.ts';
import { expectPile } from './pile.ts';
import { sleepQuietIslands } from './sleep.ts';
import { storeResults } from './store.ts';
import { runSubsteps } from './substeps.ts';
import { sweepFastBodies } from './sweep.ts';
import type { Workspace } from './workspace.ts';
import { WorkspacePool } from './workspace-pool.ts';

function step(state: State, workspace: Workspace): void {
  const { islands } = workspace;
  expectPile(state);
  findPairs(state);
  workspace.lodge(state);
  workspace.pace.follow(state, workspace.work);
  const unevenContact = updateManifolds(state, workspace);
  workspace.relodge(state);
  calmBuriedBodies(state);
  groupIslands(state, workspace, unevenContact);
  for (let left = islands.efforts; left > 0; ) {
    // A field sees all bodies at one stage, so they are then solved together.
    const efforts = state.fields ? left : left & -left;
    loadConstraints(state, workspace, efforts);
    runSubsteps(state, workspace);
    storeResults(state, workspace);
    left -= efforts;
  }
  moveKinematicBodies(state);
  sweepFastBodies(state, workspace.work.fastBodies);
  updateExpiredBounds(state, workspace);
  findPairsAfterMotion(state, workspace);
  sleepQuietIslands(state, islands);
}

class FastSolver implements Solver {
  readonly contactPoints = contactPoints;
  private readonly pool: WorkspacePool;

  constructor(space: Space, module: WebAssembly.Module | null) {
    this.pool = new WorkspacePool(space, module);
  }

  backend(state: State): 'wasm' | 'js' {
    return this.pool.ranInWebAssembly(state) ? 'wasm' : 'js';
  }

  step(state: State): void {
    const workspace = this.pool.take(state);
    step(state, workspace);
    this.pool.giveBack(state, workspace);
  }
}

const solvers = new Map<Space | WebAssembly.Module, Solver>();

/** The fast solver on the back end that the state's settings ask for. Worlds share it. */
export function fastSolver({ space, settings }: State): Solver {
  const module = settings.backend === 'js' ? null : compile(space.kernels);
  if (!module && settings.backend === 'wasm') {
    throw new RangeError(
      "options.backend must be 'auto' or 'js' where WebAssembly SIMD is missing, forbidden or out of memory, but got \"wasm\".",
    );
  }
  const solver = solvers.get(module ?? space) ?? new FastSolver(space, module);
  solvers.set(module ?? space, solver);
  return solver;
}
