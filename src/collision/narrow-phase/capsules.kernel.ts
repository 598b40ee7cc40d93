/** Two capsules, or a capsule and a ball: the nearest points of two segments. */
import { abs, add, clamp, div, ifLess, max, mul, neg, square, sub } from '../../lanes/arithmetic.ts';
import type { Lane } from '../../lanes/graph.ts';
import type { Leaf } from '../../lanes/scalar.ts';
import { axesOf, dot, type Lanes, length, minus, normalized, plus, plusScaled, scaled } from '../../lanes/vectors.ts';
import { VECTOR } from '../../math/layout.ts';
import type { Scope } from '../../state/places.kernel.ts';

/** Segments with a smaller squared sine between them are parallel. */
const PARALLEL = 1e-10;
/** A second point must face the same way as the first within this cosine, and lie this share of the radii from it. */
const SAME_WAY = 0.98;
const SPREAD = 0.1;
/** Of the radii. Between cores that are nearer than this there is no direction to speak of. */
const CROSSING = 1e-6;

/** If the cores cross it gives no points and a separation of −∞, for the general collider to take over. */
const collideCapsules: Leaf<Scope> = {
  parameters: 'a: Placed, b: Placed, manifold: Manifold',
  body(scope) {
    const [a, b] = [scope.placed('a'), scope.placed('b')];
    const [[axisA, halfA], [axisB, halfB]] = [a, b].map(
      (placed) => [axesOf(placed.rotation.get())[1], placed.half.get()[1]] as const,
    );
    const [toB, radiusB] = [minus(b.position.get(), a.position.get()), b.radius.value];
    const [radii, cosine, margin] = [
      add(a.radius.value, radiusB),
      dot(axisA, axisB),
      scope.number('manifold.margin').value,
    ];
    const onA = (alongB: Lane): Lane => clamp(add(dot(toB, axisA), mul(alongB, cosine)), neg(halfA), halfA);
    const onB = (alongA: Lane): Lane => clamp(sub(mul(alongA, cosine), dot(toB, axisB)), neg(halfB), halfB);
    const fromA = (alongB: Lane): Lanes => minus(plusScaled(toB, axisB, alongB), scaled(axisA, onA(alongB)));

    const sineSquared = sub(1, square(cosine));
    const ofLines = div(sub(dot(toB, axisA), mul(cosine, dot(toB, axisB))), max(sineSquared, PARALLEL));
    const nearest = onB(ifLess(sineSquared, PARALLEL, halfA, clamp(ofLines, neg(halfA), halfA)));
    // The other end of the stretch along which they lie side by side.
    const ends = [onB(halfA), onB(neg(halfA))];
    const far = ifLess(abs(sub(ends[0], nearest)), abs(sub(ends[1], nearest)), ends[1], ends[0]);
    const normal = normalized(fromA(nearest));
    const gaps = [nearest, far].map((along) => sub(length(fromA(along)), radii));
    [nearest, far].forEach((along, i) => {
      scope
        .array('manifold.points', 3 * i, VECTOR)
        .set(plus(b.position.get(), plusScaled(scaled(axisB, along), normal, neg(radiusB))));
      scope.number(`manifold.gaps[${i}]`).value = gaps[i];
    });

    const facing = ifLess(mul(length(fromA(far)), SAME_WAY), dot(fromA(far), normal), 1, 0);
    const second = ifLess(mul(radii, SPREAD), abs(sub(far, nearest)), ifLess(margin, gaps[1], 0, facing), 0);
    const ifCrossing = (then: Lane, otherwise: Lane): Lane =>
      ifLess(length(fromA(nearest)), mul(radii, CROSSING), then, otherwise);
    scope.object('manifold.normal').set(normal);
    scope.number('manifold.separation').value = ifCrossing(Number.NEGATIVE_INFINITY, gaps[0]);
    scope.number('manifold.count').value = ifCrossing(0, ifLess(margin, gaps[0], 0, add(1, second)));
  },
};

export const capsuleLeaves = { collideCapsules };
