/** What two surfaces make together. */

import { REAL_ZERO } from '../../math/real.ts';
import { length } from '../../math/vec.ts';
import { BOX, CONVEX, PLANE, ROUND } from '../../shapes/geometry.ts';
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
import { CENTERED, hasRim, type Shapes } from '../../state/shapes.ts';
import { COMBINE_RULES, type CombineRule, type MaterialPair, type Settings, type Surface } from '../../state/specs.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { DISC_SPREAD, SQUARE_SPREAD } from '../../state/tolerances.ts';
import { areCapsules } from '../narrow-phase/collide.ts';

/** An arm is a resistance × a radius: the torque for each unit of normal force. */
class Coefficients {
  friction = REAL_ZERO;
  staticFriction = REAL_ZERO;
  restitution = REAL_ZERO;
  rollingArm = REAL_ZERO;
  spinArm = REAL_ZERO;
}

const coefficients = new Coefficients();

function combine(rule: CombineRule, a: number, b: number): number {
  if (rule === 'geometric') return a === b ? a : Math.sqrt(a * b);
  if (rule === 'average') return (a + b) / 2;
  if (rule === 'multiply') return a * b;
  return rule === 'min' ? Math.min(a, b) : Math.max(a, b);
}

function ruleOf(a: CombineRule | null, b: CombineRule | null, otherwise: CombineRule): CombineRule {
  if (a === null || b === null) return a ?? b ?? otherwise;
  return COMBINE_RULES.indexOf(a) < COMBINE_RULES.indexOf(b) ? a : b;
}

/** The last entry of the option `pairs` that names these two materials. */
function overrideFor({ pairs }: Settings, a: Surface, b: Surface): MaterialPair | undefined {
  for (let i = a.material === null ? -1 : pairs.length - 1; i >= 0; i--) {
    const { materials } = pairs[i];
    if (materials[0] === a.material && materials[1] === b.material) return pairs[i];
    if (materials[1] === a.material && materials[0] === b.material) return pairs[i];
  }
  return undefined;
}

/** Whether turning its body leaves the shape where it is. */
function rolls({ bodies, shapes }: State, shape: number): boolean {
  const at = shapes.localPosition;
  const centered = at[3 * shape] === 0 && at[3 * shape + 1] === 0 && at[3 * shape + 2] === 0;
  return bodies.type[shapes.body[shape]] === STATIC || (shapes.kind[shape] === ROUND && centered);
}

function mayBePiece({ bodies, shapes }: State, shape: number): boolean {
  const body = shapes.body[shape];
  if (shapes.kind[shape] === ROUND || shapes.kind[shape] === PLANE) return false;
  return bodies.type[body] !== DYNAMIC || shapes.next[bodies.firstShape[body]] !== NONE;
}

function rollingRadius({ bodies, shapes }: State, shape: number): number {
  const geometry = shapes.geometry[shape];
  return bodies.type[shapes.body[shape]] === DYNAMIC ? (geometry.rollingRadius ?? geometry.radius) : 0;
}

/** A pair's coefficients, in an object that the next call overwrites. */
export function coefficientsOf(state: State, pair: number): Coefficients {
  const { shapes, pairs, settings } = state;
  const shapeA = pairs.shape[2 * pair];
  const shapeB = pairs.shape[2 * pair + 1];
  const a = shapes.surface[shapeA];
  const b = shapes.surface[shapeB];
  const override = overrideFor(settings, a, b);
  const frictionRule = ruleOf(a.frictionCombine, b.frictionCombine, settings.combine.friction);
  const bounceRule = ruleOf(a.restitutionCombine, b.restitutionCombine, settings.combine.restitution);
  if (override?.friction !== undefined) coefficients.friction = override.friction;
  else coefficients.friction = combine(frictionRule, a.friction, b.friction);
  const holding =
    override?.staticFriction ?? override?.friction ?? combine(frictionRule, a.staticFriction, b.staticFriction);
  coefficients.staticFriction = Math.max(holding, coefficients.friction);
  if (override?.restitution !== undefined) coefficients.restitution = override.restitution;
  else coefficients.restitution = combine(bounceRule, a.restitution, b.restitution);
  coefficients.rollingArm = Math.max(a.rollingResistance, b.rollingResistance);
  coefficients.spinArm = Math.max(a.spinResistance, b.spinResistance);
  if (coefficients.rollingArm + coefficients.spinArm > 0) {
    const radius = Math.max(rollingRadius(state, shapeA), rollingRadius(state, shapeB));
    coefficients.rollingArm *= radius;
    coefficients.spinArm *= radius;
  }
  return coefficients;
}

/** Where two faces meet, the smaller shape's is taken to give the outline. */
function spreadOf(shapes: Shapes, a: number, b: number): number {
  const first = shapes.kind[a] !== PLANE && length(shapes.geometry[a].half) < length(shapes.geometry[b].half);
  return hasRim(shapes, first ? a : b) ? DISC_SPREAD : SQUARE_SPREAD;
}

/** Gives a pair's contact the pair's size and coefficients. */
export function recordCoefficients(state: State, pair: number): void {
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

/** Sets a pair's size, and the flags that follow from its shapes. */
export function combineSurfaces(state: State, pair: number): void {
  const { bodies, shapes, pairs, settings } = state;
  const shapeA = pairs.shape[2 * pair];
  const shapeB = pairs.shape[2 * pair + 1];
  const a = shapes.surface[shapeA];
  const b = shapes.surface[shapeB];
  const dynamicA = bodies.type[shapes.body[shapeA]] === DYNAMIC;
  const dynamicB = bodies.type[shapes.body[shapeB]] === DYNAMIC;
  const thicknessA = shapes.thickness[shapeA];
  const thicknessB = shapes.thickness[shapeB];
  if (dynamicA && dynamicB) pairs.size[pair] = Math.min(thicknessA, thicknessB);
  else if (dynamicA || dynamicB) pairs.size[pair] = dynamicA ? thicknessA : thicknessB;
  else pairs.size[pair] = Math.min(thicknessA || thicknessB, thicknessB || thicknessA) || settings.unitsPerMeter;
  if (pairs.pointCount[pair] > 0) recordCoefficients(state, pair);
  if (pairs.pointCount[pair] > 0 && !(a.surfaceVelocity || b.surfaceVelocity)) {
    const drift = pairs.contact[pair] * state.contactLayout.stride + state.contactLayout.drift;
    state.contacts.record.fill(0, drift, drift + state.space.dimensions);
  }

  const { friction, staticFriction, restitution, rollingArm, spinArm } = coefficientsOf(state, pair);
  if (staticFriction > friction) state.stickyPairs.add(pair);
  else state.stickyPairs.delete(pair);
  pairs.flags[pair] =
    (pairs.flags[pair] & ~SHAPE_FLAGS) |
    (a.sensor || b.sensor || pairs.flags[pair] & VETOED ? SENSING : 0) |
    (restitution > 0 ? BOUNCY : 0) |
    (rollingArm + spinArm > 0 ? RESISTING : 0) |
    (rolls(state, shapeA) && rolls(state, shapeB) ? ROLLING : 0) |
    (a.surfaceVelocity || b.surfaceVelocity ? CONVEYING : 0) |
    (mayBePiece(state, shapeA) ? PIECE_A : 0) |
    (mayBePiece(state, shapeB) ? PIECE_B : 0) |
    (a.oneWay || b.oneWay ? ONE_WAY : 0);
  if (arePlain(state, shapeA, shapeB) && !(pairs.flags[pair] & (CONVEYING | ONE_WAY))) pairs.flags[pair] |= PLAIN;
}

function arePlain({ shapes: { kind, flags, geometry } }: State, a: number, b: number): boolean {
  if (!(flags[b] & CENTERED)) return false;
  if (kind[a] === PLANE) return kind[b] === ROUND;
  return (
    (flags[a] & CENTERED) !== 0 && (kind[a] <= BOX || (kind[a] === CONVEX && areCapsules(geometry[a], geometry[b])))
  );
}
