/** In a hollow, a tip that has sunk a little is nearer to leaving under the piece, or by a side that its neighbours hide. */
import { Cast, castShapes } from '../../../../collision/queries/cast.ts';
import { addScaled, copy, dot, negate, normalize } from '../../../../math/vec.ts';
import { Placed } from '../../../../shapes/placed.ts';
import type { State } from '../../../../state/state.ts';
import { FLUSH, LARGEST, TOUCH_GAP } from '../../../../state/tolerances.ts';
import { seam } from './seam.ts';

const bead = new Placed();
const slide = new Cast();

/** Slides a bead along the surface from the visitor's side. If it meets the piece, the normal there becomes the surface. */
export function findFront({ space }: State): boolean {
  const { normal, surface, size } = seam;
  const { translation } = slide;
  normalize(translation, addScaled(translation, negate(translation, normal), surface, dot(normal, surface)));
  bead.radius = 0.5 * FLUSH * size;
  addScaled(bead.position, seam.point, surface, seam.level + 2 * bead.radius);
  addScaled(bead.position, bead.position, translation, -size);
  slide.tolerance = TOUCH_GAP * bead.radius;
  slide.limit = LARGEST;
  if (!castShapes(seam.piece, bead, slide, space)) return false;
  copy(surface, slide.manifold.normal);
  return true;
}
