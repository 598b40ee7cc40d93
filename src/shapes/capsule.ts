/** Capsules of either dimension: a stretch of the y axis with a radius. */

import { nonNegative, outOfRange, positive } from '../checks/checks.ts';
import type { int } from '../math/int.ts';
import { load, ORIGIN, Vec, vec, type XYZ } from '../math/vec.ts';
import type { Convex, Face, Pen } from './geometry.ts';
import { Polytope } from './polytope.ts';
import { type Ray, stretch } from './ray.ts';
import { Round } from './round.ts';
import { part, type ShapeType, type Solid, shapeType } from './shape-type.ts';
import { TaperedCapsule } from './tapered-capsule.ts';

const end = new Vec();

export class Capsule extends Polytope {
  constructor(radius: number, length: number) {
    super([vec(0, -length / 2, 0), vec(0, length / 2, 0)], [], radius);
  }

  override face(_direction: XYZ, out: Face, _top: int): void {
    for (let k = 0; k < 6; k++) out.corners[k] = this.corners[k];
    out.count = 2;
  }

  /** It enters the endless cylinder first. If that is beyond an end, only the ball at that end can be hit. */
  override castRay(ray: Ray): boolean {
    const { radius, half } = this;
    stretch.begin(ray);
    stretch.within(ray, ORIGIN, radius, 0);
    if (stretch.leave < 0) return false;
    const height = ray.origin.y + Math.max(stretch.enter, 0) * ray.direction.y;
    if (Math.abs(height) > half.y) {
      stretch.begin(ray);
      stretch.within(ray, load(end, this.corners, height > 0 ? 1 : 0), radius, 1);
    }
    return stretch.end(ray);
  }

  override outline(pen: Pen): void {
    const { radius, half } = this;
    const across = [vec(radius, 0, 0), vec(0, 0, radius)].slice(0, pen.dimensions - 1);
    for (const sense of [-1, 1]) {
      const center = vec(0, sense * half.y, 0);
      if (pen.dimensions === 3) pen.arc(center, across[0], across[1], 1);
      for (const u of across) {
        pen.arc(center, u, vec(0, sense * radius, 0), 0.5);
        pen.line(vec(sense * u.x, -half.y, sense * u.z), vec(sense * u.x, half.y, sense * u.z));
      }
    }
  }
}

export function checkCapsule(radius: number, height: number, path: string): void {
  if (height < 2 * radius)
    outOfRange(`${path}.height`, `at least twice the radius (${2 * radius}), since it includes the caps`, height);
}

export const capsuleGeometry = (radius: number, height: number): Convex =>
  height > 2 * radius ? new Capsule(radius, height - 2 * radius) : new Round(radius);

/** `solidOf` takes the length between the caps. */
export const capsuleOf = (
  dimensions: number,
  solidOf: (radius: number, length: number) => Solid,
  taperedSolidOf: (geometry: TaperedCapsule) => Solid,
): ShapeType =>
  shapeType({
    required: { radius: positive, height: positive },
    optional: { topRadius: nonNegative },
    build({ radius, height, topRadius = radius }, path) {
      const widest = Math.max(radius, topRadius);
      checkCapsule(widest, height, path);
      if (topRadius === radius || height === 2 * widest)
        return { parts: [part(capsuleGeometry(widest, height))], solid: solidOf(widest, height - 2 * widest) };
      const geometry = new TaperedCapsule(radius, topRadius, height, dimensions);
      return { parts: [part(geometry)], solid: taperedSolidOf(geometry) };
    },
  });
