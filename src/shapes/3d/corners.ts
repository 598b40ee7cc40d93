import { outOfRange } from '../../checks/checks.ts';

/** The vertex at each corner of a mesh's triangles. */
export function cornersOf(
  vertices: readonly number[],
  indices: readonly number[] | undefined,
  path: string,
): Int32Array {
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
  return corners;
}
