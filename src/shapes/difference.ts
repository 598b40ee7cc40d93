/**
 * Two convex cores as one set: every point of A less every point of B, in A's frame. They overlap if it holds the origin.
 * There is one such set, and functions name it rather than take it, because V8 then knows its arrays as constants.
 */

import type { int } from '../math/int.ts';
import { conjugate, multiply, Quat, unrotate } from '../math/quat.ts';
import { REAL_ZERO } from '../math/real.ts';
import { subtract, Vec } from '../math/vec.ts';
import { type Convex, UNKNOWN } from './geometry.ts';
import type { Placed } from './placed.ts';
import { Round } from './round.ts';

/** The most points that a search may hold. */
export const MOST_POINTS = 72;
/** Of the size of the set: lengths that differ by less are the same. It is well above rounding. */
const PRECISION = 1e-10;

class Difference {
  a: Convex = new Round(0);
  b: Convex = new Round(0);
  /** B's origin. */
  readonly origin = new Vec();

  /** The unit direction to look along next, */
  readonly direction = new Vec();
  /** and the gap between the cores along it, once `probe` has looked. */
  probed = REAL_ZERO;
  /** The corners of A and of B that made the newest point. */
  cornerA: int = 0;
  cornerB: int = 0;
  /** The points of the set that the search holds, three numbers each, and the point of B and the two corners behind each. */
  readonly points = new Float64Array(3 * MOST_POINTS);
  readonly pointsOfB = new Float64Array(3 * MOST_POINTS);
  readonly corners = new Int32Array(2 * MOST_POINTS);
  count: int = 0;
  tolerance = REAL_ZERO;

  /** The answer: the widest gap that a probe has found, its direction from A to B, and B's nearest or deepest point. */
  gap = REAL_ZERO;
  readonly normal = new Vec();
  readonly witness = new Vec();
  /** The corners of A and of B that face each other along that normal. */
  topA: int = 0;
  topB: int = 0;
}

export const difference = new Difference();
const { origin, direction, points, pointsOfB, corners, normal } = difference;
/** B's axes, one after another. */
const axes = new Float64Array(9);
const turn = new Quat();
const [inB, ofA, ofB] = [new Vec(), new Vec(), new Vec()];
const [firstOfA, firstOfB] = [new Vec(), new Vec()];

/** The support functions start from the two corners. */
export function beginDifference(a: Placed, b: Placed, cornerA: int, cornerB: int): void {
  difference.a = a.geometry as Convex;
  difference.b = b.geometry as Convex;
  difference.cornerA = cornerA;
  difference.cornerB = cornerB;
  difference.topA = difference.topB = UNKNOWN;
  difference.count = 0;
  difference.tolerance = 0;
  difference.gap = Number.NEGATIVE_INFINITY;
  unrotate(origin, subtract(origin, b.position, a.position), a.rotation);
  const { x, y, z, w } = multiply(turn, conjugate(turn, a.rotation), b.rotation);
  axes[0] = 1 - 2 * (y * y + z * z);
  axes[1] = 2 * (x * y + z * w);
  axes[2] = 2 * (x * z - y * w);
  axes[3] = 2 * (x * y - z * w);
  axes[4] = 1 - 2 * (x * x + z * z);
  axes[5] = 2 * (y * z + x * w);
  axes[6] = 2 * (x * z + y * w);
  axes[7] = 2 * (y * z - x * w);
  axes[8] = 1 - 2 * (x * x + y * y);
}

/** The opposite of a direction, in B's frame. */
export function againstInB(out: Vec, { x, y, z }: Vec): Vec {
  out.x = 0 - (x * axes[0] + y * axes[1] + z * axes[2]);
  out.y = 0 - (x * axes[3] + y * axes[4] + z * axes[5]);
  out.z = 0 - (x * axes[6] + y * axes[7] + z * axes[8]);
  return out;
}

/** Takes a point from B's frame to A's. */
export function fromB(point: Vec): Vec {
  const { x, y, z } = point;
  point.x = origin.x + x * axes[0] + (y * axes[3] + z * axes[6]);
  point.y = origin.y + x * axes[1] + (y * axes[4] + z * axes[7]);
  point.z = origin.z + x * axes[2] + (y * axes[5] + z * axes[8]);
  return point;
}

/** Writes a point of A less one of B, both in A's frame, after the last of `points`, without counting it. */
function writePoint(a: Vec, b: Vec, cornerA: int, cornerB: int): void {
  const { count } = difference;
  const at = 3 * count;
  const { x, y, z } = b;
  points[at] = a.x - x;
  points[at + 1] = a.y - y;
  points[at + 2] = a.z - z;
  pointsOfB[at] = x;
  pointsOfB[at + 1] = y;
  pointsOfB[at + 2] = z;
  corners[2 * count] = cornerA;
  corners[2 * count + 1] = cornerB;
}

/** Writes the point that two corners make as the first of `points`, without counting it. */
export function pairCorners(cornerA: int, cornerB: int): void {
  difference.count = 0;
  difference.cornerA = difference.a.corner(cornerA, firstOfA);
  difference.cornerB = difference.b.corner(cornerB, firstOfB);
  writePoint(firstOfA, fromB(firstOfB), difference.cornerA, difference.cornerB);
}

/** Counts the newest point, and writes one after it that differs from the first in its corner of A, or else of B. */
export function varyCorner(corner: int, isOfB: boolean): void {
  difference.count++;
  if (isOfB) {
    const other = difference.b.corner(corner, ofB);
    writePoint(firstOfA, fromB(ofB), difference.cornerA, other);
  } else writePoint(ofA, firstOfB, difference.a.corner(corner, ofA), difference.cornerB);
}

/** Writes the set's furthest point along `direction` after the last of `points`, without counting it. */
export function probe(): void {
  difference.cornerA = difference.a.support(direction, ofA, difference.cornerA);
  difference.cornerB = difference.b.support(againstInB(inB, direction), ofB, difference.cornerB);
  writePoint(ofA, fromB(ofB), difference.cornerA, difference.cornerB);
  const x = ofA.x - ofB.x;
  const y = ofA.y - ofB.y;
  const z = ofA.z - ofB.z;
  const tolerance = PRECISION * (Math.abs(x) + Math.abs(y) + Math.abs(z));
  if (tolerance > difference.tolerance) difference.tolerance = tolerance;
  difference.probed = 0 - (x * direction.x + y * direction.y + z * direction.z);
  if (!(difference.probed > difference.gap)) return;
  difference.gap = difference.probed;
  normal.x = direction.x;
  normal.y = direction.y;
  normal.z = direction.z;
  difference.topA = difference.cornerA;
  difference.topB = difference.cornerB;
}

/** Puts the point `from` in the place of the point `to`. */
export function movePoint(from: int, to: int): void {
  for (let k = 0; k < 3; k++) {
    points[3 * to + k] = points[3 * from + k];
    pointsOfB[3 * to + k] = pointsOfB[3 * from + k];
  }
  corners[2 * to] = corners[2 * from];
  corners[2 * to + 1] = corners[2 * from + 1];
}
