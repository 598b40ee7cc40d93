/**
 * The tests by which `settlePairs` settles a pair. The last are a collider and `recordPoints` traced together, with no `Placed` or
 * `Manifold` between, which saves a fifth of a pile's step.
 */
import { capsuleLeaves } from '../../../collision/narrow-phase/capsules.kernel.ts';
import { collidePlanarBoxes } from '../../../collision/narrow-phase/planar-boxes.kernel.ts';
import { roundLeaves } from '../../../collision/narrow-phase/round.kernel.ts';
import { place } from '../../../collision/placement.kernel.ts';
import { abs, add, max, min, mul, sub, sum } from '../../../lanes/arithmetic.ts';
import { and, equal, exitIf, hasAny, less, not, or, when } from '../../../lanes/conditions.ts';
import type { Lane } from '../../../lanes/graph.ts';
import { array, type Leaf, save } from '../../../lanes/scalar.ts';
import { dot, length, minus, plusScaled } from '../../../lanes/vectors.ts';
import { BOX, CONVEX, PLANE, ROUND } from '../../../shapes/geometry.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import { APPROACHING, BOUNCY, PIECE_A, PIECE_B, ROLLING } from '../../../state/pairs.ts';
import type { Scope } from '../../../state/places.kernel.ts';
import {
  DEEP_OVERLAP,
  FEW_CONSTRAINTS,
  FOLLOWING_GAP,
  FORESEEN_MOTION,
  LANDING_SPEED,
  LYING_STILL,
  SAME_NORMAL,
  SLEEP_SPEED,
  TOUCH_GAP,
  VIOLENT_APPROACH,
} from '../../../state/tolerances.ts';
import { stepOf } from '../memory/work.kernel.ts';
import { placesOf, pointsOf, reachOf, recordGap, recordPoints } from './manifolds.kernel.ts';

/** It sets `settled[0]` to the condition that its body returns, unless that stops early. It has the names that the manifolds' leaves go by. */
const test = (body: (scope: Scope) => Lane): Leaf<Scope> => ({
  parameters:
    'settled: Int32Array, work: Work, bodies: Bodies, a: number, b: number, pairs: Pairs, pair: number, shapes: Shapes, contacts: Contacts',
  fused: true,
  body(scope) {
    scope.number('context.step.dt').value = stepOf(scope).dt.value;
    scope.number('context.step.fall').value = stepOf(scope).fall.value;
    scope.number('context.time').value = 0;
    save(array('settled', 'Int32'), 0, body(scope));
  },
});

/** How far turning has moved the two surfaces by the end of this step. */
function turnedOf(scope: Scope): Lane {
  const { a, b } = placesOf(scope);
  return add(add(a.turned.value, b.turned.value), add(a.turnStride.value, b.turnStride.value));
}

/** Convex shapes are at least as far apart as they were along the old normal, less what motion has closed along it. */
function staysApart(scope: Scope): Lane {
  const { pair, size, between, dt, margin, odometers } = placesOf(scope);
  const normal = pair.reference.get();
  const allowance = max(sub(pair.allowance.value, turnedOf(scope)), pair.leastAllowance.value);
  const clearance = sub(add(allowance, dot(normal, between)), margin);
  pair.expiry.value = add(odometers, clearance);
  // From half a size away, it is worth asking whether the pair is needed at all.
  const drift = abs(sub(dot(normal, between), pair.span.value));
  return and(less(reachOf(scope, normal, size, dt).reach, clearance), less(drift, mul(size, FOLLOWING_GAP)));
}

/** A contact holds while its bodies move together. */
function movesAsOne(scope: Scope): Lane {
  const { a, b, pair, between, dt, odometers } = placesOf(scope);
  const shifted = minus(between, pair.reference.get());
  const shift = max(length(shifted), length(plusScaled(shifted, minus(b.velocity.get(), a.velocity.get()), dt)));
  const slack = sub(pair.allowance.value, add(shift, turnedOf(scope)));
  pair.expiry.value = add(odometers, slack);
  return less(0, slack);
}

/** As `suspectSeams`, but on a fixed piece it trusts an unchanged normal, even one that does not touch yet or is `BORROWED`. */
function mayBeGhost(scope: Scope, closing: Lane): Lane {
  const { a, b, pair, size, contact, dt } = placesOf(scope);
  const strides = [a.stride.value, b.stride.value] as const;
  const still = less(min(...strides), add(mul(size, TOUCH_GAP), mul(max(...strides), LYING_STILL)));
  const brisk = and(less(mul(mul(size, LANDING_SPEED), dt), closing), still);
  const change = minus(contact.normal.get(), scope.object('manifold.normal').get());
  const turned = less(SAME_NORMAL * SAME_NORMAL, dot(change, change));
  const fixed = hasAny(pair.flags.value, PIECE_A | PIECE_B);
  return or(and(or(brisk, fixed), turned), and(brisk, equal(pair.touching.value, 0)));
}

/** As the function of this name in `find-manifolds.ts`. */
function isViolent(scope: Scope, count: Lane, closing: Lane): Lane {
  const { a, b, pair, size, dt } = placesOf(scope);
  const grounded = and(less(min(a.type.value, b.type.value), DYNAMIC), not(hasAny(pair.flags.value, ROLLING)));
  const landing = less(add(stepOf(scope).fall.value, mul(mul(size, LANDING_SPEED), dt)), closing);
  return or(and(less(1, count), less(mul(size, VIOLENT_APPROACH), closing)), and(grounded, landing));
}

/** Whether `rocks` might hold of a pair with a curved shape. */
function mayRock(scope: Scope, ballOnBox: boolean): Lane {
  const { a, b, pair, size, dt } = placesOf(scope);
  const inPile = less(FEW_CONSTRAINTS, max(a.crowd.value, b.crowd.value));
  const slow = less(add(a.turnStride.value, b.turnStride.value), mul(mul(size, SLEEP_SPEED), dt));
  const idle = not(less(0, sum(pointsOf(scope).map(({ force }) => force.value))));
  const lessOne = (bits: Lane): Lane => and(bits, sub(bits, 1));
  const loose = [a, b].map(({ colours }) => equal(lessOne(lessOne(colours.value)), 0));
  if (ballOnBox) loose[1] = and(loose[1], less(b.type.value, DYNAMIC));
  return and(not(hasAny(pair.flags.value, ROLLING)), or(...loose), not(and(inPile, or(slow, idle))));
}

/** Settles a pair that stays apart, or stays in contact with nothing to foresee: the common cases of `findManifold`. */
function renew(scope: Scope, kindA: number, most: number, collide: (scope: Scope) => void): Lane {
  const { a, b, pair, size, dt, margin } = placesOf(scope);
  const [shapeA, shapeB] = pair.shape.get();
  place(scope, 'a', shapeA, a.center.get(), a.rotation.get(), kindA !== PLANE);
  place(scope, 'b', shapeB, b.center.get(), b.rotation.get(), true);
  scope.number('manifold.margin').value = add(margin, add(a.stride.value, b.stride.value));
  collide(scope);
  const [gap, count] = [scope.number('manifold.separation').value, scope.number('manifold.count').value];
  const { closing, reach } = reachOf(scope, scope.object('manifold.normal').get(), size, dt);
  const turning = add(a.turnStride.value, b.turnStride.value);
  const approach = add(closing, turning);
  const parted = less(add(margin, max(reach, approach)), gap);
  const flags = pair.flags.value;

  const stayApart = (): void => {
    exitIf(not(parted));
    recordGap(scope);
  };
  const stayInContact = (): void => {
    const way = add(mul(length(minus(b.velocity.get(), a.velocity.get())), dt), turning);
    const onLevel = kindA === PLANE ? 0 : less(min(a.type.value, b.type.value), DYNAMIC);
    const foreseen = or(hasAny(flags, BOUNCY), onLevel, less(mul(size, FORESEEN_MOTION), way));
    const meetsLater = and(and(less(mul(size, TOUCH_GAP), gap), less(gap, approach)), foreseen);
    const violent = isViolent(scope, count, closing);
    const ghost = kindA === ROUND || kindA === PLANE ? 0 : mayBeGhost(scope, closing);
    const rocking = kindA === BOX && most > 1 ? 0 : mayRock(scope, kindA === BOX);
    exitIf(or(rocking, parted, less(gap, mul(size, -DEEP_OVERLAP)), less(count, 1), meetsLater, violent, ghost));
    const landing = less(mul(mul(size, LANDING_SPEED), dt), recordPoints(scope, most, most > 1));
    placesOf(scope).contact.normal.set(scope.object('manifold.normal').get());
    pair.flags.value = or(flags, mul(landing, APPROACHING));
  };
  when(pair.pointCount.value, stayInContact, stayApart);
  return 1;
}

export const renewalLeaves = {
  keepGap: test(staysApart),
  keepContact: test(movesAsOne),
  renewRounds: test((scope) => renew(scope, ROUND, 1, roundLeaves.collideRounds.body)),
  renewCapsules: test((scope) => renew(scope, CONVEX, 2, capsuleLeaves.collideCapsules.body)),
  renewPlaneRound: test((scope) => renew(scope, PLANE, 1, roundLeaves.collidePlaneRound.body)),
  renewBoxRound: test((scope) => renew(scope, BOX, 1, roundLeaves.collideBoxRound.body)),
  renewBoxes: test((scope) => (scope.dimensions === 2 ? renew(scope, BOX, 2, collidePlanarBoxes) : 0)),
};
