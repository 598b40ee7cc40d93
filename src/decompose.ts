/** `kuula/decompose`: turns a concave mesh into hulls, so that it can move. */
import { integer, outOfRange, positive, record } from './checks/checks.ts';
import { cornersOf } from './shapes/3d/corners.ts';
import { Field } from './shapes/decomposition/field.ts';
import { frameFor, intoFrame, outOfFrame } from './shapes/decomposition/frame.ts';
import { merge } from './shapes/decomposition/merge.ts';
import { AXES, apart, areaOf, boundsOf, type Point, type Polygon, patchesFor } from './shapes/decomposition/soup.ts';
import { split } from './shapes/decomposition/split.ts';
import { numbers } from './shapes/limits.ts';

/** What `decompose` takes beside the mesh. */
export interface DecomposeOptions {
  /** From 1 to 128. Default: 32. */
  maxHulls?: number;
  /** How far the hulls may stand off the mesh, in its units, as far as `maxHulls` allows. Default: 1% of its diagonal. */
  tolerance?: number;
}

/** A shape for `world.add`. */
export interface Hull {
  type: 'hull';
  /** Its corners. */
  points: { x: number; y: number; z: number }[];
}

const MOST_TRIANGLES = 250_000;
const meshFields = { vertices: numbers(3, 3 * MOST_TRIANGLES, 'vertices') };
const indexList = numbers(3, MOST_TRIANGLES, 'triangles');
const checkOptions = record({}, { maxHulls: integer(1, 128), tolerance: positive });

/** Of a mesh's size: vertices that are nearer than this are one, as at a seam. */
const WELD = 2 ** -20;

/** Each once, whichever way it faces. */
function trianglesOf(mesh: { vertices: unknown; indices?: unknown }): Polygon[] {
  const { vertices, indices } = record(meshFields, { indices: indexList })(
    { vertices: mesh?.vertices, indices: mesh?.indices },
    'mesh',
  );
  const corners = cornersOf(vertices, indices, 'mesh');
  const { low, high } = boundsOf([vertices]);
  const [step, known] = [WELD * apart(low, high), new Map<string, Point>()];
  const welded = (vertex: number): Point => {
    const point = vertices.slice(3 * vertex, 3 * vertex + 3);
    const key = `${point.map((x) => Math.round(x / step))}`;
    if (!known.has(key)) known.set(key, point);
    return known.get(key) as Point;
  };
  const triangles = new Map<string, Polygon>();
  for (let first = 0; first < corners.length; first += 3) {
    const points = AXES.map((k) => welded(corners[first + k]));
    const triangle = points.sort((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]).flat();
    if (areaOf(triangle) > 0) triangles.set(`${triangle}`, triangle);
  }
  return triangles.size > 0 ? [...triangles.values()] : outOfRange('mesh', 'triangles that have an area', vertices);
}

/** Convex shapes that together fill a mesh, in its own frame. Give them as a body's `shape`. */
export async function decompose(
  mesh: { vertices: ArrayLike<number>; indices?: ArrayLike<number> | null },
  options: DecomposeOptions = {},
): Promise<Hull[]> {
  const given = checkOptions(options, 'options');
  const asGiven = trianglesOf(mesh);
  const frame = frameFor(asGiven);
  const triangles = asGiven.map((triangle) => intoFrame(frame, triangle));
  const bounds = boundsOf(triangles);
  const size = apart(bounds.low, bounds.high);
  const { maxHulls = 32, tolerance = size / 100 } = given;
  const closed = [...triangles, ...patchesFor(triangles)];
  const field = new Field(closed, bounds, Math.min(tolerance / 2, size / 200));
  // The field counts a voxel that the surface passes through as full.
  const allowed = tolerance - field.size / 2;
  const pieces = split(triangles, field, allowed, Math.max(2 * maxHulls, 64));
  return merge(pieces, field, allowed, maxHulls).map(({ points }) => ({
    type: 'hull',
    points: points.map((point) => outOfFrame(frame, point)).map(([x, y, z]) => ({ x, y, z })),
  }));
}
