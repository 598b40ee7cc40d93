/** Polygons, cut into convex parts that know which of their sides are inner ones. */
import earcut, { refine } from 'earcut';
import { listOf, outOfRange } from '../../checks/checks.ts';
import { vector2 } from '../../checks/vectors.ts';
import { copy, dot, normalize, ORIGIN, subtract, Vec, type XYZ } from '../../math/vec.ts';
import type { Pen } from '../geometry.ts';
import { MOST_POLYGON_POINTS } from '../limits.ts';
import { PLANE_NUMBERS, Polytope } from '../polytope.ts';
import { LEVEL, type SeamContact, type Seams } from '../seams.ts';
import { type Part, part, shapeType } from '../shape-type.ts';
import { enclosedSolid } from '../solids.ts';
import { bend, checkRings, following, preceding, tidyRing } from './rings.ts';

/** A corner of the whole polygon, between its neighbours along the outline. */
interface Corner {
  readonly at: Vec;
  readonly before: Vec;
  readonly after: Vec;
}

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

/** Triangulates, then takes out each diagonal that leaves both its ends convex (Hertel and Mehlhorn, 1983). */
function convexPieces(rings: readonly (readonly Vec[])[]): number[][] {
  const points = rings.flat();
  const coordinates = points.flatMap(({ x, y }) => [x, y]);
  let start = 0;
  const triangles = earcut(
    coordinates,
    rings.slice(0, -1).map(({ length }) => (start += length)),
  );
  refine(triangles, coordinates);

  // Each directed side, with the next and previous ones round its piece.
  interface Side {
    readonly from: number;
    next: Side;
    previous: Side;
  }
  const sides = new Map<number, Side>();
  const key = (from: number, to: number): number => from * points.length + to;
  for (let at = 0; at < triangles.length; at += 3) {
    const corners = triangles.slice(at, at + 3);
    const sense = bend(points[corners[0]], points[corners[1]], points[corners[2]]);
    if (sense === 0) continue;
    const ring = (sense > 0 ? corners : corners.reverse()).map((from) => ({ from }) as Side);
    ring.forEach((side, i) => {
      side.next = following(ring, i);
      side.previous = preceding(ring, i);
      sides.set(key(side.from, side.next.from), side);
    });
  }
  const staysConvex = (side: Side, twin: Side): boolean =>
    bend(points[side.previous.from], points[side.from], points[twin.next.next.from]) >= 0;
  for (const [own, side] of sides) {
    const opposite = key(side.next.from, side.from);
    const twin = sides.get(opposite);
    if (!twin || !staysConvex(side, twin) || !staysConvex(twin, side)) continue;
    for (const [leaving, joining] of [
      [side, twin],
      [twin, side],
    ]) {
      leaving.previous.next = joining.next;
      joining.next.previous = leaving.previous;
    }
    sides.delete(own);
    sides.delete(opposite);
  }
  const pieces: number[][] = [];
  for (const first of sides.values()) {
    const piece: number[] = [];
    for (let side = first; sides.delete(key(side.from, side.next.from)); side = side.next) piece.push(side.from);
    pieces.push(piece);
  }
  return pieces;
}

const sidesOf = <T>(ring: readonly T[]): T[][] => ring.map((from, i) => [from, following(ring, i)]);

/** Puts into each piece the corners that lie on its sides, which the triangulation may have passed over. */
function withAllCorners(pieces: readonly number[][], corners: readonly Corner[]): Corner[][] {
  const known = new Set(pieces.flatMap(sidesOf).map(String));
  const [u, v] = [new Vec(), new Vec()];
  return pieces.map((piece) =>
    sidesOf(piece).flatMap(([i, j]) => {
      const [from, to] = [corners[i].at, corners[j].at];
      if (corners[i].after === to || known.has(String([j, i]))) return [corners[i]];
      const before = (at: XYZ, end: XYZ): number => dot(subtract(u, end, at), subtract(v, to, from));
      const between = corners.filter(
        ({ at }) => bend(from, at, to) === 0 && before(from, at) > 0 && before(at, to) > 0,
      );
      return [corners[i], ...between.sort((a, b) => before(b.at, a.at))];
    }),
  );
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
    const pieces = convex ? [corners] : withAllCorners(convexPieces(rings), corners);
    return { parts: pieces.map((piece) => convexPart(piece, convex)), solid: enclosedSolid(rings.flatMap(sidesOf)) };
  },
});
