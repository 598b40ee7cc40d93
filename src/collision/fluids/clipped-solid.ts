/** A convex solid as a list of outward faces, from which planes cut pieces off. A planar shape is a prism of unit depth. */
import { withRoom } from '../../math/int-list.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { addPointMass, Tensor } from '../../math/tensor.ts';
import {
  addScaled,
  copy,
  cross,
  dot,
  loaded,
  ORIGIN,
  scale,
  set,
  subtract,
  Vec,
  vec,
  type XYZ,
} from '../../math/vec.ts';
import type { Polytope } from '../../shapes/polytope.ts';

/** A face is the length of its record, 1 if it lies in a cut, and then its corners. */
const [LENGTH, IN_CUT, CORNERS] = [0, 1, 2];

export function facesOf({ corners, faces }: Polytope, dimensions: number): Float64Array {
  const at = (index: number, z: number): XYZ => vec(corners[3 * index], corners[3 * index + 1], z);
  const lid = (z: number): XYZ[] => faces.map(([from]) => at(from, z));
  const polygons =
    dimensions === 3
      ? faces.map((face) => face.map((index) => loaded(corners, index)))
      : [...faces.map(([i, j]) => [at(i, -0.5), at(j, -0.5), at(j, 0.5), at(i, 0.5)]), lid(0.5), lid(-0.5).reverse()];
  return new Float64Array(
    polygons.flatMap((face) => [CORNERS + 3 * face.length, 0, ...face.flatMap(({ x, y, z }) => [x, y, z])]),
  );
}

const [a, b, c, sum, area] = Array.from({ length: 5 }, () => new Vec());
/** A twentieth of a tetrahedron's mass at each of these has its inertia about the origin, which is its fourth corner. */
const POINT_MASSES = [a, b, c, sum];
/** The corners of the face that a cut leaves. */
const rim: { readonly point: Vec; bearing: number }[] = [];

const read = (out: Vec, faces: Float64Array, at: number): Vec => set(out, faces[at], faces[at + 1], faces[at + 2]);

/** It grows with the angle of (x, y), through one turn. */
function pseudoAngle(x: number, y: number): number {
  const share = x / (Math.abs(x) + Math.abs(y) || 1);
  return y < 0 ? share - 1 : 1 - share;
}

export class ClippedSolid {
  /** After `measure`: its volume, its centroid, and its inertia about that for a density of 1. */
  volume = REAL_ZERO;
  readonly centroid = new Vec();
  readonly inertia = new Tensor();

  private faces: Float64Array = new Float64Array(0);
  private end = 0;
  private readonly buffers: Float64Array[] = [new Float64Array(0), new Float64Array(0)];
  private cuts = 0;

  begin(faces: Float64Array): void {
    this.faces = faces;
    this.end = faces.length;
  }

  /** Keeps what is behind the plane normal · p = offset, by the method of Sutherland and Hodgman, and closes the cut. */
  cut(normal: XYZ, offset: number): void {
    const { faces: before, end, buffers } = this;
    const turn = this.cuts++ & 1;
    this.faces = buffers[turn] = withRoom(buffers[turn], 3 * end);
    this.end = 0;
    let crossings = 0;
    for (let face = 0; face < end; face += before[face + LENGTH]) {
      const [start, last] = [this.open(before[face + IN_CUT]), face + before[face + LENGTH] - 3];
      let from = dot(normal, read(a, before, last)) - offset;
      for (let at = face + CORNERS; at <= last; at += 3) {
        const to = dot(normal, read(b, before, at)) - offset;
        if (from < 0 !== to < 0) this.add(addScaled(c, a, subtract(c, b, a), from / (from - to)));
        if (from < 0 && to >= 0) {
          rim[crossings] ??= { point: new Vec(), bearing: REAL_ZERO };
          copy(rim[crossings++].point, c);
        }
        if (to < 0) this.add(b);
        copy(a, b);
        from = to;
      }
      this.close(start);
    }
    if (crossings > 2) this.cover(rim.slice(0, crossings), normal);
  }

  /** Adds the face with these corners, in the order of their bearings from its middle. */
  private cover(corners: typeof rim, normal: XYZ): void {
    copy(sum, ORIGIN);
    for (const { point } of corners) addScaled(sum, sum, point, 1 / corners.length);
    cross(b, normal, subtract(a, corners[0].point, sum));
    for (const corner of corners) corner.bearing = pseudoAngle(dot(subtract(c, corner.point, sum), a), dot(c, b));
    const start = this.open(1);
    for (const { point } of corners.sort((first, second) => first.bearing - second.bearing)) this.add(point);
    this.close(start);
  }

  private open(inCut: number): number {
    this.faces[this.end + IN_CUT] = inCut;
    this.end += CORNERS;
    return this.end - CORNERS;
  }

  private add({ x, y, z }: XYZ): void {
    this.faces[this.end++] = x;
    this.faces[this.end++] = y;
    this.faces[this.end++] = z;
  }

  private close(start: number): void {
    this.faces[start + LENGTH] = this.end - start;
    if (this.end === start + CORNERS) this.end = start;
  }

  /** Calls `visit` with each triangle of a fan over a face in `a`, `b` and `c`. */
  private forEachTriangle(face: number, visit: () => void): void {
    const { faces } = this;
    read(a, faces, face + CORNERS);
    for (let at = face + CORNERS + 6; at < face + faces[face + LENGTH]; at += 3) {
      read(b, faces, at - 3);
      read(c, faces, at);
      visit();
    }
  }

  /** The mean of a face's corners, in `sum`. */
  private middleOf(face: number): Vec {
    const { faces } = this;
    const share = 3 / (faces[face + LENGTH] - CORNERS);
    copy(sum, ORIGIN);
    for (let at = face + CORNERS; at < face + faces[face + LENGTH]; at += 3)
      addScaled(sum, sum, read(a, faces, at), share);
    return sum;
  }

  /** Each triangle makes a tetrahedron with the origin. */
  measure(): void {
    const { centroid, inertia, faces, end } = this;
    this.volume = inertia.xx = inertia.yy = inertia.zz = inertia.xy = inertia.xz = inertia.yz = 0;
    copy(centroid, ORIGIN);
    const addTetrahedron = (): void => {
      const share = dot(a, cross(area, b, c)) / 6;
      addScaled(sum, addScaled(sum, a, b, 1), c, 1);
      addScaled(centroid, centroid, sum, share / 4);
      for (const point of POINT_MASSES) addPointMass(inertia, share / 20, point);
      this.volume += share;
    };
    for (let face = 0; face < end; face += faces[face + LENGTH]) this.forEachTriangle(face, addTetrahedron);
    if (!(this.volume > 0)) return;
    scale(centroid, centroid, 1 / this.volume);
    addPointMass(inertia, -this.volume, centroid);
  }

  /**
   * Visits points of the cuts that face `up`, each with an area as seen from there. Their sums are exact for quadratics.
   * A cut's areas are multiplied by the weight at its middle.
   */
  sampleCuts(up: XYZ, weightAt: (middle: XYZ) => number, visit: (point: XYZ, area: number) => void): void {
    const { faces, end } = this;
    const corners = [a, b, c];
    let weight = 0;
    const sample = (): void => {
      const third = (weight * dot(up, cross(area, subtract(area, b, a), subtract(sum, c, a)))) / 6;
      for (let k = 0; k < 3 && third > 0; k++)
        visit(scale(sum, addScaled(sum, corners[k], corners[(k + 1) % 3], 1), 0.5), third);
    };
    for (let face = 0; face < end; face += faces[face + LENGTH]) {
      if (faces[face + IN_CUT] === 0) continue;
      weight = weightAt(this.middleOf(face));
      this.forEachTriangle(face, sample);
    }
  }
}
