/** Two convex cores as one set: every point of A less every point of B, in A's frame. They overlap if it holds the origin. */
import { conjugate, multiply, Quat, unrotate } from '../math/quat.ts';
import { subtract, Vec } from '../math/vec.ts';
import type { Convex } from './geometry.ts';
import type { Placed } from './placed.ts';
import { Round } from './round.ts';

/** The most points that a search may hold. */
export const MOST_POINTS = 72;
/** Of the size of the set: lengths that differ by less are the same. It is well above rounding. */
const PRECISION = 1e-10;

const turn = new Quat();
const [inB, ofA, ofB] = [new Vec(), new Vec(), new Vec()];

export class Difference {
  a: Convex = new Round(0);
  b: Convex = this.a;
  /** B's origin and axes. */
  readonly origin = new Vec();
  readonly axisX = new Vec();
  readonly axisY = new Vec();
  readonly axisZ = new Vec();

  /** The unit direction to look along next, */
  readonly direction = new Vec();
  /** and the gap between the cores along it, once `probe` has looked. */
  probed = 0;
  /** The points of the set that the search holds, three numbers each, and the point of B behind each. */
  readonly points = new Float64Array(3 * MOST_POINTS);
  readonly pointsOfB = new Float64Array(3 * MOST_POINTS);
  count = 0;
  tolerance = 0;

  /** The answer: the widest gap that a probe has found, its direction from A to B, and B's nearest or deepest point. */
  gap = 0;
  readonly normal = new Vec();
  readonly witness = new Vec();

  begin(a: Placed, b: Placed): void {
    const { origin, axisX, axisY, axisZ } = this;
    this.a = a.geometry as Convex;
    this.b = b.geometry as Convex;
    this.count = 0;
    this.tolerance = 0;
    this.gap = Number.NEGATIVE_INFINITY;
    unrotate(origin, subtract(origin, b.position, a.position), a.rotation);
    const { x, y, z, w } = multiply(turn, conjugate(turn, a.rotation), b.rotation);
    axisX.x = 1 - 2 * (y * y + z * z);
    axisX.y = 2 * (x * y + z * w);
    axisX.z = 2 * (x * z - y * w);
    axisY.x = 2 * (x * y - z * w);
    axisY.y = 1 - 2 * (x * x + z * z);
    axisY.z = 2 * (y * z + x * w);
    axisZ.x = 2 * (x * z + y * w);
    axisZ.y = 2 * (y * z - x * w);
    axisZ.z = 1 - 2 * (x * x + y * y);
  }

  /** The opposite of a direction, in B's frame. */
  againstInB(out: Vec, { x, y, z }: Vec): Vec {
    const { axisX, axisY, axisZ } = this;
    out.x = 0 - (x * axisX.x + y * axisX.y + z * axisX.z);
    out.y = 0 - (x * axisY.x + y * axisY.y + z * axisY.z);
    out.z = 0 - (x * axisZ.x + y * axisZ.y + z * axisZ.z);
    return out;
  }

  /** Takes a point from B's frame to A's. */
  fromB(point: Vec): Vec {
    const { origin, axisX, axisY, axisZ } = this;
    const { x, y, z } = point;
    point.x = origin.x + x * axisX.x + y * axisY.x + z * axisZ.x;
    point.y = origin.y + x * axisX.y + y * axisY.y + z * axisZ.y;
    point.z = origin.z + x * axisX.z + y * axisY.z + z * axisZ.z;
    return point;
  }

  /** Writes the set's furthest point along `direction` after the last of `points`, without counting it. */
  probe(): void {
    const { direction, points, pointsOfB, normal } = this;
    const at = 3 * this.count;
    this.a.support(direction, ofA);
    this.b.support(this.againstInB(inB, direction), ofB);
    this.fromB(ofB);
    const x = ofA.x - ofB.x;
    const y = ofA.y - ofB.y;
    const z = ofA.z - ofB.z;
    points[at] = x;
    points[at + 1] = y;
    points[at + 2] = z;
    pointsOfB[at] = ofB.x;
    pointsOfB[at + 1] = ofB.y;
    pointsOfB[at + 2] = ofB.z;
    const tolerance = PRECISION * (Math.abs(x) + Math.abs(y) + Math.abs(z));
    if (tolerance > this.tolerance) this.tolerance = tolerance;
    this.probed = 0 - (x * direction.x + y * direction.y + z * direction.z);
    if (!(this.probed > this.gap)) return;
    this.gap = this.probed;
    normal.x = direction.x;
    normal.y = direction.y;
    normal.z = direction.z;
  }

  /** Puts the point `from` in the place of the point `to`. */
  move(from: number, to: number): void {
    const { points, pointsOfB } = this;
    for (let k = 0; k < 3; k++) {
      points[3 * to + k] = points[3 * from + k];
      pointsOfB[3 * to + k] = pointsOfB[3 * from + k];
    }
  }
}
