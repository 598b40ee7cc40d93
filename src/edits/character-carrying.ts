/** Takes characters through a step: along with their ground, and out of the way of what moves into them. */

import { updateBodyBounds } from '../collision/broad-phase/bounds.ts';
import { shapesMeet } from '../collision/broad-phase/filter.ts';
import type { Walker } from '../collision/queries/character-controller.ts';
import type { Found } from '../collision/queries/search.ts';
import { loadedQuat, storeQuat, type XYZW } from '../math/quat.ts';
import {
  add,
  addScaled,
  copy,
  dot,
  isZero,
  load,
  loaded,
  ORIGIN,
  scale,
  store,
  subtract,
  Vec,
  type XYZ,
} from '../math/vec.ts';
import { DYNAMIC, originOf } from '../state/bodies.ts';
import { rememberPose } from '../state/sleep.ts';
import type { State } from '../state/state.ts';
import { removePairsAt } from './bodies.ts';
import { capsuleAt, characterAt, finishWalk, rowOfCharacter, walkerFor } from './characters.ts';
import { bearDown, type Foothold, footholdOf, groundVelocityAt, pointOn, pointVelocity } from './footholds.ts';
import { setVelocities } from './motion.ts';

/** Of a character's radius: the least `reach` of a dynamic body that it rides, rather than treads on. */
const LEAST_PLATFORM = 2;

const vector = new Vec();

/** Takes it along with its ground for a step. What goes more with that ground than not is not in the way, wherever it now stands. */
function convey(state: State, walker: Walker, ground: number, way: XYZ, dt: number): void {
  const from = copy(new Vec(), walker.position);
  walker.filter.ignores = (other) =>
    other === ground || 2 * dt * dot(pointVelocity(state, other, from), way) > dot(way, way);
  walker.glide(way);
  walker.filter.ignores = null;
}

/** A character, as a step found it. */
interface Rider {
  readonly body: number;
  readonly id: number;
  readonly start: XYZ;
  readonly previousCenter: XYZ;
  readonly previousRotation: XYZW;
  /** What it stands on, or what is rising to meet it in this step, if that may move. */
  readonly ground: Found | null;
  readonly foothold: Foothold | null;
  /** Whether its body has a velocity on loan from that ground. */
  readonly borrows: boolean;
}

/** Ground that will reach it in this step. */
function risingGround(state: State, walker: Walker, reach: number, dt: number): Found | null {
  const below = walker.groundBelow(reach);
  if (!below) return null;
  const gap = below.distance * dot(below.normal, walker.up);
  return dt * dot(groundVelocityAt(state, below), below.normal) > gap ? below : null;
}

/** For this step, its kinematic body must not hold dynamic ground down. */
function liftContacts(state: State, body: number, ground: number): void {
  const { bodies, pairs } = state;
  if (bodies.type[ground] !== DYNAMIC) return;
  bodies.footing[body] = bodies.id[ground];
  removePairsAt(state, body, (end) => !shapesMeet(state, pairs.shape[end], pairs.shape[end ^ 1]));
}

/** The next step finds those pairs again, unless it still stands there. */
function restoreContacts(state: State, { body, id }: Rider): void {
  if (state.bodies.footing[body] === 0) return;
  state.bodies.footing[body] = 0;
  if (state.bodies.id[body] === id) updateBodyBounds(state, body, true);
}

/** A smaller thing is loose underfoot. It must not lend its speed to a body that nothing can stop, or the two would fling it on. */
function isPlatform({ bodies, shapes }: State, { shape }: Found, radius: number): boolean {
  const body = shapes.body[shape];
  return bodies.type[body] !== DYNAMIC || bodies.reach[body] > LEAST_PLATFORM * radius;
}

/**
 * Its body goes through the step at its ground's velocity. At rest it would be an immovable post to the cargo beside it.
 * One that has been given a motion of its own keeps that.
 */
function board(state: State, body: number, dt: number): Rider {
  const { bodies } = state;
  const [walker, { radius }] = [walkerFor(state, body), capsuleAt(state, body)];
  const stirs = walker.isNearMotion(radius);
  const underfoot = stirs ? walker.ground() : null;
  const ground = underfoot ?? (stirs ? risingGround(state, walker, radius, dt) : null);
  if (underfoot) bearDown(state, body, underfoot, dt);
  if (ground) liftContacts(state, body, state.shapes.body[ground.shape]);
  const velocity = ground && isPlatform(state, ground, radius) ? groundVelocityAt(state, ground) : null;
  const isFree = !bodies.target[body] && isZero(load(vector, bodies.velocity, body));
  const borrows = velocity !== null && isFree && !isZero(velocity);
  if (borrows) setVelocities(state, body, velocity, loaded(bodies.angularVelocity, body));
  return {
    body,
    id: bodies.id[body],
    start: walker.position,
    previousCenter: loaded(bodies.previousCenter, body),
    previousRotation: loadedQuat(bodies.previousRotation, body),
    ground,
    foothold: underfoot && footholdOf(state, underfoot, dt),
    borrows,
  };
}

/** Cuts the borrowed velocity down to what walls and ceilings leave of it. */
function limitLoan(state: State, { body, start, ground }: Rider, dt: number): void {
  const [walker, way] = [walkerFor(state, body), loaded(state.bodies.velocity, body)];
  convey(state, walker, state.shapes.body[(ground as Found).shape], scale(way, way, dt), dt);
  store(state.bodies.velocity, body, scale(way, subtract(way, walker.position, start), 1 / dt));
}

/** After a step: takes back what the loan moved it by, and takes it along with the very point that it stood on. */
function carry(state: State, { body, foothold, borrows }: Rider, dt: number): void {
  const { bodies } = state;
  const walker = walkerFor(state, body);
  if (borrows) addScaled(walker.position, walker.position, load(vector, bodies.velocity, body), -dt);
  if (foothold && bodies.id[foothold.body] === foothold.id) {
    const point = pointOn(state, foothold.body, foothold.localPoint);
    convey(state, walker, foothold.body, subtract(point, point, foothold.point), dt);
  }
  finishWalk(state, body, walker);
}

/** Once all have been carried: takes it out of the way of what has moved into it. */
function alight(state: State, { body, start, previousCenter, previousRotation, borrows }: Rider, dt: number): void {
  const { bodies, characters } = state;
  if (borrows) store(bodies.velocity, body, ORIGIN);
  const walker = walkerFor(state, body);
  for (const other of walker.kinematicNear()) if (!characterAt(state, other)) walker.keepAhead(other, start);
  walker.getClear();
  finishWalk(state, body, walker);
  store(bodies.previousCenter, body, previousCenter);
  storeQuat(bodies.previousRotation, body, previousRotation);
  const row = rowOfCharacter(state, body);
  const way = subtract(new Vec(), originOf(vector, bodies, body), start);
  store(characters.velocity, row, scale(way, add(way, way, load(vector, characters.walked, row)), 1 / dt));
  store(characters.walked, row, ORIGIN);
}

/** Before a step's first handler. The moves that follow are drawn as motion within that step. */
export function rememberCharacterPoses(state: State): void {
  for (let row = 0; row < state.characters.count; row++) rememberPose(state, state.characters.body[row]);
}

/** Before the solver: notes where each character stands and puts its weight there. Returns what carries them after it. */
export function boardCharacters(state: State, dt: number): () => void {
  const { bodies, characters } = state;
  const riders = Array.from(characters.body.subarray(0, characters.count), (body) => board(state, body, dt));
  for (const rider of riders) if (rider.borrows) limitLoan(state, rider, dt);
  return () => {
    for (const rider of riders) restoreContacts(state, rider);
    const remaining = riders.filter(({ body, id }) => bodies.id[body] === id);
    for (const rider of remaining) if (rider.ground) carry(state, rider, dt);
    for (const rider of remaining) alight(state, rider, dt);
  };
}
