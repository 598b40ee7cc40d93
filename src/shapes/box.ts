/** Boxes of either dimension. A planar one has no depth, and a segment no height either. */
import type { int } from '../math/int.ts';
import { diagonal } from '../math/tensor.ts';
import { ORIGIN, store, Vec, vec, type XYZ } from '../math/vec.ts';
import { BOX, type Convex, type Face, type Pen } from './geometry.ts';
import { Polytope } from './polytope.ts';
import { type Ray, stretch } from './ray.ts';
import { type BuiltShape, part } from './shape-type.ts';

const point = new Vec();

export class Box implements Convex {
  readonly kind = BOX;
  readonly radius = 0;
  readonly half: XYZ;

  constructor(width: number, height: number, depth: number) {
    this.half = vec(width / 2, height / 2, depth / 2);
  }

  get thickness(): number {
    const { x, y, z } = this.half;
    return 2 * Math.min(x, y, z || x);
  }

  support({ x, y, z }: XYZ, out: Vec, _near: int): int {
    return this.corner(+(x < 0) | (+(y < 0) << 1) | (+(z < 0) << 2), out);
  }

  /** Its number has a bit for each negative coordinate. */
  corner(index: int, out: Vec): int {
    const { half } = this;
    out.x = index & 1 ? 0 - half.x : half.x;
    out.y = index & 2 ? 0 - half.y : half.y;
    out.z = index & 4 ? 0 - half.z : half.z;
    return index;
  }

  face(direction: XYZ, out: Face, _top: int): void {
    const { corners } = out;
    const x = Math.abs(direction.x);
    const y = Math.abs(direction.y);
    const z = Math.abs(direction.z);
    const axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
    this.support(direction, point, 0);
    out.count = this.half.z === 0 ? 2 : 4;
    // Walk round the side from the support point. Each negative coordinate reverses the sense of the walk.
    const first = out.count === 2 ? 1 + axis : point.x * point.y * point.z > 0 ? 1 : 2;
    for (let i = 0; i < out.count; i++) {
      store(corners, i, point);
      const next = axis + (i & 1 ? 3 - first : first);
      mirror(point, next < 3 ? next : next - 3);
    }
  }

  castRay(ray: Ray): boolean {
    const { x, y, z } = this.half;
    stretch.begin(ray);
    for (let sense = -1; sense <= 1; sense += 2) {
      stretch.behind(ray, 0, sense, 0, y);
      stretch.behind(ray, sense, 0, 0, x);
      if (z > 0) stretch.behind(ray, 0, 0, sense, z);
    }
    return stretch.end(ray);
  }

  outline(pen: Pen): void {
    this.toPolytope().outline(pen);
  }

  /** The same box by its corners, edges and faces. It is made anew on each call. */
  toPolytope(): Polytope {
    const { x, y, z } = this.half;
    const ring = (depth: number): Vec[] => [vec(-x, -y, depth), vec(x, -y, depth), vec(x, y, depth), vec(-x, y, depth)];
    const sides = [0, 1, 2, 3].map((i) => [i, (i + 1) % 4]);
    if (y === 0) return new Polytope(ring(0).slice(0, 2), [sides[0], [1, 0]]);
    if (z === 0) return new Polytope(ring(0), sides);
    const walls = sides.map(([i, j]) => [i, j, j + 4, i + 4]);
    return new Polytope([...ring(-z), ...ring(z)], [...walls, [3, 2, 1, 0], [4, 5, 6, 7]]);
  }
}

function mirror(point: Vec, axis: int): void {
  if (axis === 0) point.x = -point.x;
  else if (axis === 1) point.y = -point.y;
  else point.z = -point.z;
}

export function buildBox(width: number, height: number, depth = 0): BuiltShape {
  const volume = width * height * (depth || 1);
  const moment = (a: number, b: number): number => (volume * (a * a + b * b)) / 12;
  const inertia = diagonal(moment(height, depth), moment(width, depth), moment(width, height));
  return { parts: [part(new Box(width, height, depth))], solid: { volume, center: ORIGIN, inertia } };
}
