/** Any two convex shapes: finds the normal between their cores, then the points at which they face each other. */

import type { int } from '../../math/int.ts';
import { rotate, unrotate } from '../../math/quat.ts';
import { copy, isZero, load, normalize, store, subtract, Vec, type XYZ } from '../../math/vec.ts';
import { beginDifference, difference, probe } from '../../shapes/difference.ts';
import type { Facet } from '../../shapes/facet.ts';
import { ROUND } from '../../shapes/geometry.ts';
import type { Manifold } from '../../shapes/manifold.ts';
import type { Placed } from '../../shapes/placed.ts';
import type { Space } from '../../state/space.ts';
import { CONTACT_MARGIN, TOUCH_GAP } from '../../state/tolerances.ts';
import { clipFeatures } from './clip.ts';
import { findDistance, lastSimplex, reach } from './gjk.ts';
import { reduceManifold } from './reduce.ts';
import { firstCorner, NO_SIMPLEX, ONLY_CORNERS, packCorners, unpackSimplex } from './simplex.ts';

/** Of a pair's size. A query wants the very point at which shapes meet, where a contact wants steady ones. */
const QUERY_GAP = 1e-5;

const [point, lowest] = [new Vec(), new Vec()];

/** Looks along a facet's normal. That settles it if B is out of reach, or if B's lowest point is over the facet. */
function probeFacet(facet: Facet): boolean {
  const { direction, origin } = difference;
  facet.normalOf(direction, facet.hasBehind(origin));
  probe();
  const { probed } = difference;
  load(lowest, difference.pointsOfB, difference.count);
  if (probed < -reach.shallow) return false;
  if (probed <= reach.distance && !facet.covers(lowest)) return false;
  difference.gap = probed;
  copy(difference.normal, direction);
  copy(difference.witness, lowest);
  difference.topB = difference.cornerB;
  return true;
}

/** The whole facet, less B's lowest point, is a better start for the search than any one corner. */
function startFromFacet({ corners, order }: Facet): void {
  for (let i = 0; i < order; i++) {
    store(difference.points, i, subtract(point, load(point, corners, i), lowest));
    store(difference.pointsOfB, i, lowest);
    difference.corners[2 * i] = i;
    difference.corners[2 * i + 1] = difference.cornerB;
    difference.count = i;
  }
}

function probeAlong(towardsB: XYZ): void {
  const { direction } = difference;
  if (isZero(normalize(direction, towardsB))) direction.y = 1;
  probe();
}

/** Fills the manifold with points of B's core, in A's frame. */
function findCorePoints(manifold: Manifold, dimensions: int): void {
  const { gaps } = manifold;
  manifold.count = 0;
  if (difference.b.kind !== ROUND) clipFeatures(manifold, dimensions, manifold.smooth ? TOUCH_GAP * reach.size : 0);
  let least = Number.POSITIVE_INFINITY;
  for (let i = 0; i < manifold.count; i++) least = Math.min(least, gaps[i]);
  if (least > difference.gap + (manifold.smooth ? TOUCH_GAP : QUERY_GAP) * reach.size) {
    // The features miss the nearest point, or meet only there.
    if (dimensions === 2) manifold.count = 0;
    store(manifold.points, manifold.count, difference.witness);
    gaps[manifold.count++] = difference.gap;
  }
}

/** Keeps the points within reach, and takes them from B's core in A's frame to its surface in the world. */
function placePoints(a: Placed, b: Placed, manifold: Manifold): void {
  const { points, gaps, normal, count } = manifold;
  manifold.count = 0;
  for (let i = 0; i < count; i++) {
    if (gaps[i] > reach.distance) continue;
    const { x, y, z } = rotate(point, load(point, points, i), a.rotation);
    const at = 3 * manifold.count;
    points[at] = a.position.x + x - b.radius * normal.x;
    points[at + 1] = a.position.y + y - b.radius * normal.y;
    points[at + 2] = a.position.z + z - b.radius * normal.z;
    gaps[manifold.count++] = gaps[i] - reach.skin;
  }
  reduceManifold(manifold);
}

/** The normal and the separation, without the points. A `hint` is a normal that is likely to be near. */
export function separateConvex(
  a: Placed,
  b: Placed,
  manifold: Manifold,
  space: Space,
  hint: XYZ | null,
  simplex: int,
): int {
  const { facet } = a;
  const isFacet = a.geometry === facet;
  reach.sizeA = 2 * (Math.min(a.half.x, a.half.y, a.half.z || a.half.x) + a.radius);
  reach.sizeB = 2 * (Math.min(b.half.x, b.half.y, b.half.z || b.half.x) + b.radius);
  reach.size = isFacet ? reach.sizeB : Math.min(reach.sizeA, reach.sizeB || reach.sizeA);
  reach.skin = a.radius + b.radius;
  reach.distance = manifold.margin + reach.skin;
  reach.shallow = manifold.smooth ? CONTACT_MARGIN * reach.size : 0;
  beginDifference(a, b, firstCorner(simplex, 0), firstCorner(simplex, 1));
  // In the plane a search is short, and `expandPolygon` needs every point to be on the set's boundary.
  const warm = simplex !== NO_SIMPLEX && !(simplex & ONLY_CORNERS) && space.dimensions === 3;
  let onSurface = isFacet && !warm && probeFacet(facet);
  if (!onSurface) {
    if (warm) unpackSimplex(simplex);
    else if (isFacet) startFromFacet(facet);
    else probeAlong(hint ? unrotate(point, hint, a.rotation) : difference.origin);
    if (!findDistance()) {
      onSurface = isFacet && warm && probeFacet(facet);
      if (!onSurface) space.penetrate();
    }
  }
  manifold.separation = difference.gap - reach.skin;
  manifold.count = 0;
  manifold.unfinished = true;
  rotate(manifold.normal, difference.normal, a.rotation);
  return onSurface ? packCorners() : lastSimplex(warm ? simplex : NO_SIMPLEX);
}

/** Gives the manifold, until it is finished, the one point at which the search ended. */
export function takeWitness(a: Placed, b: Placed, manifold: Manifold): void {
  store(manifold.points, 0, difference.witness);
  manifold.gaps[0] = difference.gap;
  manifold.count = 1;
  placePoints(a, b, manifold);
}

/** The second half: the points. */
export function touchConvex(a: Placed, b: Placed, manifold: Manifold, space: Space): void {
  if (difference.gap > reach.distance) return;
  findCorePoints(manifold, space.dimensions);
  placePoints(a, b, manifold);
}

/**
 * The points at which two shapes face each other along the normal that the manifold has, and the least of their gaps.
 * The corners are those that face each other along it.
 */
export function touchAlong(a: Placed, b: Placed, manifold: Manifold, space: Space, topA: int, topB: int): void {
  reach.skin = a.radius + b.radius;
  reach.distance = manifold.margin + reach.skin;
  manifold.count = 0;
  manifold.separation = Number.POSITIVE_INFINITY;
  if (b.geometry.kind === ROUND) return;
  beginDifference(a, b, 0, 0);
  difference.topA = topA;
  difference.topB = topB;
  unrotate(difference.normal, manifold.normal, a.rotation);
  clipFeatures(manifold, space.dimensions, 0);
  placePoints(a, b, manifold);
  for (let i = 0; i < manifold.count; i++) manifold.separation = Math.min(manifold.separation, manifold.gaps[i]);
}
