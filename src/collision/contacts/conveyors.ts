import { rotate } from '../../math/quat.ts';
import { copy, ORIGIN, subtract, Vec } from '../../math/vec.ts';
import type { Placed } from '../../shapes/placed.ts';
import type { State } from '../../state/state.ts';

const ofB = new Vec();

/** The `surfaceVelocity` of a pair's shape A less that of B, in the world: the slip at which friction stops. */
export function surfaceDrift(out: Vec, { shapes, pairs }: State, pair: number, a: Placed, b: Placed): Vec {
  const velocityA = shapes.surface[pairs.shape[2 * pair]].surfaceVelocity;
  const velocityB = shapes.surface[pairs.shape[2 * pair + 1]].surfaceVelocity;
  if (velocityA) rotate(out, velocityA, a.rotation);
  else copy(out, ORIGIN);
  return velocityB ? subtract(out, out, rotate(ofB, velocityB, b.rotation)) : out;
}
