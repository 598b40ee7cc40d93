/**
 * The rows of joints, at the pose in each body's `place` and `frame`. Halfway through a piece those are means, and each
 * row is a discrete gradient (Gonzalez, 1996): its speed times the piece is the change in its measure, so a joint does no work.
 */
import { add, atan2, div, inverse, max, mul, neg, sign } from '../../../lanes/arithmetic.ts';
import type { Lane } from '../../../lanes/graph.ts';
import { given, type Leaf } from '../../../lanes/scalar.ts';
import {
  AXES,
  combination,
  conjugate,
  cross,
  dot,
  ENTRIES,
  eachIfLess,
  type Lanes,
  length,
  minus,
  normalized,
  plus,
  plusScaled,
  product,
  scaled,
  tangentsOf,
} from '../../../lanes/vectors.ts';
import type { Scope } from '../../../state/places.kernel.ts';
import { angularOf, linearOf } from '../memory/wide.kernel.ts';
import { angularJacobian, type Both, type Jacobian, linearJacobian } from '../rows.kernel.ts';
import { frameOf, linksOf, rowAt, spread } from './places.kernel.ts';

const ON_PART = 'system: System, rows: Rows, row: number, links: Links, parts: Parts, joints: Joints';

const partOf = (scope: Scope): ReturnType<Scope['part']> => scope.part(rowAt(scope, 'row').source.value);
const jointOf = (scope: Scope): ReturnType<Scope['joint']> => scope.joint(partOf(scope).joint.value);

function inWorld(scope: Scope, onA: Lanes, onB: Lanes): Both {
  const [a, b] = linksOf(scope).map((link, side) => combination(frameOf(scope, link), [onA, onB][side]));
  return { a, b };
}

const axesOfPart = (scope: Scope): Both => inWorld(scope, partOf(scope).axisA.get(), partOf(scope).axisB.get());

function anchorsOf(scope: Scope): { arms: Both; offset: Lanes } {
  const [[a, b], arms] = [linksOf(scope), inWorld(scope, jointOf(scope).anchorA.get(), jointOf(scope).anchorB.get())];
  return { arms, offset: plus(minus(b.place.get(), a.place.get()), minus(arms.b, arms.a)) };
}

/** A formula that gives the rows from `row` on. It leaves what each measures in its `speed`. */
const building = (rowsOf: (scope: Scope) => readonly (readonly [Jacobian, Lane])[]): Leaf<Scope> => ({
  parameters: ON_PART,
  body(scope) {
    rowsOf(scope).forEach(([jacobian, value], k) => {
      rowAt(scope, 'row', k).jacobian.set(spread(jacobian));
      rowAt(scope, 'row', k).speed.value = value;
    });
  },
});

const buildPin = building((scope) => {
  const { arms, offset } = anchorsOf(scope);
  return AXES.slice(0, scope.dimensions).map((axis, k) => [linearJacobian(axis, arms), offset[k]]);
});

const buildDistance = building((scope) => {
  const { arms, offset } = anchorsOf(scope);
  const [a, b] = linksOf(scope).map(({ trial }, side) =>
    plus(linearOf(trial.get()), cross(angularOf(trial.get()), side ? arms.b : arms.a)),
  );
  const way = scaled(minus(b, a), scope.number('system.lead').value);
  const mean = mul(add(length(minus(offset, way)), length(plus(offset, way))), 0.5);
  return [[linearJacobian(eachIfLess(0, mean, scaled(offset, div(1, mean)), AXES[1]), arms), mean]];
});

const buildSlide = building((scope) => {
  const [{ arms, offset }, axis] = [anchorsOf(scope), axesOfPart(scope).a];
  return [[linearJacobian(axis, { a: plus(arms.a, offset), b: arms.b }), dot(axis, offset)]];
});

const buildAlign = building((scope) => {
  const frame = frameOf(scope, linksOf(scope)[0]);
  const { b } = axesOfPart(scope);
  const tangents = scope.dimensions === 3 ? tangentsOf(partOf(scope).axisA.get()) : [];
  return tangents.map((own) => combination(frame, own)).map((t) => [angularJacobian(cross(b, t)), dot(t, b)]);
});

const buildBend = building((scope) => {
  const { a, b } = axesOfPart(scope);
  return scope.dimensions === 2
    ? []
    : [[angularJacobian(normalized(cross(a, b))), atan2(length(cross(a, b)), dot(a, b))]];
});

const buildTwist = building((scope) => {
  const { a, b } = axesOfPart(scope);
  return [
    [angularJacobian(scope.dimensions === 2 ? AXES[2] : scaled(plus(a, b), div(1, max(add(1, dot(a, b)), 0.1)))), 0],
  ];
});

/** Within half a turn. */
const readTwist: Leaf<Scope> = {
  parameters: ON_PART,
  body(scope) {
    const [[a, b], joint] = [linksOf(scope), jointOf(scope)];
    const frameA = product(a.rotation.get(), joint.turnFrameA.get());
    const between = product(conjugate(frameA), product(b.rotation.get(), joint.turnFrameB.get()));
    const side = sign(between[3]);
    rowAt(scope, 'row').speed.value = mul(
      2,
      atan2(mul(side, between[scope.dimensions === 2 ? 2 : 0]), mul(side, between[3])),
    );
  },
};

/** Adds a row's `push` to the stress of its two bodies. In 2D only the trace is kept. */
const stressLinks: Leaf<Scope> = {
  parameters: ON_PART,
  body(scope) {
    const [row, { arms }] = [rowAt(scope, 'row'), anchorsOf(scope)];
    linksOf(scope).forEach(({ stress }, side) => {
      const [arm, pull] = [
        side ? arms.b : arms.a,
        scaled(linearOf(row.jacobian.get().slice(6 * side)), row.push.value),
      ];
      const outer = ENTRIES.map(([i, j]) => mul(add(mul(arm[i], pull[j]), mul(arm[j], pull[i])), 0.5));
      stress.set(plus(stress.get(), scope.dimensions === 2 ? [0, 0, dot(arm, pull), 0, 0, 0] : outer));
    });
  },
};

/** Makes the rows from `across` on those of the world's axes, less their share along a distance. */
const buildSway: Leaf<Scope> = {
  parameters: `${ON_PART}, across: number`,
  body(scope) {
    const { arms, offset } = anchorsOf(scope);
    const unit = inverse(dot(offset, offset));
    AXES.slice(0, scope.dimensions).forEach((axis, k) => {
      const sideways = plusScaled(axis, offset, neg(mul(offset[k], unit)));
      rowAt(scope, given('across'), k).factored.set(spread(linearJacobian(sideways, arms)));
    });
  },
};

export const partLeaves = {
  buildPin,
  buildDistance,
  buildSlide,
  buildAlign,
  buildBend,
  buildTwist,
  readTwist,
  stressLinks,
  buildSway,
};
