import { rotate, unrotate } from '../../math/quat.ts';
import { add, load, negate, Vec } from '../../math/vec.ts';
import { type Convex, Face, UNKNOWN } from '../../shapes/geometry.ts';
import type { Manifold } from '../../shapes/manifold.ts';
import type { Placed } from '../../shapes/placed.ts';
import { PLANE_NORMAL } from '../../shapes/plane.ts';
import { reduceManifold } from './reduce.ts';

const face = new Face();
const [down, corner] = [new Vec(), new Vec()];

/** A plane against any convex shape: the corners of the feature that faces it. */
export function collidePlaneConvex(plane: Placed, b: Placed, manifold: Manifold): void {
  const { normal, points, gaps } = manifold;
  const { position } = plane;
  rotate(normal, PLANE_NORMAL, plane.rotation);
  (b.geometry as Convex).face(unrotate(down, negate(down, normal), b.rotation), face, UNKNOWN);
  manifold.count = 0;
  manifold.separation = Number.POSITIVE_INFINITY;
  for (let i = 0; i < face.count; i++) {
    const { x, y, z } = add(corner, b.position, rotate(corner, load(corner, face.corners, i), b.rotation));
    const gap = (x - position.x) * normal.x + (y - position.y) * normal.y + (z - position.z) * normal.z - b.radius;
    manifold.separation = Math.min(manifold.separation, gap);
    if (gap > manifold.margin) continue;
    const at = 3 * manifold.count;
    points[at] = x - b.radius * normal.x;
    points[at + 1] = y - b.radius * normal.y;
    points[at + 2] = z - b.radius * normal.z;
    gaps[manifold.count++] = gap;
  }
  reduceManifold(manifold);
}
