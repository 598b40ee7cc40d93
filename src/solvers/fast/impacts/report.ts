/** Hands an impact to the events, which are objects and so stay in JavaScript. Its numbers go by `work.impact`. */
import type { int } from '../../../math/int.ts';
import { load, store } from '../../../math/vec.ts';
import type { State } from '../../../state/state.ts';
import type { Workspace } from '../memory/workspace.ts';
import { ImpactReport } from './impact-report.ts';

/** After the point and the normal. */
const [SPEED, IMPULSE, TIME] = [6, 7, 8];

const received = new ImpactReport();

/** With `alone`, its impulse is that which would stop the body without the other pieces. */
export function reportImpact(
  state: State,
  workspace: Workspace,
  pair: int,
  report: ImpactReport,
  alone: boolean,
): void {
  const { impact } = workspace.work;
  store(impact, 0, report.point);
  store(impact, 1, report.normal);
  impact[SPEED] = report.speed;
  impact[IMPULSE] = report.impulse;
  impact[TIME] = report.time;
  receiveImpact(state, workspace, pair, +alone);
}

/** @hosted */
export function receiveImpact(
  state: State,
  { work: { impact }, contactEvents }: Workspace,
  pair: int,
  alone: int,
): void {
  load(received.point, impact, 0);
  load(received.normal, impact, 1);
  received.speed = impact[SPEED];
  received.impulse = impact[IMPULSE];
  received.time = impact[TIME];
  contactEvents.recordImpact(state, pair, received, alone !== 0);
}
