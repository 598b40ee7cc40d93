import type { IntList } from '../math/int-list.ts';
import type { Placed } from './placed.ts';
import type { Ray } from './ray.ts';

/**
 * Tries a capsule or ball that stays in one neighbourhood against a mesh of triangles. It settles the plain cases quickly, and lists
 * the children that are left for the general colliders. No answer depends on what it was asked before.
 */
export interface MeshProbe {
  /** Lists every child that may be within `reach`. */
  listNear(out: IntList, mesh: Placed, capsule: Placed, reach: number): void;
  /**
   * Moves the capsule along the path's direction, and returns whether it plainly runs into a child. If so, the path gets that hit,
   * with its point as the origin. It lists the children that it grazes, starts in or meets with its side, up to there.
   */
  sweep(unsure: IntList, mesh: Placed, capsule: Placed, path: Ray): boolean;
}
