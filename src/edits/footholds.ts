/** Between a character and what it stands on: its weight, and being carried. */
import { placeShape } from '../collision/placement.ts';
import type { Found } from '../collision/search.ts';
import { loadedQuat, rotate, unrotate } from '../math/quat.ts';
import { add, addScaled, dot, length, loaded, normalize, scale, store, subtract, Vec, type XYZ } from '../math/vec.ts';
import { Placed } from '../shapes/placed.ts';
import { DYNAMIC, velocityAt } from '../state/bodies.ts';
import type { State } from '../state/state.ts';
import { capsuleAt, finishWalk, walkerFor } from './characters.ts';
import { applyForce, inverseMassAlong, momentOf } from './motion.ts';

/** Where a character stands on another body before a step. */
export interface Foothold {
  readonly body: number;
  readonly id: number;
  /** From that body's centre, in its frame. */
  readonly localPoint: XYZ;
  /** In the world, less what a conveyor will add to it. */
  readonly point: XYZ;
}

export function footholdOf(state: State, { shape, point, normal }: Found, dt: number): Foothold {
  const { bodies, shapes } = state;
  const body = shapes.body[shape];
  const { surfaceVelocity } = shapes.surface[shape];
  const belt = new Vec();
  if (surfaceVelocity) rotate(belt, surfaceVelocity, placeShape(new Placed(), state, shape).rotation);
  addScaled(belt, belt, normal, -dot(belt, normal));
  const arm = subtract(new Vec(), point, loaded(bodies.center, body));
  const localPoint = unrotate(arm, arm, loadedQuat(bodies.rotation, body));
  return { body, id: bodies.id[body], localPoint, point: addScaled(belt, pointOn(state, body, localPoint), belt, -dt) };
}

function pointOn({ bodies }: State, body: number, localPoint: XYZ): Vec {
  const arm = rotate(new Vec(), localPoint, loadedQuat(bodies.rotation, body));
  return add(arm, arm, loaded(bodies.center, body));
}

/** After a step: takes a character along with what it stood on, and out of the way of what has moved into it. */
export function carry(state: State, body: number, foothold: Foothold | null): void {
  const { bodies } = state;
  const walker = walkerFor(state, body);
  if (foothold && bodies.id[foothold.body] === foothold.id) {
    walker.filter.ignored.add(foothold.body);
    walker.glide(subtract(new Vec(), pointOn(state, foothold.body, foothold.localPoint), foothold.point));
    walker.filter.ignored.delete(foothold.body);
  }
  walker.getClear();
  // This is motion within the step, which render poses and sensors follow.
  const previous = loaded(bodies.previousCenter, body);
  finishWalk(state, body, walker);
  store(bodies.previousCenter, body, previous);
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
  const spare = Math.max(0, fastest - dot(velocityAt(new Vec(), bodies, ground, point), down));
  const size = Math.min(mass * length(gravity), spare / (dt * inverseMassAlong(state, ground, down, point)));
  const force = scale(new Vec(), down, size);
  applyForce(state, ground, force, momentOf(state, ground, force, point));
}
