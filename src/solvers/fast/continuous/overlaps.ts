/** Finds the shapes that sank into each other in the step just taken, since their bodies left the course that was foreseen. */
import { isSolidPair } from '../../../collision/contacts/one-way.ts';
import { collide } from '../../../collision/narrow-phase/collide.ts';
import { placePair, placeShape, selectChild } from '../../../collision/placement.ts';
import { loadQuat, multiply, Quat, rotate } from '../../../math/quat.ts';
import { add, dot, load, set, subtract, Vec } from '../../../math/vec.ts';
import { Manifold } from '../../../shapes/manifold.ts';
import { Placed } from '../../../shapes/placed.ts';
import { BOUNCY, PASSING, ROLLING, SENSING } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { SINKING, STRAYING } from '../../../state/tolerances.ts';
import type { Neighbourhood } from './neighbourhood.ts';

const [placedA, placedB] = [new Placed(), new Placed()];
const manifold = new Manifold();
const [rotation, own] = [new Quat(), new Quat()];
const [between, vector] = [new Vec(), new Vec()];

/** Has them take the step again. To be called when the pairs at the step's end have been found. */
export function findOverlaps(state: State, strayBodies: Int32Array, neighbourhood: Neighbourhood): void {
  const { bodies, pairs } = state;
  const { offCourse, size, firstEnd } = bodies;
  const { members, chosen } = neighbourhood;
  const count = strayBodies[0];
  strayBodies[0] = 0;
  for (let i = 1; i <= count; i++) {
    const body = strayBodies[i];
    for (let end = firstEnd[body]; end !== NONE && !neighbourhood.isCrowded(state, body); end = pairs.nextEnd[end]) {
      const other = pairs.body[end ^ 1];
      const otherOff = members.bodies.has(other) ? offCourse[other] : 0;
      if (offCourse[body] + otherOff <= allowanceOf(state, end >> 1)) continue;
      if (other < body && otherOff > STRAYING * size[other]) continue;
      if (chosen.bodies.has(body) && (chosen.bodies.has(other) || !members.bodies.has(other))) continue;
      if (members.leavesOut(state, other) || neighbourhood.isCrowded(state, other)) continue;
      if (hasSunk(state, end >> 1)) neighbourhood.choose(state, body, other);
    }
  }
}

/** Balls that bounce late go off in other directions, so they are allowed less. */
const allowanceOf = ({ pairs: { flags, size } }: State, pair: number): number =>
  (flags[pair] & BOUNCY && flags[pair] & ROLLING ? STRAYING : SINKING) * size[pair];

function hasSunk(state: State, pair: number): boolean {
  const { pairs, space } = state;
  const allowed = allowanceOf(state, pair);
  if (pairs.flags[pair] & (SENSING | PASSING) || leastGap(state, pair) > -allowed) return false;
  manifold.margin = 0;
  placePair(placedA, placedB, state, pair);
  collide(placedA, placedB, manifold, space, pairs.simplex[pair]);
  const gap = manifold.separation;
  if (!(gap < -allowed)) return false;
  selectChild(placeAtStart(placedA, state, pairs.shape[2 * pair]), pairs.child[pair]);
  placeAtStart(placedB, state, pairs.shape[2 * pair + 1]);
  collide(placedA, placedB, manifold, space, pairs.simplex[pair]);
  return gap < manifold.separation - 0.1 * allowed && isSolidPair(state, pair, placedA, placedB, manifold.normal);
}

/** Shapes that were apart are at least as far apart as along the old normal, less what turning may have closed. */
function leastGap({ bodies, pairs }: State, pair: number): number {
  if (pairs.pointCount[pair] > 0 || pairs.expiry[pair] === 0) return Number.NEGATIVE_INFINITY;
  const { reference } = pairs;
  const a = pairs.body[2 * pair];
  const b = pairs.body[2 * pair + 1];
  subtract(between, load(between, bodies.center, b), load(vector, bodies.center, a));
  set(vector, reference[3 * pair], reference[3 * pair + 1], reference[3 * pair + 2]);
  return pairs.allowance[pair] + dot(vector, between) - bodies.turned[a] - bodies.turned[b];
}

function placeAtStart(out: Placed, state: State, shape: number): Placed {
  const { bodies, shapes, awakeBodies } = state;
  const body = shapes.body[shape];
  placeShape(out, state, shape);
  if (!awakeBodies.has(body)) return out;
  loadQuat(rotation, bodies.previousRotation, body);
  rotate(vector, load(vector, shapes.localPosition, shape), rotation);
  add(out.position, load(out.position, bodies.previousCenter, body), vector);
  multiply(out.rotation, rotation, loadQuat(own, shapes.localRotation, shape));
  return out;
}
