/** A type of shape that the engine does not ship, added as a contributor would add one: by its support function. */

import { conversions } from '../../src/api/2d/conversions.ts';
import { Body } from '../../src/api/2d/planar.ts';
import { WorldBase } from '../../src/api/world/world.ts';
import { positive } from '../../src/checks/checks.ts';
import { diagonal } from '../../src/math/tensor.ts';
import { ORIGIN, set, store, Vec, vec } from '../../src/math/vec.ts';
import { CONVEX, CURVED } from '../../src/shapes/geometry.ts';
import { part } from '../../src/shapes/shape-type.ts';

const ellipse = {
  required: { a: positive, b: positive },
  build({ a, b }) {
    function support({ x, y }, out) {
      const reach = Math.hypot(a * x, b * y) || 1;
      set(out, (a * a * x) / reach, (b * b * y) / reach, 0);
      return CURVED;
    }
    const geometry = {
      kind: CONVEX,
      half: vec(a, b, 0),
      radius: 0,
      thickness: 2 * Math.min(a, b),
      support,
      corner: (_, out) => support({ x: 1, y: 0 }, out),
      face(direction, out) {
        const point = new Vec();
        support(direction, point);
        store(out.corners, 0, point);
        out.count = 1;
      },
    };
    const volume = Math.PI * a * b;
    const inertia = diagonal(0, 0, (volume * (a * a + b * b)) / 4);
    return { parts: [part(geometry)], solid: { volume, center: ORIGIN, inertia } };
  },
};

const { space } = conversions;
const withEllipse = { ...conversions, space: { ...space, shapeTypes: { ...space.shapeTypes, ellipse } } };

export class WorldWithEllipses extends WorldBase {
  constructor(options = {}) {
    super(withEllipse, Body, options);
  }
}
