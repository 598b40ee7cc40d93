/** The `impact` events of the direct solver. */
import type { int } from '../../../math/int.ts';
import { add, addScaled, copy, divide, load, ORIGIN, Vec } from '../../../math/vec.ts';
import { STRUCK } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { LANDING_SPEED } from '../../../state/tolerances.ts';
import { loadNormal, loadRecorded, pointStart } from '../contacts/contact-record.ts';
import { ImpactReport } from '../impacts/impact-report.ts';
import type { System } from './system.ts';
import { NORMAL } from './tables.ts';

const report = new ImpactReport();
const vector = new Vec();

/** After a piece: the points that carried nothing, and were stopped in it. A pair lands once in a step. */
export function reportLandings(system: System, state: State): void {
  const { rows } = system;
  const { pairs, gravity, dt } = state;
  for (let first = system.firstContactRow; first < rows.count; first++) {
    const pair = rows.source[first];
    if (rows.role[first] !== NORMAL || rows.index[first] > 0 || pairs.flags[pair] & STRUCK) continue;
    const { x, y, z } = loadNormal(vector, state, pair);
    const least = LANDING_SPEED * pairs.size[pair] + Math.abs(gravity.x * x + gravity.y * y + gravity.z * z) * dt;
    for (let row = first; row < first + pairs.pointCount[pair]; row++) {
      rows.push[row] = rows.force[row] === 0 && -rows.startSpeed[row] > least ? rows.impulse[row] : 0;
    }
    reportImpact(system, state, first, true);
  }
}

/** One impact for the points of a contact whose `push` is above zero, if any: the sum of those, at their centre. */
export function reportImpact(system: System, state: State, first: int, landed: boolean): void {
  const { rows, links } = system;
  const pair = rows.source[first];
  let pushed = 0;
  let delay = 0;
  report.speed = report.impulse = 0;
  copy(report.point, ORIGIN);
  for (let row = first; row < first + state.pairs.pointCount[pair]; row++) {
    if (!(rows.push[row] > 0)) continue;
    const speed = rows.startSpeed[row];
    const gap = landed ? Math.max(rows.value[row] - system.piece * rows.meanSpeed[row], 0) : 0;
    const approach = Math.sqrt(Math.max(speed * speed - 2 * Math.min(rows.acceleration[row], 0) * gap, 0));
    delay = Math.min((2 * gap) / (approach - speed), system.piece);
    // What the piece applied also bore the weight, from then to its end.
    const weight = landed ? Math.max(-rows.acceleration[row], 0) * (system.piece - delay) : 0;
    report.speed = Math.max(report.speed, approach);
    report.impulse += (rows.push[row] * approach) / (approach + weight);
    const anchor = pointStart(state, pair, row - first) + state.contactLayout.point.anchor;
    addScaled(report.point, report.point, loadRecorded(vector, state, anchor), rows.push[row]);
    pushed += rows.push[row];
  }
  if (pushed === 0) return;
  divide(report.point, pushed);
  const link = rows.link[2 * first + 1];
  add(report.point, report.point, load(vector, links.center, link));
  // After a landing the piece has been taken: back to its start, and on to the moment of touch.
  if (landed) {
    addScaled(report.point, report.point, load(vector, links.mean, 2 * link), -system.piece);
    addScaled(report.point, report.point, load(vector, links.velocity, 2 * link), delay);
  }
  loadNormal(report.normal, state, pair);
  report.time = state.time + system.time + delay;
  state.pairs.flags[pair] |= STRUCK;
  system.contactEvents.recordImpact(state, pair, report);
}
