/** Polygons, cut into convex parts that know which of their sides are inner ones. */

import { listOf, outOfRange } from '../../checks/checks.ts';
import { vector2 } from '../../checks/vectors.ts';
import { copy, normalize, ORIGIN, subtract, Vec, type XYZ } from '../../math/vec.ts';
import type { Pen } from '../geometry.ts';
import { MOST_POLYGON_POINTS } from '../limits.ts';
import { PLANE_NUMBERS, Polytope } from '../polytope.ts';
import { LEVEL, type SeamContact, type Seams } from '../seams.ts';
import { type Part, part, shapeType } from '../shape-type.ts';
import { enclosedSolid } from '../solids.ts';
import { type Corner, cutIntoPieces } from './pieces.ts';
import { bend, checkRings, following, preceding, sidesOf, tidyRing } from './rings.ts';

class PartSeams implements Seams {
  readonly flat = false;
  private readonly polytope: Polytope;
  /** For each side, which runs from the corner of the same number: the stretches of it that are on the outline. */
  private readonly outer: readonly (readonly XYZ[][])[];
  /** For each corner, the two directions in which the outline leaves it. */
  private readonly ways: readonly (readonly XYZ[])[];

  constructor(polytope: Polytope, corners: readonly Corner[], outer: readonly XYZ[][][]) {
    this.polytope = polytope;
    this.outer = outer;
    this.ways = corners.map(({ at, before, after }) =>
      [before, after].map((to) => normalize(new Vec(), subtract(new Vec(), to, at))),
    );
  }

  outline(pen: Pen): void {
    for (const [from, to] of this.outer.flat()) pen.line(from, to);
  }

  survey(contact: SeamContact): void {
    const { normal, center, surface } = contact;
    const { planes } = this.polytope;
    const { outer } = this;
    const top = this.polytope.furthestCorner(normal);
    const ways = this.ways[top];
    contact.rise = Math.max(ways[0].x * normal.x + ways[0].y * normal.y, ways[1].x * normal.x + ways[1].y * normal.y);
    copy(surface, ORIGIN);
    let highest = 0;
    for (let side = 0, at = 0; side < outer.length; side++, at += PLANE_NUMBERS) {
      const inner = outer[side].length === 0;
      const facing = planes[at] * normal.x + planes[at + 1] * normal.y > 1 - (LEVEL * LEVEL) / 2;
      if (facing) contact.rise = inner ? 1 : 0;
      const height = planes[at] * center.x + planes[at + 1] * center.y - planes[at + 3];
      if (inner || height <= highest) continue;
      highest = height;
      surface.x = planes[at];
      surface.y = planes[at + 1];
    }
  }
}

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
  const outer = corners.map((): XYZ[][] => []);
  let side = corners.length - 1;
  piece.forEach(({ at, after }, i) => {
    if (turns[i]) side = (side + 1) % corners.length;
    if (after === following(piece, i).at) outer[side].push([local(at), local(after)]);
  });
  if (!whole) polytope.seams = new PartSeams(polytope, corners, outer);
  return part(polytope, center);
}

const ring = listOf(vector2, 3, MOST_POLYGON_POINTS);
const holeList = listOf(ring, 0, MOST_POLYGON_POINTS);

export const polygon = shapeType({
  required: { points: ring },
  optional: { holes: holeList },
  build({ points, holes = [] }, path) {
    const total = holes.reduce((count, hole) => count + hole.length, points.length);
    if (total > MOST_POLYGON_POINTS)
      outOfRange(`The number of points in ${path} and its holes`, `at most ${MOST_POLYGON_POINTS}`, total);
    const paths = [`${path}.points`, ...holes.map((_, i) => `${path}.holes[${i}]`)];
    const rings = [points, ...holes].map((given, i) => tidyRing(given, i === 0 ? 1 : -1, paths[i]));
    checkRings(rings, paths);
    const corners = rings.flatMap((ring) =>
      ring.map((at, i) => ({ at, before: preceding(ring, i), after: following(ring, i) })),
    );
    const convex = corners.every(({ before, at, after }) => bend(before, at, after) > 0);
    const pieces = convex ? [corners] : cutIntoPieces(rings, corners);
    return { parts: pieces.map((piece) => convexPart(piece, convex)), solid: enclosedSolid(rings.flatMap(sidesOf)) };
  },
});
