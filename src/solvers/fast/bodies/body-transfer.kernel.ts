/** Leaves that carry bodies between their table and the working memory. */
import { setStride } from '../../../collision/placement.kernel.ts';
import { add, div, ifLess, max, min, mul, neg, sqrt } from '../../../lanes/arithmetic.ts';
import { less, when } from '../../../lanes/conditions.ts';
import type { Lane, Node } from '../../../lanes/graph.ts';
import { type Leaf, load, save } from '../../../lanes/scalar.ts';
import {
  axesOf,
  dot,
  eachIfLess,
  type Lanes,
  length,
  minus,
  normalized,
  plus,
  plusScaled,
  product,
  scaled,
  transformed,
  turnedTensor,
  ZERO,
} from '../../../lanes/vectors.ts';
import { type Index, indexOf, type Scope } from '../../../state/places.kernel.ts';
import { SLEEP_SPEED, SLEEP_TIME, STRAYING, SWEEP_MOTION } from '../../../state/tolerances.ts';
import { GYROSCOPE } from '../memory/layouts.ts';
import { angularOf, linearOf } from '../memory/wide.kernel.ts';
import { bodyAt, laneAt, motionOf, solverBodyAt, stepOf, work } from '../memory/work.kernel.ts';
import { heftOf } from './bodies.kernel.ts';

const STILL = [...ZERO, ...ZERO];

function loadAcceleration(scope: Scope, row: Index, at: Index, force: Lanes, angular: Lanes): void {
  const [body, lane] = [scope.body(row), bodyAt(scope, at)];
  const steady = plusScaled(body.acceleration.get(), stepOf(scope).gravity.get(), body.gravityScale.value);
  lane.acceleration.set([...plusScaled(steady, force, body.inverseMass.value), ...angular]);
  lane.steadyAcceleration.set(eachIfLess(0, dot(force, force), ZERO, steady));
}

function loadInverseMass(scope: Scope, linearHeft: Lane, angularHeft: Lane): void {
  const [body, lane, substep] = [scope.body('body'), bodyAt(scope, 'lane'), stepOf(scope).substep.value];
  lane.linearHeft.value = linearHeft;
  lane.angularHeft.value = angularHeft;
  solverBodyAt(scope, 'solverBody').inverseMass.set([
    mul(body.inverseMass.value, div(substep, linearHeft)),
    ...scaled(body.inverseInertia.get(), div(substep, angularHeft)),
  ]);
}

const loadBody: Leaf<Scope> = {
  parameters: 'work: Work, floats: Float32Array, solverBody: number, lane: number, bodies: Bodies, body: number',
  body(scope) {
    const [body, solverBody, lane] = [scope.body('body'), solverBodyAt(scope, 'solverBody'), bodyAt(scope, 'lane')];
    const inverseInertia = body.inverseInertia.get();
    solverBody.velocity.set(STILL);
    // Until `begin`, `velocity` gathers the stored forces. So contacts are prepared from this.
    solverBody.moved.set(motionOf(scope, 'body'));
    solverBody.turn.set([...ZERO, 1]);
    lane.initial.set(motionOf(scope, 'body'));
    lane.setback.set(ZERO);
    lane.linearDamping.value = body.linearDamping.value;
    lane.angularDamping.value = body.angularDamping.value;
    loadAcceleration(scope, 'body', 'lane', body.force.get(), transformed(inverseInertia, body.torque.get()));
    const [linear, angular, substep] = [
      body.linearDamping.value,
      body.angularDamping.value,
      stepOf(scope).substep.value,
    ];
    when(
      less(0, add(linear, angular)),
      () => loadInverseMass(scope, heftOf(linear, substep), heftOf(angular, substep)),
      () => loadInverseMass(scope, 1, 1),
    );
  },
};

/** For a kinematic body. */
const holdCourse: Leaf<Scope> = {
  parameters: 'floats: Float32Array, lane: number',
  body(scope) {
    const lane = bodyAt(scope, 'lane');
    lane.acceleration.set(STILL);
    lane.steadyAcceleration.set(ZERO);
    lane.linearDamping.value = 0;
    lane.angularDamping.value = 0;
  },
};

/** Its inertia is that of its solver body. */
const loadGyroscope: Leaf<Scope> = {
  parameters: 'floats: Float32Array, lane: number, bodyLane: number, bodies: Bodies, body: number',
  body(scope) {
    const [body, lane] = [scope.body('body'), laneAt(scope, 'lane', GYROSCOPE, ({ gyroscope }) => gyroscope)];
    if (scope.dimensions === 2) return;
    const inertia = turnedTensor(body.inertia.get(), axesOf(body.rotation.get()));
    lane.inertia.set(scaled(inertia, bodyAt(scope, 'bodyLane').angularHeft.value));
  },
};

/** A body is quiet while it stays within the way that it would go at `SLEEP_SPEED` in `SLEEP_TIME`. So it may quiver. */
function countQuietTime(scope: Scope, row: Index, moved: Lanes): void {
  const [body, step] = [scope.body(row), stepOf(scope)];
  const [size, quiet] = [body.size.value, body.quietTime.value];
  const strayed = plusScaled(moved, body.strayed.get(), ifLess(0, quiet, 1, 0));
  const turn = length(angularOf(strayed));
  const way = max(add(length(linearOf(strayed)), mul(turn, body.reach.value)), mul(turn, mul(size, 0.5)));
  const room = mul(mul(min(size, step.sleepSize.value), SLEEP_SPEED), max(step.dt.value, SLEEP_TIME));
  body.strayed.set(strayed);
  body.quietTime.value = ifLess(way, room, add(quiet, step.dt.value), 0);
}

function turnBody(scope: Scope, row: Index, rotation: Lanes): void {
  const body = scope.body(row);
  body.previousRotation.set(body.rotation.get());
  body.rotation.set(rotation);
}

/** Ends a body's step, given the sum of its velocities × their times, its new rotation, and its change of velocity. */
export function finishBody(scope: Scope, row: Index, moved: Lanes, rotation: Lanes, change: Lanes): void {
  turnBody(scope, row, rotation);
  moveBody(scope, row, moved, change, [work('fastBodies'), work('strayBodies')], 0);
}

/** To the list that starts at `origin`, if the condition is 1. It may write one place past the end. */
function append(list: Node, origin: Lane, row: Index, condition: Lane): void {
  const count = load(list, origin);
  save(list, add(add(origin, count), 1), indexOf(row));
  save(list, origin, add(count, condition));
}

function moveBody(scope: Scope, row: Index, moved: Lanes, change: Lanes, [fast, stray]: Node[], origin: Lane): void {
  const [body, step] = [scope.body(row), stepOf(scope)];
  const [center, velocity, dt] = [body.center.get(), plus(motionOf(scope, row), change), step.dt.value];
  const unforeseen = plusScaled(moved, motionOf(scope, row), neg(dt));
  body.previousCenter.set(center);
  body.previousSpin.set(body.angularVelocity.get());
  body.center.set(plus(center, linearOf(moved)));
  body.velocity.set(linearOf(velocity));
  body.angularVelocity.set(angularOf(velocity));
  body.lastAcceleration.set(scaled(linearOf(change), div(1, dt)));

  const [size, shift, turn] = [body.size.value, length(linearOf(moved)), length(angularOf(moved))];
  const swept = mul(turn, body.reach.value);
  const odometer = add(body.odometer.value, add(shift, swept));
  body.odometer.value = odometer;
  body.turned.value = add(body.turned.value, swept);
  setStride(scope, row, linearOf(velocity), angularOf(velocity), odometer, dt);

  countQuietTime(scope, row, moved);
  // A contact's rows are straight, and a turn of θ leaves them by θ²/2.
  const offTurn = add(length(angularOf(unforeseen)), mul(mul(turn, turn), 0.5));
  // Both gliding and falling freely are foreseen.
  const offFall = plusScaled(linearOf(unforeseen), step.gravity.get(), mul(mul(dt, dt), -0.5));
  const offCourse = add(
    sqrt(min(dot(linearOf(unforeseen), linearOf(unforeseen)), dot(offFall, offFall))),
    mul(offTurn, body.reach.value),
  );
  body.offCourse.value = offCourse;
  append(fast, origin, row, less(mul(size, SWEEP_MOTION), max(shift, offCourse)));
  append(stray, origin, row, less(mul(size, STRAYING), offCourse));
}

const storeTurn: Leaf<Scope> = {
  parameters: 'floats: Float32Array, solverBody: number, bodies: Bodies, body: number',
  body(scope) {
    const turn = solverBodyAt(scope, 'solverBody').turn.get();
    turnBody(scope, 'body', normalized(product(turn, scope.body('body').rotation.get())));
  },
};

/** It adds the float32 changes of a step to a body's float64 state, so that what did not change keeps all its digits. */
const storeMotion: Leaf<Scope> = {
  parameters:
    'work: Work, floats: Float32Array, solverBody: number, lane: number, bodies: Bodies, body: number, origin: number',
  body(scope) {
    const solverBody = solverBodyAt(scope, 'solverBody');
    const change = minus(solverBody.velocity.get(), bodyAt(scope, 'lane').initial.get());
    const lists = [work('moreFastBodies'), work('moreStrayBodies')];
    moveBody(scope, 'body', solverBody.moved.get(), change, lists, indexOf('origin'));
  },
};

/** Replaces a body's linear acceleration by one that includes a field's force. */
const loadFieldForce: Leaf<Scope> = {
  parameters: 'work: Work, floats: Float32Array, lane: number, bodies: Bodies, body: number, force: XYZ',
  body(scope) {
    const force = plus(scope.body('body').force.get(), scope.object('force').get());
    loadAcceleration(scope, 'body', 'lane', force, angularOf(bodyAt(scope, 'lane').acceleration.get()));
  },
};

/** Where a body's centre is, and its velocity, part of the way through a step. */
const readSolverBody: Leaf<Scope> = {
  parameters: 'center: Vec, velocity: Vec, floats: Float32Array, solverBody: number, bodies: Bodies, body: number',
  body(scope) {
    const solverBody = solverBodyAt(scope, 'solverBody');
    scope.object('center').set(plus(scope.body('body').center.get(), linearOf(solverBody.moved.get())));
    scope.object('velocity').set(linearOf(solverBody.velocity.get()));
  },
};

export const bodyLeaves = {
  loadBody,
  holdCourse,
  loadGyroscope,
  storeTurn,
  storeMotion,
  loadFieldForce,
  readSolverBody,
};
