/** Builds the rows of joints at the bodies' present places. */

import type { int } from '../../../math/int.ts';
import { ALIGN, BEND, DISTANCE, formOf, PIN, SLIDE, TURN, TWIST, WINDS } from '../../../state/joints.ts';
import type { State } from '../../../state/state.ts';
import { buildMeasuredRow } from './measured-rows.ts';
import { buildRollers } from './rollers.ts';
import type { System } from './system.ts';
import { ELASTIC, type Rows } from './tables.ts';

/** In radians, in a piece. The Cayley transform turns a body by a twelfth of the square of this too little: 0.5%. */
export const LARGEST_TURN = 0.25;

export function buildParts(system: System, state: State): void {
  const { parts, joints } = state;
  const { rows, links, leaves, firstContactRow } = system;
  for (let row = 0; row < firstContactRow; row++) {
    const form = formOf(parts, rows.source[row]);
    if (form >= TURN) buildMeasuredRow(system, state, row);
    if (rows.index[row] > 0) continue;
    if (form === PIN) leaves.buildPin(system, rows, row, links, parts, joints);
    else if (form === TWIST) leaves.buildTwist(system, rows, row, links, parts, joints);
    else if (form === ALIGN) leaves.buildAlign(system, rows, row, links, parts, joints);
    else if (form === BEND) leaves.buildBend(system, rows, row, links, parts, joints);
    else if (form === DISTANCE) leaves.buildDistance(system, rows, row, links, parts, joints);
    else if (form === SLIDE) leaves.buildSlide(system, rows, row, links, parts, joints);
  }
  buildRollers(system, state);
}

/** Between two pieces: builds the rows, and reads their values. An angle that winds goes on from its last value. */
export function measureParts(system: System, state: State): void {
  const { rows, links, leaves } = system;
  const { parts, joints } = state;
  system.lead = 0;
  buildParts(system, state);
  for (let row = 0; row < system.firstContactRow; row++) {
    const part = rows.source[row];
    if (formOf(parts, part) === TWIST) {
      leaves.readTwist(system, rows, row, links, parts, joints);
      const turns = joints.flags[parts.joint[part]] & WINDS ? (rows.value[row] - rows.speed[row]) / (2 * Math.PI) : 0;
      rows.speed[row] += 2 * Math.PI * Math.round(turns);
    }
    rows.value[row] = rows.speed[row];
  }
}

/** The rows of a spring are clipped together, so they must have one stiffness: that which the quickest can follow. */
function evenOut({ response, group }: Rows, first: int): void {
  for (let row = first + 1; row < first + group[first]; row++)
    response[first] = Math.max(response[first], response[row]);
  response.fill(response[first], first, first + group[first]);
}

/** For the rows' present directions. */
export function measureResponses({ rows, links, leaves, firstContactRow }: System, { bodies }: State): void {
  for (let row = 0; row < rows.count; row++) {
    leaves.measureResponse(rows, row, links, bodies);
    if (!rows.tail[row]) continue;
    leaves.measureResponse(rows, rows.tail[row], links, bodies);
    rows.response[row] += rows.response[rows.tail[row]];
  }
  for (let row = 0; row < firstContactRow; row += rows.group[row]) if (rows.role[row] === ELASTIC) evenOut(rows, row);
}

/** Sets `spin` for these velocities of the bodies. A rod is taken to turn at the relative speed of their centres over its length. */
export function measureSpin(system: System, motion: Float64Array): void {
  const { link, value } = system.rows;
  const { items, count } = system.distances;
  let squared = 0;
  for (let at = 3; at < 6 * system.links.count; at += 6)
    squared = Math.max(
      squared,
      motion[at] * motion[at] + motion[at + 1] * motion[at + 1] + motion[at + 2] * motion[at + 2],
    );
  for (let i = 0; i < count; i++) {
    const a = 6 * link[2 * items[i]];
    const b = 6 * link[2 * items[i] + 1];
    let across = 0;
    for (let k = 0; k < 3; k++) across += (motion[b + k] - motion[a + k]) * (motion[b + k] - motion[a + k]);
    const length = Math.max(value[items[i]], system.size);
    squared = Math.max(squared, across / (length * length));
  }
  system.spin = Math.sqrt(squared);
}
