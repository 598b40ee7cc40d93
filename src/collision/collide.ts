/** Chooses the collider for two shapes. */

import { Capsule } from '../shapes/capsule.ts';
import { BOX, CONVEX, type Geometry, PLANE, ROUND } from '../shapes/geometry.ts';
import type { Manifold } from '../shapes/manifold.ts';
import type { Placed } from '../shapes/placed.ts';
import type { Space } from '../state/space.ts';
import { collideBoxes } from './boxes.ts';
import { collideConvex } from './convex.ts';
import { collidePlaneConvex } from './plane.ts';

/** B may also be a ball, which is a capsule of no length. */
export const areCapsules = (a: Geometry, b: Geometry): boolean =>
  a instanceof Capsule && (b instanceof Capsule || b.kind === ROUND);

/**
 * Fills in the manifold of two shapes, for the `margin` that it has. B is convex. A is a plane, or convex and of at
 * least B's kind.
 */
export function collide(a: Placed, b: Placed, manifold: Manifold, space: Space): void {
  const kindA = a.geometry.kind;
  if (kindA === CONVEX) {
    const capsules = areCapsules(a.geometry, b.geometry);
    if (capsules) space.leaves.collideCapsules(a, b, manifold);
    if (!capsules || manifold.separation === Number.NEGATIVE_INFINITY) collideConvex(a, b, manifold, space);
  } else if (b.geometry.kind !== ROUND) {
    if (kindA === PLANE) collidePlaneConvex(a, b, manifold);
    else if (manifold.smooth) collideBoxes(a, b, manifold, space);
    else collideConvex(a, b, manifold, space);
  } else if (kindA === ROUND) space.leaves.collideRounds(a, b, manifold);
  else if (kindA === BOX) space.leaves.collideBoxRound(a, b, manifold);
  else space.leaves.collidePlaneRound(a, b, manifold);
}
