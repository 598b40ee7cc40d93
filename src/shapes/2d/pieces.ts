/** Cuts a concave polygon into convex pieces. */
import earcut, { refine } from 'earcut';
import { dot, subtract, Vec, type XYZ } from '../../math/vec.ts';
import { bend, following, preceding, sidesOf } from './rings.ts';

/** A corner of the whole polygon, between its neighbours along the outline. */
export interface Corner {
  readonly at: Vec;
  readonly before: Vec;
  readonly after: Vec;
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

/** `corners` are those of all the rings, in order. */
export const cutIntoPieces = (rings: readonly (readonly Vec[])[], corners: readonly Corner[]): Corner[][] =>
  withAllCorners(convexPieces(rings), corners);
