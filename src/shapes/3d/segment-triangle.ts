/** The nearest points of a segment and a triangle, by the triangle's Voronoi regions (Ericson, 2005). */
import { REAL_ZERO } from '../../math/real.ts';
import { Vec } from '../../math/vec.ts';

export class SegmentTriangle {
  /** The question: the segment's middle, its unit direction, and half its length. */
  readonly center = new Vec();
  readonly axis = new Vec();
  half = REAL_ZERO;
  /** The answer: the distance, which is 0 if the line runs through the triangle, and the unit normal towards the segment. */
  distance = REAL_ZERO;
  readonly normal = new Vec();
  /** Whether an end of the segment is nearest. Only then is `point`, on the triangle, known. */
  atEnd = false;
  readonly point = new Vec();

  /** The corners are nine numbers from `at`. If neither end is nearest, the answer for the whole line is the segment's too. */
  measure(numbers: Float64Array, at: number): void {
    const { normal } = this;
    this.atEnd = this.isEndNearest(numbers, at, -1) || this.isEndNearest(numbers, at, 1);
    if (!this.atEnd) this.measureLine(numbers, at);
    this.distance = Math.sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
    const scale = 1 / this.distance;
    normal.x *= scale;
    normal.y *= scale;
    normal.z *= scale;
  }

  /** Leaves the way from the triangle to this end in `normal`. */
  private isEndNearest(numbers: Float64Array, at: number, sense: number): boolean {
    const { center, axis, point, normal } = this;
    const along = sense * this.half;
    const x = center.x + along * axis.x - numbers[at];
    const y = center.y + along * axis.y - numbers[at + 1];
    const z = center.z + along * axis.z - numbers[at + 2];
    const ux = numbers[at + 3] - numbers[at];
    const uy = numbers[at + 4] - numbers[at + 1];
    const uz = numbers[at + 5] - numbers[at + 2];
    const vx = numbers[at + 6] - numbers[at];
    const vy = numbers[at + 7] - numbers[at + 1];
    const vz = numbers[at + 8] - numbers[at + 2];
    const uu = ux * ux + uy * uy + uz * uz;
    const uv = ux * vx + uy * vy + uz * vz;
    const vv = vx * vx + vy * vy + vz * vz;
    const pu = x * ux + y * uy + z * uz;
    const pv = x * vx + y * vy + z * vz;
    // The nearest point is the first corner + s·u + t·v. These are its foot's on the plane, times `area`.
    const area = uu * vv - uv * uv;
    let s = pu * vv - pv * uv;
    let t = pv * uu - pu * uv;
    if (t <= 0 && pu > 0 && (pu < uu || pv - uv <= pu - uu)) {
      s = Math.min(pu / uu, 1);
      t = 0;
    } else if (s <= 0 && pv > 0 && (pv < vv || pu - uv <= pv - vv)) {
      s = 0;
      t = Math.min(pv / vv, 1);
    } else if (pu <= 0 && pv <= 0) s = t = 0;
    else if (s + t >= area) {
      t = Math.min(Math.max((pv - pu - uv + uu) / (uu + vv - 2 * uv), 0), 1);
      s = 1 - t;
    } else {
      s /= area;
      t /= area;
    }
    const offX = s * ux + t * vx;
    const offY = s * uy + t * vy;
    const offZ = s * uz + t * vz;
    point.x = numbers[at] + offX;
    point.y = numbers[at + 1] + offY;
    point.z = numbers[at + 2] + offZ;
    normal.x = x - offX;
    normal.y = y - offY;
    normal.z = z - offZ;
    return along * (normal.x * axis.x + normal.y * axis.y + normal.z * axis.z) <= 0;
  }

  /** Seen along the axis, the line is a point. */
  private measureLine(numbers: Float64Array, at: number): void {
    const { center, axis, normal } = this;
    let least = Number.POSITIVE_INFINITY;
    let turns = 0;
    for (let to = at, from = at + 6; to < at + 9; from = to, to += 3) {
      let x = center.x - numbers[from];
      let y = center.y - numbers[from + 1];
      let z = center.z - numbers[from + 2];
      let ex = numbers[to] - numbers[from];
      let ey = numbers[to + 1] - numbers[from + 1];
      let ez = numbers[to + 2] - numbers[from + 2];
      const height = x * axis.x + y * axis.y + z * axis.z;
      const rise = ex * axis.x + ey * axis.y + ez * axis.z;
      ex -= rise * axis.x;
      ey -= rise * axis.y;
      ez -= rise * axis.z;
      turns += Math.sign(axis.x * (ey * z - ez * y) + axis.y * (ez * x - ex * z) + axis.z * (ex * y - ey * x));
      const share = Math.min(Math.max((x * ex + y * ey + z * ez) / (ex * ex + ey * ey + ez * ez || 1), 0), 1);
      x -= height * axis.x + share * ex;
      y -= height * axis.y + share * ey;
      z -= height * axis.z + share * ez;
      if (x * x + y * y + z * z >= least) continue;
      least = x * x + y * y + z * z;
      normal.x = x;
      normal.y = y;
      normal.z = z;
    }
    if (Math.abs(turns) === 3) normal.x = normal.y = normal.z = 0;
  }
}
