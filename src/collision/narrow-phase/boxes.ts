/** Box against box in 3D: finds the axis of widest gap, then clips the facing side of one box to that of the other. */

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

/** Clipping a side by four lines leaves at most eight corners. */
const CORNER_NUMBERS = 3 * 8;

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
const halfClipped = new Float64Array(CORNER_NUMBERS);

/** Keeps what is within one edge of the reference side (Sutherland and Hodgman, 1974). Returns the new count. */
function clip(from: Float64Array, to: Float64Array, count: int, axis: int, direction: number): int {
  const limit = facing.half[axis];
  let kept: int = 0;
  for (let i = 0, previous = count - 1; i < count; previous = i++) {
    const before = direction * from[3 * previous + axis] - limit;
    const beyond = direction * from[3 * i + axis] - limit;
    // A side that only touches the border is left with two corners, which make one edge and not two.
    if (before * beyond < 0 && (count > 2 || i > 0)) {
      const share = before / (before - beyond);
      for (let k = 0; k < 3; k++)
        to[3 * kept + k] = from[3 * previous + k] + share * (from[3 * i + k] - from[3 * previous + k]);
      to[3 * kept++ + axis] = direction * limit;
    }
    if (beyond > 0) continue;
    for (let k = 0; k < 3; k++) to[3 * kept + k] = from[3 * i + k];
    kept++;
  }
  return kept;
}

/** A cosine. Where two edges cross with a normal this near a side's, that side's other edges may touch within a step. */
const NEARLY_FLAT = 0.95;

/** The points, where `separateBoxes` has left the manifold unfinished. It may have that of two edges already. */
export function clipBoxes(a: Placed, b: Placed, manifold: Manifold, space: Space): void {
  const onA = axes.side < 3;
  const { origin, normal, u, v, corners } = facing;
  space.leaves.faceBoxes(facing, onA ? a : b, onA ? b : a, onA ? axes.side : axes.side - 3);
  const crossed = axes.edges >= 0;
  if (!crossed) scale(manifold.normal, normal, onA ? 1 : -1);
  const slant = crossed ? dot(manifold.normal, normal) * (onA ? 1 : -1) : 1;
  if (slant < NEARLY_FLAT) return;

  let count: int = 4;
  for (let axis = 0; axis < 2; axis++) {
    count = clip(halfClipped, corners, clip(corners, halfClipped, count, axis, 1), axis, -1);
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
