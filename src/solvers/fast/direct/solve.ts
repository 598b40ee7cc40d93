/**
 * A whole step of one island, or the projection of a figure that was iterated. This, and all that it reaches, is also
 * compiled to WebAssembly.
 */
import type { State } from '../../../state/state.ts';
import type { Work } from '../memory/work.ts';
import type { Island } from './island.ts';
import { loadSystem } from './load.ts';
import { projectSystem } from './projection.ts';
import { storeSystem } from './store.ts';
import { countSubsteps, takeSubstep } from './substep.ts';
import type { System } from './system.ts';

export function solveIsland(system: System, state: State, island: Island, work: Work): void {
  loadSystem(system, state, island);
  if (system.projects) {
    projectSystem(system, state);
    return;
  }
  const substeps = countSubsteps(system, state);
  system.substep = system.piece = state.dt / substeps;
  for (let substep = 0; substep < substeps; substep++) takeSubstep(system, state);
  storeSystem(system, state, work);
}
