/** The surface of a chain. */
import type { IntList } from '../../math/int-list.ts';
import { DONE, RayWalk } from '../../math/ray-walk.ts';
import { copy, type XYZ } from '../../math/vec.ts';
import { Facet } from '../facet.ts';
import { Facets } from '../facets.ts';
import type { Ray } from '../ray.ts';

const [walk, boxWalk] = [new RayWalk(), new RayWalk()];
const facet = new Facet();

export class Segments extends Facets {
  private readonly tree = this.buildTree();

  query(box: Float64Array, out: IntList): void {
    this.tree.query(box, 0, out);
  }

  sweep(path: Ray, half: XYZ, visit: (child: number) => void): void {
    copy(boxWalk.half, half);
    boxWalk.begin(this.tree, path);
    for (let child = boxWalk.next(this.tree, path); child !== DONE; child = boxWalk.next(this.tree, path)) visit(child);
  }

  castRay(ray: Ray): boolean {
    ray.child = DONE;
    walk.begin(this.tree, ray);
    for (let index = walk.next(this.tree, ray); index !== DONE; index = walk.next(this.tree, ray))
      this.loadFacet(facet, index).castRay(ray);
    return ray.child !== DONE;
  }
}
