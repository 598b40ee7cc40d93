/** Leaves that say where shapes are and will be, and what bounds they need. */

import { abs, add, clamp, ifLess, max, min, mul, neg, sub } from '../lanes/arithmetic.ts';
import type { Lane } from '../lanes/graph.ts';
import type { Leaf } from '../lanes/scalar.ts';
import {
  axesOf,
  combination,
  dot,
  type Lanes,
  length,
  minus,
  normalized,
  plus,
  plusScaled,
  product,
  rotated,
  scaled,
  unscaledTurn,
} from '../lanes/vectors.ts';
import { BOUNDS } from '../math/layout.ts';
import type { Index, Scope } from '../state/places.kernel.ts';
import { BOUNDS_LOOKAHEAD, BOUNDS_PADDING } from '../state/tolerances.ts';

/** In paddings. Bounds with more room to spare along an axis are shrunk. */
const LOOSEST = 5;

const PLACING = 'out: Placed, bodies: Bodies, body: number, shapes: Shapes, shape: number';

/** Fills the `Placed` of this name with a shape whose body has this pose. */
export function place(scope: Scope, name: string, row: Index, center: Lanes, rotation: Lanes, centered: boolean): void {
  const [shape, out] = [scope.shape(row), scope.placed(name)];
  out.position.set(centered ? center : plus(center, rotated(shape.localPosition.get(), rotation)));
  out.rotation.set(centered ? rotation : product(rotation, shape.localRotation.get()));
  out.half.set(shape.half.get());
  out.radius.set(shape.radius.get());
}

const placeNow = (centered: boolean): Leaf<Scope> => ({
  parameters: PLACING,
  body: (scope) =>
    place(scope, 'out', 'shape', scope.body('body').center.get(), scope.body('body').rotation.get(), centered),
});

/** Where a shape will be after `moment.time` at its body's present velocities. */
const placeLater: Leaf<Scope> = {
  parameters: `${PLACING}, moment: Moment`,
  body(scope) {
    const body = scope.body('body');
    const time = scope.number('moment.time').value;
    // In two halves, so that the turn is right up to two radians.
    const half = unscaledTurn(scaled(body.angularVelocity.get(), mul(0.5, time)));
    const vector = half.slice(0, 3);
    const rotation = normalized(product([...scaled(vector, 2), sub(1, dot(vector, vector))], body.rotation.get()));
    place(scope, 'out', 'shape', plusScaled(body.center.get(), body.velocity.get(), time), rotation, false);
  },
};

/** Half the sides of the upright box that holds a turned one with a rounded skin. */
function extentOf(rotation: Lanes, half: Lanes, radius: Lanes): Lanes {
  const axes = axesOf(rotation).map((axis) => axis.map(abs));
  return combination(axes, half).map((x) => add(x, radius[0]));
}

/** The least upright box around a placed shape's own box. */
const boundPlaced: Leaf<Scope> = {
  parameters: 'out: Float64Array, placed: Placed',
  body(scope) {
    const placed = scope.placed('placed');
    const position = placed.position.get();
    const extent = extentOf(placed.rotation.get(), placed.half.get(), placed.radius.get());
    scope.array('out', 0, BOUNDS).set([...minus(position, extent), ...plus(position, extent)]);
  },
};

/** Sets how far a body's surface will move in a step at these velocities, with this reading on its odometer. */
export function setStride(scope: Scope, row: Index, velocity: Lanes, spin: Lanes, odometer: Lane, dt: Lane): void {
  const body = scope.body(row);
  const turnStride = mul(mul(length(spin), body.reach.value), dt);
  const stride = add(mul(length(velocity), dt), turnStride);
  body.turnStride.value = turnStride;
  body.stride.value = stride;
  body.horizon.value = add(odometer, stride);
}

const measureStride: Leaf<Scope> = {
  parameters: 'bodies: Bodies, body: number, step: { readonly dt: number }',
  body(scope) {
    const { velocity, angularVelocity, odometer } = scope.body('body');
    setStride(scope, 'body', velocity.get(), angularVelocity.get(), odometer.value, scope.number('step.dt').value);
  },
};

/**
 * The bounds that a shape would be given now, and how much further it can go within those it has.
 * That is negative if they do not hold it through the next step, or are much too large.
 */
function proposeBounds(
  scope: Scope,
  bodyRow: Index,
  shapeRow: Index,
  centered: boolean,
  dt: Lane,
  gravity: Lanes,
): { bounds: Lanes; room: Lane } {
  const [body, shape] = [scope.body(bodyRow), scope.shape(shapeRow)];
  const turn = body.rotation.get();
  const position = centered ? body.center.get() : plus(body.center.get(), rotated(shape.localPosition.get(), turn));
  const rotation = centered ? turn : product(turn, shape.localRotation.get());
  const thickness = shape.thickness.value;
  const padding = mul(thickness, BOUNDS_PADDING);
  const swing = min(body.turnStride.value, mul(body.reach.value, 2));
  const skin = add(add(shape.radius.value, swing), mul(padding, 0.25));
  // However it turns about its own origin, it stays within its outer ball.
  const wander = centered
    ? 0
    : mul(length(shape.localPosition.get()), min(mul(length(body.angularVelocity.get()), dt), 2));
  const ball = add(add(shape.outerRadius.value, wander), mul(padding, 0.25));
  const extent = extentOf(rotation, shape.half.get(), [skin]).map((x) => min(x, ball));
  const travel = scaled(body.velocity.get(), dt);
  const fall = scaled(gravity, mul(dt, dt));
  const old = shape.bounds.get();

  let [least, most]: [Lane, Lane] = [Number.MAX_VALUE, 0];
  const [low, high]: Lane[][] = [[], []];
  for (let k = 0; k < scope.dimensions; k++) {
    const neededLow = add(sub(position[k], extent[k]), add(min(travel[k], 0), min(fall[k], 0)));
    const neededHigh = add(add(position[k], extent[k]), add(max(travel[k], 0), max(fall[k], 0)));
    const ahead = clamp(mul(travel[k], BOUNDS_LOOKAHEAD), neg(thickness), thickness);
    low[k] = add(sub(neededLow, padding), min(ahead, 0));
    high[k] = add(add(neededHigh, padding), max(ahead, 0));
    const spare = [sub(neededLow, old[k]), sub(old[k + 3], neededHigh)];
    least = min(least, min(spare[0], spare[1]));
    most = max(most, sub(add(spare[0], spare[1]), mul(2, abs(ahead))));
  }
  return {
    bounds: [low[0], low[1], low[2], high[0], high[1], high[2]],
    room: ifLess(mul(padding, LOOSEST), most, -1, least),
  };
}

/** The room comes after the bounds. */
const proposal = (centered: boolean): Leaf<Scope> => ({
  parameters: 'out: Float64Array, bodies: Bodies, body: number, shapes: Shapes, shape: number, step: State',
  body(scope) {
    const [dt, gravity] = [scope.number('step.dt').value, scope.object('step.gravity').get()];
    const { bounds, room } = proposeBounds(scope, 'body', 'shape', centered, dt, gravity);
    scope.array('out', 0, BOUNDS).set(bounds);
    scope.number('out[6]').value = room;
  },
});

export const placementLeaves = {
  placeCentered: placeNow(true),
  placeOffset: placeNow(false),
  placeLater,
  boundPlaced,
  measureStride,
  proposeCenteredBounds: proposal(true),
  proposeOffsetBounds: proposal(false),
};
