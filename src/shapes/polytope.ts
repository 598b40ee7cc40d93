/** Convex cores with corners: hulls, polygons, the triangles and segments of meshes, and the axes of capsules. */
import { add, cross, dot, load, loaded, normalize, store, subtract, Vec, vec, type XYZ } from '../math/vec.ts';
import { CONVEX, type Convex, FACE_CORNERS, type Face, type Pen } from './geometry.ts';
import { type Ray, stretch } from './ray.ts';
import type { Seams } from './seams.ts';

/** A plane is four numbers of an array: its outward unit normal, and its offset from the origin. */
export const PLANE_NUMBERS = 4;

/** The outward normal of a face, by Newell's method. A face of two corners is a side of a polygon. */
export function faceNormal(corners: readonly XYZ[]): Vec {
  const [normal, u, v] = [new Vec(), new Vec(), new Vec()];
  if (corners.length === 2) cross(normal, subtract(u, corners[1], corners[0]), vec(0, 0, 1));
  for (let i = 2; i < corners.length; i++) {
    add(normal, normal, cross(u, subtract(u, corners[i - 1], corners[0]), subtract(v, corners[i], corners[0])));
  }
  return normalize(normal, normal);
}

export class Polytope implements Convex {
  readonly kind = CONVEX;
  readonly half = new Vec();
  readonly radius: number;
  readonly thickness: number;
  /** Three numbers each. */
  readonly corners: Float64Array;
  /** The corners of each face, counter-clockwise from outside. In 2D a face is a side, and they run counter-clockwise. */
  readonly faces: readonly (readonly number[])[];
  /** One for each face. */
  readonly planes: Float64Array;
  /** Set if it is a piece of a larger surface. */
  seams: Seams | null = null;
  /** The faces that meet at each corner. */
  private readonly facesAt: number[][];

  constructor(corners: readonly XYZ[], faces: readonly (readonly number[])[], radius = 0) {
    const { half } = this;
    this.radius = radius;
    this.faces = faces;
    this.corners = new Float64Array(3 * corners.length);
    this.planes = new Float64Array(PLANE_NUMBERS * faces.length);
    this.facesAt = corners.map(() => []);
    corners.forEach((corner, i) => {
      store(this.corners, i, corner);
      for (const axis of ['x', 'y', 'z'] as const) half[axis] = Math.max(half[axis], Math.abs(corner[axis]));
    });
    let nearest = faces.length > 0 ? Number.POSITIVE_INFINITY : 0;
    faces.forEach((face, index) => {
      const normal = faceNormal(face.map((i) => corners[i]));
      const offset = face.reduce((most, i) => Math.max(most, dot(normal, corners[i])), 0);
      this.planes.set([normal.x, normal.y, normal.z, offset], PLANE_NUMBERS * index);
      for (const i of face) this.facesAt[i].push(index);
      nearest = Math.min(nearest, offset);
    });
    this.thickness = 2 * (nearest + radius);
  }

  /** The two corners of each edge, once. It is made anew on each call. */
  edges(): [number, number][] {
    const count = this.corners.length / 3;
    const keys = new Set(count === 2 ? [1] : []);
    for (const face of this.faces) {
      face.forEach((i, k) => {
        const j = face[(k + 1) % face.length];
        keys.add(Math.min(i, j) * count + Math.max(i, j));
      });
    }
    return Array.from(keys, (key) => [Math.floor(key / count), key % count]);
  }

  furthestCorner({ x, y, z }: XYZ): number {
    const { corners } = this;
    let best = 0;
    let most = corners[0] * x + corners[1] * y + corners[2] * z;
    for (let at = 3, i = 1; at < corners.length; at += 3, i++) {
      const along = corners[at] * x + corners[at + 1] * y + corners[at + 2] * z;
      if (along <= most) continue;
      most = along;
      best = i;
    }
    return best;
  }

  support(direction: XYZ, out: Vec): void {
    load(out, this.corners, this.furthestCorner(direction));
  }

  face(direction: XYZ, out: Face): void {
    const { planes } = this;
    const corner = this.furthestCorner(direction);
    const candidates = this.facesAt[corner];
    let best = 0;
    let most = Number.NEGATIVE_INFINITY;
    for (let i = 0; i < candidates.length; i++) {
      const at = PLANE_NUMBERS * candidates[i];
      const along = planes[at] * direction.x + planes[at + 1] * direction.y + planes[at + 2] * direction.z;
      if (along <= most) continue;
      most = along;
      best = candidates[i];
    }
    const face = this.faces[best];
    const { length } = face;
    // Of too many corners, an even selection is given.
    const first = length > FACE_CORNERS ? face.indexOf(corner) : 0;
    const count = Math.min(length, FACE_CORNERS);
    for (let i = 0; i < count; i++) {
      load(out.corners[i], this.corners, face[count === length ? i : (first + (((i * length) / count) | 0)) % length]);
    }
    out.count = count;
  }

  castRay(ray: Ray): boolean {
    const { planes } = this;
    stretch.begin(ray);
    for (let at = 0; at < planes.length && stretch.enter <= stretch.leave; at += PLANE_NUMBERS) {
      stretch.behind(ray, planes[at], planes[at + 1], planes[at + 2], planes[at + 3]);
    }
    return stretch.end(ray);
  }

  outline(pen: Pen): void {
    if (this.seams) this.seams.outline(pen);
    else for (const [i, j] of this.edges()) pen.line(loaded(this.corners, i), loaded(this.corners, j));
  }
}
