/** How far a pair's shapes sank into each other in the step just taken. */

import { isSolidPair } from '../../../collision/contacts/one-way.ts';
import { separate } from '../../../collision/narrow-phase/collide.ts';
import { placePair, placeShape, selectChild } from '../../../collision/placement.ts';
import type { int } from '../../../math/int.ts';
import { loadQuat, multiply, Quat, rotate } from '../../../math/quat.ts';
import { add, dot, load, set, subtract, Vec } from '../../../math/vec.ts';
import { Manifold } from '../../../shapes/manifold.ts';
import { Placed } from '../../../shapes/placed.ts';
import { BOUNCY, PASSING, ROLLING, SENSING } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { SINKING, STRAYING } from '../../../state/tolerances.ts';

const [placedA, placedB] = [new Placed(), new Placed()];
const manifold = new Manifold();
const [rotation, own] = [new Quat(), new Quat()];
const [between, vector] = [new Vec(), new Vec()];

/** Balls that bounce late go off in other directions, so they are allowed less. */
export const allowanceOf = ({ pairs: { flags, size } }: State, pair: int): number =>
  (flags[pair] & BOUNCY && flags[pair] & ROLLING ? STRAYING : SINKING) * size[pair];

/** The cheap part of the question. */
export const mayHaveSunk = (state: State, pair: int): boolean =>
  !(state.pairs.flags[pair] & (SENSING | PASSING)) && !(leastGap(state, pair) > -allowanceOf(state, pair));

/** That of a pair's shapes as they lie now. Beyond the margin it may be understated. */
export function measureGap(state: State, pair: int, margin: number): number {
  manifold.margin = margin;
  placePair(placedA, placedB, state, pair);
  separate(placedA, placedB, manifold, state.space, state.pairs.simplex[pair]);
  return manifold.separation;
}

/** As a multiple of their allowance, or 0 if they are within that or were already as deep. */
export function measureSinking(state: State, pair: int): number {
  const { pairs, space } = state;
  const allowed = allowanceOf(state, pair);
  const gap = measureGap(state, pair, 0);
  if (!(gap < -allowed)) return 0;
  // Across a seam, the solid face of a one-way shape is come at from its end.
  const inSolidFace = isSolidPair(state, pair, placedA, placedB, manifold.normal);
  selectChild(placeAtStart(placedA, state, pairs.shape[2 * pair]), pairs.child[pair]);
  placeAtStart(placedB, state, pairs.shape[2 * pair + 1]);
  separate(placedA, placedB, manifold, space, pairs.simplex[pair]);
  const sank = gap < manifold.separation - 0.1 * allowed;
  return sank && (inSolidFace || isSolidPair(state, pair, placedA, placedB, manifold.normal)) ? -gap / allowed : 0;
}

/** Shapes that were apart are at least as far apart as along the old normal, less what turning may have closed. */
function leastGap({ bodies, pairs }: State, pair: int): number {
  if (pairs.pointCount[pair] > 0 || pairs.expiry[pair] === 0) return Number.NEGATIVE_INFINITY;
  const { reference } = pairs;
  const a = pairs.body[2 * pair];
  const b = pairs.body[2 * pair + 1];
  subtract(between, load(between, bodies.center, b), load(vector, bodies.center, a));
  set(vector, reference[3 * pair], reference[3 * pair + 1], reference[3 * pair + 2]);
  const allowance = pairs.allowance[pair] - bodies.turned[a] - bodies.turned[b];
  return Math.max(allowance, pairs.leastAllowance[pair]) + dot(vector, between);
}

function placeAtStart(out: Placed, state: State, shape: int): Placed {
  const { bodies, shapes } = state;
  const body = shapes.body[shape];
  placeShape(out, state, shape);
  loadQuat(rotation, bodies.previousRotation, body);
  rotate(vector, load(vector, shapes.localPosition, shape), rotation);
  add(out.position, load(out.position, bodies.previousCenter, body), vector);
  multiply(out.rotation, rotation, loadQuat(own, shapes.localRotation, shape));
  return out;
}
