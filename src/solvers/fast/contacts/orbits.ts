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

/** The side of the ball, or `NONE`. */
export function orbitingSideOf({ bodies: { inverseMass }, shapes, pairs }: State, pair: int): int {
  const side: int = +(inverseMass[pairs.body[2 * pair + 1]] > inverseMass[pairs.body[2 * pair]]);
  const end = 2 * pair + side;
  const other = pairs.shape[end ^ 1];
  if (shapes.kind[pairs.shape[end]] !== ROUND) return NONE;
  if (shapes.kind[other] !== ROUND && !(shapes.flags[other] & REVOLVED)) return NONE;
  return inverseMass[pairs.body[end]] > UNEVEN * inverseMass[pairs.body[end ^ 1]] ? side : NONE;
}
