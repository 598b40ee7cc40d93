/** The points at which two convex cores face each other along a normal: where their features overlap, seen along it. */
import type { int } from '../../math/int.ts';
import { addScaled, cross, dot, load, normalize, store, subtract, Vec, type XYZ } from '../../math/vec.ts';
import { againstInB, difference, fromB } from '../../shapes/difference.ts';
import { FACE_CORNERS, Face } from '../../shapes/geometry.ts';
import type { Manifold } from '../../shapes/manifold.ts';
import { SAME_NORMAL, TOUCH_GAP } from '../../state/tolerances.ts';
import { reach } from './gjk.ts';

/** A cosine. A feature that faces the other shape less squarely than this is seen edge on, and cannot be clipped to. */
const EDGE_ON = 0.05;
/** A squared sine. Spatial edges at a wider angle than this cross at one point. */
const PARALLEL = 0.01;
/** A cosine. B's feature is clipped to only if it faces more squarely than A's by this much, so that it does not flicker. */
const PREFERENCE = 1e-4;

const { normal } = difference;
const [faceA, faceB] = [new Face(), new Face()];
const [normalA, normalB, inward] = [new Vec(), new Vec(), new Vec()];
const [u, v, corner, start] = [new Vec(), new Vec(), new Vec(), new Vec()];
/** In numbers. Each clip adds at most one corner. */
const ROOM = 3 * 2 * FACE_CORNERS;
/** The polygon that is being clipped goes back and forth between the two halves of this. */
const polygon = new Float64Array(2 * ROOM);

/** The normal of a side; or for an edge, the one nearest to `near`. */
export function normalOf(out: Vec, { corners, count }: Face, near: XYZ): Vec {
  if (count === 2) {
    subtract(u, load(u, corners, 1), load(corner, corners, 0));
    return normalize(out, cross(out, u, cross(v, near, u)));
  }
  let x = 0;
  let y = 0;
  let z = 0;
  for (let at = 6; at < 3 * count; at += 3) {
    const ux = corners[at - 3] - corners[0];
    const uy = corners[at - 2] - corners[1];
    const uz = corners[at - 1] - corners[2];
    const vx = corners[at] - corners[0];
    const vy = corners[at + 1] - corners[1];
    const vz = corners[at + 2] - corners[2];
    x += uy * vz - uz * vy;
    y += uz * vx - ux * vz;
    z += ux * vy - uy * vx;
  }
  const size = Math.sqrt(x * x + y * y + z * z) || 1;
  out.x = x / size;
  out.y = y / size;
  out.z = z / size;
  return out;
}

/** Keeps what is on the `inward` side of `corner` (Sutherland and Hodgman, 1974). Returns the new count. */
function clip(from: int, to: int, count: int): int {
  const { x, y, z } = inward;
  const offset = x * corner.x + y * corner.y + z * corner.z;
  const end = from + 3 * count;
  let kept = to;
  let lastX = polygon[end - 3];
  let lastY = polygon[end - 2];
  let lastZ = polygon[end - 1];
  let before = x * lastX + y * lastY + z * lastZ - offset;
  for (let at = from; at < end && kept < to + ROOM - 3; at += 3) {
    const nextX = polygon[at];
    const nextY = polygon[at + 1];
    const nextZ = polygon[at + 2];
    const within = x * nextX + y * nextY + z * nextZ - offset;
    // Each point is written and then counted or not, since a branch here could not be predicted.
    const share = before / (before - within);
    polygon[kept] = lastX + share * (nextX - lastX);
    polygon[kept + 1] = lastY + share * (nextY - lastY);
    polygon[kept + 2] = lastZ + share * (nextZ - lastZ);
    // Two corners make one edge, not two.
    if (count > 2 || at > from) kept += 3 * +(before * within < 0);
    polygon[kept] = lastX = nextX;
    polygon[kept + 1] = lastY = nextY;
    polygon[kept + 2] = lastZ = nextZ;
    kept += 3 * +(within >= 0);
    before = within;
  }
  return ((kept - to) / 3) | 0;
}

/**
 * Leaves at the start of `polygon` what of `incident` is over `reference`, whose outward normal is along `sense` × `normal`.
 * It may be `rim` beyond an edge, or `berth` if it is a line that runs along that edge.
 */
function clipTo({ corners, count: sides }: Face, incident: Face, sense: number, rim: number, berth: number): int {
  let { count } = incident;
  let from = (sides & 1) * ROOM;
  for (let k = 0; k < 3 * count; k++) polygon[from + k] = incident.corners[k];
  for (let i = 0, previous = sides - 1; i < sides && count > 0; previous = i++, from = ROOM - from) {
    subtract(u, load(u, corners, i), load(corner, corners, previous));
    if (sides === 2) cross(inward, cross(inward, normal, u), normal);
    else if (sense > 0) cross(inward, normal, u);
    else cross(inward, u, normal);
    if (rim > 0) addScaled(corner, corner, normalize(inward, inward), runsAlong(incident, u) ? -berth : -rim);
    count = clip(from, ROOM - from, count);
  }
  return count;
}

const edgeOf = (out: Vec, { corners }: Face): Vec => subtract(out, load(out, corners, 1), load(start, corners, 0));

function runsAlong(line: Face, edge: Vec): boolean {
  const along = dot(edgeOf(v, line), edge);
  return along * along > (1 - PARALLEL) * dot(v, v) * dot(edge, edge);
}

/** How far a face reaches along `sense` × `normal`. */
function topOf({ corners, count }: Face, sense: number): number {
  let top = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < count; i++) top = Math.max(top, sense * dot(normal, load(v, corners, i)));
  return top;
}

/** Writes points of B's core, in A's frame, with the gaps between the cores. There may be none. A line may miss a side by `slack`. */
export function clipFeatures(manifold: Manifold, dimensions: int, slack: number): void {
  const { points, gaps } = manifold;
  manifold.count = 0;
  difference.a.face(normal, faceA, difference.topA);
  difference.b.face(againstInB(u, normal), faceB, difference.topB);
  if (faceA.count === 1 || faceB.count === 1) return;
  for (let i = 0; i < faceB.count; i++) store(faceB.corners, i, fromB(load(u, faceB.corners, i)));
  if (dimensions === 3 && faceA.count === 2 && faceB.count === 2 && !runsAlong(faceA, edgeOf(u, faceB))) return;

  normalOf(normalA, faceA, normal);
  normalOf(normalB, faceB, normal);
  const facingA = Math.abs(normalA.x * normal.x + normalA.y * normal.y + normalA.z * normal.z);
  const facingB = Math.abs(normalB.x * normal.x + normalB.y * normal.y + normalB.z * normal.z);
  const onA = faceA.count > 2 === faceB.count > 2 ? facingA + PREFERENCE >= facingB : faceA.count > 2;
  const facing = onA ? facingA : facingB;
  if (facing < EDGE_ON) return;
  const reference = onA ? faceA : faceB;
  const incident = onA ? faceB : faceA;
  // A line that meets the side at a slant lies on its edge, and would be kept or lost by rounding.
  const rim = dimensions === 3 && incident.count === 2 && facing < 1 - SAME_NORMAL * SAME_NORMAL ? slack : 0;
  // It is the side of a round shape, which is within `TOUCH_GAP` of it this far to each hand.
  const berth = Math.sqrt(TOUCH_GAP) * (onA ? reach.sizeB : reach.sizeA);
  const sense = onA ? 1 : -1;
  const count = clipTo(reference, incident, sense, rim, berth);
  const top = rim > 0 ? topOf(reference, sense) : 0;

  const { x, y, z } = onA ? normalA : normalB;
  const origin = load(corner, reference.corners, 0);
  const slant = x * normal.x + y * normal.y + z * normal.z;
  for (let i = 0, at = 0; i < count; i++, at += 3) {
    const height =
      (x * (polygon[at] - origin.x) + y * (polygon[at + 1] - origin.y) + z * (polygon[at + 2] - origin.z)) / slant;
    const toB = onA ? 0 : -height;
    points[at] = polygon[at] + toB * normal.x;
    points[at + 1] = polygon[at + 1] + toB * normal.y;
    points[at + 2] = polygon[at + 2] + toB * normal.z;
    gaps[i] = onA ? height : toB;
    // Beyond its edge the side's plane rises above the shape.
    if (rim > 0) gaps[i] = Math.max(Math.max(gaps[i], difference.gap), sense * dot(normal, load(v, polygon, i)) - top);
  }
  manifold.count = count;
}
