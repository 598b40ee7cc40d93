/** Box against box in 3D: finds the axis of widest gap, then clips the facing side of one box to that of the other. */

import { lowestBit } from '../../math/bits.ts';
import type { int } from '../../math/int.ts';
import { rotate } from '../../math/quat.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { dot, scale, subtract, Vec } from '../../math/vec.ts';
import { BOX } from '../../shapes/geometry.ts';
import type { Manifold } from '../../shapes/manifold.ts';
import type { Placed } from '../../shapes/placed.ts';
import type { Space } from '../../state/space.ts';
import { SAME_NORMAL } from '../../state/tolerances.ts';
import { reduceManifold } from './reduce.ts';

/** The outcome of the separating axis test. */
export class BoxAxes {
  /** With a side's gap beyond this, the edges are not tried. */
  margin = REAL_ZERO;
  gap = REAL_ZERO;
  /** The best side's axis: 0 to 2 on A, 3 to 5 on B. */
  side: int = 0;
  /** If two edges are better, three times the axis of A's plus the axis of B's. Else −1. */
  edges: int = 0;
}

/** Clipping a side by four lines leaves at most eight corners, and one more is written. */
const CORNER_NUMBERS = 3 * 9;

/** A side of one box, and the facing side of the other in its coordinates. */
export class Facing {
  readonly origin = new Vec();
  readonly normal = new Vec();
  readonly u = new Vec();
  readonly v = new Vec();
  readonly half = new Float64Array(2);
  /** Along u, along v and above the side, for each corner. */
  readonly corners = new Float64Array(CORNER_NUMBERS);
}

const axes = new BoxAxes();
const toB = new Vec();
const facing = new Facing();
const spare = new Float64Array(CORNER_NUMBERS);

/** Keeps what is within one edge of the reference side (Sutherland and Hodgman, 1974). Returns the new count. */
function clip(from: Float64Array, to: Float64Array, count: int, axis: int, direction: number): int {
  const limit = facing.half[axis];
  let kept: int = 0;
  let before = direction * from[3 * count - 3 + axis] - limit;
  for (let at = 0, last = 3 * count - 3; at < 3 * count; last = at, at += 3) {
    const beyond = direction * from[at + axis] - limit;
    // Each point is written and then counted or not, since a branch here could not be predicted.
    const share = before / (before - beyond);
    to[kept] = from[last] + share * (from[at] - from[last]);
    to[kept + 1] = from[last + 1] + share * (from[at + 1] - from[last + 1]);
    to[kept + 2] = from[last + 2] + share * (from[at + 2] - from[last + 2]);
    to[kept + axis] = direction * limit;
    // A side that only touches the border is left with two corners, which make one edge and not two.
    if (count > 2 || at > 0) kept += 3 * +(before * beyond < 0);
    to[kept] = from[at];
    to[kept + 1] = from[at + 1];
    to[kept + 2] = from[at + 2];
    kept += 3 * +(beyond <= 0);
    before = beyond;
  }
  return (kept / 3) | 0;
}

/** A bit for each edge of the reference side that a corner of the facing side is beyond. */
function findCrossedEdges(): int {
  const { corners, half } = facing;
  let edges: int = 0;
  for (let at = 0; at < 12; at += 3) {
    edges |= +(corners[at] > half[0]) | (+(-corners[at] > half[0]) << 1);
    edges |= (+(corners[at + 1] > half[1]) << 2) | (+(-corners[at + 1] > half[1]) << 3);
  }
  return edges;
}

/** A cosine. Where two edges cross with a normal this near a side's, that side's other edges may touch within a step. */
const NEARLY_FLAT = 0.95;

/** The points, where `separateBoxes` has left the manifold unfinished. It may have that of two edges already. */
export function clipBoxes(a: Placed, b: Placed, manifold: Manifold, space: Space): void {
  const onA = axes.side < 3;
  const { origin, normal, u, v } = facing;
  space.leaves.faceBoxes(facing, onA ? a : b, onA ? b : a, onA ? axes.side : axes.side - 3);
  const crossed = axes.edges >= 0;
  if (!crossed) scale(manifold.normal, normal, onA ? 1 : -1);
  const slant = crossed ? dot(manifold.normal, normal) * (onA ? 1 : -1) : 1;
  if (slant < NEARLY_FLAT) return;

  let count: int = 4;
  let corners = facing.corners;
  for (let edges = findCrossedEdges(); edges !== 0 && count > 0; edges &= edges - 1) {
    const edge = lowestBit(edges);
    const clipped = corners === spare ? facing.corners : spare;
    count = clip(corners, clipped, count, edge >> 1, 1 - 2 * (edge & 1));
    corners = clipped;
  }
  const { points, gaps } = manifold;
  // The edges' own point is most often among these.
  for (let i = 0; crossed && i < 3 * count; i += 3)
    if (slant * corners[i + 2] <= axes.gap + SAME_NORMAL * facing.half[0]) manifold.count = 0;
  for (let i = 0; i < 3 * count; i += 3) {
    const gap = crossed ? Math.max(slant * corners[i + 2], axes.gap) : corners[i + 2];
    if (gap > manifold.margin) continue;
    const at = 3 * manifold.count;
    const height = onA ? corners[i + 2] : 0;
    points[at] = origin.x + corners[i] * u.x + corners[i + 1] * v.x + height * normal.x;
    points[at + 1] = origin.y + corners[i] * u.y + corners[i + 1] * v.y + height * normal.y;
    points[at + 2] = origin.z + corners[i] * u.z + corners[i + 1] * v.z + height * normal.z;
    gaps[manifold.count++] = gap;
  }
  reduceManifold(manifold);
}

/** The normal of the best side, from A to B. */
function takeSide(a: Placed, b: Placed, { normal }: Manifold): void {
  const onA = axes.side < 3;
  const axis = onA ? axes.side : axes.side - 3;
  normal.x = +(axis === 0);
  normal.y = +(axis === 1);
  normal.z = +(axis === 2);
  rotate(normal, normal, onA ? a.rotation : b.rotation);
  scale(normal, normal, 1 - 2 * +(dot(normal, subtract(toB, b.position, a.position)) < 0));
}

/** Returns whether they are boxes. */
export function separateBoxes(a: Placed, b: Placed, manifold: Manifold, space: Space): boolean {
  if (a.geometry.kind !== BOX || b.geometry.kind !== BOX) return false;
  axes.margin = manifold.margin;
  space.leaves.separateBoxes(axes, a, b);
  manifold.separation = axes.gap;
  manifold.count = 0;
  manifold.unfinished = axes.gap <= manifold.margin;
  if (axes.edges < 0) takeSide(a, b, manifold);
  else {
    const edgeA = (axes.edges / 3) | 0;
    space.leaves.crossEdges(manifold, a, b, edgeA, axes.edges - 3 * edgeA);
    manifold.count = +(axes.gap <= manifold.margin);
  }
  return true;
}
