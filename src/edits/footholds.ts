/** Between a character and what it stands on: its weight, and being carried. */

import { placeShape } from '../collision/placement.ts';
import type { Walker } from '../collision/queries/character-controller.ts';
import { lastMotionAt } from '../collision/queries/last-motion.ts';
import type { Found } from '../collision/queries/search.ts';
import { loadedQuat, loadQuat, Quat, rotate, storeQuat, unrotate, type XYZW } from '../math/quat.ts';
import {
  add,
  addScaled,
  copy,
  dot,
  isZero,
  length,
  load,
  loaded,
  normalize,
  ORIGIN,
  scale,
  store,
  subtract,
  Vec,
  type XYZ,
} from '../math/vec.ts';
import { Placed } from '../shapes/placed.ts';
import { DYNAMIC, KINEMATIC, originOf, velocityAt } from '../state/bodies.ts';
import { rememberPose } from '../state/sleep.ts';
import type { State } from '../state/state.ts';
import { capsuleAt, characterAt, finishWalk, rowOfCharacter, walkerFor } from './characters.ts';
import { applyForce, inverseMassAlong, momentOf, setVelocities } from './motion.ts';

const vector = new Vec();
const turn = new Quat();

/** Where a character stands on another body before a step. */
interface Foothold {
  readonly body: number;
  readonly id: number;
  /** From that body's centre, in its frame. */
  readonly localPoint: XYZ;
  /** In the world, less what a conveyor will add to it. */
  readonly point: XYZ;
}

/** The part of a shape's `surfaceVelocity` that lies along the ground, in the world. */
export function beltVelocity(out: Vec, state: State, { shape, normal }: Found): Vec {
  const { surfaceVelocity } = state.shapes.surface[shape];
  if (!surfaceVelocity) return copy(out, ORIGIN);
  rotate(out, surfaceVelocity, placeShape(new Placed(), state, shape).rotation);
  return addScaled(out, out, normal, -dot(out, normal));
}

function footholdOf(state: State, ground: Found, dt: number): Foothold {
  const { bodies, shapes } = state;
  const body = shapes.body[ground.shape];
  const localPoint = subtract(new Vec(), ground.point, load(vector, bodies.center, body));
  unrotate(localPoint, localPoint, loadQuat(turn, bodies.rotation, body));
  const point = pointOn(state, body, localPoint);
  return {
    body,
    id: bodies.id[body],
    localPoint,
    point: addScaled(point, point, beltVelocity(vector, state, ground), -dt),
  };
}

/** A kinematic body that `moveTo` drives has no velocity between steps, so its motion in the last one stands for that. */
function pointVelocity(state: State, body: number, point: XYZ): Vec {
  const velocity = velocityAt(new Vec(), state.bodies, body, point);
  if (state.bodies.type[body] !== KINEMATIC || !isZero(velocity) || characterAt(state, body)) return velocity;
  return scale(velocity, lastMotionAt(velocity, state, body, point), 1 / state.dt);
}

export function groundVelocityAt(state: State, ground: Found): Vec {
  const velocity = pointVelocity(state, state.shapes.body[ground.shape], ground.point);
  return add(velocity, velocity, beltVelocity(new Vec(), state, ground));
}

function pointOn({ bodies }: State, body: number, localPoint: XYZ): Vec {
  const arm = rotate(new Vec(), localPoint, loadQuat(turn, bodies.rotation, body));
  return add(arm, arm, load(vector, bodies.center, body));
}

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

/**
 * Its body goes through the step at its ground's velocity. At rest it would be an immovable post to a dynamic lift under it,
 * and to the cargo beside it. One that has been given a motion of its own keeps that.
 */
function board(state: State, body: number, dt: number): Rider {
  const { bodies } = state;
  const [walker, { radius }] = [walkerFor(state, body), capsuleAt(state, body)];
  const stirs = walker.isNearMotion(radius);
  const underfoot = stirs ? walker.ground() : null;
  const ground = underfoot ?? (stirs ? risingGround(state, walker, radius, dt) : null);
  if (underfoot) bearDown(state, body, underfoot, dt);
  const velocity = ground && groundVelocityAt(state, ground);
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
    const remaining = riders.filter(({ body, id }) => bodies.id[body] === id);
    for (const rider of remaining) if (rider.ground) carry(state, rider, dt);
    for (const rider of remaining) alight(state, rider, dt);
  };
}

/**
 * Before a step: puts the weight of a character that was given a mass on its ground. It brings no inertia with it and
 * would fling a light body, so it drives the ground no faster than a fall through its own radius would end.
 */
function bearDown(state: State, body: number, { shape, point }: Found, dt: number): void {
  const { bodies, gravity } = state;
  const [{ mass }, ground] = [bodies.spec[body], state.shapes.body[shape]];
  if (mass === undefined || bodies.type[ground] !== DYNAMIC) return;
  const down = normalize(new Vec(), gravity);
  const fastest = Math.sqrt(2 * length(gravity) * capsuleAt(state, body).radius);
  const spare = Math.max(0, fastest - dot(velocityAt(new Vec(), bodies, ground, point), down));
  const size = Math.min(mass * length(gravity), spare / (dt * inverseMassAlong(state, ground, down, point)));
  const force = scale(new Vec(), down, size);
  applyForce(state, ground, force, momentOf(state, ground, force, point));
}
