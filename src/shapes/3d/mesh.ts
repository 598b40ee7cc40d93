import { outOfRange } from '../../checks/checks.ts';
import { MOST_TRIANGLES, MOST_VERTICES, numbers } from '../limits.ts';
import { shapeType } from '../shape-type.ts';
import { weldFacets } from '../weld.ts';

export const mesh = shapeType({
  required: { vertices: numbers(3, MOST_VERTICES, 'vertices') },
  optional: { indices: numbers(3, MOST_TRIANGLES, 'triangles') },
  build({ vertices, indices }, path) {
    const count = vertices.length / 3;
    if (!indices && count % 3 !== 0)
      outOfRange(`${path}.vertices`, 'nine numbers for each triangle when there are no indices', vertices);
    const corners = new Int32Array(indices?.length ?? count);
    for (let i = 0; i < corners.length; i++) {
      const index = indices ? indices[i] : i;
      if (!(Number.isInteger(index) && index >= 0 && index < count))
        outOfRange(`${path}.indices[${i}]`, `a whole number from 0 to ${count - 1}, for the ${count} vertices`, index);
      corners[i] = index;
    }
    const built = weldFacets(new Float64Array(vertices), corners, 3);
    if (built) return built;
    throw new RangeError(`${path} has no triangle with an area. Give it one whose three corners are not in a line.`);
  },
});
