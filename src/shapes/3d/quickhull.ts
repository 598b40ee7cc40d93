/**
 * The convex hull of points in space, by Quickhull (Barber, Dobkin and Huhdanpaa, 1996). The points are rounded to a
 * fine grid of integers, on which "above a face" can be decided exactly, so no input can make the faces inconsistent.
 */
import { addScaled, cross, dot, length, normalize, subtract, Vec, vec, type XYZ } from '../../math/vec.ts';

/** Steps of the grid to the hull's length. */
const GRID = 2 ** 44;
/** Rounding moves a determinant on the grid by less than this share of the product of its rows' lengths. */
const ROUNDING = 1e-14;
/** Of a hull's length: one that is thinner than this is flat. */
const FLAT = 1e-6;

interface Triangle {
  /** Counter-clockwise from outside. */
  readonly corners: readonly number[];
  /** Of twice its area in length. */
  readonly normal: XYZ;
  /** The product of the lengths of the two edges that gave the normal. */
  readonly scale: number;
  /** Points above it that no other triangle has taken. */
  readonly outside: number[];
  buried: boolean;
}

/** Four points far apart, found by taking out the longest direction three times over. Null if the third is next to nothing. */
function widestTetrahedron(points: readonly XYZ[]): { corners: number[]; size: number } | null {
  const first = points.reduce((best, { x }, i) => (x < points[best].x ? i : best), 0);
  const offsets = points.map((point) => subtract(new Vec(), point, points[first]));
  const corners = [first];
  const spans = [0, 1, 2].map(() => {
    const longest = offsets.reduce((best, offset, i) => (length(offset) > length(offsets[best]) ? i : best), 0);
    const [span, axis] = [length(offsets[longest]), normalize(new Vec(), offsets[longest])];
    for (const offset of offsets) addScaled(offset, offset, axis, -dot(offset, axis));
    corners.push(longest);
    return span;
  });
  return spans[2] > FLAT * spans[0] ? { corners, size: spans[0] } : null;
}

function exactDeterminant(origin: XYZ, rows: readonly XYZ[]): number {
  const [u, v, w] = rows.map(({ x, y, z }) => [x - origin.x, y - origin.y, z - origin.z].map(BigInt));
  return Number(
    w[0] * (u[1] * v[2] - u[2] * v[1]) + w[1] * (u[2] * v[0] - u[0] * v[2]) + w[2] * (u[0] * v[1] - u[1] * v[0]),
  );
}

/** The hull's triangles, counter-clockwise from outside, or null if the points lie in a plane. */
export function quickhull(given: readonly XYZ[]): (readonly number[])[] | null {
  const start = widestTetrahedron(given);
  if (!start) return null;
  const [u, v] = [new Vec(), new Vec()];
  const onGrid = (offset: number): number => Math.round((offset / start.size) * GRID);
  const points = given.map((point) => {
    const { x, y, z } = subtract(u, point, given[start.corners[0]]);
    return vec(onGrid(x), onGrid(y), onGrid(z));
  });
  const triangles: Triangle[] = [];
  /** The triangle to the left of each directed edge. */
  const leftOf = new Map<number, Triangle>();
  const key = (from: number, to: number): number => from * points.length + to;

  function triangle(...corners: number[]): Triangle {
    const [a, b, c] = corners.map((i) => points[i]);
    const normal = cross(new Vec(), subtract(u, b, a), subtract(v, c, a));
    return { corners, normal, scale: length(u) * length(v), outside: [], buried: false };
  }

  /** Its sign is exact. */
  function heightOver({ corners: [a, b, c], normal, scale }: Triangle, point: number): number {
    const height = dot(normal, subtract(u, points[point], points[a]));
    if (Math.abs(height) > ROUNDING * scale * length(u)) return height;
    return exactDeterminant(points[a], [points[b], points[c], points[point]]);
  }

  function attach(added: readonly Triangle[], loose: readonly number[]): void {
    for (const face of added) {
      triangles.push(face);
      for (const [k, from] of face.corners.entries()) leftOf.set(key(from, face.corners[(k + 1) % 3]), face);
    }
    for (const point of loose) added.find((face) => heightOver(face, point) > 0)?.outside.push(point);
  }

  const [a, second, third, d] = start.corners;
  const [b, c] = heightOver(triangle(a, second, third), d) < 0 ? [second, third] : [third, second];
  attach([triangle(a, b, c), triangle(b, a, d), triangle(c, b, d), triangle(a, c, d)], [...points.keys()]);
  for (const first of triangles) {
    if (first.buried || first.outside.length === 0) continue;
    const eye = first.outside.reduce((best, i) => (heightOver(first, i) > heightOver(first, best) ? i : best));
    const seen = [first];
    const cone: Triangle[] = [];
    first.buried = true;
    for (const { corners } of seen) {
      for (const [k, from] of corners.entries()) {
        const to = corners[(k + 1) % 3];
        const neighbour = leftOf.get(key(to, from)) as Triangle;
        if (neighbour.buried) continue;
        neighbour.buried = heightOver(neighbour, eye) > 0;
        if (neighbour.buried) seen.push(neighbour);
        else cone.push(triangle(from, to, eye));
      }
    }
    attach(
      cone,
      seen.flatMap(({ outside }) => outside.splice(0)).filter((point) => point !== eye),
    );
  }
  return triangles.filter(({ buried }) => !buried).map(({ corners }) => corners);
}
