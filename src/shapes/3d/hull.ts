import { pointsOf, vector3 } from '../../checks/vectors.ts';
import { subtract, toVec, Vec } from '../../math/vec.ts';
import { MOST_HULL_POINTS } from '../limits.ts';
import { Polytope } from '../polytope.ts';
import { part, shapeType } from '../shape-type.ts';
import { enclosedSolid } from '../solids.ts';
import { facesOf } from './hull-faces.ts';
import { quickhull } from './quickhull.ts';

const pointList = pointsOf(vector3, 4, MOST_HULL_POINTS);

export const hull = shapeType({
  required: { points: pointList },
  build(fields, path) {
    const points = fields.points.map(toVec);
    const triangles = quickhull(points);
    if (!triangles) {
      throw new RangeError(
        `${path}.points all lie in one plane, so their hull is flat. Add a point off that plane, or use a thin box or a mesh.`,
      );
    }
    const solid = enclosedSolid(triangles.map((triangle) => triangle.map((i) => points[i])));
    const local = points.map((point) => subtract(new Vec(), point, solid.center));
    const { corners, faces } = facesOf(local, triangles);
    const used = [...new Set(faces.flat())];
    const renumbered = new Map(used.map((i, k) => [i, k]));
    const geometry = new Polytope(
      used.map((i) => corners[i]),
      faces.map((face) => face.map((i) => renumbered.get(i) as number)),
    );
    return { parts: [part(geometry, solid.center)], solid };
  },
});
