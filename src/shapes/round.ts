/** Circles and spheres: a point with a radius. */
import { copy, ORIGIN, type Vec, type XYZ } from '../math/vec.ts';
import { type Convex, type Face, ROUND } from './geometry.ts';

export class Round implements Convex {
  readonly kind = ROUND;
  readonly half = ORIGIN;
  readonly radius: number;

  constructor(radius: number) {
    this.radius = radius;
  }

  get thickness(): number {
    return 2 * this.radius;
  }

  support(_direction: XYZ, out: Vec): void {
    copy(out, ORIGIN);
  }

  face(_direction: XYZ, out: Face): void {
    copy(out.corners[0], ORIGIN);
    out.count = 1;
  }
}
