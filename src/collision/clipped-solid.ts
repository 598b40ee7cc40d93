/** A convex solid as a list of outward triangles, from which planes cut pieces off. A planar shape is a prism of unit depth. */
import { withRoom } from '../math/int-list.ts';
import { REAL_ZERO } from '../math/real.ts';
import { addScaled, copy, cross, dot, loaded, ORIGIN, scale, subtract, Vec, vec, type XYZ } from '../math/vec.ts';
import type { Polytope } from '../shapes/polytope.ts';

/** A triangle is three corners, and then 1 if it lies in a cut. */
const [IN_CUT, TRIANGLE] = [9, 10];

export function trianglesOf({ corners, faces }: Polytope, dimensions: number): Float64Array {
  const at = (index: number, z: number): XYZ => vec(corners[3 * index], corners[3 * index + 1], z);
  const lid = (z: number): XYZ[] => faces.map(([from]) => at(from, z));
  const polygons =
    dimensions === 3
      ? faces.map((face) => face.map((index) => loaded(corners, index)))
      : [...faces.map(([i, j]) => [at(i, -0.5), at(j, -0.5), at(j, 0.5), at(i, 0.5)]), lid(0.5), lid(-0.5).reverse()];
  const fan = ([hub, ...rim]: XYZ[]): number[] =>
    rim.slice(1).flatMap((to, i) => [...[hub, rim[i], to].flatMap(({ x, y, z }) => [x, y, z]), 0]);
  return new Float64Array(polygons.flatMap(fan));
}

const corners = [new Vec(), new Vec(), new Vec()];
const heights = new Float64Array(3);
const [leaving, entering, hub, sum, area] = Array.from({ length: 5 }, () => new Vec());

function loadCorners(triangles: Float64Array, at: number): void {
  for (let k = 0; k < 3; k++) {
    corners[k].x = triangles[at + 3 * k];
    corners[k].y = triangles[at + 3 * k + 1];
    corners[k].z = triangles[at + 3 * k + 2];
  }
}

/** Where the edge from a corner that is kept to one that is not meets the plane. */
const crossing = (out: Vec, kept: number, lost: number): Vec =>
  addScaled(
    out,
    corners[kept],
    subtract(out, corners[lost], corners[kept]),
    heights[kept] / (heights[kept] - heights[lost]),
  );

export class ClippedSolid {
  /** After `measure`: its volume, its centroid, and the mean squared distance of its points from that. */
  volume = REAL_ZERO;
  readonly centroid = new Vec();
  spread = REAL_ZERO;

  private triangles: Float64Array = new Float64Array(0);
  private end = 0;
  private readonly buffers: Float64Array[] = [new Float64Array(0), new Float64Array(0)];
  private cuts = 0;

  begin(triangles: Float64Array): void {
    this.triangles = triangles;
    this.end = triangles.length;
  }

  /** Keeps what is behind the plane normal · p = offset, and closes the cut with a fan. */
  cut(normal: XYZ, offset: number): void {
    const { triangles: before, end, buffers } = this;
    const turn = this.cuts++ & 1;
    this.triangles = buffers[turn] = withRoom(buffers[turn], 3 * end);
    this.end = 0;
    let fanned = false;
    for (let at = 0; at < end; at += TRIANGLE) {
      let kept = 0;
      for (let k = 0, i = at; k < 3; k++, i += 3) {
        heights[k] = normal.x * before[i] + normal.y * before[i + 1] + normal.z * before[i + 2] - offset;
        kept += +(heights[k] < 0);
      }
      if (kept === 0) continue;
      loadCorners(before, at);
      const inCut = before[at + IN_CUT];
      if (kept === 3) {
        this.add(corners[0], corners[1], corners[2], inCut);
        continue;
      }
      // The corner that is alone on its side, and the two after it.
      const lone = heights[0] < 0 === (kept === 1) ? 0 : heights[1] < 0 === (kept === 1) ? 1 : 2;
      const [next, last] = [(lone + 1) % 3, (lone + 2) % 3];
      if (kept === 1) this.add(corners[lone], crossing(leaving, lone, next), crossing(entering, lone, last), inCut);
      else {
        this.add(corners[next], corners[last], crossing(leaving, last, lone), inCut);
        this.add(corners[next], leaving, crossing(entering, next, lone), inCut);
      }
      if (fanned) this.add(hub, entering, leaving, 1);
      else copy(hub, leaving);
      fanned = true;
    }
  }

  private add(a: XYZ, b: XYZ, c: XYZ, inCut: number): void {
    const { triangles, end } = this;
    triangles[end] = a.x;
    triangles[end + 1] = a.y;
    triangles[end + 2] = a.z;
    triangles[end + 3] = b.x;
    triangles[end + 4] = b.y;
    triangles[end + 5] = b.z;
    triangles[end + 6] = c.x;
    triangles[end + 7] = c.y;
    triangles[end + 8] = c.z;
    triangles[end + IN_CUT] = inCut;
    this.end += TRIANGLE;
  }

  /** Each triangle makes a tetrahedron with the origin. In 2D the spread leaves out the prism's depth. */
  measure(dimensions: number): void {
    const [a, b, c] = corners;
    const { centroid } = this;
    let squares = 0;
    this.volume = 0;
    copy(centroid, ORIGIN);
    for (let at = 0; at < this.end; at += TRIANGLE) {
      loadCorners(this.triangles, at);
      const share = dot(a, cross(area, b, c)) / 6;
      addScaled(sum, addScaled(sum, a, b, 1), c, 1);
      addScaled(centroid, centroid, sum, share / 4);
      squares += (share * (dot(a, a) + dot(b, b) + dot(c, c) + dot(sum, sum))) / 20;
      this.volume += share;
    }
    if (!(this.volume > 0)) return;
    scale(centroid, centroid, 1 / this.volume);
    this.spread = Math.max(squares / this.volume - dot(centroid, centroid) - (dimensions === 2 ? 1 / 12 : 0), 0);
  }

  /** Visits points of the cuts that face `up`, each with an area as seen from there. Their sums are exact for quadratics. */
  sampleCuts(up: XYZ, visit: (point: XYZ, area: number) => void): void {
    const [a, b, c] = corners;
    for (let at = 0; at < this.end; at += TRIANGLE) {
      if (this.triangles[at + IN_CUT] === 0) continue;
      loadCorners(this.triangles, at);
      const third = dot(up, cross(area, subtract(area, b, a), subtract(sum, c, a))) / 6;
      for (let k = 0; k < 3 && third > 0; k++)
        visit(scale(sum, addScaled(sum, corners[k], corners[(k + 1) % 3], 1), 0.5), third);
    }
  }
}
