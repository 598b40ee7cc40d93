/** Between a character and what it stands on: its weight, and being carried. */

import { placeShape } from '../collision/placement.ts';
import type { Found } from '../collision/queries/search.ts';
import { loadedQuat, loadQuat, Quat, rotate, storeQuat, unrotate } from '../math/quat.ts';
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
import { NONE } from '../state/table.ts';
import { capsuleAt, finishWalk, rowOfCharacter, walkerFor } from './characters.ts';
import { applyForce, inverseMassAlong, momentOf } from './motion.ts';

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
export function groundVelocityAt(state: State, ground: Found): Vec {
  const { bodies, dt } = state;
  const { body, localPoint } = footholdOf(state, ground, dt);
  const velocity = velocityAt(new Vec(), bodies, body, ground.point);
  if (bodies.type[body] === KINEMATIC && isZero(velocity)) {
    const before = rotate(new Vec(), localPoint, loadedQuat(bodies.previousRotation, body));
    add(before, before, loaded(bodies.previousCenter, body));
    scale(velocity, subtract(velocity, pointOn(state, body, localPoint), before), 1 / dt);
  }
  return add(velocity, velocity, beltVelocity(new Vec(), state, ground));
}

function pointOn({ bodies }: State, body: number, localPoint: XYZ): Vec {
  const arm = rotate(new Vec(), localPoint, loadQuat(turn, bodies.rotation, body));
  return add(arm, arm, load(vector, bodies.center, body));
}

/** After a step: takes a character along with what it stood on, and out of the way of what has moved into it. */
function carry(state: State, body: number, foothold: Foothold | null): void {
  const { bodies } = state;
  const walker = walkerFor(state, body);
  if (foothold && bodies.id[foothold.body] === foothold.id) {
    walker.filter.ignored = foothold.body;
    const point = pointOn(state, foothold.body, foothold.localPoint);
    walker.glide(subtract(point, point, foothold.point));
    walker.filter.ignored = NONE;
  }
  walker.getClear();
  finishWalk(state, body, walker);
}

/** Before a step's first handler. The moves that follow are drawn as motion within that step. */
export function rememberCharacterPoses(state: State): void {
  for (let row = 0; row < state.characters.count; row++) rememberPose(state, state.characters.body[row]);
}

/** Before the solver: notes where each character stands and puts its weight there. Returns what carries them after it. */
export function boardCharacters(state: State, dt: number): () => void {
  const { bodies, characters } = state;
  const riders = Array.from(characters.body.subarray(0, characters.count), (body) => {
    const ground = walkerFor(state, body).movingGround();
    if (ground) bearDown(state, body, ground, dt);
    return {
      body,
      id: bodies.id[body],
      foothold: ground && footholdOf(state, ground, dt),
      start: originOf(new Vec(), bodies, body),
      previousCenter: loaded(bodies.previousCenter, body),
      previousRotation: loadedQuat(bodies.previousRotation, body),
    };
  });
  return () => {
    for (const { body, id, foothold, start, previousCenter, previousRotation } of riders) {
      if (bodies.id[body] !== id) continue;
      carry(state, body, foothold);
      store(bodies.previousCenter, body, previousCenter);
      storeQuat(bodies.previousRotation, body, previousRotation);
      const row = rowOfCharacter(state, body);
      const way = subtract(start, originOf(vector, bodies, body), start);
      store(characters.velocity, row, scale(way, add(way, way, load(vector, characters.walked, row)), 1 / dt));
      store(characters.walked, row, ORIGIN);
    }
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
