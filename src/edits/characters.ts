/** Moves characters' bodies, and what they push. */

import { Walker } from '../collision/queries/character-controller.ts';
import { Stance } from '../collision/queries/stance.ts';
import { loadQuat, Quat, storeQuat } from '../math/quat.ts';
import { cos } from '../math/trig.ts';
import {
  add,
  addScaled,
  dot,
  isZero,
  length,
  load,
  normalize,
  scale,
  store,
  subtract,
  Vec,
  type XYZ,
} from '../math/vec.ts';
import type { Convex } from '../shapes/geometry.ts';
import { DYNAMIC, originOf, velocityAt } from '../state/bodies.ts';
import type { BodySpec, CharacterSpec } from '../state/specs.ts';
import type { State } from '../state/state.ts';
import { drawBlueprint } from './blueprint.ts';
import { teleport } from './bodies.ts';
import { applyImpulse, inverseMassAlong, momentOf } from './motion.ts';
import { reshapeBody } from './reshape.ts';

/** In m/s². */
const EARTH_GRAVITY = 9.81;

const [vector, previousCenter] = [new Vec(), new Vec()];
const [turn, previousRotation] = [new Quat(), new Quat()];

export interface CharacterBodySpec extends BodySpec {
  readonly character?: CharacterSpec;
}

export const characterAt = ({ bodies }: State, body: number): CharacterSpec | undefined =>
  (bodies.spec[body] as CharacterBodySpec).character;

/** For each world, by body. */
const stances = new WeakMap<State, Map<number, Stance>>();

function stanceAt(state: State, body: number): Stance {
  const spec = characterAt(state, body) as CharacterSpec;
  const known = stances.get(state)?.get(body);
  if (known?.holdsFor(state, spec)) return known;
  const stance = new Stance(state, spec);
  stances.set(state, (stances.get(state) ?? new Map()).set(body, stance));
  return stance;
}

export const capsuleAt = (state: State, body: number): Convex => stanceAt(state, body).capsule;

export const walkerFor = (state: State, body: number): Walker => new Walker(state, body, stanceAt(state, body));

/** Its row in the table of characters. */
export const rowOfCharacter = ({ characters }: State, body: number): number => characters.body.indexOf(body);

/** Makes a change that would end the interpolation of a body's render pose, and has that go on. */
export function keepingPreviousPose({ bodies }: State, body: number, change: () => void): void {
  load(previousCenter, bodies.previousCenter, body);
  loadQuat(previousRotation, bodies.previousRotation, body);
  change();
  store(bodies.previousCenter, body, previousCenter);
  storeQuat(bodies.previousRotation, body, previousRotation);
}

/** Puts the body where its walk ended, and returns how far that is. A body that stays put wakes nothing. */
export function finishWalk(state: State, body: number, { position, rotation }: Walker): XYZ {
  const moved = subtract(new Vec(), position, originOf(vector, state.bodies, body));
  const turned = !isZero(subtract(vector, rotation, loadQuat(turn, state.bodies.rotation, body)));
  if (turned || !isZero(moved)) keepingPreviousPose(state, body, () => teleport(state, body, position, rotation));
  return moved;
}

/** Adds a vector to a row of a column. */
export function accumulate(column: Float64Array, row: number, term: XYZ): void {
  store(column, row, add(vector, load(vector, column, row), term));
}

/** A walker for a character as another spec would make it, with its feet where they are. */
export function resizedWalker(state: State, body: number, spec: CharacterSpec): Walker {
  const walker = new Walker(state, body, new Stance(state, spec));
  const growth = spec.height - (characterAt(state, body) as CharacterSpec).height;
  addScaled(walker.position, walker.position, walker.up, growth / 2);
  return walker;
}

/** Its feet stay in place. Its body's first shape takes its new size, if that is a capsule. */
export function reviseCharacter(state: State, body: number, character: CharacterSpec): void {
  const [before, walker] = [characterAt(state, body) as CharacterSpec, resizedWalker(state, body, character)];
  const { radius, height } = character;
  const spec: CharacterBodySpec = { ...state.bodies.spec[body], character };
  const [first, ...others] = spec.shape;
  if (first?.type === 'capsule' && (radius !== before.radius || height !== before.height)) {
    const shape = Object.freeze([Object.freeze({ ...first, radius, height }), ...others]);
    const blueprint = drawBlueprint(state.space, { ...spec, shape }, 'character');
    keepingPreviousPose(state, body, () => reshapeBody(state, body, blueprint));
  } else state.bodies.spec[body] = spec;
  const moved = finishWalk(state, body, walker);
  accumulate(state.bodies.previousCenter, body, moved);
}

/** With a mass and no `maxForce` it is its weight, or where there is no gravity what that would be on Earth. */
function strengthOf(state: State, body: number): number {
  const { mass = Number.POSITIVE_INFINITY } = state.bodies.spec[body];
  const gravity = length(state.gravity) || EARTH_GRAVITY * state.settings.unitsPerMeter;
  return characterAt(state, body)?.maxForce ?? mass * gravity;
}

/** Brings each dynamic body that stood in the way up to the character's speed, taking the move to last one step. */
export function pushObstacles(state: State, body: number, { hits, up }: Walker, displacement: XYZ): void {
  const { bodies, shapes, dt } = state;
  let spare = strengthOf(state, body) * dt;
  for (const { shape, point, normal } of hits) {
    const other = shapes.body[shape];
    const rising = dot(normal, up);
    // What it walks on is not pushed.
    if (bodies.type[other] !== DYNAMIC || rising >= cos((characterAt(state, body) as CharacterSpec).maxSlope)) continue;
    const way = addScaled(new Vec(), scale(new Vec(), normal, -1), up, Math.max(rising, 0));
    normalize(way, way);
    const lag = dot(displacement, way) / dt - dot(velocityAt(new Vec(), bodies, other, point), way);
    if (lag <= 0) continue;
    const arm = momentOf(state, other, way, point);
    const impulse = Math.min(lag / inverseMassAlong(state, other, way, point), spare);
    spare -= impulse;
    applyImpulse(state, other, scale(way, way, impulse), scale(new Vec(), arm, impulse));
  }
}
