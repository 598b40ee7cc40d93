import type { State } from '../state/state.ts';
import { fastSolver } from './fast/step.ts';
import type { Solver } from './solver.ts';

/** The solver that a state's settings ask for. */
export function solverFor(state: State): Solver {
  if (state.settings.solver === 'exact') throw new RangeError('options.solver must be \'fast\', but got "exact".');
  return fastSolver(state);
}
