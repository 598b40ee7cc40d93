/** A convex shape as its features, in its body's frame and from its centre of mass: a polytope with a rounded skin, or the hull of two ends. */

import { rotate, type XYZW } from '../../../math/quat.ts';
import type { XYZ } from '../../../math/vec.ts';
import { add, cross, length, loaded, negate, normalize, set, subtract, Vec, vec } from '../../../math/vec.ts';
import { BOX, type Convex, type End, type HalfSpace, PLANE, ROUND } from '../../../shapes/geometry.ts';
import { PLANE_NORMAL } from '../../../shapes/plane.ts';
import { Polytope } from '../../../shapes/polytope.ts';
import { UNSUPPORTED } from '../budget.ts';
import { ROUNDING } from '../tolerances.ts';

export interface Edge {
  /** Indices of corners. */
  readonly from: number;
  readonly to: number;
  readonly direction: XYZ;
  readonly length: number;
  /** For each face that meets here, the unit vector that leads straight into it. */
  readonly wings: XYZ[];
}

/** A bound of a face, at right angles to it. In 2D it is at a corner, and has no edge. */
export interface Rim {
  readonly outward: XYZ;
  readonly corner: XYZ;
  readonly edge: Edge | null;
}

export interface Side {
  readonly normal: XYZ;
  /** A point in it. */
  readonly origin: XYZ;
  readonly corners: readonly number[];
  readonly rims: readonly Rim[];
}

export interface Solid {
  /** A plane has none. */
  readonly corners: readonly XYZ[];
  readonly edges: readonly Edge[];
  readonly sides: readonly Side[];
  readonly radius: number;
  /** Of a cylinder, cone or tapered capsule. Its corners are their centres, and its one edge is its axis. */
  readonly ends: readonly End[] | null;
}

/** Corners, and for each face those round it, counter-clockwise from outside. In 2D a face has two. */
interface Outline {
  readonly corners: readonly XYZ[];
  readonly loops: readonly (readonly number[])[];
}

export const heightAbove = (point: XYZ, origin: XYZ, normal: XYZ): number =>
  (point.x - origin.x) * normal.x + (point.y - origin.y) * normal.y + (point.z - origin.z) * normal.z;

/** How far a point is beyond the rims of a side. It is negative above the side itself. */
export function beyondRims({ rims }: Side, point: XYZ): number {
  let most = Number.NEGATIVE_INFINITY;
  for (const rim of rims) most = Math.max(most, heightAbove(point, rim.corner, rim.outward));
  return most;
}

/**
 * Makes a unit vector of a normal. One that is along an axis but for rounding is put exactly on it: a row of balls
 * between upright walls is unstable, and would otherwise leave its line.
 */
export function tidyNormal(normal: Vec): Vec {
  const { x, y, z } = normalize(normal, normal);
  const tidy = (component: number): number => (Math.abs(component) < ROUNDING ? 0 : component);
  return normalize(normal, set(normal, tidy(x), tidy(y), tidy(z)));
}

const polygon = (corners: readonly XYZ[]): Outline => ({
  corners,
  loops: corners.map((_, i) => [i, (i + 1) % corners.length]),
});

const BOX_LOOPS = ['1375', '0462', '2673', '0154', '4576', '0231'].map((loop) => [...loop].map(Number));

function outlineOf(geometry: Convex): Outline {
  const { x, y, z } = geometry.half;
  if (geometry.kind === ROUND) return { corners: [new Vec()], loops: [] };
  if (geometry.ends) return { corners: geometry.ends.map((end) => vec(0, end.y, 0)), loops: [] };
  if (geometry instanceof Polytope) {
    const { corners, faces } = geometry;
    return { corners: Array.from({ length: corners.length / 3 }, (_, i) => loaded(corners, i)), loops: faces };
  }
  if (geometry.kind !== BOX) throw UNSUPPORTED;
  if (y === 0) return polygon([vec(-x, 0, 0), vec(x, 0, 0)]);
  if (z === 0) return polygon([vec(-x, -y, 0), vec(x, -y, 0), vec(x, y, 0), vec(-x, y, 0)]);
  const corners = Array.from({ length: 8 }, (_, i) => vec(i & 1 ? x : -x, i & 2 ? y : -y, i & 4 ? z : -z));
  return { corners, loops: BOX_LOOPS };
}

function planarSide(corners: readonly XYZ[], loop: readonly number[]): Side {
  const [from, to] = [corners[loop[0]], corners[loop[1]]];
  const along = normalize(new Vec(), subtract(new Vec(), to, from));
  const rims = [
    { outward: negate(new Vec(), along), corner: from, edge: null },
    { outward: along, corner: to, edge: null },
  ];
  return { normal: tidyNormal(vec(along.y, -along.x, 0)), origin: from, corners: loop, rims };
}

function edgeBetween(corners: readonly XYZ[], from: number, to: number): Edge {
  const along = subtract(new Vec(), corners[to], corners[from]);
  return { from, to, direction: normalize(new Vec(), along), length: length(along), wings: [] };
}

function spatialSide(corners: readonly XYZ[], loop: readonly number[], edges: Map<number, Edge>): Side {
  const origin = corners[loop[0]];
  const spokes = loop.map((corner) => subtract(new Vec(), corners[corner], origin));
  const normal = new Vec();
  for (let i = 2; i < loop.length; i++) add(normal, normal, cross(new Vec(), spokes[i - 1], spokes[i]));
  tidyNormal(normal);
  const rims = loop.map((from, i): Rim => {
    const to = loop[(i + 1) % loop.length];
    const key = Math.min(from, to) * corners.length + Math.max(from, to);
    const edge = edges.get(key) ?? edgeBetween(corners, from, to);
    edges.set(key, edge);
    const outward =
      edge.from === from ? cross(new Vec(), edge.direction, normal) : cross(new Vec(), normal, edge.direction);
    edge.wings.push(negate(new Vec(), outward));
    return { outward, corner: corners[from], edge };
  });
  return { normal, origin, corners: loop, rims };
}

export function buildSolid(geometry: Convex | HalfSpace, position: XYZ, rotation: XYZW): Solid {
  if (geometry.kind === PLANE) {
    const side = {
      normal: tidyNormal(rotate(new Vec(), PLANE_NORMAL, rotation)),
      origin: position,
      corners: [],
      rims: [],
    };
    return { corners: [], edges: [], sides: [side], radius: 0, ends: null };
  }
  const outline = outlineOf(geometry);
  const corners = outline.corners.map((corner) => add(new Vec(), position, rotate(new Vec(), corner, rotation)));
  const edges = new Map<number, Edge>();
  const sides = outline.loops.map((loop) =>
    loop.length === 2 ? planarSide(corners, loop) : spatialSide(corners, loop, edges),
  );
  if (sides.length === 0 && corners.length === 2) edges.set(0, edgeBetween(corners, 0, 1));
  return { corners, edges: [...edges.values()], sides, radius: geometry.radius, ends: geometry.ends ?? null };
}
