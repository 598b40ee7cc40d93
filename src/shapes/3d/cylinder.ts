import { nonNegative, positive } from '../../checks/checks.ts';
import type { int } from '../../math/int.ts';
import { diagonal } from '../../math/tensor.ts';
import { ORIGIN, store, Vec, vec, type XYZ } from '../../math/vec.ts';
import { CONVEX, type Convex, CURVED, type End, type Face, type Pen } from '../geometry.ts';
import { type Ray, stretch } from '../ray.ts';
import { Frustum, revolvedSolid } from '../revolution.ts';
import { part, shapeType } from '../shape-type.ts';

/** As a face, a cap is this many points of its rim. These are the cosine and sine of the angle between two. */
const RIM_POINTS = 16;
const RIM_COSINE = Math.sqrt(2 + Math.SQRT2) / 2;
const RIM_SINE = Math.sqrt(2 - Math.SQRT2) / 2;

const point = new Vec();

/** Along y. If its top has another radius it is a cone. */
export class Cylinder implements Convex {
  readonly kind = CONVEX;
  readonly radius = 0;
  readonly ends: readonly End[];
  readonly half: XYZ;
  readonly thickness: number;
  readonly side: Frustum;

  constructor(radius: number, height: number, topRadius = radius) {
    const widest = Math.max(radius, topRadius);
    this.ends = [
      { y: -height / 2, rim: radius, skin: 0 },
      { y: height / 2, rim: topRadius, skin: 0 },
    ];
    this.side = new Frustum(-height / 2, radius, height / 2, topRadius);
    this.half = vec(widest, height / 2, widest);
    this.thickness = Math.min((radius + topRadius) / Math.sqrt(1 + this.side.slope * this.side.slope), height);
  }

  get rollingRadius(): number {
    return this.half.x;
  }

  support(direction: XYZ, out: Vec, _near: int): int {
    const { x, y, z } = direction;
    this.onRim(this.ends[y + this.side.slope * Math.sqrt(x * x + z * z) < 0 ? 0 : 1], direction, out);
    return CURVED;
  }

  private onRim({ y, rim }: End, { x, z }: XYZ, out: Vec): Vec {
    const across = Math.sqrt(x * x + z * z);
    out.x = across > 0 ? (rim * x) / across : rim;
    out.y = y;
    out.z = across > 0 ? (rim * z) / across : 0;
    return out;
  }

  corner(_index: int, out: Vec): int {
    return this.support(ORIGIN, out, 0);
  }

  /** A line along the side, or a cap. */
  face(direction: XYZ, out: Face, _top: int): void {
    const { corners } = out;
    const { x, y, z } = direction;
    this.support(direction, point, 0);
    store(corners, 0, point);
    const { slope } = this.side;
    const alongSide = (Math.sqrt(x * x + z * z) - slope * y) / Math.sqrt(1 + slope * slope);
    if (Math.abs(y) < alongSide || this.ends[y < 0 ? 0 : 1].rim === 0) {
      store(corners, 1, this.onRim(this.ends[point.y < 0 ? 1 : 0], direction, point));
      out.count = 2;
      return;
    }
    const sine = y < 0 ? -RIM_SINE : RIM_SINE;
    for (let i = 1; i < RIM_POINTS; i++) {
      const turnedX = RIM_COSINE * point.x + sine * point.z;
      point.z = RIM_COSINE * point.z - sine * point.x;
      point.x = turnedX;
      store(corners, i, point);
    }
    out.count = RIM_POINTS;
  }

  castRay(ray: Ray): boolean {
    this.side.clip(ray);
    return stretch.end(ray);
  }

  outline(pen: Pen): void {
    const [bottom, top] = this.ends;
    for (const sense of [-1, 1]) {
      const { y, rim } = sense < 0 ? bottom : top;
      if (rim > 0) pen.arc(vec(0, y, 0), vec(rim, 0, 0), vec(0, 0, rim), 1);
      pen.line(vec(sense * bottom.rim, bottom.y, 0), vec(sense * top.rim, top.y, 0));
      pen.line(vec(0, bottom.y, sense * bottom.rim), vec(0, top.y, sense * top.rim));
    }
  }
}

export const cylinder = shapeType({
  required: { radius: positive, height: positive },
  build({ radius, height }) {
    const volume = Math.PI * radius * radius * height;
    const across = (volume * (3 * radius * radius + height * height)) / 12;
    const inertia = diagonal(across, (volume * radius * radius) / 2, across);
    return { parts: [part(new Cylinder(radius, height))], solid: { volume, center: ORIGIN, inertia } };
  },
});

export const cone = shapeType({
  required: { radius: positive, height: positive },
  optional: { topRadius: nonNegative },
  build({ radius, height, topRadius = 0 }, path) {
    if (topRadius === radius) return cylinder.build({ radius, height }, path);
    const geometry = new Cylinder(radius, height, topRadius);
    return { parts: [part(geometry)], solid: revolvedSolid([geometry.side.slab]) };
  },
});
