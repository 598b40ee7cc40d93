/** Spares something that moves over a mesh the walk of its tree in most steps. */
import { BOX } from '../../math/box-tree.ts';
import { IntList } from '../../math/int-list.ts';
import type { XYZ } from '../../math/vec.ts';
import type { Facets } from '../../shapes/facets.ts';

/** It looks so many steps ahead, but no further than this many times the box's size. */
const [STEPS_AHEAD, FURTHEST] = [12, 1];
/** Of the box's size, all round. */
const PADDING = 0.15;

/** It keeps the facets near a padded box. What it lists, and in what order, does not depend on what it was asked before. */
export class FacetCache {
  private facets: Facets | null = null;
  private readonly padded = new Float64Array(BOX);
  private readonly near = new IntList();

  /** Sets `out` to what `facets.query` would append. The box is likely to move by `way` before the next call. */
  list(out: IntList, facets: Facets, box: Float64Array, way: XYZ): void {
    if (facets !== this.facets || !this.holds(box)) this.renew(facets, box, way);
    const { items, count } = this.near;
    out.count = 0;
    for (let i = 0; i < count; i++) if (facets.overlaps(items[i], box)) out.push(items[i]);
  }

  private holds(box: Float64Array): boolean {
    const { padded } = this;
    for (let k = 0; k < 3; k++) if (!(padded[k] <= box[k] && box[k + 3] <= padded[k + 3])) return false;
    return true;
  }

  private renew(facets: Facets, box: Float64Array, way: XYZ): void {
    const { padded, near } = this;
    const size = Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]);
    const stride = Math.max(Math.abs(way.x), Math.abs(way.y), Math.abs(way.z));
    // What would outrun that in two steps gains nothing from a longer list.
    const steps = 2 * stride > FURTHEST * size ? 0 : Math.min(STEPS_AHEAD, (FURTHEST * size) / stride);
    for (let k = 0; k < 3; k++) {
      const ahead = steps * (k === 0 ? way.x : k === 1 ? way.y : way.z);
      const padding = steps > 0 ? PADDING * size : 0;
      padded[k] = box[k] + Math.min(ahead, 0) - padding;
      padded[k + 3] = box[k + 3] + Math.max(ahead, 0) + padding;
    }
    this.facets = facets;
    near.count = 0;
    facets.query(padded, near);
  }
}
