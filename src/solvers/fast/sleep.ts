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

/** Of a body's size per second. A slower body is still, whatever it does. */
const STILL = 0.002;
/** Per second. A slow body whose speed grows by more than this share is setting off, as a ball does on a gentle slope. */
const GATHERING = 0.04;

function isSettingOff({ bodies: { velocity, lastAcceleration, size } }: State, body: number): boolean {
  let squared = 0;
  let power = 0;
  for (let k = 3 * body; k < 3 * body + 3; k++) {
    squared += velocity[k] * velocity[k];
    power += velocity[k] * lastAcceleration[k];
  }
  return squared > STILL * STILL * size[body] * size[body] && power > GATHERING * squared;
}

/** To be called after `findPairsAfterMotion`: a pair that was found later would wake its bodies again. */
export function sleepQuietIslands(state: State, islands: Islands): void {
  if (!state.settings.sleep || !islands.fresh) return;
  const { quietTime, type } = state.bodies;
  const { items, count } = state.awakeBodies.list();
  for (let i = 0; i < count; i++) {
    const body = items[i];
    const quiet =
      quietTime[body] >= SLEEP_TIME &&
      type[body] === DYNAMIC &&
      !isAdrift(state, islands, body) &&
      !isSettingOff(state, body);
    if (!quiet) islands.of(body).restless = true;
  }
  for (let i = 0; i < count; i++) {
    const body = items[i];
    if (!islands.of(body).restless) putToSleep(state, body, islands.of(body).root);
  }
}
