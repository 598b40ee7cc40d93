/**
 * The fast solver: substeps of soft constraints, four at a time, in float32 on the motion since the step began.
 * The method is the soft step of Erin Catto's Box2D v3.
 */

import { findPairs, findPairsAfterMotion } from '../../collision/broad-phase/broad-phase.ts';
import type { Space } from '../../state/space.ts';
import type { State } from '../../state/state.ts';
import { moveKinematicBodies } from '../kinematic.ts';
import type { Solver } from '../solver.ts';
import { updateExpiredBounds } from './bodies/bounds.ts';
import { contactPoints } from './contacts/contact-record.ts';
import { calmBuriedBodies } from './contacts/crowding.ts';
import { updateManifolds } from './contacts/manifolds.ts';
import { chooseFrictions } from './contacts/static-friction.ts';
import { sweepFastBodies } from './continuous/sweep.ts';
import { lendStruckIslands, returnStruckIslands } from './impacts/blows.ts';
import { DIRECT, substepsFor } from './islands/effort.ts';
import { groupIslands } from './islands/islands.ts';
import { sleepQuietIslands } from './islands/sleep.ts';
import { loadConstraints } from './load.ts';
import { compile } from './memory/compile.ts';
import { expectPile } from './memory/pile.ts';
import type { Workspace } from './memory/workspace.ts';
import { WorkspacePool } from './memory/workspace-pool.ts';
import { storeResults } from './store.ts';
import { runSubsteps } from './substeps.ts';

function solveLevel(state: State, workspace: Workspace, level: number): void {
  loadConstraints(state, workspace, level);
  runSubsteps(state, workspace);
  storeResults(state, workspace);
}

function solveIslands(state: State, workspace: Workspace): void {
  const { islands, direct } = workspace;
  state.work = 0;
  if (state.fields) {
    // A field sees all bodies at one stage, so they have one level, and the direct solver keeps in step with it.
    const level = Math.max(31 - Math.clz32(islands.efforts & ~(1 << DIRECT)), 0);
    direct.loadAll(state, substepsFor(level, state.settings.substeps));
    solveLevel(state, workspace, level);
    direct.storeAll(state, workspace.work);
    return;
  }
  if (islands.efforts & (1 << DIRECT)) direct.solveAll(state, workspace.work);
  for (let level = 0; level < DIRECT; level++) if (islands.efforts & (1 << level)) solveLevel(state, workspace, level);
}

function step(state: State, workspace: Workspace): void {
  const { islands } = workspace;
  expectPile(state);
  findPairs(state);
  workspace.lodge(state);
  workspace.pace.follow(state, workspace.work);
  updateManifolds(state, workspace);
  workspace.relodge(state);
  workspace.pace.follow(state, workspace.work);
  calmBuriedBodies(state);
  chooseFrictions(state);
  groupIslands(state, workspace);
  if (lendStruckIslands(state, workspace)) islands.efforts |= 1 << DIRECT;
  solveIslands(state, workspace);
  returnStruckIslands(state, workspace);
  workspace.contactEvents.finish(state);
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
