/** Chooses the collider for two shapes. */
import { BOX, CONVEX, PLANE, ROUND } from '../shapes/geometry.ts';
import type { Manifold } from '../shapes/manifold.ts';
import type { Placed } from '../shapes/placed.ts';
import type { Space } from '../state/space.ts';
import { collideBoxes } from './boxes.ts';
import { collideConvex } from './convex.ts';
import { collidePlaneConvex } from './plane.ts';

/**
 * Fills in the manifold of two shapes, for the `margin` that it has. B is convex. A is a plane, or convex and of at
 * least B's kind.
 */
export function collide(a: Placed, b: Placed, manifold: Manifold, space: Space): void {
  const kindA = a.geometry.kind;
  if (kindA === CONVEX) collideConvex(a, b, manifold, space);
  else if (b.geometry.kind !== ROUND) {
    if (kindA === PLANE) collidePlaneConvex(a, b, manifold);
    else if (manifold.smooth) collideBoxes(a, b, manifold, space);
    else collideConvex(a, b, manifold, space);
  } else if (kindA === ROUND) space.leaves.collideRounds(a, b, manifold);
  else if (kindA === BOX) space.leaves.collideBoxRound(a, b, manifold);
  else space.leaves.collidePlaneRound(a, b, manifold);
}
