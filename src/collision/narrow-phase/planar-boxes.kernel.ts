/** Box against box in the plane, where a side has two corners and clipping it needs no loop. It is for fused leaves. */
import { add, clamp, div, ifLess, max, min, mul, neg, sub } from '../../lanes/arithmetic.ts';
import { eachIfLess, type Lanes, negated, plusScaled } from '../../lanes/vectors.ts';
import { VECTOR } from '../../math/layout.ts';
import type { Scope } from '../../state/places.kernel.ts';
import { boxLeaves } from './boxes.kernel.ts';

export function collidePlanarBoxes(scope: Scope): void {
  boxLeaves.separateBoxes.body(scope);
  const side = scope.number('out.side').value;
  const ifOnA = (then: Lanes, otherwise: Lanes): Lanes => eachIfLess(side, 3, then, otherwise);
  for (const key of ['position', 'rotation', 'half'] as const) {
    const [a, b] = [scope.placed('a')[key].get(), scope.placed('b')[key].get()];
    scope.placed('reference')[key].set(ifOnA(a, b));
    scope.placed('incident')[key].set(ifOnA(b, a));
  }
  scope.number('side').value = ifLess(side, 3, side, sub(side, 3));
  boxLeaves.faceBoxes.body(scope);

  const [origin, normal, u] = ['origin', 'normal', 'u'].map((name) => scope.object(`out.${name}`).get());
  const [from, to] = [0, 3].map((at) => [0, 2].map((k) => scope.number(`out.corners[${at + k}]`).value));
  const [half, margin] = [scope.number('out.half[0]').value, scope.number('manifold.margin').value];
  const run = sub(to[0], from[0]);
  const slope = ifLess(0, mul(run, run), div(sub(to[1], from[1]), run), 0);
  const [first, second] = [from, to].map(([along]): Lanes => {
    const within = clamp(along, neg(half), half);
    return [add(from[1], mul(slope, sub(within, from[0]))), within];
  });
  const points = [eachIfLess(second[0], first[0], second, first), eachIfLess(second[0], first[0], first, second)];
  points.forEach(([gap, along], i) => {
    scope
      .array('manifold.points', 3 * i, VECTOR)
      .set(plusScaled(plusScaled(origin, u, along), normal, ifLess(side, 3, gap, 0)));
    scope.number(`manifold.gaps[${i}]`).value = gap;
  });
  const overlap = min(sub(half, min(from[0], to[0])), add(half, max(from[0], to[0])));
  const count = ifLess(margin, points[0][0], 0, ifLess(margin, points[1][0], 1, 2));
  scope.number('manifold.count').value = ifLess(0, overlap, count, 0);
  scope.number('manifold.separation').value = scope.number('out.gap').value;
  scope.object('manifold.normal').set(ifOnA(normal, negated(normal)));
}
