/**
 * Contacts are as stiff as their substeps are short. If that followed each `dt`, a pile would sink in a long frame and spring
 * up in a short one. So stiffness goes by the world's `pace`, a length of step that follows `dt` slowly. A longer step gets more
 * substeps, and in a shorter one each substep is softer.
 */
import type { State } from '../../state/state.ts';
import { substepsFor } from './islands/effort.ts';

/** Of the time that passes: the most that the pace changes by. A pile then has time to settle to its new stiffness. */
const DRIFT = 0.01;
/** A step has at most this many times its substeps, however long it is. */
const MOST_STRETCH = 8;

/** Once in each step. The exact solver asks for steps of any length, and chooses their substeps itself. */
export function followPace(state: State): void {
  const { dt, pace, settings } = state;
  if (pace === dt) return;
  const drift = DRIFT * Math.min(dt, MOST_STRETCH * pace);
  if (settings.solver === 'exact') state.pace = dt;
  else if (pace === 0) state.pace = Math.min(dt, settings.timeStep);
  else state.pace = Math.min(Math.max(dt, pace - drift), pace + drift);
}

/** How many substeps of the pace's length fill this step, at a level of effort. */
export const pacedSubsteps = ({ dt, pace, settings }: State, level: number): number =>
  substepsFor(level, settings.substeps) * Math.min(dt / pace, MOST_STRETCH);

/** How many it takes. */
export const takenSubsteps = (state: State, level: number): number =>
  Math.max(Math.round(pacedSubsteps(state, level)), substepsFor(level, state.settings.substeps));
