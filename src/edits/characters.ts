/** Moves characters' bodies, and what they push. */
import { placeShape } from '../collision/placement.ts';
import type { Found } from '../collision/search.ts';
import { Walker } from '../collision/walker.ts';
import { loadedQuat, rotate, unrotate } from '../math/quat.ts';
import { loadTensor, Tensor, transform } from '../math/tensor.ts';
import { cos } from '../math/trig.ts';
import {
  add,
  addScaled,
  cross,
  dot,
  isZero,
  loaded,
  normalize,
  scale,
  store,
  subtract,
  Vec,
  type XYZ,
} from '../math/vec.ts';
import { capsuleGeometry } from '../shapes/capsule.ts';
import type { Convex } from '../shapes/geometry.ts';
import { Placed } from '../shapes/placed.ts';
import { DYNAMIC, originOf, velocityAt } from '../state/bodies.ts';
import type { BodySpec, CharacterSpec } from '../state/specs.ts';
import type { State } from '../state/state.ts';
import { teleport } from './bodies.ts';
import { applyImpulse } from './motion.ts';

export interface CharacterBodySpec extends BodySpec {
  readonly character?: CharacterSpec;
}

export const characterAt = ({ bodies }: State, body: number): CharacterSpec | undefined =>
  (bodies.spec[body] as CharacterBodySpec).character;

const capsules = new WeakMap<CharacterSpec, Convex>();

export function walkerFor(state: State, body: number): Walker {
  const spec = characterAt(state, body) as CharacterSpec;
  const capsule = capsules.get(spec) ?? capsuleGeometry(spec.radius, spec.height);
  capsules.set(spec, capsule);
  return new Walker(state, body, spec, capsule);
}

/** Puts the body where its walk ended, and returns how far that is. A body that stays put wakes nothing. */
export function finishWalk(state: State, body: number, { position, rotation }: Walker): XYZ {
  const moved = subtract(new Vec(), position, originOf(new Vec(), state.bodies, body));
  const turned = !isZero(subtract(new Vec(), rotation, loadedQuat(state.bodies.rotation, body)));
  if (turned || !isZero(moved)) teleport(state, body, position, rotation);
  return moved;
}

/** Brings each dynamic body that stood in the way up to the character's speed, taking the move to last one step. */
export function pushObstacles(state: State, body: number, { hits, up }: Walker, displacement: XYZ): void {
  const { bodies, shapes, dt } = state;
  const { maxSlope, maxForce = Number.POSITIVE_INFINITY } = characterAt(state, body) as CharacterSpec;
  for (const { shape, point, normal } of hits) {
    const other = shapes.body[shape];
    const rising = dot(normal, up);
    // What it walks on is not pushed.
    if (bodies.type[other] !== DYNAMIC || rising >= cos(maxSlope)) continue;
    const way = addScaled(new Vec(), scale(new Vec(), normal, -1), up, Math.max(rising, 0));
    normalize(way, way);
    const lag = dot(displacement, way) / dt - dot(velocityAt(new Vec(), bodies, other, point), way);
    if (lag <= 0) continue;
    const arm = cross(new Vec(), subtract(new Vec(), point, loaded(bodies.center, other)), way);
    const spin = transform(new Vec(), loadTensor(new Tensor(), bodies.inverseInertia, other), arm);
    const impulse = Math.min(lag / (bodies.inverseMass[other] + dot(arm, spin)), maxForce * dt);
    applyImpulse(state, other, scale(way, way, impulse), scale(arm, arm, impulse));
  }
}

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
