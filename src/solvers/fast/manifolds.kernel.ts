/** Leaves that record manifolds, and tests that spare most pairs a new one: those set `meeting.settled` to 1 if they do. */
import { abs, add, div, ifLess, max, min, mul, neg, sub, sum } from '../../lanes/arithmetic.ts';
import type { Lane } from '../../lanes/graph.ts';
import { type Leaf, returnIfLess } from '../../lanes/leaf.ts';
import { dot, eachIfLess, type Lanes, length, minus, plus, plusScaled, scaled, ZERO } from '../../lanes/vectors.ts';
import { VECTOR } from '../../math/layout.ts';
import { contactLayout, pairColumns } from '../../state/pairs.ts';
import type { Scope } from '../../state/places.kernel.ts';
import {
  CONTACT_MARGIN,
  DEEP_OVERLAP,
  FOLLOWING_GAP,
  LARGEST,
  MANIFOLD_SLACK,
  SLIGHT_MOTION,
} from '../../state/tolerances.ts';
import { along, linearJacobian } from './rows.kernel.ts';
import { contactAt, motionOf, pointAt } from './transfer.kernel.ts';
import { linearOf } from './wide.kernel.ts';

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

const RECORDING = `${PARAMETERS}, manifold: Manifold`;

/** Notes the normal along which a pair is apart, and by how much, for `staysApart`. */
const recordGap: Leaf<Scope> = {
  parameters: RECORDING,
  body(scope) {
    const { a, b, pair, contact, between, margin } = placesOf(scope);
    const [normal, gap] = [scope.object('manifold.normal').get(), scope.number('manifold.separation').value];
    contact.normal.set(normal);
    pair.between.set(between);
    pair.allowance.value = add(sub(gap, dot(normal, between)), add(a.turned.value, b.turned.value));
    pair.expiry.value = add(add(a.odometer.value, b.odometer.value), sub(gap, margin));
  },
};

/** Gives each old point's force to the nearest of the new points that are there. */
function handOver(old: readonly { anchor: Lanes; force: Lane }[], anchors: readonly Lanes[], count: Lane): Lanes {
  const shares = old.map(({ anchor, force }) => {
    const distances = anchors.map((to, i) => [
      ifLess(i, i === 0 ? 1 : count, dot(minus(to, anchor), minus(to, anchor)), Number.MAX_VALUE),
      i,
    ]);
    if (anchors.length === 1) return [force];
    const [, nearest] = distances.reduce((best, other) => [...eachIfLess(other[0], best[0], other, best)]);
    return anchors.map((_, i) => ifLess(abs(sub(nearest, i)), 0.5, force, 0));
  });
  return anchors.map((_, i) => sum(shares.map((share) => share[i])));
}

/**
 * Replaces a pair's points by those of a manifold found for `meeting.time`. Their gaps are traced back to the start of
 * the step, though not into a deeper overlap. It sets `meeting.closing`.
 */
const recordPoints = (several: boolean): Leaf<Scope> => ({
  parameters: RECORDING,
  body(scope) {
    const { a, b, pair, size, contact, between, dt } = placesOf(scope);
    const layout = contactLayout(scope.dimensions);
    const places = Array.from({ length: layout.mostPoints }, (_, i) =>
      pointAt(scope, `${layout.stride} * pair + ${layout.end + i * layout.point.end}`),
    );
    const [time, count, oldCount] = [
      scope.number('meeting.time').value,
      scope.number('manifold.count').value,
      pair.pointCount.value,
    ];
    const [normal, motion] = [
      scope.object('manifold.normal').get(),
      { a: motionOf(scope, 'a'), b: motionOf(scope, 'b') },
    ];
    const relative = linearOf(minus(motion.b, motion.a));
    const [apart, centerB] = [
      plusScaled(between, relative, time),
      plusScaled(b.center.get(), linearOf(motion.b), time),
    ];
    const old = places.map(({ anchor, force }, i) => ({
      anchor: anchor.get(),
      force: ifLess(i, oldCount, force.value, 0),
    }));
    const anchors = (several ? places : [0]).map((_, i) =>
      minus(scope.array('manifold.points', 3 * i, VECTOR).get(), centerB),
    );
    const forces = handOver(old, anchors, count);
    const closings = anchors.map((anchor, i) => {
      const ifThere = (then: Lane, otherwise: Lane): Lane => (i < 2 ? then : ifLess(i, count, then, otherwise));
      const opening = along(linearJacobian(normal, { a: plus(anchor, apart), b: anchor }), motion);
      const found = scope.number(`manifold.gaps[${i}]`).value;
      // A point that is not there is one too far away to matter.
      const gap = ifThere(max(sub(found, mul(opening, time)), min(found, 0)), LARGEST);
      places[i].anchor.set(anchor.map((x) => (x === 0 ? 0 : ifThere(x, 0))));
      places[i].gap.value = gap;
      places[i].force.value = forces[i];
      return landing(scope, gap, forces[i], neg(mul(opening, dt)));
    });
    scope.number('meeting.closing').value = closings.reduce(max);
    contact.normal.set(normal);
    contact.offset.set(plusScaled(apart, normal, neg(scope.number('manifold.separation').value)));
    contact.friction.value = pair.friction.value;
    contact.drift.set(ZERO);
    contact.size.value = size;
    pair.pointCount.value = count;

    // Of a pair that moves much, nothing will be kept.
    const slack = mul(size, MANIFOLD_SLACK);
    const motionInStep = add(mul(length(relative), dt), add(a.turnStride.value, b.turnStride.value));
    pair.between.set(between);
    pair.allowance.value = add(add(a.turned.value, b.turned.value), slack);
    pair.expiry.value = ifLess(
      add(motionInStep, ifLess(0, time, slack, 0)),
      slack,
      add(add(a.odometer.value, b.odometer.value), slack),
      0,
    );
  },
});

/** How far a point closes in the step, if it may land in it. */
function landing(scope: Scope, gap: Lane, force: Lane, closing: Lane): Lane {
  return ifLess(0, force, 0, ifLess(gap, add(closing, scope.number('meeting.fall').value), closing, 0));
}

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
    scope.number('meeting.closing').value = landing(scope, gap, point.force.value, closing);
    settled.value = 1;
  },
};

export const manifoldLeaves = {
  recordGap,
  recordPoint: recordPoints(false),
  recordPoints: recordPoints(true),
  staysApart,
  movesAsOne,
  renewRounds,
};
