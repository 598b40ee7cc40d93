/**
 * Tells the contacts with a face that turns, such as a turntable or the wall of a drum. Rows that were fixed for the step
 * would send what it carries off along a tangent, so the direct solver has them turn with the face.
 */
import type { int } from '../../../math/int.ts';
import { cross, dot, length, load, subtract, Vec } from '../../../math/vec.ts';
import { ROUND } from '../../../shapes/geometry.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import { hasRim, REVOLVED, ROUNDED } from '../../../state/shapes.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { FLUSH } from '../../../state/tolerances.ts';
import { loadNormal, loadPush } from './contact-record.ts';
import { LEAST_LEAN, loadAxis } from './rolling-side.ts';

/** In radians a second. At 60 steps a second, what a slower face carries creeps outward by under a thousandth of its way. */
const LEAST_SPIN = 0.1;
/** Of its spin. Two bodies whose spins differ by less turn together. */
const TOGETHER = 0.25;

const [spin, axis, vector] = [new Vec(), new Vec(), new Vec()];

export const turns = ({ bodies }: State, body: int): boolean =>
  length(load(spin, bodies.angularVelocity, body)) > LEAST_SPIN;

export function turnsWith({ bodies }: State, body: int, other: int): boolean {
  load(spin, bodies.angularVelocity, body);
  return length(subtract(vector, spin, load(vector, bodies.angularVelocity, other))) < TOGETHER * length(spin);
}

/** Whether the normal at this end is fixed in its shape: on a flat side, or for a ball, on a round one that does not roll. */
function keepsNormal(state: State, end: int): boolean {
  const { bodies, shapes, pairs } = state;
  const shape = pairs.shape[end];
  if (!(shapes.flags[shape] & ROUNDED)) return true;
  if (shapes.kind[shape] === ROUND || !(shapes.flags[shape] & REVOLVED)) return false;
  const sine = length(cross(vector, loadAxis(axis, state, end), loadNormal(vector, state, end >> 1)));
  if (hasRim(shapes, shape) && sine < LEAST_LEAN) return true;
  const rolling = Math.abs(dot(axis, load(spin, bodies.angularVelocity, pairs.body[end])));
  if (shapes.kind[pairs.shape[end ^ 1]] !== ROUND || rolling >= LEAST_SPIN) return false;
  // Along the normal of its side, its two ends reach as far. A ball that has run on to an end leaves it.
  const { ends } = shapes;
  const at = 6 * shape;
  const cosine = dot(axis, loadPush(vector, state, end ^ 1));
  const tilt = (ends[at] - ends[at + 3]) * cosine + (ends[at + 1] - ends[at + 4]) * sine + ends[at + 2] - ends[at + 5];
  return Math.abs(tilt) < FLUSH * Math.abs(ends[at] - ends[at + 3]);
}

/** Between loose bodies that turn apart, it is not known which has the face. */
export function carries(state: State, end: int): boolean {
  const { bodies, shapes, pairs } = state;
  const body = pairs.body[end];
  const other = pairs.body[end ^ 1];
  if (bodies.type[other] !== DYNAMIC || !turns(state, body) || !keepsNormal(state, end)) return false;
  if (bodies.type[body] !== DYNAMIC || shapes.kind[pairs.shape[end ^ 1]] === ROUND) return true;
  if (bodies.reach[body] < bodies.reach[other]) return false;
  return bodies.firstJointEnd[body] !== NONE || turnsWith(state, body, other);
}
