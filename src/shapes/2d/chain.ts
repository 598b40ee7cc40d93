import { boolean, listOf } from '../../checks/checks.ts';
import { vector2 } from '../../checks/vectors.ts';
import { MOST_CHAIN_POINTS } from '../limits.ts';
import { shapeType } from '../shape-type.ts';
import { weldFacets } from '../weld.ts';

const pointList = listOf(vector2, 2, MOST_CHAIN_POINTS);

export const chain = shapeType({
  required: { points: pointList },
  optional: { loop: boolean },
  build({ points, loop }, path) {
    const vertices = new Float64Array(3 * points.length);
    points.forEach(({ x, y }, i) => {
      vertices[3 * i] = x;
      vertices[3 * i + 1] = y;
    });
    const ends = new Int32Array(2 * (points.length - (loop ? 0 : 1))).map((_, i) => ((i + 1) >> 1) % points.length);
    const built = weldFacets(vertices, ends, 2);
    if (built) return built;
    throw new RangeError(`${path}.points are all the same point. Give at least two that differ.`);
  },
});
