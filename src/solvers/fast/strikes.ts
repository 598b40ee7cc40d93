/** Reports each collision once. The solvers may take it in several rounds, of which the later are its echoes. */
import { withRoom } from '../../math/int-list.ts';
import { recordEcho, recordImpact } from '../../state/events.ts';
import { STRUCK } from '../../state/pairs.ts';
import type { State } from '../../state/state.ts';
import type { ImpactReport } from './hit.ts';

/** Of a step: a slower impact of the same pair within this time is an echo. */
const ECHO_TIME = 0.25;

/** By pair row, for those that are `STRUCK`: the time, the speed and the place among the events of the last impact. */
let last: Float64Array = new Float64Array(0);

export function recordStrike(state: State, pair: number, report: ImpactReport): void {
  const { flags, capacity } = state.pairs;
  last = withRoom(last, 3 * capacity);
  if (
    flags[pair] & STRUCK &&
    report.time - last[3 * pair] < ECHO_TIME * state.dt &&
    report.speed < last[3 * pair + 1]
  ) {
    recordEcho(state, pair, report, last[3 * pair + 2]);
    return;
  }
  flags[pair] |= STRUCK;
  last[3 * pair] = report.time;
  last[3 * pair + 1] = report.speed;
  last[3 * pair + 2] = state.events.length;
  recordImpact(state, pair, report);
}
