/** The axes along which a surface is best cut, however it lies in its mesh. */
import { AXES, apart, normalOf, type Point, type Polygon } from './soup.ts';

/** Three unit vectors at right angles. */
export type Frame = readonly Point[];

const ORIGIN = [0, 0, 0];
const OWN: Frame = AXES.map((k) => ORIGIN.with(k, 1));
/** How many of the largest sides are tried, in pairs. */
const SIDES = 12;
/** In radians: faces that differ by less are parallel, and a pair that differs by less than the second fixes no frame. */
const [PARALLEL, LEAST_ANGLE] = [1 / 1024, 0.05];
/** Another frame has to leave less than this share of the staircase that the mesh's own does. */
const BETTER = 0.99;
/** No face of a modelled prop is edge-on to this, so it tells a normal from its opposite. */
const ASKEW = [0.8191725134, 0.6710436067, 0.5497004779];

const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Point, b: Point): Point => normalOf([...ORIGIN, ...a, ...b]);
const lengthOf = (a: Point): number => apart(a, ORIGIN);
const unit = (a: Point, length = lengthOf(a)): Point => a.map((x) => x / length);

/** For each set of parallel faces, a normal in proportion to their area. The largest are first. */
function sidesOf(triangles: readonly Polygon[]): Point[] {
  const sides = new Map<string, Point>();
  for (const triangle of triangles) {
    const either = normalOf(triangle);
    const normal = dot(either, ASKEW) < 0 ? either.map((x) => -x) : either;
    const key = `${unit(normal).map((x) => Math.round(x / PARALLEL))}`;
    sides.set(key, sides.get(key)?.map((x, k) => x + normal[k]) ?? normal);
  }
  return [...sides.values()].sort((a, b) => dot(b, b) - dot(a, a));
}

/** The frame in which a staircase that follows the surface has least area, which is least where faces lie along the axes. */
export function frameFor(triangles: readonly Polygon[]): Frame {
  const sides = sidesOf(triangles);
  const staircase = (frame: Frame): number =>
    frame.reduce((all, axis) => sides.reduce((sum, side) => sum + Math.abs(dot(side, axis)), all), 0);
  const largest = sides.slice(0, SIDES).map((side) => unit(side));
  let [best, least] = [OWN, BETTER * staircase(OWN)];
  for (const first of largest) {
    for (const across of largest.map((second) => cross(first, second))) {
      if (lengthOf(across) < LEAST_ANGLE) continue;
      const frame = [first, unit(across), cross(first, unit(across))];
      const area = staircase(frame);
      if (area < least) [best, least] = [frame, area];
    }
  }
  return best;
}

export const intoFrame = (frame: Frame, polygon: Polygon): Polygon =>
  polygon.map((_, i) => dot(frame[i % 3], polygon.slice(i - (i % 3))));

export const outOfFrame = ([u, v, w]: Frame, point: Point): Point => AXES.map((k) => dot([u[k], v[k], w[k]], point));
