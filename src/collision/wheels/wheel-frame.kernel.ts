/** Leaves that go between the world, a wheel's frame and a shape's. */
import { abs, add, ifLess, mul, sign, sub } from '../../lanes/arithmetic.ts';
import type { Lane } from '../../lanes/graph.ts';
import { array, given, type Leaf, load } from '../../lanes/scalar.ts';
import { axesOf, combination, dot, type Lanes, minus, plus, scaled } from '../../lanes/vectors.ts';
import { BOUNDS, VECTOR } from '../../math/layout.ts';
import { CORNERS } from '../../shapes/3d/triangle-cache.ts';
import type { Place, Scope } from '../../state/places.kernel.ts';

export const axesOfWheel = (scope: Scope, frame: string): Place[] =>
  ['forward', 'up', 'right'].map((axis) => scope.object(`${frame}.${axis}`));

/** A vector's components along three axes. */
export const resolved = (vector: Lanes, axes: readonly Lanes[]): Lanes => axes.map((axis) => dot(axis, vector));

/** Fills in how a shape sees a wheel's room. `way` is in the wheel's frame. */
const viewWheel: Leaf<Scope> = {
  parameters: 'room: WheelRoom, frame: WheelFrame, way: XYZ, shape: Placed',
  body(scope) {
    const shape = scope.placed('shape');
    const own = axesOf(shape.rotation.get());
    const hub = resolved(minus(scope.object('frame.hub').get(), shape.position.get()), own);
    const axes = axesOfWheel(scope, 'frame').map((axis) => resolved(axis.get(), own));
    const middle = plus(hub, combination(axes, scope.object('room.middle').get()));
    const half = combination(
      axes.map((axis) => axis.map(abs)),
      scope.object('room.half').get(),
    );
    scope.object('room.frame.hub').set(hub);
    for (const [k, axis] of axesOfWheel(scope, 'room.frame').entries()) axis.set(axes[k]);
    scope.array('room.box', 0, BOUNDS).set([...minus(middle, half), ...plus(middle, half)]);
    scope.object('room.way').set(combination(axes, scope.object('way').get()));
  },
};

/** Takes a record of a `TriangleCache` into a wheel's frame. Of the triangle's two sides, it gives the upper. */
const placeTriangle: Leaf<Scope> = {
  parameters: 'face: GroundFace, corners: Float64Array, frame: WheelFrame, numbers: Float64Array, at: number',
  body(scope) {
    const [numbers, at] = [array('numbers', 'Float64'), given('at')];
    const vectorAt = (offset: Lane): Lanes => [0, 1, 2].map((k) => load(numbers, add(add(at, offset), k)));
    const hub = scope.object('frame.hub').get();
    const axes = axesOfWheel(scope, 'frame').map((axis) => axis.get());
    const normal = resolved(vectorAt(0), axes);
    const side = sign(normal[1]);
    scope.object('face.normal').set(scaled(normal, side));
    scope.number('face.offset').value = mul(side, sub(load(numbers, add(at, 3)), dot(vectorAt(0), hub)));
    [0, 1, 2].forEach((corner) => {
      const own = corner === 0 ? 0 : ifLess(normal[1], 0, 3 * (3 - corner), 3 * corner);
      scope.array('corners', 3 * corner, VECTOR).set(resolved(minus(vectorAt(add(own, CORNERS)), hub), axes));
    });
  },
};

export const wheelFrameLeaves = { viewWheel, placeTriangle };
