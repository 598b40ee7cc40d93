/** When pairs begin and stop touching, under either solver. */
import type { int } from '../../math/int.ts';
import { describePair } from '../../state/events.ts';
import { SENSING, STOPPED } from '../../state/pairs.ts';
import { PARTIAL } from '../../state/shapes.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';

/** Whether other parts of the same two shapes touch. Events are per pair of shapes, not of parts. */
function otherPartsTouch({ bodies, shapes, pairs }: State, pair: number): boolean {
  const mine = 2 * pair + 1;
  if (!((shapes.flags[pairs.shape[mine]] | shapes.flags[pairs.shape[mine ^ 1]]) & PARTIAL)) return false;
  for (let end = bodies.firstEnd[pairs.body[mine]]; end !== NONE; end = pairs.nextEnd[end]) {
    if (end === mine || pairs.touching[end >> 1] === 0 || pairs.body[end ^ 1] !== pairs.body[mine ^ 1]) continue;
    const sameHere = shapes.index[pairs.shape[end]] === shapes.index[pairs.shape[mine]];
    if (sameHere && shapes.index[pairs.shape[end ^ 1]] === shapes.index[pairs.shape[mine ^ 1]]) return true;
  }
  return false;
}

/** Sets how many of a pair's points touch, and records the event if it begins or ends a contact or an overlap. @hosted */
export function setTouching(state: State, pair: int, points: int): void {
  const { pairs, shapes } = state;
  const before = pairs.touching[pair];
  const sensing = pairs.flags[pair] & SENSING;
  pairs.touching[pair] = points;
  if (points === 0) pairs.flags[pair] &= ~STOPPED;
  if (!sensing) state.touchingPoints += points - before;
  if (before > 0 === points > 0 || state.heard.size === 0) return;
  const name = sensing ? (points > 0 ? 'sensorEnter' : 'sensorExit') : points > 0 ? 'contactBegin' : 'contactEnd';
  if (!state.heard.has(name) || otherPartsTouch(state, pair)) return;
  if (!sensing) state.events.push({ name, ...describePair(state, pair) });
  for (let side = 0; sensing && side < 2; side++) {
    const [own, other] = [
      shapes.surface[pairs.shape[2 * pair + side]],
      shapes.surface[pairs.shape[2 * pair + 1 - side]],
    ];
    if (own.sensor && (own.detectSensors || !other.sensor))
      state.events.push({ name, ...describePair(state, pair, side) });
  }
}
