/** Any two convex shapes: finds the normal between their cores, then the points at which they face each other. */

import { rotate, unrotate } from '../math/quat.ts';
import { REAL_ZERO } from '../math/real.ts';
import { copy, isZero, load, normalize, store, subtract, Vec, type XYZ } from '../math/vec.ts';
import { againstInB, beginDifference, difference, fromB, probe } from '../shapes/difference.ts';
import { isOverFacet } from '../shapes/facets.ts';
import { ROUND } from '../shapes/geometry.ts';
import type { Manifold } from '../shapes/manifold.ts';
import type { Placed } from '../shapes/placed.ts';
import { PLANE_NUMBERS, Polytope } from '../shapes/polytope.ts';
import { LEVEL, SeamContact } from '../shapes/seams.ts';
import type { Space } from '../state/space.ts';
import { CONTACT_MARGIN, TOUCH_GAP } from '../state/tolerances.ts';
import { clipFeatures } from './clip.ts';
import { findDistance, lastSimplex } from './distance.ts';
import { reduceManifold } from './reduce.ts';
import { NO_SIMPLEX, unpackSimplex } from './simplex.ts';

/** Of a pair's size. A normal is turned to the surface's only where that makes the overlap at most this much deeper. */
const DEEPEST_TURN = 0.25;
/** A normal that is past the crest of a ridge by less than this share of its tilt is as good as the crest's. */
const NEAR_CREST = 1 / 3;

/** What becomes of a contact at a seam. */
const [KEPT, TURNED, DROPPED] = [0, 1, 2];

/** Lengths that belong to the pair at hand. */
class Reach {
  /** The gap between the cores beyond which there are no points. */
  distance = REAL_ZERO;
  /** The two radii. */
  skin = REAL_ZERO;
  /** The thickness of the thinner shape, near enough. */
  size = REAL_ZERO;
}

const reach = new Reach();
const contact = new SeamContact();
const [point, lowest] = [new Vec(), new Vec()];

/** Looks along a facet's normal. That settles it if B is out of reach, or if B's lowest point is over the facet. */
function probeFacet(facet: Polytope, smooth: boolean): boolean {
  const { direction, origin } = difference;
  const { planes } = facet;
  const side = planes[0] * origin.x + planes[1] * origin.y + planes[2] * origin.z < planes[3] ? PLANE_NUMBERS : 0;
  direction.x = planes[side];
  direction.y = planes[side + 1];
  direction.z = planes[side + 2];
  probe();
  const { probed } = difference;
  load(lowest, difference.pointsOfB, difference.count);
  if (probed < (smooth ? -CONTACT_MARGIN * reach.size : 0)) return false;
  if (probed <= reach.distance && !isOverFacet(facet, lowest)) return false;
  difference.gap = probed;
  copy(difference.normal, direction);
  copy(difference.witness, lowest);
  return true;
}

/** The whole facet, less B's lowest point, is a better start for the search than any one corner. */
function startFromFacet({ corners }: Polytope): void {
  for (let i = 0; 3 * i < corners.length; i++) {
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

/** Judges the surveyed contact. It leaves the normal to use in `contact.surface`. */
function judgeSeam(mayTurn: boolean): number {
  const { normal, surface, rise } = contact;
  if (rise <= LEVEL) return KEPT;
  // The neighbour that rises is nearer to a ball or a distant shape, and holds it.
  if (!mayTurn || isZero(surface)) return DROPPED;
  const { x, y, z } = subtract(point, normal, surface);
  return rise < NEAR_CREST * Math.sqrt(x * x + y * y + z * z) ? KEPT : TURNED;
}

/** Only a contact that touches has its normal turned: further off, the true one is needed to find when the shapes will touch. */
function mendSeams(): number {
  const { a, b, normal, origin } = difference;
  const near = difference.gap - reach.skin < TOUCH_GAP * reach.size;
  let verdict = KEPT;
  if (a instanceof Polytope && a.seams) {
    copy(contact.normal, normal);
    copy(contact.center, origin);
    a.seams.survey(contact);
    verdict = judgeSeam(near && b.kind !== ROUND);
    if (near && verdict !== KEPT && !isZero(contact.surface)) copy(normal, contact.surface);
  }
  if (verdict !== KEPT || !(b instanceof Polytope && b.seams)) return verdict;
  // A facet's own origin may be far away, so A is stood in for by a point a little way into it.
  againstInB(contact.normal, normal);
  againstInB(contact.center, a instanceof Polytope && a.seams?.flat ? behindWitness() : origin);
  b.seams.survey(contact);
  verdict = judgeSeam(near);
  if (verdict === TURNED) normalize(normal, subtract(normal, origin, fromB(contact.surface)));
  return verdict;
}

/** From a point behind the contact, on A's side, to B's origin. */
function behindWitness(): Vec {
  const { origin, witness, normal } = difference;
  subtract(point, origin, witness);
  point.x += reach.size * normal.x;
  point.y += reach.size * normal.y;
  point.z += reach.size * normal.z;
  return point;
}

/** Fills the manifold with points of B's core, in A's frame. */
function findPoints(manifold: Manifold, dimensions: number, verdict: number): void {
  const { gaps } = manifold;
  if (difference.b.kind !== ROUND) clipFeatures(manifold, dimensions);
  let least = Number.POSITIVE_INFINITY;
  for (let i = 0; i < manifold.count; i++) least = Math.min(least, gaps[i]);
  if (verdict === TURNED) {
    if (least < difference.gap - DEEPEST_TURN * reach.size) manifold.count = 0;
  } else if (least > difference.gap + TOUCH_GAP * reach.size) {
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

/** Whether the normal was found without a search, and so is the surface's own. */
let onSurface = false;

/** The first half of `collideConvex`: the normal and the separation. A `hint` is a normal that is likely to be near. */
export function separateConvex(
  a: Placed,
  b: Placed,
  manifold: Manifold,
  space: Space,
  hint: XYZ | null,
  simplex: number,
): number {
  const { geometry } = a;
  const facet = geometry instanceof Polytope && geometry.seams?.flat ? geometry : null;
  const halfA = Math.min(a.half.x, a.half.y, a.half.z || a.half.x) + a.radius;
  const halfB = Math.min(b.half.x, b.half.y, b.half.z || b.half.x) + b.radius;
  reach.size = 2 * (facet ? halfB : Math.min(halfA, halfB || halfA));
  reach.skin = a.radius + b.radius;
  reach.distance = manifold.margin + reach.skin;
  beginDifference(a, b);
  // In the plane a search is short, and `expandPolygon` needs every point to be on the set's boundary.
  const warm = simplex !== NO_SIMPLEX && space.dimensions === 3;
  onSurface = facet !== null && !warm && probeFacet(facet, manifold.smooth);
  if (!onSurface) {
    if (warm) unpackSimplex(simplex);
    else if (facet) startFromFacet(facet);
    else probeAlong(hint ? unrotate(point, hint, a.rotation) : difference.origin);
    if (!findDistance(reach)) {
      onSurface = facet !== null && warm && probeFacet(facet, manifold.smooth);
      if (!onSurface) space.penetrate();
    }
  }
  manifold.separation = difference.gap - reach.skin;
  manifold.count = 0;
  rotate(manifold.normal, difference.normal, a.rotation);
  return onSurface ? NO_SIMPLEX : lastSimplex();
}

/** The second half: the points. Returns whether a seam has turned the normal or dropped them. */
export function touchConvex(a: Placed, b: Placed, manifold: Manifold, space: Space): boolean {
  if (difference.gap > reach.distance) return false;
  const verdict = manifold.smooth && !onSurface ? mendSeams() : KEPT;
  if (verdict !== DROPPED) findPoints(manifold, space.dimensions, verdict);
  if (verdict !== KEPT) rotate(manifold.normal, difference.normal, a.rotation);
  if (manifold.count > 0) placePoints(a, b, manifold);
  return verdict !== KEPT;
}
