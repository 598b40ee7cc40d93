import { findPairs } from '../../collision/broad-phase.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import { putToSleep } from '../../state/sleep.ts';
import type { State } from '../../state/state.ts';
import { SLEEP_TIME } from '../../state/tolerances.ts';
import type { Islands } from './islands.ts';

/** Of a body's size, in a step. Nothing would stop an island that drifts free, so it is quiet only below this. */
const ADRIFT_STRIDE = 1e-8;

function isAdrift({ bodies }: State, islands: Islands, body: number): boolean {
  if (islands.of(body).anchored) return false;
  const spin = bodies.angularVelocity;
  const turning = Math.abs(spin[3 * body]) + Math.abs(spin[3 * body + 1]) + Math.abs(spin[3 * body + 2]);
  return bodies.stride[body] / bodies.size[body] + turning > ADRIFT_STRIDE;
}

export function sleepQuietIslands(state: State, islands: Islands): void {
  if (!state.settings.sleep || !islands.fresh) return;
  const { quietTime, type } = state.bodies;
  const { items, count } = state.awakeBodies.list();
  for (let i = 0; i < count; i++) {
    const body = items[i];
    const quiet = quietTime[body] >= SLEEP_TIME && type[body] === DYNAMIC && !isAdrift(state, islands, body);
    if (!quiet) islands.of(body).restless = true;
  }
  for (let i = 0; i < count; i++) {
    const body = items[i];
    if (islands.of(body).restless) continue;
    // A pair found later would wake it again.
    findPairs(state);
    putToSleep(state, body, islands.of(body).root);
  }
}
