/** The `impact` events of the direct solver. */
import type { int } from '../../../math/int.ts';
import { add, copy, divide, load, ORIGIN, Vec } from '../../../math/vec.ts';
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

/** One impact for the points of a contact whose `push` is above zero, if any: at their mean, with the sum of those. */
export function reportImpact(system: System, state: State, first: int, landed: boolean): void {
  const { rows, links } = system;
  const pair = rows.source[first];
  let points = 0;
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
    add(report.point, report.point, loadRecorded(vector, state, anchor));
    points++;
  }
  if (points === 0) return;
  divide(report.point, points);
  add(report.point, report.point, load(vector, links.center, rows.link[2 * first + 1]));
  loadNormal(report.normal, state, pair);
  report.time = state.time + system.time + delay;
  state.pairs.flags[pair] |= STRUCK;
  system.contactEvents.recordImpact(state, pair, report);
}
