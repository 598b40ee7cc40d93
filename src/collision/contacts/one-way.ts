/** Shapes that are solid from one side only. */
import { rotate } from '../../math/quat.ts';
import { Vec, type XYZ } from '../../math/vec.ts';
import type { Manifold } from '../../shapes/manifold.ts';
import type { Placed } from '../../shapes/placed.ts';
import { PASSING } from '../../state/pairs.ts';
import type { PartSurface } from '../../state/shapes.ts';
import type { State } from '../../state/state.ts';
import { CONTACT_MARGIN } from '../../state/tolerances.ts';

/** The cosine of 60°. A contact whose normal is further than that from the solid face's is not on that face. */
const LEAST_ALIGNMENT = 0.5;

const outward = new Vec();

/** Whether a shape stops what touches it along `normal`, which points out of it (`sense` 1) or into it (−1). */
export function isSolidAlong({ oneWay }: PartSurface, placed: Placed, normal: XYZ, sense: number): boolean {
  if (!oneWay) return true;
  rotate(outward, oneWay, placed.rotation);
  return sense * (outward.x * normal.x + outward.y * normal.y + outward.z * normal.z) > LEAST_ALIGNMENT;
}

/** Whether a `ONE_WAY` pair with this manifold makes no contact. What has entered by an open side passes until it is out. */
export function passesThrough(state: State, pair: number, a: Placed, b: Placed, manifold: Manifold): boolean {
  const { shapes, pairs } = state;
  const solid =
    isSolidAlong(shapes.surface[pairs.shape[2 * pair]], a, manifold.normal, 1) &&
    isSolidAlong(shapes.surface[pairs.shape[2 * pair + 1]], b, manifold.normal, -1);
  const inside = manifold.separation < -CONTACT_MARGIN * pairs.size[pair];
  const held = pairs.pointCount[pair] > 0 || pairs.touching[pair] > 0;
  if (!inside) pairs.flags[pair] &= ~PASSING;
  else if (!solid || !held) pairs.flags[pair] |= PASSING;
  return !solid || (pairs.flags[pair] & PASSING) !== 0;
}
