/**
 * The fast solver: substeps of soft constraints, four at a time, in float32 on the motion since the step began.
 * The method is the soft step of Erin Catto's Box2D v3.
 */

import { findPairs, findPairsAfterMotion } from '../../collision/broad-phase/broad-phase.ts';
import type { Space } from '../../state/space.ts';
import type { State } from '../../state/state.ts';
import { affordableThreads, poolFor, readyThreads } from '../../threads/pool.ts';
import { moveKinematicBodies } from '../kinematic.ts';
import type { Solver } from '../solver.ts';
import { updateExpiredBounds } from './bodies/bounds.ts';
import { foreseeFields } from './bodies/fields.ts';
import { contactPoints } from './contacts/contact-record.ts';
import { calmBuriedBodies } from './contacts/crowding.ts';
import { updateManifolds } from './contacts/manifolds.ts';
import { chooseFrictions } from './contacts/static-friction.ts';
import { untangle } from './contacts/tangles.ts';
import { findArcs } from './continuous/arcs.ts';
import { findOverlaps } from './continuous/overlaps.ts';
import { findOverruns } from './continuous/overruns.ts';
import { findRicochets } from './continuous/ricochets.ts';
import { sweepFastBodies } from './continuous/sweep.ts';
import { findSwungFaces } from './continuous/swung-faces.ts';
import { DIRECT } from './islands/effort.ts';
import { groupIslands } from './islands/find-islands.ts';
import { lendIslands } from './islands/lend.ts';
import { returnLentIslands } from './islands/loans.ts';
import { sleepQuietIslands } from './islands/sleep.ts';
import { loadConstraints } from './load.ts';
import { compile } from './memory/compile.ts';
import { expectPile } from './memory/pile.ts';
import type { Workspace } from './memory/workspace.ts';
import { usesThreads, WorkspacePool } from './memory/workspace-pool.ts';
import { followPace, takenSubsteps } from './pace.ts';
import { storeResults } from './store.ts';
import { runSubsteps } from './substeps.ts';

function solveLevel(state: State, workspace: Workspace, level: number): void {
  loadConstraints(state, workspace, level);
  runSubsteps(state, workspace);
  storeResults(state, workspace);
}

function solveIslands(state: State, workspace: Workspace): void {
  const { islands, direct, members } = workspace;
  if (state.fields) {
    // A field sees all bodies at one stage, so they have one level, and the direct solver keeps in step with it.
    const level = Math.max(31 - Math.clz32(islands.efforts & ~(1 << DIRECT)), 0);
    direct.loadAll(state, members.bodies, takenSubsteps(state, level));
    solveLevel(state, workspace, level);
    direct.storeAll(state, workspace.work);
    return;
  }
  if (islands.efforts & (1 << DIRECT)) direct.solveAll(state, members.bodies, workspace);
  for (let level = 0; level < DIRECT; level++) if (islands.efforts & (1 << level)) solveLevel(state, workspace, level);
}

/** Takes the workspace's members through `state.dt`, and chooses those that must take it again. */
function advance(state: State, workspace: Workspace): void {
  const { islands, members, retakes } = workspace;
  workspace.lodge(state);
  findPairs(state, workspace);
  members.follow(state);
  workspace.relodge(state);
  workspace.stepContext.follow(state, workspace.work);
  updateManifolds(state, workspace);
  members.follow(state);
  if (members.depth > 0) retakes.wholeStep.keep(state, members);
  workspace.firstFree = 0;
  untangle(state, members);
  calmBuriedBodies(state, members);
  chooseFrictions(state, members);
  if (state.fields) foreseeFields(state, workspace, state.fields);
  groupIslands(state, workspace);
  workspace.contactEvents.expect(state, workspace.work.approaching);
  if (lendIslands(state, workspace)) islands.efforts |= 1 << DIRECT;
  solveIslands(state, workspace);
  returnLentIslands(state, workspace);
  workspace.contactEvents.finish(state);
  moveKinematicBodies(state, members.bodies);
  if (members.joints.size > 0 && workspace.work.strayBodies[0] > 0)
    workspace.direct.projectAll(state, members.bodies, workspace);
  retakes.neighbourhood.clear();
  findArcs(state, workspace);
  findOverruns(state, workspace);
  sweepFastBodies(state, workspace);
  findSwungFaces(state, workspace);
  findRicochets(state, workspace);
  updateExpiredBounds(state, workspace);
  findPairsAfterMotion(state, workspace);
  findOverlaps(state, workspace);
  workspace.yielding.findOverloads(state, retakes.neighbourhood);
}

function step(state: State, workspace: Workspace): void {
  const { retakes } = workspace;
  state.work = 0;
  followPace(state);
  expectPile(state);
  retakes.begin(state);
  advance(state, workspace);
  sleepQuietIslands(state, workspace);
  retakes.retake(state, workspace, advance);
  workspace.yielding.end(state);
}

class FastSolver implements Solver {
  readonly contactPoints = contactPoints;
  private readonly pool: WorkspacePool;
  private readonly mostThreads: number;

  constructor(pool: WorkspacePool, mostThreads: number) {
    this.pool = pool;
    this.mostThreads = mostThreads;
    if (mostThreads > 1) poolFor(mostThreads);
  }

  backend(state: State): 'wasm' | 'js' {
    return this.pool.ranInWebAssembly(state) ? 'wasm' : 'js';
  }

  threads(state: State): number {
    return this.pool.ranInWebAssembly(state) ? readyThreads(this.mostThreads) : 1;
  }

  handOver(from: State, to: State): void {
    this.pool.handOver(from, to);
  }

  step(state: State): void {
    const workspace = this.pool.take(state, this.mostThreads);
    const governor = usesThreads(state, this.mostThreads) ? workspace.governor : null;
    workspace.threads = governor?.begin() ?? 1;
    step(state, workspace);
    governor?.end();
    this.pool.giveBack(state, workspace);
  }
}

const pools = new Map<Space | WebAssembly.Module, WorkspacePool>();

/** The fast solver on the back end that the state's settings ask for, and on at most so many threads. */
export function fastSolver({ space, settings }: State, threads = 1): Solver {
  const module = settings.backend === 'js' ? null : compile(space.kernels);
  if (!module && settings.backend === 'wasm') {
    throw new RangeError(
      "options.backend must be 'auto' or 'js' where WebAssembly SIMD is missing, forbidden or out of memory, but got \"wasm\".",
    );
  }
  const pool = pools.get(module ?? space) ?? new WorkspacePool(space, module);
  pools.set(module ?? space, pool);
  return new FastSolver(pool, module ? affordableThreads(threads) : 1);
}
