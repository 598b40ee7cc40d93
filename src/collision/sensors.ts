/** Finds what has entered and left each sensor, after a step of either solver. */
import { add, load, subtract, Vec } from '../math/vec.ts';
import { Placed } from '../shapes/placed.ts';
import { APART } from '../state/pairs.ts';
import type { State } from '../state/state.ts';
import { TOUCH_GAP } from '../state/tolerances.ts';
import { Cast, castShapes } from './cast.ts';
import { collide } from './collide.ts';
import { removePair } from './pair-table.ts';
import { placePair } from './placement.ts';
import { isNear } from './proximity.ts';
import { setTouching } from './touching.ts';

const [a, b] = [new Placed(), new Placed()];
const cast = new Cast();
const point = new Vec();

/** Whether B, taken back along its motion in the last step as A saw it, goes into A. */
function passedThrough(state: State, pair: number): boolean {
  const { center, previousCenter } = state.bodies;
  const bodyA = state.pairs.body[2 * pair];
  const bodyB = state.pairs.body[2 * pair + 1];
  const back = load(cast.translation, previousCenter, bodyB);
  subtract(back, back, load(point, center, bodyB));
  subtract(back, back, load(point, previousCenter, bodyA));
  add(back, back, load(point, center, bodyA));
  cast.tolerance = TOUCH_GAP * TOUCH_GAP * state.pairs.size[pair];
  return castShapes(a, b, cast, state.space) && cast.fraction > 0 && cast.fraction < 1;
}

export function updateSensors(state: State): void {
  const { pairs, awakeBodies, awakeSensors } = state;
  const { items, count } = awakeSensors.list();
  // All entries come before any exit, so that moving from one part of a shape to the next is neither.
  for (let i = 0; i < count; i++) {
    const pair = items[i];
    placePair(a, b, state, pair);
    cast.manifold.margin = 0;
    collide(a, b, cast.manifold, state.space);
    const { separation } = cast.manifold;
    if (separation >= 0) pairs.flags[pair] |= APART;
    else pairs.flags[pair] &= ~APART;
    if (pairs.touching[pair] === 0 && (separation < 0 || passedThrough(state, pair))) setTouching(state, pair, 1);
  }
  for (let i = 0; i < count; i++) {
    const pair = items[i];
    if (pairs.flags[pair] & APART) setTouching(state, pair, 0);
    if (pairs.flags[pair] & APART && !isNear(state, pair)) removePair(state, pair);
    else if (!awakeBodies.has(pairs.body[2 * pair]) && !awakeBodies.has(pairs.body[2 * pair + 1]))
      awakeSensors.delete(pair);
  }
}
