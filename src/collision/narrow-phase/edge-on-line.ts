/**
 * The side of a cylinder, cone or capsule along an edge of another shape, as where a puck strikes a corner. Its line is then on the
 * very outline of the side that it is clipped to, and rounding would decide how much of it is kept.
 */
import { addScaled, cross, dot, load, store, subtract, Vec } from '../../math/vec.ts';
import { difference } from '../../shapes/difference.ts';
import type { Face } from '../../shapes/geometry.ts';
import type { Manifold } from '../../shapes/manifold.ts';

/** A squared sine. At a wider angle they cross, and touch at one point. */
const ALONG = 1e-4;

const { normal } = difference;
const [start, line, corner, edge] = [new Vec(), new Vec(), new Vec(), new Vec()];
const [vector, point] = [new Vec(), new Vec()];

/** Sets `corner` and `edge` to the edge that is furthest along `sense` × `normal`. */
function findLeadingEdge({ corners, count }: Face, sense: number): void {
  let most = Number.NEGATIVE_INFINITY;
  for (let i = 0, previous = count - 1; i < count; previous = i++) {
    const height = sense * (dot(load(point, corners, previous), normal) + dot(load(vector, corners, i), normal));
    if (height <= most) continue;
    most = height;
    subtract(edge, vector, load(corner, corners, previous));
  }
}

/** Whether both ends of the line are on the side's own side of that edge. */
function isWithin(sense: number): boolean {
  cross(vector, normal, edge);
  const first = sense * dot(vector, subtract(point, start, corner));
  return first > 0 && first + sense * dot(vector, line) > 0;
}

/** If two features that were clipped are such a line and side, it gives the manifold the ends of what the line and the edge share. */
export function touchEdgeOnLine(manifold: Manifold, faceA: Face, faceB: Face): void {
  const sideIsA = faceA.count > 2;
  const { corners, count } = sideIsA ? faceB : faceA;
  const side = sideIsA ? faceA : faceB;
  if (count !== 2 || side.count <= 2) return;
  const sense = sideIsA ? 1 : -1;
  subtract(line, load(line, corners, 1), load(start, corners, 0));
  findLeadingEdge(side, sense);
  const squared = dot(line, line);
  if (!(dot(cross(vector, line, edge), vector) < ALONG * squared * dot(edge, edge))) return;
  if (manifold.count > 0 && isWithin(sense)) return;

  // As shares of the line.
  const from = dot(subtract(vector, corner, start), line) / squared;
  const span = dot(edge, line) / squared;
  const least = Math.max(Math.min(from, from + span), 0);
  const most = Math.min(Math.max(from, from + span), 1);
  if (least >= most) return;
  for (let i = 0; i < 2; i++) {
    const share = i === 0 ? least : most;
    addScaled(point, start, line, share);
    addScaled(vector, corner, edge, (share - from) / span);
    store(manifold.points, i, sideIsA ? point : vector);
    manifold.gaps[i] = sense * (dot(point, normal) - dot(vector, normal));
  }
  manifold.count = 2;
}
