/** What two surfaces make together. */

import type { int } from '../../math/int.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { length, load, Vec } from '../../math/vec.ts';
import { BOX, PLANE, ROUND } from '../../shapes/geometry.ts';
import { DYNAMIC, STATIC } from '../../state/bodies.ts';
import {
  BOUNCY,
  CONVEYING,
  ONE_WAY,
  PIECE_A,
  PIECE_B,
  PLAIN,
  RESISTING,
  ROLLING,
  SENSING,
  SHAPE_FLAGS,
  VETOED,
} from '../../state/pairs.ts';
import {
  CAPSULE,
  CENTERED,
  CONVEYS,
  defaultRulesOf,
  FRICTION,
  FRICTION_RULE,
  hasRim,
  MATERIAL,
  NAMED,
  NO_RULE,
  ONE_SIDED,
  RESTITUTION,
  RESTITUTION_RULE,
  ROLLING_RADIUS,
  ROLLING_RESISTANCE,
  SENSOR,
  type Shapes,
  SPIN_RESISTANCE,
  STATIC_FRICTION,
} from '../../state/shapes.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { DISC_SPREAD, SQUARE_SPREAD } from '../../state/tolerances.ts';

/** An arm is a resistance × a radius: the torque for each unit of normal force. */
class Coefficients {
  friction = REAL_ZERO;
  staticFriction = REAL_ZERO;
  restitution = REAL_ZERO;
  rollingArm = REAL_ZERO;
  spinArm = REAL_ZERO;
}

const coefficients = new Coefficients();
const half = new Vec();

/** The places in `COMBINE_RULES` of all but the last. */
const [AVERAGE, LEAST, GREATEST, PRODUCT] = [0, 1, 2, 3];

/** By the first in `COMBINE_RULES` that either shape names at these bits, or else by the world's. */
function combine(
  { shapes: { material, traits }, settings }: State,
  shapeA: int,
  shapeB: int,
  place: int,
  bits: int,
): number {
  const a = material[MATERIAL * shapeA + place];
  const b = material[MATERIAL * shapeB + place];
  const named = Math.min((traits[shapeA] >> bits) & NO_RULE, (traits[shapeB] >> bits) & NO_RULE) | 0;
  const rule = named === NO_RULE ? (defaultRulesOf(settings) >> bits) & NO_RULE : named;
  if (rule === AVERAGE) return (a + b) / 2;
  if (rule === LEAST) return Math.min(a, b);
  if (rule === GREATEST) return Math.max(a, b);
  if (rule === PRODUCT) return a * b;
  return a === b ? a : Math.sqrt(a * b);
}

/** What the last entry of the option `pairs` that names two shapes' materials gives for a place of `material`, or `NONE`. @hosted */
export function overrideOf({ shapes, settings: { pairs } }: State, shapeA: int, shapeB: int, place: int): number {
  const a = shapes.surface[shapeA].material;
  const b = shapes.surface[shapeB].material;
  for (let i = pairs.length - 1; i >= 0; i--) {
    const { materials, friction, staticFriction, restitution } = pairs[i];
    if ((materials[0] === a && materials[1] === b) || (materials[1] === a && materials[0] === b))
      return (
        (place === RESTITUTION ? restitution : place === FRICTION ? friction : (staticFriction ?? friction)) ?? NONE
      );
  }
  return NONE;
}

/** Whether turning its body leaves the shape where it is. */
function rolls({ bodies, shapes }: State, shape: int): boolean {
  const at = shapes.localPosition;
  const centered = at[3 * shape] === 0 && at[3 * shape + 1] === 0 && at[3 * shape + 2] === 0;
  return bodies.type[shapes.body[shape]] === STATIC || (shapes.kind[shape] === ROUND && centered);
}

function mayBePiece({ bodies, shapes }: State, shape: int): boolean {
  const body = shapes.body[shape];
  if (shapes.kind[shape] === ROUND || shapes.kind[shape] === PLANE) return false;
  return bodies.type[body] !== DYNAMIC || shapes.next[bodies.firstShape[body]] !== NONE;
}

function rollingRadiusOf({ bodies, shapes }: State, shape: int): number {
  return bodies.type[shapes.body[shape]] === DYNAMIC ? shapes.material[MATERIAL * shape + ROLLING_RADIUS] : 0;
}

function applyOverrides(state: State, a: int, b: int): void {
  const friction = overrideOf(state, a, b, FRICTION);
  const staticFriction = overrideOf(state, a, b, STATIC_FRICTION);
  const restitution = overrideOf(state, a, b, RESTITUTION);
  if (friction !== NONE) coefficients.friction = friction;
  if (staticFriction !== NONE) coefficients.staticFriction = staticFriction;
  if (restitution !== NONE) coefficients.restitution = restitution;
}

/** A pair's coefficients, in an object that the next call overwrites. */
export function coefficientsOf(state: State, pair: int): Coefficients {
  const { material, traits } = state.shapes;
  const a = state.pairs.shape[2 * pair];
  const b = state.pairs.shape[2 * pair + 1];
  const atA = MATERIAL * a;
  const atB = MATERIAL * b;
  coefficients.friction = combine(state, a, b, FRICTION, FRICTION_RULE);
  coefficients.staticFriction = combine(state, a, b, STATIC_FRICTION, FRICTION_RULE);
  coefficients.restitution = combine(state, a, b, RESTITUTION, RESTITUTION_RULE);
  if (traits[a] & traits[b] & NAMED) applyOverrides(state, a, b);
  coefficients.staticFriction = Math.max(coefficients.staticFriction, coefficients.friction);
  coefficients.rollingArm = Math.max(material[atA + ROLLING_RESISTANCE], material[atB + ROLLING_RESISTANCE]);
  coefficients.spinArm = Math.max(material[atA + SPIN_RESISTANCE], material[atB + SPIN_RESISTANCE]);
  if (coefficients.rollingArm + coefficients.spinArm > 0) {
    const radius = Math.max(rollingRadiusOf(state, a), rollingRadiusOf(state, b));
    coefficients.rollingArm *= radius;
    coefficients.spinArm *= radius;
  }
  return coefficients;
}

/** Where two faces meet, the smaller shape's is taken to give the outline. */
function spreadOf(shapes: Shapes, a: int, b: int): number {
  const first = shapes.kind[a] !== PLANE && length(load(half, shapes.half, a)) < length(load(half, shapes.half, b));
  return hasRim(shapes, first ? a : b) ? DISC_SPREAD : SQUARE_SPREAD;
}

/** Gives a pair's contact the pair's size and coefficients. */
export function recordCoefficients(state: State, pair: int): void {
  const { pairs, contactLayout: layout } = state;
  const { record, extras } = state.contacts;
  const { friction, restitution, rollingArm, spinArm } = coefficientsOf(state, pair);
  const contact = pairs.contact[pair];
  const at = contact * layout.extras.end;
  record[contact * layout.stride + layout.friction] = friction;
  record[contact * layout.stride + layout.size] = pairs.size[pair];
  extras[at + layout.extras.restitution] = restitution;
  extras[at + layout.extras.grip] = 0;
  extras[at + layout.extras.rollingArm] = rollingArm;
  if (state.space.dimensions === 2) return;
  extras[at + layout.extras.spinArm] = spinArm;
  record[contact * layout.stride + layout.spread] = spreadOf(
    state.shapes,
    pairs.shape[2 * pair],
    pairs.shape[2 * pair + 1],
  );
}

/** For a pair that is in use, after a change to its shapes. */
export function combineSurfaces(state: State, pair: int): void {
  if (derivePair(state, pair)) state.stickyPairs.add(pair);
  else state.stickyPairs.delete(pair);
}

/** Sets a pair's size, and the flags that follow from its shapes. Returns whether it belongs among the `stickyPairs`. */
export function derivePair(state: State, pair: int): boolean {
  const { bodies, shapes, pairs, settings } = state;
  const shapeA = pairs.shape[2 * pair];
  const shapeB = pairs.shape[2 * pair + 1];
  const traits = shapes.traits[shapeA] | shapes.traits[shapeB];
  const dynamicA = bodies.type[shapes.body[shapeA]] === DYNAMIC;
  const dynamicB = bodies.type[shapes.body[shapeB]] === DYNAMIC;
  const thicknessA = shapes.thickness[shapeA];
  const thicknessB = shapes.thickness[shapeB];
  if (dynamicA && dynamicB) pairs.size[pair] = Math.min(thicknessA, thicknessB);
  else if (dynamicA || dynamicB) pairs.size[pair] = dynamicA ? thicknessA : thicknessB;
  else pairs.size[pair] = Math.min(thicknessA || thicknessB, thicknessB || thicknessA) || settings.unitsPerMeter;
  if (pairs.pointCount[pair] > 0) recordCoefficients(state, pair);
  if (pairs.pointCount[pair] > 0 && !(traits & CONVEYS)) {
    const drift = pairs.contact[pair] * state.contactLayout.stride + state.contactLayout.drift;
    state.contacts.record.fill(0, drift, drift + state.space.dimensions);
  }

  const { friction, staticFriction, restitution, rollingArm, spinArm } = coefficientsOf(state, pair);
  pairs.flags[pair] =
    (pairs.flags[pair] & ~SHAPE_FLAGS) |
    ((shapes.flags[shapeA] | shapes.flags[shapeB]) & SENSOR || pairs.flags[pair] & VETOED ? SENSING : 0) |
    (restitution > 0 ? BOUNCY : 0) |
    (rollingArm + spinArm > 0 ? RESISTING : 0) |
    (rolls(state, shapeA) && rolls(state, shapeB) ? ROLLING : 0) |
    (traits & CONVEYS ? CONVEYING : 0) |
    (mayBePiece(state, shapeA) ? PIECE_A : 0) |
    (mayBePiece(state, shapeB) ? PIECE_B : 0) |
    (traits & ONE_SIDED ? ONE_WAY : 0);
  if (arePlain(state, shapeA, shapeB) && !(pairs.flags[pair] & (CONVEYING | ONE_WAY))) pairs.flags[pair] |= PLAIN;
  return staticFriction > friction;
}

function arePlain({ shapes: { kind, flags, traits } }: State, a: int, b: int): boolean {
  if (!(flags[b] & CENTERED)) return false;
  if (kind[a] === PLANE) return kind[b] === ROUND;
  const areCapsules = (traits[a] & CAPSULE) !== 0 && ((traits[b] & CAPSULE) !== 0 || kind[b] === ROUND);
  return (flags[a] & CENTERED) !== 0 && (kind[a] <= BOX || areCapsules);
}
