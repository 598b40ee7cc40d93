/** Builds the rows of the parts that `joint-measures.ts` measures, at the poses of the piece's middle. */

import type { int } from '../../../math/int.ts';
import { loadQuat, multiply, normalizeQuat, Quat } from '../../../math/quat.ts';
import { atan2 } from '../../../math/trig.ts';
import { dot, isZero, load, scale, store, Vec } from '../../../math/vec.ts';
import { formOf, GEAR } from '../../../state/joints.ts';
import type { State } from '../../../state/state.ts';
import { Measure, measurePart } from '../../joint-measures.ts';
import type { System } from './system.ts';

const measure = new Measure();
const [a, b] = [0, 1].map(() => ({ center: new Vec(), rotation: new Quat() }));
const turn = new Quat();
const factors = new Vec();

/** Half of the Cayley transform of its trial spin. */
function place(out: typeof a, { links, lead }: System, link: int): typeof a {
  const { x, y, z } = scale(turn, load(factors, links.trial, 2 * link + 1), lead);
  turn.w = 1 + Math.sqrt(1 + x * x + y * y + z * z);
  load(out.center, links.place, link);
  multiply(out.rotation, normalizeQuat(turn, turn), loadQuat(out.rotation, links.rotation, link));
  return out;
}

/** The Cayley transform turns a hinge by 2·atan(ωh/2) in a piece. Returns that over ωh, by which a gear keeps its ratio at any speed. */
function shareTurned({ rows, links, lead }: System, row: int, weight: number): number {
  const along = (end: number): number => dot(measure.angularB, load(factors, links.trial, 2 * rows.link[end] + 1));
  const spin = isZero(measure.linear) ? along(2 * row + 1) - along(2 * row) : 0;
  const share = spin === 0 ? 1 : atan2(spin * lead, 1) / (spin * lead);
  rows.shortfall[row] = weight * spin * (1 - share);
  return share;
}

function buildTerm(system: System, state: State, row: int, index: number, weight: number): void {
  const { link, jacobian, source, term, speed } = system.rows;
  measure.value = term[row];
  measurePart(measure, state, source[row], index, place(a, system, link[2 * row]), place(b, system, link[2 * row + 1]));
  const factor =
    system.lead > 0 && formOf(state.parts, source[row]) === GEAR ? weight * shareTurned(system, row, weight) : weight;
  store(jacobian, 4 * row, scale(factors, measure.linear, -factor));
  store(jacobian, 4 * row + 1, scale(factors, measure.angularA, -factor));
  store(jacobian, 4 * row + 2, scale(factors, measure.linear, factor));
  store(jacobian, 4 * row + 3, scale(factors, measure.angularB, factor));
  speed[row] = weight * measure.value;
  if (system.lead === 0) term[row] = measure.value;
}

/** It leaves what the row measures in its `speed`. A head is the second term, whose force the joint reports. @uncompiled */
export function buildMeasuredRow(system: System, state: State, row: int): void {
  const { tail, index, source, speed } = system.rows;
  const { weight } = state.parts;
  buildTerm(system, state, row, tail[row] ? 1 : index[row], weight[2 * source[row] + 1]);
  if (!tail[row]) return;
  buildTerm(system, state, tail[row], 0, weight[2 * source[row]]);
  speed[row] += speed[tail[row]];
}
