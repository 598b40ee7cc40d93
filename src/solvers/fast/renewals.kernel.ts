/**
 * Leaves that renew the contact of two centred shapes in one go, if they neither part nor meet with any speed. Each is
 * the pair's collider and `recordPoints` traced together, so that no `Placed` or `Manifold` is filled in between them.
 */
import { boxLeaves } from '../../collision/boxes.kernel.ts';
import { capsuleLeaves } from '../../collision/capsules.kernel.ts';
import { roundLeaves } from '../../collision/round.kernel.ts';
import { add, clamp, div, ifLess, max, min, mul, neg, sub, sum } from '../../lanes/arithmetic.ts';
import type { Lane } from '../../lanes/graph.ts';
import { type Leaf, returnIfLess, withLocals } from '../../lanes/leaf.ts';
import { eachIfLess, type Lanes, negated, plusScaled } from '../../lanes/vectors.ts';
import { VECTOR } from '../../math/layout.ts';
import type { Scope } from '../../state/places.kernel.ts';
import { DEEP_OVERLAP, GRAZE_DEPTH, SLIGHT_MOTION } from '../../state/tolerances.ts';
import { manifoldLeaves, PARAMETERS, placesOf, pointsOf, reachOf, recordPoints } from './manifolds.kernel.ts';

const LOCALS = /^((a|b|manifold|out|reference|incident)\.|side$|meeting\.time$)/;

type Collider = (scope: Scope) => void;

/** What the collider found. `approach` is `closing` with turning counted, and beyond `reach` the pair needs no contact. */
type Finding = Record<'gap' | 'closing' | 'approach' | 'reach', Lane>;

const fused = (collide: Collider, conclude: (scope: Scope, finding: Finding) => void): Leaf<Scope> => ({
  parameters: `${PARAMETERS}, shapes: Shapes`,
  body: (scope) =>
    withLocals(LOCALS, () => {
      const { a, b, size, dt, margin, settled } = placesOf(scope);
      [a, b].forEach((body, end) => {
        const [placed, shape] = [scope.placed('ab'[end]), scope.shape(`pairs.shape[2 * pair + ${end}]`)];
        placed.position.set(body.center.get());
        placed.rotation.set(body.rotation.get());
        placed.half.set(shape.half.get());
        placed.radius.set(shape.radius.get());
      });
      scope.number('meeting.time').value = 0;
      scope.number('manifold.margin').value = add(margin, add(a.stride.value, b.stride.value));
      settled.value = 0;
      collide(scope);
      const { closing, reach } = reachOf(scope, scope.object('manifold.normal').get(), size, dt);
      const approach = add(closing, add(a.turnStride.value, b.turnStride.value));
      conclude(scope, {
        gap: scope.number('manifold.separation').value,
        closing,
        approach,
        reach: add(margin, max(reach, approach)),
      });
      settled.value = 1;
    }),
});

const renewal = (collide: Collider, record: Leaf<Scope>): Leaf<Scope> =>
  fused(collide, (scope, { gap, closing, approach, reach }) => {
    const { a, b, pair, size } = placesOf(scope);
    returnIfLess(gap, mul(size, -DEEP_OVERLAP));
    returnIfLess(reach, gap);
    returnIfLess(mul(size, SLIGHT_MOTION), approach);
    returnIfLess(scope.number('manifold.count').value, 1);
    // A contact that carries nothing yet may prove a graze.
    const load = sum(
      pointsOf(scope).map(({ force }, i) => ifLess(i, i === 0 ? 1 : pair.pointCount.value, force.value, 0)),
    );
    const gentle = ifLess(closing, mul(size, GRAZE_DEPTH), min(a.inverseMass.value, b.inverseMass.value), 0);
    if (collide !== roundLeaves.collideRounds.body) returnIfLess(ifLess(0, add(load, gentle), 1, 0), 1);
    record.body(scope);
  });

/** Settles a pair that has no contact, if it is still apart. */
const parting = (collide: Collider): Leaf<Scope> =>
  fused(collide, (scope, { gap, reach }) => {
    returnIfLess(gap, reach);
    manifoldLeaves.recordGap.body(scope);
  });

const planar = ({ parameters, body }: Leaf<Scope>): Leaf<Scope> => ({
  parameters,
  body: (scope) => (scope.dimensions === 2 ? body(scope) : undefined),
});

/** `collideBoxes` for the plane, where a side has two corners and clipping it needs no loop. */
function collidePlanarBoxes(scope: Scope): void {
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

export const renewalLeaves: Record<string, Leaf<Scope>> = {
  renewRounds: renewal(roundLeaves.collideRounds.body, recordPoints(1, false)),
  renewBoxRound: renewal(roundLeaves.collideBoxRound.body, recordPoints(1, false)),
  renewCapsules: renewal(capsuleLeaves.collideCapsules.body, recordPoints(2, true)),
  renewPlanarBoxes: planar(renewal(collidePlanarBoxes, recordPoints(2, true))),
  partPlanarBoxes: planar(parting(collidePlanarBoxes)),
};
