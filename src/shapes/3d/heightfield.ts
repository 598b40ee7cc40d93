import { integer, outOfRange, positive } from '../../checks/checks.ts';
import { MOST_TRIANGLES, numbers } from '../limits.ts';
import { shapeType } from '../shape-type.ts';
import { weldFacets } from '../weld.ts';

/** Each height adds at most two triangles. */
const MOST_HEIGHTS = MOST_TRIANGLES / 2;
const count = integer(2, MOST_HEIGHTS);

/** Each cell is cut along the diagonal from its corner at +x, −z to that at −x, +z. */
export const heightfield = shapeType({
  required: {
    heights: numbers(1, MOST_HEIGHTS, 'heights'),
    columns: count,
    rows: count,
    width: positive,
    depth: positive,
  },
  build({ heights, columns, rows, width, depth }, path) {
    if (heights.length !== columns * rows)
      outOfRange(`${path}.heights`, `an array of columns × rows = ${columns * rows}`, heights);
    const vertices = new Float64Array(3 * heights.length);
    const indices = new Int32Array(6 * (columns - 1) * (rows - 1));
    for (let row = 0, here = 0, at = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++, here++) {
        vertices[3 * here] = width * (column / (columns - 1) - 0.5);
        vertices[3 * here + 1] = heights[here];
        vertices[3 * here + 2] = depth * (row / (rows - 1) - 0.5);
        if (row === rows - 1 || column === columns - 1) continue;
        const next = here + columns;
        for (const index of [here, next, here + 1, here + 1, next, next + 1]) indices[at++] = index;
      }
    }
    return (
      weldFacets(vertices, indices, 3, 2) ?? outOfRange(`${path}.width`, 'of a size with the depth and heights', width)
    );
  },
});
