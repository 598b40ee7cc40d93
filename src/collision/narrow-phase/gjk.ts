/**
 * The distance between two convex cores (Gilbert, Johnson and Keerthi, 1988). A simplex of points of their difference
 * is drawn towards the origin: its nearest point bounds the distance from above, and each probe bounds it from below.
 */
import type { int } from '../../math/int.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { cross, dot, load, negate, normalize, subtract, Vec } from '../../math/vec.ts';
import { difference, movePoint, probe } from '../../shapes/difference.ts';
import { NO_SIMPLEX, packSimplex } from './simplex.ts';

/** Polytopes need a handful of rounds. Only a curved side can use them all. */
const MOST_ROUNDS = 48;
/** Of shapes that are out of reach, a gap of this share of the distance is answer enough. */
const ROUGH = 0.8;

/** Lengths that belong to the pair at hand. */
class Reach {
  /** The gap between the cores beyond which there are no points. */
  distance = REAL_ZERO;
  /** The two radii. */
  skin = REAL_ZERO;
  /** The thickness of each shape, near enough, and of the thinner. */
  sizeA = REAL_ZERO;
  sizeB = REAL_ZERO;
  size = REAL_ZERO;
  /** In an overlap that is no deeper, the features that the search starts from are kept for as long as they face each other. */
  shallow = REAL_ZERO;
}

export const reach = new Reach();

/** The nearest point of a simplex to the origin. */
class Nearest {
  squared = REAL_ZERO;
  /** From it to the origin, of any length. */
  readonly toOrigin = new Vec();
  /** It is a mean of this many points, with these numbers and weights. */
  count: int = 0;
  readonly members = new Int32Array(3);
  readonly weights = new Float64Array(3);
  /** Whether those are the three points that the search started from. */
  asBegun = false;
}

const { points, pointsOfB, direction, witness } = difference;
const nearest = new Nearest();
const { toOrigin, members, weights } = nearest;
const [u, v, w] = [new Vec(), new Vec(), new Vec()];

/** Notes the nearest point of the segment between the points i ≤ j, if it is the nearest so far. */
function trySegment(i: int, j: int): void {
  const ex = points[3 * i] - points[3 * j];
  const ey = points[3 * i + 1] - points[3 * j + 1];
  const ez = points[3 * i + 2] - points[3 * j + 2];
  const lengthSquared = ex * ex + ey * ey + ez * ez || 1;
  const free = -(points[3 * j] * ex + points[3 * j + 1] * ey + points[3 * j + 2] * ez) / lengthSquared;
  const share = Math.min(Math.max(free, 0), 1);
  const x = points[3 * j] + share * ex;
  const y = points[3 * j + 1] + share * ey;
  const z = points[3 * j + 2] + share * ez;
  const squared = x * x + y * y + z * z;
  if (squared >= nearest.squared) return;
  // Rounding leaves a little along the segment, which would tilt a short result.
  const stray = share === free ? (x * ex + y * ey + z * ez) / lengthSquared : 0;
  nearest.squared = squared;
  toOrigin.x = stray * ex - x;
  toOrigin.y = stray * ey - y;
  toOrigin.z = stray * ez - z;
  nearest.count = share > 0 ? 2 : 1;
  members[0] = share > 0 ? i : j;
  members[1] = j;
  weights[0] = share > 0 ? share : 1;
  weights[1] = 1 - share;
}

/** The same for a triangle whose newest point is k. With `unbounded`, for its whole plane. */
function tryTriangle(i: int, j: int, k: int, unbounded: boolean): void {
  const x = points[3 * k];
  const y = points[3 * k + 1];
  const z = points[3 * k + 2];
  const ux = points[3 * i] - x;
  const uy = points[3 * i + 1] - y;
  const uz = points[3 * i + 2] - z;
  const vx = points[3 * j] - x;
  const vy = points[3 * j + 1] - y;
  const vz = points[3 * j + 2] - z;
  const nx = uy * vz - uz * vy;
  const ny = uz * vx - ux * vz;
  const nz = ux * vy - uy * vx;
  const areaSquared = nx * nx + ny * ny + nz * nz;
  // With m = p × n, the origin's foot in the plane is p + (m·v) u − (m·u) v, over n².
  const mx = y * nz - z * ny;
  const my = z * nx - x * nz;
  const mz = x * ny - y * nx;
  const alongU = (mx * vx + my * vy + mz * vz) / areaSquared;
  const alongV = -(mx * ux + my * uy + mz * uz) / areaSquared;
  if (!unbounded && !(alongU >= 0 && alongV >= 0 && alongU + alongV <= 1)) {
    trySegment(i, k);
    trySegment(j, k);
    return;
  }
  const height = nx * x + ny * y + nz * z;
  const squared = (height * height) / areaSquared;
  if (squared >= nearest.squared) return;
  const sense = height > 0 ? -1 : 1;
  nearest.squared = squared;
  toOrigin.x = sense * nx;
  toOrigin.y = sense * ny;
  toOrigin.z = sense * nz;
  nearest.count = 3;
  members[0] = i;
  members[1] = j;
  members[2] = k;
  weights[0] = alongU;
  weights[1] = alongV;
  weights[2] = 1 - alongU - alongV;
}

/** Tries the newest point's three faces that have the origin outside them. Returns whether there are none. */
function tryTetrahedron(): boolean {
  let inside = true;
  load(w, points, 3);
  for (let other = 0; other < 3; other++) {
    const i = other === 0 ? 1 : 0;
    const j = other === 2 ? 1 : 2;
    const { x, y, z } = cross(u, subtract(u, load(u, points, i), w), subtract(v, load(v, points, j), w));
    subtract(v, load(v, points, other), w);
    if ((x * w.x + y * w.y + z * w.z) * (x * v.x + y * v.y + z * v.z) < 0) continue;
    inside = false;
    tryTriangle(i, j, 3, false);
  }
  return inside;
}

function setWitness(): void {
  witness.x = witness.y = witness.z = 0;
  for (let i = 0; i < nearest.count; i++) {
    witness.x += weights[i] * pointsOfB[3 * members[i]];
    witness.y += weights[i] * pointsOfB[3 * members[i] + 1];
    witness.z += weights[i] * pointsOfB[3 * members[i] + 2];
  }
}

/** The simplex that the witness was last set from, given the one that the search started from. */
export function lastSimplex(begun: int = NO_SIMPLEX): int {
  const { count } = nearest;
  if (nearest.asBegun && begun !== NO_SIMPLEX) return begun;
  return count === 0 ? NO_SIMPLEX : packSimplex(members[0], members[count >> 1], members[count - 1]);
}

/** Sets the witness from the origin's foot on a triangle of points, or on a segment if j and k are the same. */
export function witnessOn(i: int, j: int, k: int): void {
  nearest.squared = Number.POSITIVE_INFINITY;
  nearest.asBegun = false;
  if (j === k) trySegment(i, j);
  else tryTriangle(i, j, k, true);
  setWitness();
}

/**
 * Whether the nearest triangle is part of a side of the set, with the origin just inside it. Another side can then be nearer only
 * by less than that depth, and only beside their common edge.
 */
function isJustInside(distance: number): boolean {
  if (nearest.count < 3 || distance > reach.shallow) return false;
  // B's middle must be outside A.
  if (dot(direction, subtract(u, difference.origin, load(u, pointsOfB, 0))) > -2 * distance) return false;
  negate(direction, direction);
  probe();
  negate(direction, direction);
  return -difference.probed - distance <= difference.tolerance;
}

/**
 * Goes on from the points held and the one after them. Returns false if it leaves the depth of an overlap to be found, and leaves a simplex that holds the origin.
 * Beyond `reach.distance`, the gap found may be less than the distance.
 */
export function findDistance(): boolean {
  const apart = search();
  if (nearest.squared < Number.POSITIVE_INFINITY) setWitness();
  return apart;
}

function search(): boolean {
  nearest.squared = Number.POSITIVE_INFINITY;
  nearest.count = 0;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const before = nearest.squared;
    const newest = difference.count;
    if (newest < 2) trySegment(0, newest);
    else if (newest === 2) tryTriangle(0, 1, 2, false);
    else if (tryTetrahedron() && difference.gap <= 0) {
      difference.count = 4;
      return false;
    }
    // Later on, the side without the newest point is known to be further.
    if (round === 0 && newest === 2 && nearest.count < 3) trySegment(0, 1);
    nearest.asBegun = round === 0 && nearest.count === 3;
    if (!(nearest.squared < before)) return difference.gap > 0;
    difference.count = nearest.count;
    for (let i = 0; i < nearest.count && !nearest.asBegun; i++) {
      if (members[i] !== i) movePoint(members[i], i);
      members[i] = i;
    }
    const distance = Math.sqrt(nearest.squared);
    if (distance <= difference.tolerance) return false;
    if (difference.gap > reach.distance && difference.gap > ROUGH * distance) return true;
    normalize(direction, toOrigin);
    if (round === 0 && isJustInside(distance)) return true;
    probe();
    if (distance - difference.probed <= difference.tolerance) return true;
  }
  return true;
}

/**
 * Adds points to a simplex that holds the origin until it has `count`. Returns false if the difference ends at the
 * simplex: the origin is then on its boundary, and the last probe has the answer.
 */
export function fillSimplex(count: int): boolean {
  for (; difference.count < count; difference.count++) {
    load(w, points, 0);
    subtract(u, load(u, points, 1), w);
    if (difference.count === 3) subtract(v, load(v, points, 2), w);
    else {
      const upright = count === 4 && Math.abs(u.z) > Math.abs(u.x);
      v.x = upright ? 1 : 0;
      v.y = 0;
      v.z = upright ? 0 : 1;
    }
    if (difference.count > 1) normalize(direction, cross(direction, u, v));
    else {
      direction.x = direction.z = 0;
      direction.y = 1;
    }
    probe();
    const height = w.x * direction.x + w.y * direction.y + w.z * direction.z;
    if (-difference.probed - height <= difference.tolerance) return false;
  }
  return true;
}
