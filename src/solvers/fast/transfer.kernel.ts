/** Leaves that carry bodies and contacts between the tables and the fast solver's working memory. */
import { setStride } from '../../collision/placement.kernel.ts';
import { add, div, ifLess, max, min, mul } from '../../lanes/arithmetic.ts';
import type { Leaf } from '../../lanes/leaf.ts';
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
  ZERO,
} from '../../lanes/vectors.ts';
import { CONTACT, CONTACT_POINT, contactLayout } from '../../state/pairs.ts';
import type { Places, Scope } from '../../state/places.kernel.ts';
import { SLEEP_SPEED } from '../../state/tolerances.ts';
import { BODY, GYROSCOPE, LANES, layoutsFor, MOVER } from './layouts.ts';
import { angularOf, linearOf } from './wide.kernel.ts';

export const moverAt = (scope: Scope, start: string): Places<typeof MOVER> =>
  scope.record('floats', start, MOVER, layoutsFor(scope.dimensions).mover);

export const bodyAt = (scope: Scope, lane: string): Places<typeof BODY> =>
  scope.record('floats', lane, BODY, layoutsFor(scope.dimensions).body, LANES);

/** Both need a parameter `contacts`. */
export const contactAt = (scope: Scope, start: string): Places<typeof CONTACT> =>
  scope.record('contacts', start, CONTACT, contactLayout(scope.dimensions));

export const pointAt = (scope: Scope, start: string): Places<typeof CONTACT_POINT> =>
  scope.record('contacts', start, CONTACT_POINT, contactLayout(scope.dimensions).point);

export function motionOf(scope: Scope, row: string): Lanes {
  const body = scope.body(row);
  return [...body.velocity.get(), ...body.angularVelocity.get()];
}

const BODY_PARAMETERS = 'floats: Float32Array, mover: number, lane: number, bodies: Bodies, body: number, pace: Pace';

/** Into zeroed memory. A kinematic body needs no more. */
function loadMotion(scope: Scope): void {
  bodyAt(scope, 'lane').initial.set(motionOf(scope, 'body'));
  moverAt(scope, 'mover').turn.set([0, 0, 0, 1]);
}

const loadKinematicBody: Leaf<Scope> = { parameters: BODY_PARAMETERS.replace('pace', '_pace'), body: loadMotion };

const loadDynamicBody: Leaf<Scope> = {
  parameters: BODY_PARAMETERS,
  body(scope) {
    const [body, lane] = [scope.body('body'), bodyAt(scope, 'lane')];
    const [inverseMass, inverseInertia, force] = [body.inverseMass.value, body.inverseInertia.get(), body.force.get()];
    const steady = plusScaled(body.acceleration.get(), scope.object('pace.gravity').get(), body.gravityScale.value);
    loadMotion(scope);
    moverAt(scope, 'mover').mobility.set(scaled([inverseMass, ...inverseInertia], scope.number('pace.substep').value));
    lane.acceleration.set([
      ...plusScaled(steady, force, inverseMass),
      ...transformed(inverseInertia, body.torque.get()),
    ]);
    lane.steadyAcceleration.set(eachIfLess(0, dot(force, force), ZERO, steady));
    lane.linearDamping.value = body.linearDamping.value;
    lane.angularDamping.value = body.angularDamping.value;
  },
};

/** Replaces a body's linear acceleration by one that includes a field's force. */
const loadFieldForce: Leaf<Scope> = {
  parameters: 'floats: Float32Array, lane: number, bodies: Bodies, body: number, pace: Pace, force: XYZ',
  body(scope) {
    const [body, lane] = [scope.body('body'), bodyAt(scope, 'lane')];
    const steady = plusScaled(body.acceleration.get(), scope.object('pace.gravity').get(), body.gravityScale.value);
    const force = plus(body.force.get(), scope.object('force').get());
    lane.acceleration.set([
      ...plusScaled(steady, force, body.inverseMass.value),
      ...angularOf(lane.acceleration.get()),
    ]);
    lane.steadyAcceleration.set(eachIfLess(0, dot(force, force), ZERO, steady));
  },
};

/** Where a body's centre is, and its velocity, part of the way through a step. */
const readMover: Leaf<Scope> = {
  parameters: 'center: Vec, velocity: Vec, floats: Float32Array, mover: number, bodies: Bodies, body: number',
  body(scope) {
    const mover = moverAt(scope, 'mover');
    scope.object('center').set(plus(scope.body('body').center.get(), linearOf(mover.moved.get())));
    scope.object('velocity').set(linearOf(mover.velocity.get()));
  },
};

/** R·I·Rᵀ, as the sum of I's entries times products of the body's axes. */
const loadGyroscope: Leaf<Scope> = {
  parameters: 'floats: Float32Array, lane: number, bodies: Bodies, body: number',
  body(scope) {
    const body = scope.body('body');
    const [axes, inertia] = [axesOf(body.rotation.get()), body.inertia.get()];
    const rows = [0, 1, 2].map((k) => axes.map((axis) => axis[k]));
    const entries = [
      [0, 0],
      [1, 1],
      [2, 2],
      [0, 1],
      [0, 2],
      [1, 2],
    ];
    const lane = scope.record('floats', 'lane', GYROSCOPE, layoutsFor(scope.dimensions).gyroscope, LANES);
    lane.inertia.set(entries.map(([i, j]) => dot(rows[i], transformed(inertia, rows[j]))));
  },
};

/** Adds the float32 changes of a step to a body's float64 state, so that what did not change keeps all its digits. */
const storeBody: Leaf<Scope> = {
  parameters: BODY_PARAMETERS,
  body(scope) {
    const [body, mover] = [scope.body('body'), moverAt(scope, 'mover')];
    const dt = scope.number('pace.dt').value;
    const [center, rotation, moved] = [body.center.get(), body.rotation.get(), mover.moved.get()];
    const change = minus(mover.velocity.get(), bodyAt(scope, 'lane').initial.get());
    const velocity = plus(motionOf(scope, 'body'), change);
    body.previousCenter.set(center);
    body.previousRotation.set(rotation);
    body.center.set(plus(center, linearOf(moved)));
    body.rotation.set(normalized(product(mover.turn.get(), rotation)));
    body.velocity.set(linearOf(velocity));
    body.angularVelocity.set(angularOf(velocity));
    body.lastAcceleration.set(scaled(linearOf(change), div(1, dt)));

    const [shift, turn, reach, size] = [
      length(linearOf(moved)),
      length(angularOf(moved)),
      body.reach.value,
      body.size.value,
    ];
    const odometer = add(body.odometer.value, add(shift, mul(turn, reach)));
    body.odometer.value = odometer;
    body.turned.value = add(body.turned.value, mul(turn, reach));
    setStride(scope, linearOf(velocity), angularOf(velocity), odometer, dt);
    const surfaceMotion = max(add(shift, mul(turn, reach)), mul(turn, mul(size, 0.5)));
    const quietMotion = mul(mul(min(size, scope.number('pace.sleepSize').value), SLEEP_SPEED), dt);
    body.quietTime.value = ifLess(surfaceMotion, quietMotion, add(body.quietTime.value, dt), 0);
    scope.number('pace.lastShift').value = div(shift, size);
  },
};

export const transferLeaves = {
  loadKinematicBody,
  loadDynamicBody,
  loadFieldForce,
  readMover,
  loadGyroscope,
  storeBody,
};
