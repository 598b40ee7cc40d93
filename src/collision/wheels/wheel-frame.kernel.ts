/** Leaves that go between the world, a wheel's frame and a shape's. */
import { abs } from '../../lanes/arithmetic.ts';
import type { Leaf } from '../../lanes/scalar.ts';
import { axesOf, combination, dot, type Lanes, minus, plus } from '../../lanes/vectors.ts';
import { BOUNDS } from '../../math/layout.ts';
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

export const wheelFrameLeaves = { viewWheel };
