/** Bounds foresee a step from the velocities at its start. A body that strays from that may cross a sensor outside them. */
import { BOX } from '../../math/box-tree.ts';
import { IntList } from '../../math/int-list.ts';
import { loadQuat, Quat } from '../../math/quat.ts';
import { addScaled, copy, length, load, ORIGIN, scale, subtract, Vec } from '../../math/vec.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import { SENSOR } from '../../state/shapes.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { BOUNDS_PADDING } from '../../state/tolerances.ts';
import { addProposedPairs, proposePair } from '../broad-phase/broad-phase.ts';
import { listShapesNear } from '../broad-phase/nearby.ts';
import { boxNearPlane } from '../broad-phase/proximity.ts';
import { Trajectory, turnBetween } from './trajectory.ts';

/** Of a body's size. Bounds always have this much room. */
const ROOM = BOUNDS_PADDING / 4;

const [shift, turn, term] = [new Vec(), new Vec(), new Vec()];
const [from, to] = [new Quat(), new Quat()];
const trajectory = new Trajectory();
const [way, box, wider] = [new Float64Array(BOX), new Float64Array(BOX), new Float64Array(BOX)];
const [strays, near] = [new IntList(), new IntList()];

/** Leaves in `shift` and `turn` how a body's motion in the last step differs from that at its final velocities. */
function measureDrift({ bodies, dt }: State, body: number): void {
  subtract(shift, load(shift, bodies.center, body), load(term, bodies.previousCenter, body));
  addScaled(shift, shift, load(term, bodies.velocity, body), -dt);
  copy(turn, ORIGIN);
  if (bodies.reach[body] === 0) return;
  scale(term, load(term, bodies.angularVelocity, body), dt);
  turnBetween(turn, loadQuat(from, bodies.previousRotation, body), loadQuat(to, bodies.rotation, body), term);
  subtract(turn, turn, term);
}

/** No less than how far any point of a body has been, in the last step, from where it is now. */
export function wanderOf(state: State, body: number): number {
  const { bodies, dt } = state;
  if (!state.awakeBodies.has(body)) return 0;
  if (!state.waypoints.firstOf(body)) {
    measureDrift(state, body);
    const bow = (length(load(term, bodies.lastAcceleration, body)) * dt * dt) / 8;
    return bodies.stride[body] + bow + length(shift) + length(turn) * bodies.reach[body];
  }
  const { legs, count } = trajectory.trace(state, body);
  let total = 0;
  for (let i = 0; i < count; i++)
    total += length(legs[i].shift) + length(legs[i].bow) / 4 + length(legs[i].turn) * bodies.reach[body];
  return total;
}

function hasStrayed(state: State, body: number): boolean {
  const { bodies } = state;
  if (bodies.type[body] !== DYNAMIC || state.overflowed.has(body)) return false;
  if (state.waypoints.firstOf(body)) return true;
  measureDrift(state, body);
  return 2 * (length(shift) + length(turn) * bodies.reach[body]) > ROOM * bodies.size[body];
}

function widen(out: Float64Array, given: Float64Array, by: number): Float64Array {
  for (let k = 0; k < BOX; k++) out[k] = given[k] + (k < 3 ? -by : by);
  return out;
}

/** Pairs each stray with the sensors near its way, and its own sensors with all that is. */
export function pairStrays(state: State): void {
  const { bodies, shapes } = state;
  const { items, count } = state.awakeBodies.list();
  strays.count = 0;
  for (let i = 0; i < count; i++) if (hasStrayed(state, items[i])) strays.push(items[i]);
  if (strays.count === 0) return;
  // What it may have met has moved on too, so the search reaches as far as the fastest sensor or visitor went.
  let [ofSensors, ofAll] = [0, 0];
  for (let i = 0; i < count; i++) {
    if (state.overflowed.has(items[i])) continue;
    const wander = wanderOf(state, items[i]);
    ofAll = Math.max(ofAll, wander);
    for (let shape = bodies.firstShape[items[i]]; shape !== NONE; shape = shapes.next[shape])
      if (shapes.flags[shape] & SENSOR) ofSensors = Math.max(ofSensors, wander);
  }
  for (let i = 0; i < strays.count; i++) {
    const body = strays.items[i];
    trajectory.trace(state, body).bound(way);
    for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape]) {
      widen(box, way, bodies.reach[body] + shapes.radius[shape]);
      proposeNear(state, shape, shapes.flags[shape] & SENSOR ? ofAll : ofSensors);
    }
  }
  addProposedPairs(state);
}

/** `box` holds the shape all the way. */
function proposeNear(state: State, shape: number, reach: number): void {
  const { flags, body, bounds } = state.shapes;
  listShapesNear(near, state, box, false);
  state.movingTree.query(widen(wider, box, reach), 0, near);
  for (let i = 0; i < near.count; i++) {
    const other = near.items[i];
    if (!((flags[shape] | flags[other]) & SENSOR) || body[other] === body[shape]) continue;
    let isNear = true;
    if (state.planes.has(other)) isNear = boxNearPlane(state, other, box, 0);
    else {
      widen(wider, box, wanderOf(state, body[other]));
      for (let k = 0; k < 3; k++)
        isNear &&= wider[k] <= bounds[BOX * other + k + 3] && wider[k + 3] >= bounds[BOX * other + k];
    }
    if (isNear) proposePair(state, shape, other, box);
  }
}
