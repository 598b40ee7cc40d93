import { atan2, cos, sin } from '../../math/trig.ts';
import { type VectorHelpers, vectorHelpers } from '../vectors.ts';

/** A point or a direction. Any object with these fields is accepted, and copied. */
export interface Vector {
  /** Along x. */
  readonly x: number;
  /** Along y. */
  readonly y: number;
}

interface Vec2 extends VectorHelpers<Vector> {
  /** The z of the cross product: positive if `b` lies counter-clockwise of `a`. */
  cross(a: Vector, b: Vector): number;
  /** (−y, x): a quarter turn from +x towards +y. */
  perpendicular(a: Vector): Vector;
  /** `a` turned by an angle in radians. */
  rotate(a: Vector, angle: number): Vector;
  /** The angle from +x to `a`, in radians in (−π, π]. */
  angle(a: Vector): number;
  /** The unit vector at an angle in radians from +x. */
  fromAngle(angle: number): Vector;
}

/** Functions on plain `{ x, y }` vectors. They give the same bits in every JavaScript engine. */
export const vec2: Vec2 = /* @__PURE__ */ Object.freeze<Vec2>({
  ...vectorHelpers<Vector>(
    (a, b, each) => ({ x: each(a.x, b.x), y: each(a.y, b.y) }),
    (a, b) => a.x * b.x + a.y * b.y,
  ),
  cross: (a, b) => a.x * b.y - a.y * b.x,
  perpendicular: (a) => ({ x: 0 - a.y, y: a.x }),
  rotate(a, angle) {
    const [c, s] = [cos(angle), sin(angle)];
    return { x: c * a.x - s * a.y, y: s * a.x + c * a.y };
  },
  angle: (a) => atan2(a.y, a.x),
  fromAngle: (angle) => ({ x: cos(angle), y: sin(angle) }),
});
