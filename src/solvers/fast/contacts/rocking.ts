/**
 * Bodies that rock, roll off-centre or spin on a tip. A contact's rows are fixed for a step, so a lever arm that is taken
 * at the step's start lags behind the turn, and a restoring torque that lags pumps energy in.
 */

import type { Moment } from '../../../collision/placement.ts';
import type { int } from '../../../math/int.ts';
import { add, dot, length, load, Vec, type XYZ } from '../../../math/vec.ts';
import { ROUND } from '../../../shapes/geometry.ts';
import { DYNAMIC, GYROSCOPIC, velocityAt } from '../../../state/bodies.ts';
import { ROLLING } from '../../../state/pairs.ts';
import { CENTERED, hasRim, ROUNDED } from '../../../state/shapes.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { FEW_CONSTRAINTS, MANIFOLD_SLACK, SLEEP_SPEED, SLIGHT_MOTION, TOUCH_GAP } from '../../../state/tolerances.ts';
import { DIRECT, substepsFor } from '../islands/effort.ts';
import { turns, turnsWith } from './carriers.ts';
import { loadNormal, loadRecorded, pointStart } from './contact-record.ts';
import { followedSideOf } from './followed-side.ts';
import { rollingSideOf } from './rolling-side.ts';

function countLoadedPoints(state: State, pair: int): int {
  const { record } = state.contacts;
  let loaded: int = 0;
  for (let i = 0; i < state.pairs.pointCount[pair]; i++)
    loaded += +(record[pointStart(state, pair, i) + state.contactLayout.point.force] > 0);
  return loaded;
}

const [point, normal, offset] = [new Vec(), new Vec(), new Vec()];
const [velocityA, velocityB] = [new Vec(), new Vec()];

/** Whether a pair closes briskly at a point, as where a flipper starts under a ball. Its normal is then that of the blow. */
export function isStruckAt({ bodies, pairs, dt }: State, pair: int, at: XYZ, along: XYZ): boolean {
  velocityAt(velocityA, bodies, pairs.body[2 * pair], at);
  velocityAt(velocityB, bodies, pairs.body[2 * pair + 1], at);
  return (dot(velocityA, along) - dot(velocityB, along)) * dt > SLIGHT_MOTION * pairs.size[pair];
}

/** Whether a contact carries a force, and goes on doing so without a blow. */
export function isBorne(state: State, pair: int): boolean {
  const { bodies, pairs, contacts, contactLayout: layout } = state;
  for (let i = 0; i < pairs.pointCount[pair]; i++) {
    const start = pointStart(state, pair, i);
    if (!(contacts.record[start + layout.point.force] > 0)) continue;
    loadRecorded(offset, state, start + layout.point.anchor);
    add(point, load(point, bodies.center, pairs.body[2 * pair + 1]), offset);
    return !isStruckAt(state, pair, point, loadNormal(normal, state, pair));
  }
  return false;
}

/** A body in a pile is wedged. One with at most two contacts may be free to turn, as may any on the ground, which has no colours. */
function isLoose({ bodies, shapes }: State, body: int, shape: int): boolean {
  // The turning of a ball about its middle changes no lever arm.
  if (bodies.type[body] === DYNAMIC && shapes.kind[shape] === ROUND && shapes.flags[shape] & CENTERED) return false;
  const others = bodies.colours[body] & (bodies.colours[body] - 1);
  return (others & (others - 1)) === 0;
}

function isCurved({ shapes }: State, shape: int): boolean {
  return (shapes.flags[shape] & ROUNDED) !== 0;
}

/** As on a turntable, in a heap too large to be lent the direct solver. Rows from the step's start would send them off along a tangent. */
const turnTogether = (state: State, a: int, b: int): boolean =>
  state.space.dimensions === 3 &&
  Math.max(state.bodies.crowd[a], state.bodies.crowd[b]) > FEW_CONSTRAINTS &&
  turns(state, a) &&
  turnsWith(state, a, b);

/**
 * Whether the bodies are free to turn on their contact, with a torque that turns them back. On a sharp corner there is
 * none unless the body spins. `mayRock`, in the renewals, has the first tests.
 */
export function rocks(state: State, pair: int, a: int, b: int): boolean {
  const { bodies, pairs, space } = state;
  if (pairs.flags[pair] & ROLLING) return false;
  if (turnTogether(state, a, b)) return true;
  const shapeA = pairs.shape[2 * pair];
  const shapeB = pairs.shape[2 * pair + 1];
  if (!(isLoose(state, a, shapeA) || isLoose(state, b, shapeB))) return false;
  const turn = bodies.turnStride[a] + bodies.turnStride[b];
  // In a pile, a sway that is slow enough to sleep is lost in the quiver.
  const inPile = bodies.crowd[a] > FEW_CONSTRAINTS || bodies.crowd[b] > FEW_CONSTRAINTS;
  if (inPile && turn < SLEEP_SPEED * pairs.size[pair] * state.dt) return false;
  const spins = space.dimensions === 3 && turn > MANIFOLD_SLACK * pairs.size[pair];
  if (!(spins || isCurved(state, shapeA) || isCurved(state, shapeB))) return false;
  return countLoadedPoints(state, pair) < space.dimensions;
}

/** In radians, in a step: a body that spins so fast about a contact's normal is a top. */
const TOP_SPIN = 0.15;

const isOffCentre = ({ shapes }: State, shape: int): boolean =>
  length(load(offset, shapes.localPosition, shape)) > TOUCH_GAP * shapes.thickness[shape];

/**
 * Whether one of the bodies is weighted and rolls, runs on a rim, or is a top. It goes on for long, and trades all its
 * energy back and forth through the contact, so it calls for the direct solver.
 */
export function balances(state: State, pair: int): boolean {
  const { bodies, pairs } = state;
  const { x, y, z } = loadNormal(normal, state, pair);
  for (let end = 2 * pair; end < 2 * pair + 2; end++) {
    const body = pairs.body[end];
    if (bodies.type[body] !== DYNAMIC) continue;
    if (isCurved(state, pairs.shape[end]) && isOffCentre(state, pairs.shape[end])) return true;
    const onRim = hasRim(state.shapes, pairs.shape[end]) && countLoadedPoints(state, pair) === 1;
    if (onRim && rollingSideOf(state, pair) === end - 2 * pair) return true;
    const spin = bodies.angularVelocity;
    const about = Math.abs(x * spin[3 * body] + y * spin[3 * body + 1] + z * spin[3 * body + 2]);
    if (bodies.flags[body] & GYROSCOPIC && about * state.dt > TOP_SPIN) return true;
  }
  return false;
}

const isInFlight = ({ bodies }: State, body: int): boolean =>
  bodies.type[body] === DYNAMIC && bodies.colours[body] === 0;

/**
 * The moment whose lever arms neither add energy nor take any: the mean of the substeps' starts. For a torque −kθ taken
 * at τ·dt, a step of n semi-implicit substeps scales the area of phase space by 1 + k·dt²·((n − 1)/2n − τ).
 */
export function aimAtMidstep(moment: Moment, state: State, pair: int): void {
  const { bodies, pairs, settings, dt } = state;
  const a = pairs.body[2 * pair];
  const b = pairs.body[2 * pair + 1];
  if (bodies.turnStride[a] + bodies.turnStride[b] === 0) return;
  const effort = bodies.effort[bodies.effort[a] > bodies.effort[b] ? a : b];
  // The direct solver follows a contact from the step's start. It may be lent a body that lands.
  if (isInFlight(state, a) || isInFlight(state, b)) return;
  if (
    effort === DIRECT &&
    (pairs.pointCount[pair] > 0 ? followedSideOf(state, pair) : rollingSideOf(state, pair)) !== NONE
  )
    return;
  // Its substeps take their forces at their middles. And what rides goes along the chord of its arc, which has the heading of the middle.
  const middle = effort === DIRECT || turnTogether(state, a, b);
  moment.time = 0.5 * dt * (middle ? 1 : 1 - 1 / substepsFor(effort, settings.substeps));
}
