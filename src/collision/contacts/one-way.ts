/** Shapes that are solid from one side only. */

import type { int } from '../../math/int.ts';
import { rotate } from '../../math/quat.ts';
import { copy, dot, scale, set, Vec, type XYZ } from '../../math/vec.ts';
import { BOX } from '../../shapes/geometry.ts';
import type { Placed } from '../../shapes/placed.ts';
import type { PartSurface } from '../../state/shapes.ts';
import type { State } from '../../state/state.ts';

/** The cosine of 60°. A contact whose normal is further than that from the solid face's is not on that face. */
export const LEAST_ALIGNMENT = 0.5;
/** A cosine. A sheet that faces `oneWay` less than this lies along it, and neither of its sides is the solid one. */
const EDGE_ON = 0.01;

const outward = new Vec();

/** The normal of a shape's solid face. A triangle or segment has only two sides, and it is the one towards `oneWay`, however steep. */
export function solidFaceOf(out: Vec, oneWay: XYZ, placed: Placed): Vec {
  if (placed.geometry === placed.facet) placed.facet.normalOf(out, false);
  else set(out, 0, placed.geometry.kind === BOX && placed.half.y === 0 ? 1 : 0, 0);
  const facing = dot(out, oneWay);
  if (Math.abs(facing) < EDGE_ON) copy(out, oneWay);
  return rotate(out, scale(out, out, facing <= -EDGE_ON ? -1 : 1), placed.rotation);
}

/** Whether a shape stops what touches it along `normal`, which points out of it (`sense` 1) or into it (−1). */
export function isSolidAlong({ oneWay }: PartSurface, placed: Placed, normal: XYZ, sense: number): boolean {
  if (!oneWay) return true;
  if (sense * dot(rotate(outward, oneWay, placed.rotation), normal) > LEAST_ALIGNMENT) return true;
  return sense * dot(solidFaceOf(outward, oneWay, placed), normal) > LEAST_ALIGNMENT;
}

/** Whether both of a pair's shapes are solid along a normal from A to B. */
export const isSolidPair = ({ shapes, pairs }: State, pair: int, a: Placed, b: Placed, normal: XYZ): boolean =>
  isSolidAlong(shapes.surface[pairs.shape[2 * pair]], a, normal, 1) &&
  isSolidAlong(shapes.surface[pairs.shape[2 * pair + 1]], b, normal, -1);
