/** Between a character and what it stands on: where that is, how it moves, and the weight on it. */

import { placeShape } from '../collision/placement.ts';
import { lastMotionAt } from '../collision/queries/last-motion.ts';
import type { Found } from '../collision/queries/search.ts';
import { flattened } from '../collision/queries/steering.ts';
import { loadQuat, Quat, rotate, unrotate } from '../math/quat.ts';
import {
  add,
  addScaled,
  copy,
  dot,
  isZero,
  length,
  load,
  normalize,
  ORIGIN,
  scale,
  subtract,
  Vec,
  type XYZ,
} from '../math/vec.ts';
import { Placed } from '../shapes/placed.ts';
import { DYNAMIC, KINEMATIC, velocityAt } from '../state/bodies.ts';
import type { State } from '../state/state.ts';
import { capsuleAt, characterAt } from './characters.ts';
import { applyForce, inverseMassAlong, momentOf } from './motion.ts';

const vector = new Vec();
const turn = new Quat();

/** Where a character stands on another body before a step. */
export interface Foothold {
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

export function footholdOf(state: State, ground: Found, dt: number): Foothold {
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
export function pointVelocity(state: State, body: number, point: XYZ): Vec {
  const velocity = velocityAt(new Vec(), state.bodies, body, point);
  if (state.bodies.type[body] !== KINEMATIC || !isZero(velocity) || characterAt(state, body)) return velocity;
  return scale(velocity, lastMotionAt(velocity, state, body, point), 1 / state.dt);
}

export function groundVelocityAt(state: State, ground: Found): Vec {
  const velocity = pointVelocity(state, state.shapes.body[ground.shape], ground.point);
  return add(velocity, velocity, beltVelocity(new Vec(), state, ground));
}

export function pointOn({ bodies }: State, body: number, localPoint: XYZ): Vec {
  const arm = rotate(new Vec(), localPoint, loadQuat(turn, bodies.rotation, body));
  return add(arm, arm, load(vector, bodies.center, body));
}

/**
 * Before a step: puts the weight of a character that was given a mass on its ground. It brings no inertia with it and
 * would fling a light body, so it drives the ground no faster than a fall through its own radius would end.
 */
export function bearDown(state: State, body: number, { shape, point }: Found, dt: number): void {
  const { bodies, gravity } = state;
  const [{ mass }, ground] = [bodies.spec[body], state.shapes.body[shape]];
  if (mass === undefined || bodies.type[ground] !== DYNAMIC) return;
  const down = normalize(new Vec(), gravity);
  const fastest = Math.sqrt(2 * length(gravity) * capsuleAt(state, body).radius);
  // What is round gives way by rolling, and hardly sinks.
  const arm = subtract(new Vec(), point, load(vector, bodies.center, ground));
  const rolling = length(flattened(load(vector, bodies.angularVelocity, ground), down)) * Math.abs(dot(arm, down));
  const spare = Math.max(0, fastest - Math.max(rolling, dot(velocityAt(new Vec(), bodies, ground, point), down)));
  const size = Math.min(mass * length(gravity), spare / (dt * inverseMassAlong(state, ground, down, point)));
  const force = scale(new Vec(), down, size);
  applyForce(state, ground, force, momentOf(state, ground, force, point));
}
