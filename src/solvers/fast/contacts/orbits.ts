/**
 * Tells the contacts of a ball with a round shape that it hardly moves, such as a planet. Their normal turns as the ball goes on, and
 * rows that were fixed for the step would have it hop along tangents, and lose a little at each landing.
 */
import type { int } from '../../../math/int.ts';
import { ROUND } from '../../../shapes/geometry.ts';
import { REVOLVED } from '../../../state/shapes.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { UNEVEN } from '../../../state/tolerances.ts';

function touchesAnother({ bodies, pairs }: State, end: int): boolean {
  for (let other = bodies.firstEnd[pairs.body[end]]; other !== NONE; other = pairs.nextEnd[other])
    if (other !== end && pairs.pointCount[other >> 1] > 0) return true;
  return false;
}

/**
 * The side of the ball, or `NONE`. One that is caught between a heavy loose body and another may bear that one's weight. With a
 * normal that turned, the solve could find it squeezed out, where it would have stood.
 */
export function orbitingSideOf(state: State, pair: int): int {
  const { shapes, pairs } = state;
  const { inverseMass } = state.bodies;
  const side: int = +(inverseMass[pairs.body[2 * pair + 1]] > inverseMass[pairs.body[2 * pair]]);
  const end = 2 * pair + side;
  const other = pairs.shape[end ^ 1];
  if (shapes.kind[pairs.shape[end]] !== ROUND) return NONE;
  if (shapes.kind[other] !== ROUND && !(shapes.flags[other] & REVOLVED)) return NONE;
  const yielding = inverseMass[pairs.body[end ^ 1]];
  if (!(inverseMass[pairs.body[end]] > UNEVEN * yielding)) return NONE;
  return yielding > 0 && touchesAnother(state, end) ? NONE : side;
}
