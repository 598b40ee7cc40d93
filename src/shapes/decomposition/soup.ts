/** A surface as loose convex polygons, each a flat list of x, y and z. Which way they face means nothing. */

export type Point = readonly number[];
export type Polygon = readonly number[];

export interface Bounds {
  readonly low: Point;
  readonly high: Point;
}

export const AXES = [0, 1, 2];

/** Of a surface's area. A larger opening is meant, as a bowl's is. */
const LARGEST_HOLE = 0.05;

export function boundsOf(polygons: readonly Polygon[]): Bounds {
  const [low, high] = [1, -1].map((sense) => AXES.map(() => sense * Number.POSITIVE_INFINITY));
  for (const polygon of polygons) {
    for (let i = 0; i < polygon.length; i++) {
      low[i % 3] = Math.min(low[i % 3], polygon[i]);
      high[i % 3] = Math.max(high[i % 3], polygon[i]);
    }
  }
  return { low, high };
}

export const apart = (a: Point, b: Point): number =>
  Math.sqrt(AXES.reduce((sum, k) => sum + (a[k] - b[k]) * (a[k] - b[k]), 0));

/** As long as twice the polygon's area. */
export function normalOf(p: Polygon): Point {
  const normal = [0, 0, 0];
  for (let i = 3; i + 3 < p.length; i += 3) {
    for (const k of AXES) {
      const [u, v] = [(k + 1) % 3, (k + 2) % 3];
      normal[k] += (p[i + u] - p[u]) * (p[i + 3 + v] - p[v]) - (p[i + v] - p[v]) * (p[i + 3 + u] - p[u]);
    }
  }
  return normal;
}

export const areaOf = (polygon: Polygon): number => apart(normalOf(polygon), [0, 0, 0]) / 2;

/** The volume between a face and a point behind it. */
export const coneOf = (face: Polygon, apex: Point): number =>
  normalOf(face).reduce((sum, normal, k) => sum + normal * (face[k] - apex[k]), 0) / 6;

function clip(polygon: Polygon, axis: number, level: number, sense: number): Polygon {
  const kept: number[] = [];
  for (let i = 0; i < polygon.length; i += 3) {
    const j = (i + 3) % polygon.length;
    const [from, to] = [polygon[i + axis] - level, polygon[j + axis] - level];
    if (sense * from >= 0) kept.push(polygon[i], polygon[i + 1], polygon[i + 2]);
    if (from * to >= 0) continue;
    for (const k of AXES)
      kept.push(k === axis ? level : polygon[i + k] + (from / (from - to)) * (polygon[j + k] - polygon[i + k]));
  }
  return kept;
}

/** What is below a level on an axis, what is above, and what lies within `slack` of it. */
export function cut(polygons: readonly Polygon[], axis: number, level: number, slack: number): Polygon[][] {
  const [below, above, within]: Polygon[][] = [[], [], []];
  for (const polygon of polygons) {
    let [under, over] = [false, false];
    for (let i = axis; i < polygon.length; i += 3) {
      under ||= polygon[i] < level - slack;
      over ||= polygon[i] > level + slack;
    }
    if (under) below.push(over ? clip(polygon, axis, level, -1) : polygon);
    if (over) above.push(under ? clip(polygon, axis, level, 1) : polygon);
    if (!(under || over)) within.push(polygon);
  }
  return [below, above, within];
}

/** The edges that an odd number of triangles have, in groups that hang together. */
function rimsOf(triangles: readonly Polygon[]): Point[][][] {
  const odd = new Map<string, Point[]>();
  for (const triangle of triangles) {
    for (const k of AXES) {
      const edge = [k, (k + 1) % 3].map((corner) => triangle.slice(3 * corner, 3 * corner + 3));
      const key = edge.map(String).sort().join();
      if (!odd.delete(key)) odd.set(key, edge);
    }
  }
  const edgesAt = new Map<string, Point[][]>();
  for (const edge of odd.values())
    for (const end of edge.map(String)) if (!edgesAt.get(end)?.push(edge)) edgesAt.set(end, [edge]);
  const rims: Point[][][] = [];
  for (const [start, edges] of edgesAt) {
    const rim = new Set(edges);
    edgesAt.delete(start);
    for (const edge of rim) {
      for (const end of edge.map(String)) {
        for (const next of edgesAt.get(end) ?? []) rim.add(next);
        edgesAt.delete(end);
      }
    }
    rims.push([...rim]);
  }
  return rims;
}

/** Fans of triangles that close a surface's small holes. */
export function patchesFor(triangles: readonly Polygon[]): Polygon[] {
  const total = (polygons: readonly Polygon[]): number => polygons.reduce((sum, each) => sum + areaOf(each), 0);
  const largest = LARGEST_HOLE * total(triangles);
  return rimsOf(triangles).flatMap((rim) => {
    const middle = AXES.map((k) => rim.reduce((sum, [a, b]) => sum + a[k] + b[k], 0) / (2 * rim.length));
    const fan = rim.map(([a, b]) => [...a, ...b, ...middle]);
    return total(fan) < largest ? fan : [];
  });
}
