import { vector2 } from '../../checks/vectors.ts';
import { X_AXIS } from '../../math/axes.ts';
import { between } from '../../math/quat.ts';
import { length, normalize, vec } from '../../math/vec.ts';
import { Box } from '../box.ts';
import { part, shapeType } from '../shape-type.ts';

/** A two-sided line between two points: a box of no height. */
export const segment = shapeType({
  required: { from: vector2, to: vector2 },
  build({ from, to }, path) {
    const along = vec(to.x - from.x, to.y - from.y, 0);
    const width = length(along);
    if (width === 0)
      throw new RangeError(`${path}.to must differ from ${path}.from, but both are ${JSON.stringify(to)}.`);
    const middle = vec((from.x + to.x) / 2, (from.y + to.y) / 2, 0);
    return { parts: [part(new Box(width, 0, 0), middle, between(X_AXIS, normalize(along, along)))] };
  },
});
