/** Leaves that spare most pairs the colliders. Each sets `meeting.settled` to 1 if there is no more to do for the pair. */
import { abs, add, div, ifLess, max, min, mul, neg, sub } from '../../lanes/arithmetic.ts';
import type { Lane } from '../../lanes/graph.ts';
import { type Leaf, returnIfLess } from '../../lanes/leaf.ts';
import { dot, type Lanes, length, minus, plusScaled, scaled } from '../../lanes/vectors.ts';
import { contactLayout, pairColumns } from '../../state/pairs.ts';
import type { Scope } from '../../state/places.kernel.ts';
import { CONTACT_MARGIN, DEEP_OVERLAP, FOLLOWING_GAP, MANIFOLD_SLACK, SLIGHT_MOTION } from '../../state/tolerances.ts';
import { contactAt, pointAt } from './transfer.kernel.ts';

const PARAMETERS =
  'meeting: Meeting, pairs: Pairs, contacts: Float32Array, pair: number, bodies: Bodies, a: number, b: number';

function placesOf(scope: Scope) {
  const layout = contactLayout(scope.dimensions);
  const [a, b] = [scope.body('a'), scope.body('b')];
  const pair = scope.row('pairs', pairColumns(layout), 'pair');
  const size = pair.size.value;
  return {
    a,
    b,
    pair,
    size,
    contact: contactAt(scope, `${layout.stride} * pair`),
    point: pointAt(scope, `${layout.stride} * pair + ${layout.end}`),
    between: minus(b.center.get(), a.center.get()),
    dt: scope.number('meeting.dt').value,
    margin: add(mul(size, CONTACT_MARGIN), scope.number('meeting.fall').value),
    settled: scope.number('meeting.settled'),
  };
}

/** The gap, beyond the margin, at which a pair needs a contact in this step. */
function reachOf(scope: Scope, normal: Lanes, size: Lane, dt: Lane): { closing: Lane; reach: Lane } {
  const [alongA, alongB] = ['a', 'b'].map((body) => dot(scope.body(body).velocity.get(), normal));
  const closing = mul(sub(alongA, alongB), dt);
  const following = min(mul(add(max(alongA, 0), max(neg(alongB), 0)), dt), mul(size, FOLLOWING_GAP));
  return { closing, reach: max(closing, following) };
}

/** Notes how the bodies stand, for the two leaves below. The normal must have been recorded. */
const noteStance: Leaf<Scope> = {
  parameters: `${PARAMETERS}, manifold: Manifold, touching: number`,
  body(scope) {
    const { a, b, pair, contact, between } = placesOf(scope);
    const normal = scope.object('manifold.normal').get();
    const turned = add(a.turned.value, b.turned.value);
    const apart = add(sub(scope.number('manifold.separation').value, dot(normal, between)), turned);
    contact.normal.set(normal);
    pair.between.set(between);
    pair.allowance.value = ifLess(
      0,
      scope.number('touching').value,
      add(turned, mul(pair.size.value, MANIFOLD_SLACK)),
      apart,
    );
  },
};

/** Convex shapes are at least as far apart as they were along the old normal, less what motion has closed along it. */
const staysApart: Leaf<Scope> = {
  parameters: PARAMETERS,
  body(scope) {
    const { a, b, pair, size, contact, between, dt, margin, settled } = placesOf(scope);
    const normal = contact.normal.get();
    const turned = add(add(a.turned.value, b.turned.value), add(a.turnStride.value, b.turnStride.value));
    const clearance = sub(sub(add(pair.allowance.value, dot(normal, between)), turned), margin);
    // From half a size away, it is worth asking whether the pair is needed at all.
    const drift = abs(dot(normal, minus(between, pair.between.get())));
    const holds = ifLess(
      reachOf(scope, normal, size, dt).reach,
      clearance,
      ifLess(drift, mul(size, FOLLOWING_GAP), 1, 0),
      0,
    );
    settled.value = holds;
    pair.expiry.value = add(add(a.odometer.value, b.odometer.value), clearance);
  },
};

/** A contact holds while its bodies move together. */
const movesAsOne: Leaf<Scope> = {
  parameters: PARAMETERS,
  body(scope) {
    const { a, b, pair, between, dt, settled } = placesOf(scope);
    const shifted = minus(between, pair.between.get());
    const shift = max(length(shifted), length(plusScaled(shifted, minus(b.velocity.get(), a.velocity.get()), dt)));
    const turned = add(add(a.turned.value, b.turned.value), add(a.turnStride.value, b.turnStride.value));
    const slack = sub(pair.allowance.value, add(shift, turned));
    settled.value = ifLess(0, slack, 1, 0);
    pair.expiry.value = add(add(a.odometer.value, b.odometer.value), slack);
  },
};

/** Renews the contact of two balls that neither part nor meet with any speed. It leaves `meeting.closing` for the step. */
const renewRounds: Leaf<Scope> = {
  parameters: `${PARAMETERS}, radii: Float64Array`,
  body(scope) {
    const { a, b, pair, size, contact, point, between, dt, margin, settled } = placesOf(scope);
    const [radiusA, radiusB] = [0, 1].map((end) => scope.number(`radii[pairs.shape[2 * pair + ${end}]]`).value);
    const distance = length(between);
    const gap = sub(distance, add(radiusA, radiusB));
    settled.value = 0;
    returnIfLess(gap, mul(size, -DEEP_OVERLAP));
    const normal = scaled(between, div(1, distance));
    const { closing, reach } = reachOf(scope, normal, size, dt);
    returnIfLess(add(margin, reach), gap);
    returnIfLess(mul(size, SLIGHT_MOTION), closing);
    contact.normal.set(normal);
    contact.offset.set(plusScaled(between, normal, neg(gap)));
    point.anchor.set(scaled(normal, neg(radiusB)));
    point.gap.value = gap;
    pair.expiry.value = add(add(a.odometer.value, b.odometer.value), mul(size, MANIFOLD_SLACK));
    pair.allowance.value = -Number.MAX_VALUE;
    scope.number('meeting.closing').value = ifLess(0, point.force.value, 0, closing);
    settled.value = 1;
  },
};

export const manifoldLeaves = { noteStance, staysApart, movesAsOne, renewRounds };
