/** Finds the bodies that were struck again after a first blow had turned them, at a point that was no longer there. */
import { withRoom } from '../../../math/int-list.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import type { ContactEvents } from '../contacts/contact-events.ts';
import type { Neighbourhood } from './neighbourhood.ts';

/** Of a pair's size: how far its bodies may have strayed between their first blows and this one. */
const STALE = 0.5;

/** By body row, for those that were struck in this step. */
let firstStruck: Float64Array = new Float64Array(0);

/** Has them take the step again, where both are dynamic: a blow at two points apart would not keep angular momentum. */
export function findSecondBlows(
  state: State,
  { collisions, count }: ContactEvents,
  neighbourhood: Neighbourhood,
): void {
  const { bodies, pairs, dt } = state;
  const { body, size } = pairs;
  firstStruck = withRoom(firstStruck, bodies.capacity);
  for (let i = 0; i < 2 * count; i++) firstStruck[body[collisions[i >> 1].end ^ (i & 1)]] = Number.POSITIVE_INFINITY;
  for (let i = 0; i < 2 * count; i++) {
    const { end, time } = collisions[i >> 1];
    firstStruck[body[end ^ (i & 1)]] = Math.min(firstStruck[body[end ^ (i & 1)]], time);
  }
  for (let i = 0; i < count; i++) {
    const { end, time } = collisions[i];
    const a = body[end];
    const b = body[end ^ 1];
    if (bodies.type[b] !== DYNAMIC || neighbourhood.isCrowded(state, a)) continue;
    const strayed = bodies.offCourse[a] * (time - firstStruck[a]) + bodies.offCourse[b] * (time - firstStruck[b]);
    if (strayed > STALE * size[end >> 1] * dt && bodies.reach[a] + bodies.reach[b] > 0)
      neighbourhood.choose(state, a, b);
  }
}
