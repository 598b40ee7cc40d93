import { MOST_TRIANGLES, MOST_VERTICES, numbers } from '../limits.ts';
import { shapeType } from '../shape-type.ts';
import { weldFacets } from '../weld.ts';
import { cornersOf } from './corners.ts';

export const mesh = shapeType({
  required: { vertices: numbers(3, MOST_VERTICES, 'vertices') },
  optional: { indices: numbers(3, MOST_TRIANGLES, 'triangles') },
  build({ vertices, indices }, path) {
    const built = weldFacets(new Float64Array(vertices), cornersOf(vertices, indices, path), 3);
    if (built) return built;
    throw new RangeError(`${path} has no triangle with an area. Give it one whose three corners are not in a line.`);
  },
});
