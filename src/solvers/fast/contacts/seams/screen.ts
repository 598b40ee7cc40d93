/** A facet has two sides, so a body that comes to a ledge would meet the cliff from behind. But the floor is in between. */
import { isSolidAlong } from '../../../../collision/contacts/one-way.ts';
import type { int } from '../../../../math/int.ts';
import { rotate, unrotate } from '../../../../math/quat.ts';
import { DONE } from '../../../../math/ray-walk.ts';
import { addScaled, copy, dot, length, load, normalize, ORIGIN, subtract, Vec } from '../../../../math/vec.ts';
import type { Facets } from '../../../../shapes/facets.ts';
import { Ray } from '../../../../shapes/ray.ts';
import type { State } from '../../../../state/state.ts';
import { FLUSH, TOUCH_GAP } from '../../../../state/tolerances.ts';
import { seam } from './seam.ts';

const sight = new Ray();
const [target, middle, vector] = [new Vec(), new Vec(), new Vec()];

/** Whether another facet hides the piece from the visitor's middle. If so, that one is the surface. */
export function isScreened({ shapes }: State): boolean {
  const { piece, visitor, size } = seam;
  const { corners, order, index } = piece.facet;
  const { origin, direction } = sight;
  // A point of an edge is as much the neighbour's, so the aim is a little further in.
  copy(middle, ORIGIN);
  for (let i = 0; i < order; i++) addScaled(middle, middle, load(vector, corners, i), 1 / order);
  unrotate(target, subtract(target, seam.point, piece.position), piece.rotation);
  subtract(vector, middle, target);
  addScaled(target, target, vector, Math.min((TOUCH_GAP * size) / length(vector), 1));

  unrotate(middle, subtract(middle, visitor.position, piece.position), piece.rotation);
  sight.distance = Math.min(length(subtract(direction, target, middle)), size);
  addScaled(origin, target, normalize(direction, direction), -sight.distance);
  const hit: int = (shapes.geometry[seam.pieceShape] as Facets).findHit(sight);
  if (hit === DONE || hit === index) return false;
  // A wall that goes on under the floor is hidden only there.
  addScaled(origin, origin, direction, sight.distance);
  load(target, corners, piece.facet.furthestCorner(sight.normal, 0));
  if (dot(sight.normal, subtract(target, target, origin)) > FLUSH * size) return false;
  if (!isSolidAlong(shapes.surface[seam.pieceShape], piece, rotate(vector, sight.normal, piece.rotation), 1))
    return false;
  copy(seam.surface, vector);
  return true;
}
