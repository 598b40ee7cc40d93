/**
 * Short cuts for balls against balls and static planes, which work on the paths alone. They give what the general code
 * would, and decline whatever they cannot.
 */

import { placeShape } from '../../collision/placement.ts';
import { rotate } from '../../math/quat.ts';
import { addScaled, cross, dot, isZero, length, load, scale, subtract, Vec } from '../../math/vec.ts';
import { PLANE, ROUND } from '../../shapes/geometry.ts';
import { Placed } from '../../shapes/placed.ts';
import { PLANE_NORMAL } from '../../shapes/plane.ts';
import { STATIC } from '../../state/bodies.ts';
import { ONE_WAY } from '../../state/pairs.ts';
import type { State } from '../../state/state.ts';
import { hopHeight, touchGap } from './constraints/margins.ts';
import { tidyNormal } from './geometry/solid.ts';
import { isOriented } from './mover.ts';
import { bendOf, CUBE, evaluate, PATH, PLANE_RECORD, POSITION, read, START, slopeOf, write } from './paths.ts';
import { firstRoot, NEVER } from './roots.ts';
import type { Run } from './run.ts';

/** Forms of pair. */
export const GENERAL = 0;
const BALLS = 1;
export const BALL_ON_PLANE = 2;

/** An answer that is no time: the general search must decide. */
export const UNDECIDED = -1;

/** Conservative advancement converges on a fair hit in a few rounds. */
const MOST_ADVANCES = 16;
/** Of the relative speed. A slower approach may be a graze too shallow to count. */
const FAIR_HIT = 1e-4;

const placed = new Placed();
const [center, offset, velocity, bend, jerk, term] = Array.from({ length: 6 }, () => new Vec());

/** Whether a dynamic body's free flight is a parabola, along which nothing depends on how it is turned. */
export function isPlainBall(state: State, body: number): boolean {
  const { linearDamping, angularDamping, torque } = state.bodies;
  const undamped = linearDamping[body] === 0 && angularDamping[body] === 0;
  return undamped && !state.fields && isZero(load(term, torque, body)) && !isOriented(state, body);
}

export function formOf({ bodies, shapes, pairs }: State, pair: number): number {
  const a = pairs.body[2 * pair];
  const kind = shapes.kind[pairs.shape[2 * pair]];
  const ball = shapes.kind[pairs.shape[2 * pair + 1]] === ROUND && bodies.reach[pairs.body[2 * pair + 1]] === 0;
  if (!ball || pairs.flags[pair] & ONE_WAY) return GENERAL;
  if (kind === ROUND) return bodies.reach[a] === 0 ? BALLS : GENERAL;
  return kind === PLANE && bodies.type[a] === STATIC ? BALL_ON_PLANE : GENERAL;
}

export function notePlanes({ state, planes }: Run): void {
  const { items, count } = state.planes.list();
  for (let i = 0; i < count; i++) {
    const { position, rotation } = placeShape(placed, state, items[i]);
    write(planes, PLANE_RECORD * items[i], tidyNormal(rotate(term, PLANE_NORMAL, rotation)));
    planes[PLANE_RECORD * items[i] + 3] = dot(term, position);
  }
}

/** Returns the pair's gap now. It sets `center` to B's, and `offset` to the plane's normal or the way from A to B. */
function measureGap(run: Run, pair: number, form: number): number {
  const { paths, planes, now } = run;
  const { pairs, shapes } = run.state;
  const a = pairs.body[2 * pair];
  const b = pairs.body[2 * pair + 1];
  const shapeA = pairs.shape[2 * pair];
  const radius = shapes.radius[pairs.shape[2 * pair + 1]];
  run.see(b);
  evaluate(center, paths, PATH * b + POSITION, now - paths[PATH * b + START]);
  if (form === BALL_ON_PLANE)
    return dot(read(offset, planes, PLANE_RECORD * shapeA), center) - planes[PLANE_RECORD * shapeA + 3] - radius;
  run.see(a);
  subtract(offset, center, evaluate(term, paths, PATH * a + POSITION, now - paths[PATH * a + START]));
  return length(offset) - (shapes.radius[shapeA] + radius);
}

/** False only if the pair is sure not to touch now. */
export function mayTouch(run: Run, pair: number): boolean {
  const form = formOf(run.state, pair);
  return form === GENERAL || measureGap(run, pair, form) <= 2 * touchGap(run.state.pairs.size[pair], center);
}

/** Sets `velocity`, `bend` and `jerk`: B's motion from now on is offset + velocity·t + bend·t²/2 + jerk·t³ as A sees it. */
function measureMotion({ paths, now, state }: Run, pair: number, form: number): void {
  const a = PATH * state.pairs.body[2 * pair];
  const b = PATH * state.pairs.body[2 * pair + 1];
  slopeOf(velocity, paths, b + POSITION, now - paths[b + START]);
  bendOf(bend, paths, b + POSITION, now - paths[b + START]);
  read(jerk, paths, b + POSITION + CUBE);
  if (form === BALL_ON_PLANE) return;
  subtract(velocity, velocity, slopeOf(term, paths, a + POSITION, now - paths[a + START]));
  subtract(bend, bend, bendOf(term, paths, a + POSITION, now - paths[a + START]));
  subtract(jerk, jerk, read(term, paths, a + POSITION + CUBE));
}

/** How long from now until a pair of one of the simple forms collides, looking `span` ahead. */
export function timeToImpact(run: Run, pair: number, form: number, span: number): number {
  const size = run.state.pairs.size[pair];
  const gap = measureGap(run, pair, form);
  const touch = touchGap(size, center);
  measureMotion(run, pair, form);
  if (form === BALL_ON_PLANE) {
    const rate = dot(offset, velocity);
    const curve = dot(offset, bend);
    const clearance = Math.max(gap, 0);
    const twist = dot(offset, jerk);
    if (twist !== 0)
      return firstRoot(clearance, rate, curve + 2 * Math.min(twist, 0) * span) > span ? NEVER : UNDECIDED;
    return rate * rate - 2 * curve * clearance <= 2 * curve * touch ? NEVER : firstRoot(clearance, rate, curve);
  }
  const distance = length(offset);
  const reach = Math.min(distance, distance - gap);
  if (!isZero(bend) || !isZero(jerk)) return advanceBalls(reach, span, hopHeight(size, center));
  // Both fall alike, so it is a quadratic. This form of its discriminant keeps its digits at a graze.
  const closing = -dot(offset, velocity);
  if (closing <= 0) return NEVER;
  const squared = dot(velocity, velocity);
  const discriminant = reach * reach * squared - dot(cross(term, offset, velocity), term);
  if (discriminant <= 2 * reach * touch * squared) return NEVER;
  return ((distance - reach) * (distance + reach)) / (closing + Math.sqrt(discriminant));
}

/** Distance is convex, so it is never below its tangent less what the relative acceleration can take away. */
function advanceBalls(reach: number, span: number, hop: number): number {
  const curve = -(length(bend) + 6 * span * length(jerk));
  let t = 0;
  for (let round = 0; round < MOST_ADVANCES; round++) {
    addScaled(term, velocity, addScaled(term, scale(term, bend, 1 / 2), jerk, t), t);
    addScaled(center, offset, term, t);
    addScaled(term, velocity, addScaled(term, bend, jerk, 3 * t), t);
    const distance = length(center);
    const rate = dot(center, term) / distance;
    t += firstRoot(Math.max(distance - reach, 0), rate, curve);
    if (t > span) return NEVER;
    if (distance - reach <= hop && rate < 0) return -rate > FAIR_HIT * length(term) ? t : UNDECIDED;
  }
  return UNDECIDED;
}
