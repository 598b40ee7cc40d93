/** Moves characters' bodies, and what they push. */
import { Walker } from '../collision/walker.ts';
import { loadedQuat } from '../math/quat.ts';
import { cos } from '../math/trig.ts';
import { addScaled, dot, isZero, normalize, scale, subtract, Vec, type XYZ } from '../math/vec.ts';
import { capsuleGeometry } from '../shapes/capsule.ts';
import type { Convex } from '../shapes/geometry.ts';
import { DYNAMIC, originOf, velocityAt } from '../state/bodies.ts';
import type { BodySpec, CharacterSpec } from '../state/specs.ts';
import type { State } from '../state/state.ts';
import { teleport } from './bodies.ts';
import { applyImpulse, inverseMassAlong, momentOf } from './motion.ts';

export interface CharacterBodySpec extends BodySpec {
  readonly character?: CharacterSpec;
}

export const characterAt = ({ bodies }: State, body: number): CharacterSpec | undefined =>
  (bodies.spec[body] as CharacterBodySpec).character;

const capsules = new WeakMap<CharacterSpec, Convex>();

export function capsuleAt(state: State, body: number): Convex {
  const spec = characterAt(state, body) as CharacterSpec;
  const capsule = capsules.get(spec) ?? capsuleGeometry(spec.radius, spec.height);
  capsules.set(spec, capsule);
  return capsule;
}

export const walkerFor = (state: State, body: number): Walker =>
  new Walker(state, body, characterAt(state, body) as CharacterSpec, capsuleAt(state, body));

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
    const arm = momentOf(state, other, way, point);
    const impulse = Math.min(lag / inverseMassAlong(state, other, way, point), maxForce * dt);
    applyImpulse(state, other, scale(way, way, impulse), scale(new Vec(), arm, impulse));
  }
}
