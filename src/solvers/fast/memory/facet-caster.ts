/** Lets queries cast rays at the meshes and chains in a lodged mirror. `scripts/assemblyscript/rays.as` is the other side. */
import { facetCasters } from '../../../state/mirror.ts';
import { FLOAT_BYTES, OUTCOMES } from './layouts.ts';

export function offerFacetCaster({ buffer }: WebAssembly.Memory, castAtFacets: (...numbers: number[]) => number): void {
  const hit = new Float64Array(buffer, FLOAT_BYTES * OUTCOMES, 4);
  facetCasters.set(buffer, (shape, ray) => {
    const { origin, direction, normal } = ray;
    const { x, y, z } = direction;
    ray.child = castAtFacets(shape, origin.x, origin.y, origin.z, x, y, z, ray.distance, FLOAT_BYTES * OUTCOMES);
    if (ray.child < 0) return false;
    normal.x = hit[0];
    normal.y = hit[1];
    normal.z = hit[2];
    ray.distance = hit[3];
    return true;
  });
}
