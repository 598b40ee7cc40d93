import { unrotate } from '../math/quat.ts';
import { dot, Vec, type XYZ } from '../math/vec.ts';
import type { Convex } from './geometry.ts';
import type { Placed } from './placed.ts';

const [local, corner] = [new Vec(), new Vec()];

/** How far a convex shape reaches from its origin along a unit vector of the world. */
export function reachAlong({ geometry, rotation, radius }: Placed, direction: XYZ): number {
  (geometry as Convex).support(unrotate(local, direction, rotation), corner, 0);
  return dot(local, corner) + radius;
}
