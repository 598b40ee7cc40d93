/** The separating axis test for two boxes (Gottschalk, Lin and Manocha, 1996), and the features that it points at. */
import {
  abs,
  add,
  clamp,
  div,
  ifLess,
  max,
  min,
  mul,
  neg,
  sign,
  sqrt,
  square,
  sub,
  sum,
} from '../../lanes/arithmetic.ts';
import { exitIf, less } from '../../lanes/conditions.ts';
import type { Lane } from '../../lanes/graph.ts';
import type { Leaf } from '../../lanes/scalar.ts';
import {
  AXES,
  axesOf,
  combination,
  conjugate,
  cross,
  dot,
  eachIfLess,
  type Lanes,
  minus,
  normalized,
  plus,
  plusScaled,
  product,
  scaled,
  unrotated,
  ZERO,
} from '../../lanes/vectors.ts';
import { VECTOR } from '../../math/layout.ts';
import type { Scope } from '../../state/places.kernel.ts';
import { AXIS_PREFERENCE } from '../../state/tolerances.ts';

/** Edges with a smaller squared sine between them count as parallel: the faces beside them then decide. */
const PARALLEL = 1e-6;

interface Box {
  readonly center: Lanes;
  readonly axes: readonly Lanes[];
  readonly half: Lanes;
}

function boxAt(scope: Scope, name: string): Box {
  const { position, rotation, half } = scope.placed(name);
  return { center: position.get(), axes: axesOf(rotation.get()), half: half.get() };
}

/** How far a box reaches from its centre along a direction. */
const extentAlong = ({ axes, half }: Box, direction: Lanes): Lane =>
  sum(axes.map((axis, k) => mul(half[k], abs(dot(axis, direction)))));

/** Of some lists, the one whose first number is greatest. */
const greatest = (options: readonly Lanes[]): Lanes =>
  options.reduce((best, other) => eachIfLess(best[0], other[0], other, best));

/** Writes the widest gap along a side of A, along a side of B and across two edges, and which those are. */
const separateBoxes: Leaf<Scope> = {
  parameters: 'out: BoxAxes, a: Placed, b: Placed',
  body(scope) {
    const [placedA, placedB] = [scope.placed('a'), scope.placed('b')];
    const turn = placedA.rotation.get();
    const a: Box = { center: ZERO, axes: AXES, half: placedA.half.get() };
    const b: Box = {
      center: unrotated(minus(placedB.position.get(), placedA.position.get()), turn),
      axes: axesOf(product(conjugate(turn), placedB.rotation.get())),
      half: placedB.half.get(),
    };
    const sides = AXES.slice(0, scope.dimensions).map((_, k) => k);
    const along = (own: Box, other: Box, k: number): Lanes => [
      sub(abs(dot(b.center, own.axes[k])), add(own.half[k], extentAlong(other, own.axes[k]))),
      k,
    ];
    const [gapA, sideA] = greatest(sides.map((k) => along(a, b, k)));
    const [gapB, sideB] = greatest(sides.map((k) => along(b, a, k)));
    const thinnest = [a, b].map(({ half }) => half.slice(0, scope.dimensions).reduce(min));
    const preference = mul(2 * AXIS_PREFERENCE, ifLess(0, thinnest[0], min(thinnest[0], thinnest[1]), thinnest[1]));
    const [gap, side] = eachIfLess(add(gapA, preference), gapB, [gapB, add(sideB, 3)], [gapA, sideA]);
    scope.number('out.gap').value = gap;
    scope.number('out.side').value = side;
    scope.number('out.edges').value = -1;
    if (scope.dimensions === 2) return;
    exitIf(less(scope.number('out.margin').value, gap));

    const across = (i: number, j: number): Lanes => {
      const axis = cross(AXES[i], b.axes[j]);
      const sineSquared = sub(1, square(b.axes[j][i]));
      const [next, last] = [(j + 1) % 3, (j + 2) % 3];
      const reachB = add(mul(b.half[next], abs(b.axes[last][i])), mul(b.half[last], abs(b.axes[next][i])));
      const apart = sub(abs(dot(b.center, axis)), add(extentAlong(a, axis), reachB));
      // The signed square of the gap orders the axes as the gap does, and needs no root.
      return [ifLess(sineSquared, PARALLEL, -Number.MAX_VALUE, div(mul(apart, abs(apart)), sineSquared)), 3 * i + j];
    };
    const [signedSquare, edges] = greatest(sides.flatMap((i) => sides.map((j) => across(i, j))));
    const edgeGap = mul(sign(signedSquare), sqrt(abs(signedSquare)));
    exitIf(less(edgeGap, add(gap, mul(2, preference))));
    scope.number('out.gap').value = edgeGap;
    scope.number('out.edges').value = edges;
  },
};

/** `options[index]`, for an index known only at run time. */
const pick = (options: readonly Lanes[], index: Lane): Lanes =>
  options.reduceRight((rest, option, k) => eachIfLess(index, k + 0.5, option, rest));

/** A box's axes and half sides, in an order that starts at `first`. */
function reordered({ center, axes, half }: Box, first: Lane, dimensions: number): Box {
  const options = axes.slice(0, dimensions).map((axis, k) => [...axis, half[k]]);
  const picked = options.map((_, shift) => pick([...options.slice(shift), ...options.slice(0, shift)], first));
  return { center, axes: picked.map((axis) => axis.slice(0, 3)), half: picked.map((axis) => axis[3]) };
}

/**
 * Describes the side `side` of the box `reference` that faces the box `incident`, and gives the corners of the side of
 * `incident` that faces back: each as its place along the reference side's two axes, and its height above that side.
 */
const faceBoxes: Leaf<Scope> = {
  parameters: 'out: Facing, reference: Placed, incident: Placed, side: number',
  body(scope) {
    const { dimensions } = scope;
    const reference = reordered(boxAt(scope, 'reference'), scope.number('side').value, dimensions);
    const whole = boxAt(scope, 'incident');
    const toIncident = minus(whole.center, reference.center);
    const normal = scaled(reference.axes[0], sign(dot(toIncident, reference.axes[0])));
    const frame = [reference.axes[1], reference.axes[2] ?? ZERO, normal];
    const inFrame = (vector: Lanes): Lanes => frame.map((axis) => dot(axis, vector));
    const [, facing] = greatest(whole.axes.slice(0, dimensions).map((axis, k) => [abs(dot(axis, normal)), k]));
    const { axes, half } = reordered({ ...whole, axes: whole.axes.map(inFrame) }, facing, dimensions);
    const middle = plusScaled(
      minus(inFrame(toIncident), [0, 0, reference.half[0]]),
      axes[0],
      neg(mul(sign(axes[0][2]), half[0])),
    );
    const spans = axes.slice(1).map((axis, k) => scaled(axis, half[k + 1]));
    const corners =
      dimensions === 2
        ? [[1], [-1]]
        : [
            [1, 1],
            [-1, 1],
            [-1, -1],
            [1, -1],
          ];
    corners.forEach((signs, i) => {
      plus(middle, combination(spans, signs)).forEach((x, k) => {
        scope.number(`out.corners[${3 * i + k}]`).value = x;
      });
    });
    scope.object('out.normal').set(normal);
    scope.object('out.origin').set(plusScaled(reference.center, normal, reference.half[0]));
    scope.object('out.u').set(frame[0]);
    scope.object('out.v').set(frame[1]);
    scope.number('out.half[0]').value = reference.half[1];
    scope.number('out.half[1]').value = reference.half[2] ?? 0;
  },
};

/** The nearest points of an edge of A along its axis `edgeA` and one of B along `edgeB`. */
const crossEdges: Leaf<Scope> = {
  parameters: 'manifold: Manifold, a: Placed, b: Placed, edgeA: number, edgeB: number',
  body(scope) {
    const a = reordered(boxAt(scope, 'a'), scope.number('edgeA').value, 3);
    const b = reordered(boxAt(scope, 'b'), scope.number('edgeB').value, 3);
    const toB = minus(b.center, a.center);
    const axis = normalized(cross(a.axes[0], b.axes[0]));
    const normal = scaled(axis, sign(dot(axis, toB)));
    const toEdge = ({ axes, half }: Box): Lanes =>
      combination(
        axes.slice(1),
        [1, 2].map((k) => mul(half[k], sign(dot(axes[k], normal)))),
      );
    const middleB = minus(toB, toEdge(b));
    const between = minus(middleB, toEdge(a));
    const cosine = dot(a.axes[0], b.axes[0]);
    const along = div(
      sub(mul(cosine, dot(between, a.axes[0])), dot(between, b.axes[0])),
      max(sub(1, square(cosine)), PARALLEL),
    );
    const point = plusScaled(middleB, b.axes[0], clamp(along, neg(b.half[0]), b.half[0]));
    scope.object('manifold.normal').set(normal);
    scope.array('manifold.points', 0, VECTOR).set(plus(a.center, point));
    scope.number('manifold.gaps[0]').value = dot(between, normal);
  },
};

export const boxLeaves = { separateBoxes, faceBoxes, crossEdges };
