/** Tells the contacts whose points the direct solver can follow through a step, as a round shape turns on a face. */
import type { int } from '../../../math/int.ts';
import { loadQuat, Quat, rotate } from '../../../math/quat.ts';
import { cross, length, load, set, subtract, Vec } from '../../../math/vec.ts';
import { hasRim, REVOLVED, ROUNDED } from '../../../state/shapes.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { loadNormal } from './contact-record.ts';

/** A sine. A rim that leans less than this lies flat, and has no one lowest point. */
export const LEAST_LEAN = 0.02;

const [axis, spin, vector] = [new Vec(), new Vec(), new Vec()];
const rotation = new Quat();

/** That of the capsule, cylinder or cone at this end of a pair. */
export function loadAxis(out: Vec, { bodies, shapes, pairs }: State, end: int): Vec {
  rotate(out, set(out, 0, 1, 0), loadQuat(rotation, shapes.localRotation, pairs.shape[end]));
  return rotate(out, out, loadQuat(rotation, bodies.rotation, pairs.body[end]));
}

/** Whether the rim at this end of a pair leans by more than its axis turns in the step. Else its lowest point may leap. */
function leans(state: State, end: int): boolean {
  const { bodies, pairs } = state;
  loadAxis(axis, state, end);
  load(spin, bodies.angularVelocity, pairs.body[end]);
  subtract(spin, spin, load(vector, bodies.angularVelocity, pairs.body[end ^ 1]));
  const turn = state.dt * length(cross(spin, spin, axis));
  return length(cross(vector, loadNormal(vector, state, end >> 1), axis)) > Math.max(turn, LEAST_LEAN);
}

/** Whether the shape at this end has `ends`, and a lowest point or line that moves over it. */
export function rollsAt(state: State, end: int): boolean {
  const { pairs, shapes } = state;
  return (shapes.flags[pairs.shape[end]] & REVOLVED) !== 0 && (!hasRim(shapes, pairs.shape[end]) || leans(state, end));
}

/** The side of a pair whose shape is a ball, capsule, cylinder or cone, if the other has only flat sides; else `NONE`. */
export function rollingSideOf(state: State, pair: int): int {
  const { pairs, shapes } = state;
  const side: int = +((shapes.flags[pairs.shape[2 * pair]] & ROUNDED) === 0);
  if (shapes.flags[pairs.shape[2 * pair + 1 - side]] & ROUNDED) return NONE;
  return rollsAt(state, 2 * pair + side) ? side : NONE;
}
