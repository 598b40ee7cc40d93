/** Leaves that go between the world, a wheel's frame and a shape's. */
import { abs, add, div, ifLess, mul, neg, sign, sqrt, square, sub } from '../../lanes/arithmetic.ts';
import { and, exitIf, less, not, or } from '../../lanes/conditions.ts';
import type { Lane } from '../../lanes/graph.ts';
import { array, given, type Leaf, load, save } from '../../lanes/scalar.ts';
import { axesOf, combination, cross, dot, type Lanes, minus, plus, scaled } from '../../lanes/vectors.ts';
import { BOUNDS } from '../../math/layout.ts';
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

const FACE = 'face: GroundFace, room: WheelRoom';

const vectorAt = (numbers: string, at: Lane): Lanes =>
  [0, 1, 2].map((k) => load(array(numbers, 'Float64'), add(at, k)));

function setVectorAt(numbers: string, at: Lane, vector: Lanes): void {
  for (const [k, x] of vector.entries()) save(array(numbers, 'Float64'), add(at, k), x);
}

const roomAxes = (scope: Scope): Lanes[] => axesOfWheel(scope, 'room.frame').map((axis) => axis.get());

/** Gives a face its plane, which looks upwards, and the point of the wheel that is nearest to it. */
function setPlane(scope: Scope, [x, y, z]: Lanes, offset: Lane): void {
  const scale = div(neg(scope.number('wheel.radius').value), sqrt(add(square(x), square(y))));
  const side = mul(scope.number('wheel.width').value, sub(less(z, 0), 0.5));
  scope.object('face.normal').set([x, y, z]);
  scope.number('face.offset').value = offset;
  scope.number('face.secant').value = div(1, y);
  scope.object('face.touch').set([mul(scale, x), mul(scale, y), side]);
}

/** Takes a shape's plane into the wheel's frame. The face is in reach if that looks upwards and is not all under the room. */
const placePlane: Leaf<Scope> = {
  parameters: `${FACE}, wheel: WheelSize, planes: Float64Array, at: number`,
  body(scope) {
    const [own, axes] = [vectorAt('planes', given('at')), roomAxes(scope)];
    scope.number('face.inReach').value = 0;
    exitIf(not(less(0, dot(own, axes[1]))));
    const normal = resolved(own, axes);
    const offset = sub(
      load(array('planes', 'Float64'), add(given('at'), 3)),
      dot(own, scope.object('room.frame.hub').get()),
    );
    const extent = dot(normal.map(abs), scope.object('room.half').get());
    exitIf(less(extent, abs(sub(dot(normal, scope.object('room.middle').get()), offset))));
    setPlane(scope, normal, offset);
    scope.number('face.inReach').value = 1;
  },
};

const placeCorner: Leaf<Scope> = {
  parameters: 'out: Float64Array, corner: number, room: WheelRoom, vertices: Float64Array, vertex: number',
  body(scope) {
    const arm = minus(vectorAt('vertices', mul(3, given('vertex'))), scope.object('room.frame.hub').get());
    setVectorAt('out', mul(3, given('corner')), resolved(arm, roomAxes(scope)));
  },
};

/** Seen from above, whether a side of the room or of an outline separates the two. `sense` is 1 if that runs counter-clockwise. */
function isBesideRoom(outline: readonly Lanes[], sense: Lane, half: Lanes): Lane {
  const beyond = [0, 2].flatMap((k) => [
    and(...outline.map((corner) => less(half[k], corner[k]))),
    and(...outline.map((corner) => less(corner[k], neg(half[k])))),
  ]);
  const outside = outline.map((from, i) => {
    const to = outline[(i + 1) % outline.length];
    const [run, , across] = minus(to, from).map(abs);
    return less(add(mul(half[0], across), mul(half[2], run)), mul(neg(sense), cross(from, to)[1]));
  });
  return or(...beyond, ...outside);
}

/** The same for a record of a `TriangleCache`, with its corners. Of the triangle's two sides, it gives the upper. */
const placeTriangle: Leaf<Scope> = {
  parameters: `${FACE}, wheel: WheelSize, corners: Float64Array, numbers: Float64Array, at: number`,
  body(scope) {
    const [at, axes, hub] = [given('at'), roomAxes(scope), scope.object('room.frame.hub').get()];
    const [middle, half] = [scope.object('room.middle').get(), scope.object('room.half').get()];
    const points = [0, 1, 2].map((k) => resolved(minus(vectorAt('numbers', add(at, CORNERS + 3 * k)), hub), axes));
    const own = vectorAt('numbers', at);
    const side = sign(dot(own, axes[1]));
    scope.number('face.inReach').value = 0;
    exitIf(
      isBesideRoom(
        points.map((point) => minus(point, middle)),
        side,
        half,
      ),
    );
    const normal = resolved(own, axes);
    setPlane(scope, scaled(normal, side), mul(side, sub(load(array('numbers', 'Float64'), add(at, 3)), dot(own, hub))));
    for (const [k, point] of points.entries())
      setVectorAt('corners', k === 0 ? 0 : ifLess(normal[1], 0, 3 * (3 - k), 3 * k), point);
    scope.number('face.inReach').value = less(0, abs(normal[1]));
  },
};

export const wheelFrameLeaves = { viewWheel, placePlane, placeCorner, placeTriangle };
