import { nonNegative, positive } from '../../checks/checks.ts';
import type { int } from '../../math/int.ts';
import { diagonal } from '../../math/tensor.ts';
import { load, ORIGIN, store, Vec, vec, type XYZ } from '../../math/vec.ts';
import { CONVEX, type Convex, CURVED, type End, type Face, type Pen } from '../geometry.ts';
import { type Ray, stretch } from '../ray.ts';
import { Frustum, revolvedSolid } from '../revolution.ts';
import { part, shapeType } from '../shape-type.ts';

/** As a face, a cap is this many points of its rim. These are the cosine and sine of the angle between two. */
const RIM_POINTS = 16;
const RIM_COSINE = Math.sqrt(2 + Math.SQRT2) / 2;
const RIM_SINE = Math.sqrt(2 - Math.SQRT2) / 2;
/**
 * It has one more to each side of its lowest, which is higher by this share of the shape's thickness. A rim that lies nearly flat
 * rocks too quickly for a step to follow, and would rattle between points that were further apart.
 */
const FOOT_RISE = 1e-3;

const point = new Vec();

/** Stores `point` as it is when turned about the axis. */
function storeTurned(corners: Float64Array, i: int, cosine: number, sine: number): void {
  corners[3 * i] = cosine * point.x + sine * point.z;
  corners[3 * i + 1] = point.y;
  corners[3 * i + 2] = cosine * point.z - sine * point.x;
}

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
    const { rim } = this.ends[y < 0 ? 0 : 1];
    const lean = Math.sqrt(x * x + z * z);
    if (Math.abs(y) < (lean - slope * y) / Math.sqrt(1 + slope * slope) || rim === 0) {
      store(corners, 1, this.onRim(this.ends[point.y < 0 ? 1 : 0], direction, point));
      out.count = 2;
      return;
    }
    const sense = y < 0 ? -1 : 1;
    const cosine = 1 - (FOOT_RISE * this.thickness) / (lean * rim);
    const foot: int = +(cosine > RIM_COSINE);
    out.count = RIM_POINTS + 2 * foot;
    if (foot) {
      const sine = sense * Math.sqrt(1 - cosine * cosine);
      storeTurned(corners, 1, cosine, sine);
      storeTurned(corners, out.count - 1, cosine, -sine);
    }
    for (let i = 1 + foot; i < RIM_POINTS + foot; i++) {
      storeTurned(corners, i, RIM_COSINE, sense * RIM_SINE);
      load(point, corners, i);
    }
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
