/** Finds the bodies that met a face which turned meanwhile, as that of a flipper or a bat. A contact keeps its normal for a step. */
import type { int } from '../../../math/int.ts';
import { add, addScaled, cross, dot, length, load, Vec } from '../../../math/vec.ts';
import { ROUND } from '../../../shapes/geometry.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import { REVOLVED } from '../../../state/shapes.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { loadNormal } from '../contacts/contact-record.ts';
import { loadAxis } from '../contacts/rolling-side.ts';
import type { Neighbourhood } from './neighbourhood.ts';

/** In radians, in a step. The push is then off by half this on average. */
const LARGEST_SWING = 0.1;

const [normal, spin, axis] = [new Vec(), new Vec(), new Vec()];

/** Whether the shape at this end turned its contact's normal too far. Spin about an axis of symmetry turns none. */
function swings(state: State, end: int): boolean {
  const { bodies, shapes, pairs, dt } = state;
  const body = pairs.body[end];
  if (shapes.kind[pairs.shape[end]] === ROUND) return false;
  add(spin, load(spin, bodies.angularVelocity, body), load(axis, bodies.previousSpin, body));
  if (!(0.5 * length(spin) * dt > LARGEST_SWING)) return false;
  if (shapes.flags[pairs.shape[end]] & REVOLVED) addScaled(spin, spin, axis, -dot(spin, loadAxis(axis, state, end)));
  return 0.5 * length(cross(spin, spin, loadNormal(normal, state, end >> 1))) * dt > LARGEST_SWING;
}

/** A loose body gives one blow, which has the normal of its moment. And a face that does not turn may have given the normal. */
function sweeps(state: State, end: int): boolean {
  const { bodies, shapes, pairs } = state;
  const body = pairs.body[end];
  if (bodies.type[body] === DYNAMIC && bodies.firstJointEnd[body] === NONE) return false;
  if (bodies.type[pairs.body[end ^ 1]] !== DYNAMIC || !swings(state, end)) return false;
  return shapes.kind[pairs.shape[end ^ 1]] === ROUND || swings(state, end ^ 1);
}

/** Has those among the listed bodies take the step again. */
export function findSwungFaces(state: State, strays: Int32Array, neighbourhood: Neighbourhood): void {
  const { bodies, pairs } = state;
  for (let i = 1; i <= strays[0]; i++) {
    const body = strays[i];
    for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
      if (neighbourhood.isCrowded(state, body)) break;
      if (pairs.pointCount[end >> 1] > 0 && (sweeps(state, end) || sweeps(state, end ^ 1)))
        neighbourhood.choose(state, body, pairs.body[end ^ 1]);
    }
  }
}
