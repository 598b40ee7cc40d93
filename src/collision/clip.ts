/** The points at which two convex cores face each other along a normal: where their features overlap, seen along it. */
import { add, copy, cross, normalize, ORIGIN, store, subtract, Vec } from '../math/vec.ts';
import type { Difference } from '../shapes/difference.ts';
import { FACE_CORNERS, Face } from '../shapes/geometry.ts';
import type { Manifold } from '../shapes/manifold.ts';

/** A cosine. A feature that faces the other shape less squarely than this is seen edge on, and cannot be clipped to. */
const EDGE_ON = 0.05;
/** A squared sine. Spatial edges at a wider angle than this cross at one point. */
const PARALLEL = 0.01;
/** A cosine. B's feature is clipped to only if it faces more squarely than A's by this much, so that it does not flicker. */
const PREFERENCE = 1e-4;

const [faceA, faceB] = [new Face(), new Face()];
const [normalA, normalB, u, v, inward] = [new Vec(), new Vec(), new Vec(), new Vec(), new Vec()];
/** Each clip adds at most one corner. */
const ROOM = 2 * FACE_CORNERS;
let polygon = new Float64Array(3 * ROOM);
let spare = new Float64Array(3 * ROOM);

/** The normal of a side; or for an edge, the one nearest to `normal`. */
function normalOf(out: Vec, { corners, count }: Face, normal: Vec): Vec {
  subtract(u, corners[1], corners[0]);
  if (count === 2) return normalize(out, cross(out, u, cross(v, normal, u)));
  copy(out, ORIGIN);
  for (let i = 2; i < count; i++) {
    add(out, out, cross(u, u, subtract(v, corners[i], corners[0])));
    copy(u, v);
  }
  return normalize(out, out);
}

/** Keeps what is on the `inward` side of a point (Sutherland and Hodgman, 1974). Returns the new count. */
function clip(count: number, point: Vec): number {
  const from = polygon;
  const to = spare;
  const { x, y, z } = inward;
  const offset = x * point.x + y * point.y + z * point.z;
  let kept = 0;
  let previous = 3 * count - 3;
  let before = x * from[previous] + y * from[previous + 1] + z * from[previous + 2] - offset;
  for (let at = 0; at < 3 * count && kept < ROOM - 1; previous = at, at += 3) {
    const within = x * from[at] + y * from[at + 1] + z * from[at + 2] - offset;
    // Two corners make one edge, not two.
    if (before * within < 0 && (count > 2 || at > 0)) {
      const share = before / (before - within);
      for (let k = 0; k < 3; k++) to[3 * kept + k] = from[previous + k] + share * (from[at + k] - from[previous + k]);
      kept++;
    }
    before = within;
    if (within < 0) continue;
    for (let k = 0; k < 3; k++) to[3 * kept + k] = from[at + k];
    kept++;
  }
  polygon = to;
  spare = from;
  return kept;
}

/** Leaves in `polygon` what of `incident` is over `reference`, whose outward normal is along `sense` × `normal`. */
function clipTo({ corners, count: sides }: Face, incident: Face, normal: Vec, sense: number): number {
  let { count } = incident;
  for (let i = 0; i < count; i++) store(polygon, i, incident.corners[i]);
  for (let i = 0, previous = sides - 1; i < sides && count > 0; previous = i++) {
    subtract(u, corners[i], corners[previous]);
    if (sides === 2) cross(inward, cross(inward, normal, u), normal);
    else if (sense > 0) cross(inward, normal, u);
    else cross(inward, u, normal);
    count = clip(count, corners[previous]);
  }
  return count;
}

function areParallel(): boolean {
  normalize(u, subtract(u, faceA.corners[1], faceA.corners[0]));
  const { x, y, z } = cross(u, u, normalize(v, subtract(v, faceB.corners[1], faceB.corners[0])));
  return x * x + y * y + z * z < PARALLEL;
}

/** Writes points of B's core, in A's frame, with the gaps between the cores. There may be none. */
export function clipFeatures(difference: Difference, manifold: Manifold, dimensions: number): void {
  const { normal } = difference;
  const { points, gaps } = manifold;
  manifold.count = 0;
  difference.a.face(normal, faceA);
  difference.b.face(difference.againstInB(u, normal), faceB);
  if (faceA.count === 1 || faceB.count === 1) return;
  for (let i = 0; i < faceB.count; i++) difference.fromB(faceB.corners[i]);
  if (dimensions === 3 && faceA.count === 2 && faceB.count === 2 && !areParallel()) return;

  normalOf(normalA, faceA, normal);
  normalOf(normalB, faceB, normal);
  const facingA = Math.abs(normalA.x * normal.x + normalA.y * normal.y + normalA.z * normal.z);
  const facingB = Math.abs(normalB.x * normal.x + normalB.y * normal.y + normalB.z * normal.z);
  const onA = faceA.count > 2 === faceB.count > 2 ? facingA + PREFERENCE >= facingB : faceA.count > 2;
  if ((onA ? facingA : facingB) < EDGE_ON) return;
  const count = onA ? clipTo(faceA, faceB, normal, 1) : clipTo(faceB, faceA, normal, -1);

  const { x, y, z } = onA ? normalA : normalB;
  const origin = (onA ? faceA : faceB).corners[0];
  const slant = x * normal.x + y * normal.y + z * normal.z;
  for (let i = 0, at = 0; i < count; i++, at += 3) {
    const height =
      (x * (polygon[at] - origin.x) + y * (polygon[at + 1] - origin.y) + z * (polygon[at + 2] - origin.z)) / slant;
    const toB = onA ? 0 : -height;
    points[at] = polygon[at] + toB * normal.x;
    points[at + 1] = polygon[at + 1] + toB * normal.y;
    points[at + 2] = polygon[at + 2] + toB * normal.z;
    gaps[i] = onA ? height : toB;
  }
  manifold.count = count;
}
