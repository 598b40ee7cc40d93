/**
 * Finds the bodies that passed through something for want of a contact, and has them take the step again. Where that is
 * too dear, a body is put back to where it touched, with its velocity, and has its impact as the next step begins.
 */
import { isVetoed } from '../../../collision/broad-phase/filter.ts';
import { callOnShapes } from '../../../collision/broad-phase/runner.ts';
import type { int } from '../../../math/int.ts';
import { IntList, withRoom } from '../../../math/int-list.ts';
import { add, addScaled, dot, length, load, scale, store, Vec } from '../../../math/vec.ts';
import { DYNAMIC, KINEMATIC } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { GROUND, NONE } from '../../../state/table.ts';
import { STRAYING, SWEEP_MOTION } from '../../../state/tolerances.ts';
import { greatestWorth } from '../islands/effort.ts';
import type { Workspace } from '../memory/workspace.ts';
import type { Neighbourhood } from './neighbourhood.ts';
import { listing, listMovingObstacles, listStaticObstacles, mayHaveGrazed, siftFastBodies } from './obstacles.ts';
import { ALLOWED_DEPTH, findPassage, Passage, shiftOf } from './passage.ts';

/** A body that is put back may then be in the way of another. None is put back more often than this in a step. */
const MOST_SETBACKS = 4;

const queue = new IntList();
/** By body row, for this step. */
let setbacks: Uint8Array = new Uint8Array(0);
const passage = new Passage();
const [start, end, vector, setback] = [new Vec(), new Vec(), new Vec(), new Vec()];
const obstacles = listing.take();

export function sweepFastBodies(state: State, workspace: Workspace): void {
  const { fastBodies, pendingBodies } = workspace.work;
  const { neighbourhood } = workspace.retakes;
  workspace.call(state, listStrayKinematicBodies);
  if (fastBodies[0] === 0) return;
  callOnShapes(state, workspace, siftFastBodies, neighbourhood.most);
  setbacks = withRoom(setbacks, state.bodies.capacity);
  queue.count = fastBodies[0] = 0;
  queue.pushAll(pendingBodies, 1, pendingBodies[0]);
  for (let i = 0; i < queue.count; i++) {
    const body = queue.items[i];
    if (mayHaveGrazed(state, body, neighbourhood.most)) sweep(state, body, neighbourhood, STRAYING);
    sweep(state, body, neighbourhood, ALLOWED_DEPTH);
  }
  for (let i = 0; i < queue.count; i++) setbacks[queue.items[i]] = 0;
}

function sweep(state: State, body: number, neighbourhood: Neighbourhood, depth: number): void {
  if (state.bodies.type[body] === DYNAMIC && neighbourhood.chosen.bodies.has(body)) return;
  passage.depth = depth;
  sweepAgainstStatic(state, body, neighbourhood);
  sweepAgainstMoving(state, body, neighbourhood);
}

/** The surface of one that turns leaves its straight course. @phase */
export function listStrayKinematicBodies({ bodies }: State, { work }: Workspace): void {
  const { awakeBodies, fastBodies, strayBodies } = work;
  const { type, turnStride, reach, offCourse, size } = bodies;
  for (let i = 1; i <= awakeBodies[0]; i++) {
    const body = awakeBodies[i];
    if (type[body] !== KINEMATIC) continue;
    offCourse[body] = turnStride[body] === 0 ? 0 : (0.5 * turnStride[body] * turnStride[body]) / reach[body];
    if (offCourse[body] > SWEEP_MOTION * size[body]) append(fastBodies, body);
    if (offCourse[body] > STRAYING * size[body]) append(strayBodies, body);
  }
}

function append(list: Int32Array, body: int): void {
  list[0] += 1;
  list[list[0]] = body;
}

function sweepAgainstStatic(state: State, body: number, neighbourhood: Neighbourhood): void {
  const { found, nearby } = obstacles;
  listStaticObstacles(state, body, obstacles);
  const worth = greatestWorth(state.bodies, body);
  passage.share = 1;
  for (let i = 0; i < found.count; i++) findPassage(passage, state, found.keyAt(i, 0), found.keyAt(i, 1), nearby);
  if (passage.share < 1 && !neighbourhood.choose(state, body, GROUND, worth)) putBack(state, body, passage.setback);
}

/** One that joints hold cannot be moved alone. */
const isFree = ({ bodies, awakeBodies }: State, body: number): boolean =>
  bodies.type[body] === DYNAMIC && bodies.firstJointEnd[body] === NONE && awakeBodies.has(body);

function sweepAgainstMoving(state: State, body: number, neighbourhood: Neighbourhood): void {
  const { found } = obstacles;
  listMovingObstacles(state, body, obstacles);
  // The form of the tree must not reach the result.
  found.sortByKeys();
  const worth = greatestWorth(state.bodies, body);
  for (let i = 0; i < found.count; i++) {
    const other = state.shapes.body[found.keyAt(i, 0)] + state.shapes.body[found.keyAt(i, 1)] - body;
    if (neighbourhood.members.leavesOut(state, other)) continue;
    if (isFree(state, body) || isFree(state, other) || !neighbourhood.isCrowded(state, body, worth))
      separate(state, found.keyAt(i, 0), found.keyAt(i, 1), neighbourhood, worth);
  }
}

/** If the compact shape went into the other, the one of the two that went further is put back. */
function separate(state: State, compact: number, other: number, neighbourhood: Neighbourhood, worth: number): void {
  passage.share = 1;
  if (!findPassage(passage, state, compact, other, obstacles.nearby)) return;
  const body = state.shapes.body[compact];
  const otherBody = state.shapes.body[other];
  if (isVetoed(state, body, otherBody) || neighbourhood.choose(state, body, otherBody, worth)) return;
  const further = length(shiftOf(start, state, otherBody)) > length(shiftOf(end, state, body));
  const yields = isFree(state, body) && !(further && isFree(state, otherBody));
  const chosen = yields ? body : otherBody;
  if (isFree(state, chosen) && setbacks[chosen] < MOST_SETBACKS)
    putBack(state, chosen, scale(setback, passage.setback, yields ? 1 : -1));
}

/** A body that is lifted so also loses the speed that gravity gave it on that way. One that only grazed goes on. */
function putBack(state: State, body: number, back: Vec): void {
  if (passage.depth < ALLOWED_DEPTH) return;
  const { bodies, pairs, gravity } = state;
  const gained = -2 * bodies.gravityScale[body] * dot(gravity, back);
  const squared = dot(load(vector, bodies.velocity, body), vector);
  if (gained > 0 && squared > gained) {
    const share = Math.sqrt(1 - gained / squared);
    store(
      bodies.lastAcceleration,
      body,
      addScaled(end, load(end, bodies.lastAcceleration, body), vector, (share - 1) / state.dt),
    );
    store(bodies.velocity, body, scale(vector, vector, share));
  }
  store(bodies.center, body, add(vector, load(vector, bodies.center, body), back));
  bodies.offCourse[body] += length(back);
  bodies.boundsExpiry[body] = 0;
  for (let at = bodies.firstEnd[body]; at !== NONE; at = pairs.nextEnd[at]) pairs.expiry[at >> 1] = 0;
  if (setbacks[body] < MOST_SETBACKS) queue.push(body);
  setbacks[body]++;
}
