/** Circles and spheres: a point with a radius. */
import type { int } from '../math/int.ts';
import { copy, ORIGIN, store, type Vec, vec, type XYZ } from '../math/vec.ts';
import { type Convex, type Face, type Pen, ROUND } from './geometry.ts';
import { type Ray, stretch } from './ray.ts';

export class Round implements Convex {
  readonly kind = ROUND;
  readonly half: XYZ = ORIGIN;
  readonly radius: number;

  constructor(radius: number) {
    this.radius = radius;
  }

  get thickness(): number {
    return 2 * this.radius;
  }

  support(_direction: XYZ, out: Vec, _near: int): int {
    return this.corner(0, out);
  }

  corner(_index: int, out: Vec): int {
    copy(out, ORIGIN);
    return 0;
  }

  face(_direction: XYZ, out: Face, _top: int): void {
    store(out.corners, 0, ORIGIN);
    out.count = 1;
  }

  castRay(ray: Ray): boolean {
    stretch.begin(ray);
    stretch.within(ray, ORIGIN, this.radius, 1);
    return stretch.end(ray);
  }

  /** Three great circles, or a circle with a spoke that shows it turn. */
  outline(pen: Pen): void {
    const [x, y, z] = [vec(this.radius, 0, 0), vec(0, this.radius, 0), vec(0, 0, this.radius)];
    pen.arc(ORIGIN, x, y, 1);
    if (pen.dimensions === 2) pen.line(ORIGIN, x);
    else for (const axis of [x, y]) pen.arc(ORIGIN, axis, z, 1);
  }
}
