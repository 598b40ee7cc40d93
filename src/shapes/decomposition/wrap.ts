/** A hull with few corners round a piece of a surface. */
import { vec } from '../../math/vec.ts';
import { quickhull } from '../3d/quickhull.ts';
import { Extremes } from './extremes.ts';
import type { Field } from './field.ts';
import { AXES, apart, boundsOf, coneOf, normalOf, type Point, type Polygon } from './soup.ts';

/** In voxels: how far a hull may leave a point outside, and how far a flat one is thickened each way. */
const [LEFT_OUT, PADDING] = [0.5, 0.25];

export interface Wrap {
  readonly points: readonly Point[];
  /** Counter-clockwise from outside. */
  readonly faces: readonly Polygon[];
  readonly volume: number;
  /** How far its surface gets from the solid. */
  readonly error: number;
}

const distinct = (points: readonly Point[]): Point[] => [
  ...new Map(points.map((point) => [`${point}`, point])).values(),
];

function hullOf(points: readonly Point[]): Point[][] | undefined {
  return quickhull(points.map(([x, y, z]) => vec(x, y, z)))?.map((corners) => corners.map((i) => points[i]));
}

/** The corner that is highest over a face, if one is over `least`. */
function highestOver(face: Polygon, polygons: readonly Polygon[], least: number): Point[] {
  const [x, y, z] = normalOf(face);
  let most = x * face[0] + y * face[1] + z * face[2] + least * apart([x, y, z], [0, 0, 0]);
  let found: Point[] = [];
  for (const p of polygons) {
    for (let i = 0; i < p.length; i += 3) {
      const reach = x * p[i] + y * p[i + 1] + z * p[i + 2];
      if (reach <= most) continue;
      most = reach;
      found = [p.slice(i, i + 3)];
    }
  }
  return found;
}

const padded = (points: readonly Point[], by: number): Point[] =>
  points.flatMap((point) => AXES.flatMap((axis) => [-by, by].map((shift) => point.with(axis, point[axis] + shift))));

/** It starts from the extremes, and in each round takes in some of what they leave outside. */
export function wrap(polygons: readonly Polygon[], field: Field, rounds = 4): Wrap {
  let points = distinct(new Extremes(boundsOf(polygons)).add(polygons).points);
  for (let round = 0; ; round++) {
    const triangles = hullOf(points) ?? (hullOf(padded(points, PADDING * field.size)) as Point[][]);
    const faces = triangles.map(([a, b, c]) => [...a, ...b, ...c]);
    const missed = round < rounds ? faces.flatMap((face) => highestOver(face, polygons, LEFT_OUT * field.size)) : [];
    if (missed.length > 0) {
      points = distinct([...points, ...missed]);
      continue;
    }
    const volume = faces.reduce((sum, face) => sum + coneOf(face, faces[0]), 0);
    return { points: [...new Set(triangles.flat())], faces, volume, error: field.farthestOn(faces) };
  }
}
