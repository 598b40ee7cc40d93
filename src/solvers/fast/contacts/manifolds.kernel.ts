/** Records a manifold as a pair's contact, or as its gap. The renewals use this code, and so do the leaves at the end. */
import { abs, add, ifLess, max, min, mul, neg, sub, sum } from '../../../lanes/arithmetic.ts';
import type { Lane } from '../../../lanes/graph.ts';
import type { Leaf } from '../../../lanes/scalar.ts';
import { dot, eachIfLess, type Lanes, length, minus, plus, plusScaled, ZERO } from '../../../lanes/vectors.ts';
import { VECTOR } from '../../../math/layout.ts';
import { contactLayout } from '../../../state/contacts.ts';
import { EXPIRED } from '../../../state/pairs.ts';
import type { Scope } from '../../../state/places.kernel.ts';
import { CONTACT_MARGIN, FOLLOWING_GAP, LANDING_SPEED, LARGEST, MANIFOLD_SLACK } from '../../../state/tolerances.ts';
import { linearOf } from '../memory/wide.kernel.ts';
import { contactAt, motionOf, pointAt, recordOf } from '../memory/work.kernel.ts';
import { along, linearJacobian } from '../rows.kernel.ts';

export function placesOf(scope: Scope) {
  const [a, b] = [scope.body('a'), scope.body('b')];
  const pair = scope.pair('pair');
  const size = pair.size.value;
  return {
    a,
    b,
    pair,
    size,
    contact: contactAt(scope, recordOf(scope, 'pair')),
    between: minus(b.center.get(), a.center.get()),
    dt: scope.number('context.step.dt').value,
    margin: add(mul(size, CONTACT_MARGIN), scope.number('context.step.fall').value),
    odometers: add(a.odometer.value, b.odometer.value),
  };
}

export function pointsOf(scope: Scope): ReturnType<typeof pointAt>[] {
  const { mostPoints, end, point } = contactLayout(scope.dimensions);
  return Array.from({ length: mostPoints }, (_, i) =>
    pointAt(scope, add(recordOf(scope, 'pair'), end + i * point.end)),
  );
}

/** The gap, beyond the margin, at which a pair needs a contact in this step. */
export function reachOf(scope: Scope, normal: Lanes, size: Lane, dt: Lane): { closing: Lane; reach: Lane } {
  const [alongA, alongB] = ['a', 'b'].map((body) => dot(scope.body(body).velocity.get(), normal));
  const closing = mul(sub(alongA, alongB), dt);
  const following = min(mul(add(max(alongA, 0), max(neg(alongB), 0)), dt), mul(size, FOLLOWING_GAP));
  return { closing, reach: max(closing, following) };
}

/** Notes the normal along which a pair is apart, and by how much, for `staysApart`. */
export function recordGap(scope: Scope): void {
  const { a, b, pair, between, margin, odometers } = placesOf(scope);
  const [normal, gap] = [scope.object('manifold.normal').get(), scope.number('manifold.separation').value];
  pair.reference.set(normal);
  pair.span.value = dot(normal, between);
  pair.allowance.value = add(sub(gap, dot(normal, between)), add(a.turned.value, b.turned.value));
  pair.leastAllowance.value = -LARGEST;
  pair.expiry.value = add(odometers, sub(gap, margin));
}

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
 * Replaces a pair's points by the at most `most` of a manifold found for `context.time`. Their gaps are traced back to the start of
 * the step, though not into a deeper overlap. It returns how far a point that may land closes in the step. Without `hadSeveral`, the pair must have
 * had one point. The contact's normal is left to the caller.
 */
export function recordPoints(scope: Scope, most: number, hadSeveral: boolean): Lane {
  const { a, b, pair, size, contact, between, dt, odometers } = placesOf(scope);
  const places = pointsOf(scope);
  const [time, count, oldCount] = [
    scope.number('context.time').value,
    scope.number('manifold.count').value,
    pair.pointCount.value,
  ];
  const [normal, motion] = [
    scope.object('manifold.normal').get(),
    { a: motionOf(scope, 'a'), b: motionOf(scope, 'b') },
  ];
  const relative = linearOf(minus(motion.b, motion.a));
  const [apart, centerB] = [plusScaled(between, relative, time), plusScaled(b.center.get(), linearOf(motion.b), time)];
  const old = places.slice(0, hadSeveral ? undefined : 1).map(({ anchor, force }, i) => ({
    anchor: anchor.get(),
    force: hadSeveral ? ifLess(i, oldCount, force.value, 0) : force.value,
  }));
  const anchors = places
    .slice(0, most)
    .map((_, i) => minus(scope.array('manifold.points', 3 * i, VECTOR).get(), centerB));
  const forces = handOver(old, anchors, count);
  let slack = mul(size, MANIFOLD_SLACK);
  const closings = anchors.map((anchor, i) => {
    const ifThere = (then: Lane, otherwise: Lane): Lane => (i === 0 ? then : ifLess(i, count, then, otherwise));
    const opening = along(linearJacobian(normal, { a: plus(anchor, apart), b: anchor }), motion);
    const found = scope.number(`manifold.gaps[${i}]`).value;
    // A point that is not there is one too far away to matter.
    const gap = ifThere(max(sub(found, mul(opening, time)), min(found, 0)), LARGEST);
    places[i].anchor.set(anchor.map((x) => (x === 0 ? 0 : ifThere(x, 0))));
    places[i].gap.value = gap;
    places[i].force.value = forces[i];
    const closing = neg(mul(opening, dt));
    // The manifold must be renewed in the step in which a point lands, for the impact to be noticed.
    const coming = ifLess(0, forces[i], 0, ifLess(mul(mul(size, LANDING_SPEED), dt), closing, 1, 0));
    slack = min(slack, ifLess(0, coming, sub(gap, scope.number('context.step.fall').value), LARGEST));
    return landing(scope, gap, forces[i], closing);
  });
  for (const { anchor, gap, force } of most > 1 ? places.slice(most) : []) {
    anchor.set(ZERO);
    gap.value = LARGEST;
    force.value = 0;
  }
  contact.offset.set(plusScaled(apart, normal, neg(scope.number('manifold.separation').value)));
  if (hadSeveral) pair.pointCount.value = count;

  // Of a pair that moves much, nothing will be kept.
  const motionInStep = add(mul(length(relative), dt), add(a.turnStride.value, b.turnStride.value));
  pair.reference.set(between);
  pair.allowance.value = add(add(a.turned.value, b.turned.value), slack);
  pair.expiry.value = ifLess(0, time, 0, ifLess(motionInStep, slack, add(odometers, slack), EXPIRED));
  return closings.reduce(max);
}

/** How far a point closes in the step, if it may land in it. */
function landing(scope: Scope, gap: Lane, force: Lane, closing: Lane): Lane {
  return ifLess(0, force, 0, ifLess(gap, add(closing, scope.number('context.step.fall').value), closing, 0));
}

const PARAMETERS =
  'context: NarrowPhaseContext, pairs: Pairs, pair: number, bodies: Bodies, a: number, b: number, manifold: Manifold';

const recordingPoints = (most: number): Leaf<Scope> => ({
  parameters: `${PARAMETERS}, contacts: Contacts`,
  body(scope) {
    scope.number('context.closing').value = recordPoints(scope, most, true);
  },
});

export const manifoldLeaves = {
  recordGap: { parameters: PARAMETERS, body: recordGap },
  recordPoint: recordingPoints(1),
  recordPoints: recordingPoints(4),
};
