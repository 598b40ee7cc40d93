/** Colliders whose shape B is a circle or a sphere. Each gives one point, and the true distance. */
import { abs, add, clamp, ifLess, mul, neg, sign, sub } from '../../lanes/arithmetic.ts';
import type { Lane } from '../../lanes/graph.ts';
import type { Leaf } from '../../lanes/scalar.ts';
import {
  axesOf,
  dot,
  eachIfLess,
  type Lanes,
  length,
  minus,
  normalized,
  plusScaled,
  rotated,
  unrotated,
} from '../../lanes/vectors.ts';
import { VECTOR } from '../../math/layout.ts';
import type { Scope } from '../../state/places.kernel.ts';

interface Nearest {
  readonly normal: Lanes;
  /** From A's surface to B's centre. */
  readonly distance: Lane;
}

type PlacedPlaces = ReturnType<Scope['placed']>;

const collider = (nearest: (a: PlacedPlaces, toB: Lanes, scope: Scope) => Nearest): Leaf<Scope> => ({
  parameters: 'a: Placed, b: Placed, manifold: Manifold',
  body(scope) {
    const [a, b] = [scope.placed('a'), scope.placed('b')];
    const [center, radius] = [b.position.get(), b.radius.value];
    const { normal, distance } = nearest(a, minus(center, a.position.get()), scope);
    const gap = sub(distance, radius);
    scope.object('manifold.normal').set(normal);
    scope.number('manifold.separation').value = gap;
    scope.array('manifold.points', 0, VECTOR).set(plusScaled(center, normal, neg(radius)));
    scope.number('manifold.gaps[0]').value = gap;
    scope.number('manifold.count').value = ifLess(scope.number('manifold.margin').value, gap, 0, 1);
  },
});

/** Two balls at one spot part along y. */
const collideRounds = collider((a, toB) => {
  const distance = length(toB);
  return { normal: eachIfLess(0, distance, normalized(toB), [0, 1, 0]), distance: sub(distance, a.radius.value) };
});

const collidePlaneRound = collider((a, toB) => {
  const normal = axesOf(a.rotation.get())[1];
  return { normal, distance: dot(normal, toB) };
});

/** From the nearest point of the box, or out through the nearest side if the centre is inside. */
const collideBoxRound = collider((a, toB, { dimensions }) => {
  const [rotation, half] = [a.rotation.get(), a.half.get()];
  const center = unrotated(toB, rotation);
  const outward = center.map((x, k) => (k < dimensions ? sub(x, clamp(x, neg(half[k]), half[k])) : 0));
  const outside = length(outward);
  const side = center
    .slice(0, dimensions)
    .map((x, k): Lanes => [...[0, 1, 2].map((j) => mul(sign(x), +(j === k))), sub(abs(x), half[k])])
    .reduce((best, other) => eachIfLess(best[3], other[3], other, best));
  return {
    normal: rotated(eachIfLess(0, outside, normalized(outward), side.slice(0, 3)), rotation),
    distance: add(outside, ifLess(0, outside, 0, side[3])),
  };
});

export const roundLeaves = { collideRounds, collidePlaneRound, collideBoxRound };
