/** Polygons, cut into convex parts that know which of their sides are inner ones. */

import { listOf, outOfRange } from '../../checks/checks.ts';
import { pointsOf, vector2 } from '../../checks/vectors.ts';
import { subtract, Vec, type XYZ } from '../../math/vec.ts';
import { MOST_POLYGON_POINTS } from '../limits.ts';
import { Polytope } from '../polytope.ts';
import { type Part, part, shapeType } from '../shape-type.ts';
import { enclosedSolid } from '../solids.ts';
import { type Corner, cutIntoPieces } from './pieces.ts';
import { bend, following, preceding, sidesOf, soundRings } from './rings.ts';

/** Corners at which the piece runs straight on are left out, so that each flat side is one face. */
function convexPart(piece: readonly Corner[], whole: boolean): Part {
  const turns = piece.map(({ at }, i) => bend(preceding(piece, i).at, at, following(piece, i).at) !== 0);
  const corners = piece.filter((_, i) => turns[i]);
  const { center } = enclosedSolid(sidesOf(corners.map(({ at }) => at)));
  const local = (point: XYZ): XYZ => subtract(new Vec(), point, center);
  const polytope = new Polytope(
    corners.map(({ at }) => local(at)),
    sidesOf([...corners.keys()]),
  );
  const outer = piece.filter(({ after }, i) => after === following(piece, i).at);
  if (!whole) polytope.outerSides = outer.map(({ at, after }) => [local(at), local(after)]);
  return part(polytope, center);
}

const ring = pointsOf(vector2, 3, MOST_POLYGON_POINTS);
const holeList = listOf(ring, 0, MOST_POLYGON_POINTS);

export const polygon = shapeType({
  required: { points: ring },
  optional: { holes: holeList },
  build({ points, holes = [] }, path) {
    const total = holes.reduce((count, hole) => count + hole.length, points.length);
    if (total > MOST_POLYGON_POINTS)
      outOfRange(`The number of points in ${path} and its holes`, `at most ${MOST_POLYGON_POINTS}`, total);
    const paths = [`${path}.points`, ...holes.map((_, i) => `${path}.holes[${i}]`)];
    const rings = soundRings([points, ...holes], paths);
    const corners = rings.flatMap((ring) =>
      ring.map((at, i) => ({ at, before: preceding(ring, i), after: following(ring, i) })),
    );
    const convex = corners.every(({ before, at, after }) => bend(before, at, after) > 0);
    const pieces = convex ? [corners] : cutIntoPieces(rings, corners);
    return { parts: pieces.map((piece) => convexPart(piece, convex)), solid: enclosedSolid(rings.flatMap(sidesOf)) };
  },
});
