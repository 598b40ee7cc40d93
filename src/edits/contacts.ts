/** Keeps a body's pairs true when the user changes it. */
import { updateBodyBounds } from '../collision/broad-phase/bounds.ts';
import { shapesMeet } from '../collision/broad-phase/filter.ts';
import { removePair } from '../collision/broad-phase/pair-table.ts';
import { combineSurfaces } from '../collision/contacts/materials.ts';
import { EDITED, SENSING, VETOED } from '../state/pairs.ts';
import { SENSOR } from '../state/shapes.ts';
import { awakeSetOf, wake, wakeIfAsleep } from '../state/sleep.ts';
import type { State } from '../state/state.ts';
import { NONE } from '../state/table.ts';

/** Wakes a body and all that is near enough to lean on it or floats in it, and has their manifolds found again. */
export function stirAround(state: State, body: number): void {
  const { bodies, pairs } = state;
  wake(state, body);
  for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
    const pair = end >> 1;
    pairs.expiry[pair] = 0;
    pairs.flags[pair] |= EDITED;
    const floats = state.shapes.surface[pairs.shape[end]].fluid && pairs.touching[pair] > 0;
    if (floats || !(pairs.flags[pair] & SENSING)) wakeIfAsleep(state, pairs.body[end ^ 1]);
    awakeSetOf(state, pair).add(pair);
  }
}

/** After a change to surfaces, filters, joints or ignored bodies: drops the pairs that no longer meet, and looks for new ones. */
export function reviewPairs(state: State, body: number): void {
  const { bodies, shapes, pairs } = state;
  stirAround(state, body);
  for (let end = bodies.firstEnd[body]; end !== NONE; ) {
    const pair = end >> 1;
    const [a, b] = [pairs.shape[2 * pair], pairs.shape[2 * pair + 1]];
    const sensing = ((shapes.flags[a] | shapes.flags[b]) & SENSOR) !== 0 || (pairs.flags[pair] & VETOED) !== 0;
    end = pairs.nextEnd[end];
    if (shapesMeet(state, a, b) && sensing === ((pairs.flags[pair] & SENSING) !== 0)) combineSurfaces(state, pair);
    else removePair(state, pair);
  }
  updateBodyBounds(state, body, true);
}

/** For a shape that goes or changes: wakes the other body of a pair, if it touches the shape or floats in it. */
export function stirAt(state: State, end: number): void {
  const { pairs, shapes } = state;
  const pair = end >> 1;
  const bears = !(pairs.flags[pair] & SENSING) || shapes.surface[pairs.shape[end]].fluid;
  if (bears && pairs.touching[pair] + pairs.pointCount[pair] > 0) wakeIfAsleep(state, pairs.body[end ^ 1]);
  if (pairs.flags[pair] & SENSING) state.awakeSensors.add(pair);
}
