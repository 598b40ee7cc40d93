import { positive } from '../../checks/checks.ts';
import { diagonal } from '../../math/tensor.ts';
import { ORIGIN, store, Vec, vec, type XYZ } from '../../math/vec.ts';
import { CONVEX, type Convex, CURVED, type Face, type Pen } from '../geometry.ts';
import { type Ray, stretch } from '../ray.ts';
import { part, shapeType } from '../shape-type.ts';

/** As a face, a cap is this many points of its rim. These are the cosine and sine of the angle between two. */
const RIM_POINTS = 16;
const RIM_COSINE = Math.sqrt(2 + Math.SQRT2) / 2;
const RIM_SINE = Math.sqrt(2 - Math.SQRT2) / 2;

const point = new Vec();

/** Along y. `half.x` is its radius. */
export class Cylinder implements Convex {
  readonly kind = CONVEX;
  readonly radius = 0;
  readonly cylindrical = true;
  readonly half: XYZ;
  readonly thickness: number;

  constructor(radius: number, height: number) {
    this.half = vec(radius, height / 2, radius);
    this.thickness = Math.min(2 * radius, height);
  }

  get rollingRadius(): number {
    return this.half.x;
  }

  support({ x, y, z }: XYZ, out: Vec): number {
    const { half } = this;
    const across = Math.sqrt(x * x + z * z);
    out.x = across > 0 ? (half.x * x) / across : half.x;
    out.y = y < 0 ? -half.y : half.y;
    out.z = across > 0 ? (half.x * z) / across : 0;
    return CURVED;
  }

  corner(_index: number, out: Vec): number {
    return this.support(ORIGIN, out);
  }

  /** A line along the side, or a cap. */
  face(direction: XYZ, out: Face): void {
    const { corners } = out;
    const { x, y, z } = direction;
    this.support(direction, point);
    store(corners, 0, point);
    if (y * y < x * x + z * z) {
      point.y *= -1;
      store(corners, 1, point);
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
    stretch.begin(ray);
    stretch.within(ray, ORIGIN, this.half.x, 0);
    for (let sense = -1; sense <= 1; sense += 2) stretch.behind(ray, 0, sense, 0, this.half.y);
    return stretch.end(ray);
  }

  outline(pen: Pen): void {
    const { x: radius, y } = this.half;
    for (const sense of [-1, 1]) {
      pen.arc(vec(0, sense * y, 0), vec(radius, 0, 0), vec(0, 0, radius), 1);
      pen.line(vec(sense * radius, -y, 0), vec(sense * radius, y, 0));
      pen.line(vec(0, -y, sense * radius), vec(0, y, sense * radius));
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
