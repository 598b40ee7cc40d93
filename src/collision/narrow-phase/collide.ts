/** Chooses the collider for two shapes. */
import type { int } from '../../math/int.ts';
import { Capsule } from '../../shapes/capsule.ts';
import { BOX, CONVEX, type Geometry, PLANE, ROUND } from '../../shapes/geometry.ts';
import type { Manifold } from '../../shapes/manifold.ts';
import type { Placed } from '../../shapes/placed.ts';
import type { Space } from '../../state/space.ts';
import { separateConvex, touchConvex } from './convex.ts';
import { collidePlaneConvex } from './plane.ts';
import { NO_SIMPLEX } from './simplex.ts';

/** B may also be a ball, which is a capsule of no length. */
const areCapsules = (a: Geometry, b: Geometry): boolean =>
  a instanceof Capsule && (b instanceof Capsule || b.kind === ROUND);

/** As `separate`, for the shapes that have a collider of their own. Returns false if the general one is needed. */
export function separateDirectly(a: Placed, b: Placed, manifold: Manifold, space: Space): boolean {
  const { kind } = a.geometry;
  manifold.unfinished = false;
  const round = b.geometry.kind === ROUND;
  if (kind === CONVEX && areCapsules(a.geometry, b.geometry)) {
    space.leaves.collideCapsules(a, b, manifold);
    return manifold.separation !== Number.NEGATIVE_INFINITY;
  }
  if (kind === ROUND) space.leaves.collideRounds(a, b, manifold);
  else if (kind === BOX && round) space.leaves.collideBoxRound(a, b, manifold);
  else if (kind !== PLANE) return manifold.smooth && space.collideSides(a, b, manifold, space);
  else if (round) space.leaves.collidePlaneRound(a, b, manifold);
  else collidePlaneConvex(a, b, manifold);
  return true;
}

/**
 * Finds the normal and separation of two shapes, and their points only where that costs no more. B is convex. A is a plane, or
 * convex and of at least B's kind. A search starts from the `simplex`, and the one that it ends at is returned.
 */
export function separate(a: Placed, b: Placed, manifold: Manifold, space: Space, simplex: int = NO_SIMPLEX): int {
  return separateDirectly(a, b, manifold, space) ? simplex : separateConvex(a, b, manifold, space, null, simplex);
}

/** Finishes the manifold that was separated last, for the `margin` that it has. */
export function findPoints(a: Placed, b: Placed, manifold: Manifold, space: Space): void {
  if (!manifold.unfinished) return;
  manifold.unfinished = false;
  if (space.dimensions === 3 && manifold.smooth && a.geometry.kind === BOX && b.geometry.kind === BOX)
    space.clipSides(a, b, manifold, space);
  else touchConvex(a, b, manifold, space);
}

/** Both in turn. */
export function collide(a: Placed, b: Placed, manifold: Manifold, space: Space, simplex: int = NO_SIMPLEX): void {
  separate(a, b, manifold, space, simplex);
  findPoints(a, b, manifold, space);
}
