/** Spares something that moves over a mesh the walk of its tree in most steps. */

import { BOX } from '../../math/box-tree.ts';
import { IntList, withRoom } from '../../math/int-list.ts';
import type { XYZ } from '../../math/vec.ts';
import { Facet } from '../facet.ts';
import type { Facets } from '../facets.ts';
import { PLANE_NUMBERS } from '../polytope.ts';

/** It looks so many steps ahead, but no further than this many times the box's size. */
const [STEPS_AHEAD, FURTHEST] = [20, 2];
/** Of the box's size, all round. */
const PADDING = 0.25;
/** A triangle's record is its plane, its number, and its corners. */
export const CHILD = PLANE_NUMBERS;
export const CORNERS = CHILD + 1;
const RECORD = CORNERS + 9;

/** A cache starts with room for this many triangles, which it takes from a slab for so many caches. */
const [FIRST_TRIANGLES, CACHES_TO_A_SLAB] = [8, 64];
const FIRST_ROOM = BOX + (BOX + RECORD) * FIRST_TRIANGLES;

/** How many numbers the processor fetches at a time. */
const CACHE_LINE = 8;

/** It takes a sum that nothing needs, or the compiler would drop the reads. */
const sink = new Float64Array(1);
const near = new IntList();
const facet = new Facet();
let slab = new Float64Array(0);

/** Caches that are made one after another are read in that order, and the processor fetches ahead if they lie so. */
function takeRoom(): Float64Array {
  if (slab.length === 0) slab = new Float64Array(CACHES_TO_A_SLAB * FIRST_ROOM);
  const room = slab.subarray(0, FIRST_ROOM);
  slab = slab.subarray(FIRST_ROOM);
  return room;
}

/** It copies the triangles near a padded box. What it lists, and in what order, does not depend on what it was asked before. */
export class TriangleCache {
  /** The padded box, each triangle's box, and then each one's record. They are together because memory is what this waits for. */
  numbers: Float64Array = takeRoom();
  private next: TriangleCache | null = null;
  private count = 0;
  private mesh: Facets | null = null;

  /** Lists where the records start of the triangles that `mesh.query` would give. The box is likely to move by `way` next. */
  list(out: IntList, mesh: Facets, box: Float64Array, way: XYZ): void {
    if (mesh !== this.mesh || !this.holds(box)) this.renew(mesh, box, way);
    const { numbers, count } = this;
    if (count > out.items.length) out.items = withRoom(out.items, count);
    const { items } = out;
    const left = box[0];
    const bottom = box[1];
    const back = box[2];
    const right = box[3];
    const top = box[4];
    const front = box[5];
    let listed = 0;
    // No step branches, as none could be foretold.
    for (let i = 0, at = BOX; i < count; i++, at += BOX) {
      items[listed] = BOX * (count + 1) + RECORD * i;
      listed +=
        +(numbers[at] <= right) &
        +(numbers[at + 1] <= top) &
        +(numbers[at + 2] <= front) &
        +(numbers[at + 3] >= left) &
        +(numbers[at + 4] >= bottom) &
        +(numbers[at + 5] >= back);
    }
    out.count = listed;
  }

  /** Reads through its memory. When several do so in a row, the processor waits for all of them at once. */
  prefetch(): void {
    const { numbers, count } = this;
    let sum = 0;
    for (let at = 0; at < (BOX + RECORD) * count; at += CACHE_LINE) sum += numbers[at];
    sink[0] = sum;
  }

  /** For what is near a further mesh too. */
  another(): TriangleCache {
    this.next ??= new TriangleCache();
    return this.next;
  }

  private holds(box: Float64Array): boolean {
    const { numbers } = this;
    for (let k = 0; k < 3; k++) if (!(numbers[k] <= box[k] && box[k + 3] <= numbers[k + 3])) return false;
    return true;
  }

  private renew(mesh: Facets, box: Float64Array, way: XYZ): void {
    const size = (box[3] - box[0] + (box[4] - box[1]) + (box[5] - box[2])) / 3;
    const stride = Math.max(Math.abs(way.x), Math.abs(way.y), Math.abs(way.z));
    const steps = Math.min(STEPS_AHEAD, (FURTHEST * size) / stride);
    for (let k = 0; k < 3; k++) {
      const ahead = steps * (k === 0 ? way.x : k === 1 ? way.y : way.z);
      const padding = PADDING * Math.max(size, box[k + 3] - box[k]);
      this.numbers[k] = box[k] + Math.min(ahead, 0) - padding;
      this.numbers[k + 3] = box[k + 3] + Math.max(ahead, 0) + padding;
    }
    near.count = 0;
    mesh.query(this.numbers, near);
    const { items, count } = near;
    const numbers = withRoom(this.numbers, BOX + (BOX + RECORD) * count);
    for (let i = 0, at = BOX * (count + 1); i < count; i++, at += RECORD) {
      const { plane, corners } = mesh.loadFacet(facet, items[i]);
      mesh.bound(items[i], numbers, BOX * (i + 1));
      for (let k = 0; k < PLANE_NUMBERS; k++) numbers[at + k] = plane[k];
      numbers[at + CHILD] = items[i];
      for (let k = 0; k < corners.length; k++) numbers[at + CORNERS + k] = corners[k];
    }
    this.numbers = numbers;
    this.count = count;
    this.mesh = mesh;
  }
}
