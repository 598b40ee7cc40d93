/** What the hulls of two ends on the y axis share. */
import { diagonal } from '../math/tensor.ts';
import { vec } from '../math/vec.ts';
import { type Ray, stretch } from './ray.ts';
import type { Solid } from './shape-type.ts';

/** A stretch of the axis, and the square of the solid's radius along it, which is at most quadratic. */
export type Slab = readonly [from: number, to: number, squaredRadius: (y: number) => number];

/** Gauss's rule of three points, which is exact to the fifth degree: places from −1 to 1, and weights. */
const GAUSS = [
  [-Math.sqrt(0.6), 5 / 9],
  [0, 8 / 9],
  [Math.sqrt(0.6), 5 / 9],
];

export function revolvedSolid(slabs: readonly Slab[]): Solid {
  let [volume, moment, along, across] = [0, 0, 0, 0];
  for (const [from, to, squaredRadius] of slabs) {
    for (const [place, weight] of GAUSS) {
      const y = (from + to + place * (to - from)) / 2;
      const disc = (Math.PI * squaredRadius(y) * weight * (to - from)) / 2;
      volume += disc;
      moment += disc * y;
      along += (disc * squaredRadius(y)) / 2;
      across += disc * (squaredRadius(y) / 4 + y * y);
    }
  }
  across -= (moment * moment) / volume;
  return { volume, center: vec(0, moment / volume, 0), inertia: diagonal(across, along, across) };
}

/** The side of a cone, whose radius is `radius` at y = 0 and grows by `slope`, between two levels. */
export class Frustum {
  readonly radius: number;
  readonly slope: number;
  private readonly levels: readonly number[];

  constructor(bottom: number, bottomRadius: number, top: number, topRadius: number) {
    this.slope = (topRadius - bottomRadius) / (top - bottom);
    this.radius = bottomRadius - this.slope * bottom;
    this.levels = [bottom, top];
  }

  get slab(): Slab {
    const { radius, slope, levels } = this;
    return [levels[0], levels[1], (y) => (radius + slope * y) * (radius + slope * y)];
  }

  /** Leaves in `stretch` the part of the ray that is inside. */
  clip(ray: Ray): void {
    const { origin, direction } = ray;
    const { slope, levels } = this;
    stretch.begin(ray);
    stretch.behind(ray, 0, -1, 0, -levels[0]);
    stretch.behind(ray, 0, 1, 0, levels[1]);
    // From the point that is nearest to the origin, which keeps its digits however far away the ray starts.
    const start = -(origin.x * direction.x + origin.y * direction.y + origin.z * direction.z);
    const [x, z] = [origin.x + start * direction.x, origin.z + start * direction.z];
    const [radius, growth] = [this.radius + slope * (origin.y + start * direction.y), slope * direction.y];
    // It is inside where a·t² + 2b·t + c ≤ 0. If a < 0, that is also in the cone beyond the apex.
    const a = direction.x * direction.x + direction.z * direction.z - growth * growth;
    const [b, c] = [x * direction.x + z * direction.z - radius * growth, x * x + z * z - radius * radius];
    const room = a < 0 ? Math.max(b * b - a * c, 0) : b * b - a * c;
    if (room < 0 || (a === 0 && b === 0 && c > 0)) stretch.leave = -1;
    if (room < 0 || (a === 0 && b === 0)) return;
    const q = -(b + (b < 0 ? -1 : 1) * Math.sqrt(room));
    const [first, second] = [q / a, q === 0 ? 0 : c / q];
    const [low, high] = [Math.min(first, second), Math.max(first, second)];
    const enter = a >= 0 ? low : growth > 0 ? high : Number.NEGATIVE_INFINITY;
    stretch.leave = Math.min(stretch.leave, start + (a >= 0 ? high : growth > 0 ? Number.POSITIVE_INFINITY : low));
    if (!(start + enter > stretch.enter)) return;
    stretch.enter = start + enter;
    const [atX, atZ] = [x + enter * direction.x, z + enter * direction.z];
    const [across, slant] = [Math.sqrt(atX * atX + atZ * atZ), Math.sqrt(1 + slope * slope)];
    stretch.normal.x = across > 0 ? atX / across / slant : 0;
    stretch.normal.y = across > 0 ? -slope / slant : -Math.sign(slope);
    stretch.normal.z = across > 0 ? atZ / across / slant : 0;
  }
}
