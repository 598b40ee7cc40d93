/**
 * Tells the contacts whose rows the direct solver turns with their bodies. The points are then followed on one side of the pair,
 * and the normal is fixed in the other. Rows that stayed as they were would act on two places, and change the angular momentum.
 */
import type { int } from '../../../math/int.ts';
import { loadQuat, Quat, unrotate } from '../../../math/quat.ts';
import { addScaled, cross, dot, length, load, subtract, Vec, type XYZ } from '../../../math/vec.ts';
import { BOX } from '../../../shapes/geometry.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { SAME_NORMAL } from '../../../state/tolerances.ts';
import { carries, turns } from './carriers.ts';
import { loadArm, loadNormal, loadPush, momentOf } from './contact-record.ts';
import { rollingSideOf } from './rolling-side.ts';

const [normal, between, vector] = [new Vec(), new Vec(), new Vec()];
const rotation = new Quat();

/** Whether a contact of two loose bodies draws their centres together, as that of two rings does. Convex ones only push. */
export function pulls({ bodies, pairs }: State, pair: int, along: XYZ): boolean {
  const a = pairs.body[2 * pair];
  const b = pairs.body[2 * pair + 1];
  if (bodies.type[a] !== DYNAMIC || bodies.type[b] !== DYNAMIC) return false;
  return dot(along, subtract(between, load(between, bodies.center, b), load(vector, bodies.center, a))) < 0;
}

/** Whether the body on this side hangs by the contact, as a ring does from a hook. */
export const hangs = (state: State, pair: int, side: int): boolean =>
  dot(loadArm(vector, state, pair, 0, side), loadPush(normal, state, 2 * pair + side)) > 0;

/** Whether the shape at this end is a box, with a face along the normal. */
function hasFaceAt(state: State, end: int): boolean {
  const { bodies, shapes, pairs } = state;
  if (shapes.kind[pairs.shape[end]] !== BOX) return false;
  cross(vector, load(vector, bodies.angularVelocity, pairs.body[end]), loadNormal(normal, state, end >> 1));
  addScaled(normal, normal, vector, -momentOf(state, end >> 1));
  unrotate(normal, normal, loadQuat(rotation, bodies.rotation, pairs.body[end]));
  const { x, y, z } = unrotate(normal, normal, loadQuat(rotation, shapes.localRotation, pairs.shape[end]));
  return Math.max(Math.abs(x), Math.max(Math.abs(y), Math.abs(z))) > (1 - SAME_NORMAL) * length(normal);
}

/** Of a pair that has points, or `NONE`. Links hardly slip, so between them it matters little which has the normal. */
export function followedSideOf(state: State, pair: int): int {
  const { bodies, pairs } = state;
  const a = pairs.body[2 * pair];
  const b = pairs.body[2 * pair + 1];
  const rolling = rollingSideOf(state, pair);
  if (rolling !== NONE) return rolling;
  if (carries(state, 2 * pair)) return 1;
  if (carries(state, 2 * pair + 1)) return 0;
  if (bodies.type[a] !== DYNAMIC) return hangs(state, pair, 1) ? 1 : NONE;
  if (bodies.type[b] !== DYNAMIC) return hangs(state, pair, 0) ? 0 : NONE;
  const larger: int = +(bodies.reach[b] > bodies.reach[a]);
  const linked = pulls(state, pair, loadNormal(normal, state, pair));
  if (!linked && !turns(state, a) && !turns(state, b)) return NONE;
  if (hasFaceAt(state, 2 * pair + larger)) return 1 - larger;
  if (hasFaceAt(state, 2 * pair + 1 - larger)) return larger;
  return linked ? 1 - larger : NONE;
}
