/** Convex cores with corners: hulls, polygons and the axes of capsules. */

import { Z_AXIS } from '../math/axes.ts';
import { furthestOf } from '../math/furthest.ts';
import type { int } from '../math/int.ts';
import { add, cross, dot, length, load, loaded, normalize, store, subtract, Vec, type XYZ } from '../math/vec.ts';
import { CONVEX, type Convex, cornerOrFirst, FACE_CORNERS, type Face, type Pen, UNKNOWN } from './geometry.ts';
import { type Ray, stretch } from './ray.ts';

/** A plane is four numbers of an array: its outward unit normal, and its offset from the origin. */
export const PLANE_NUMBERS = 4;

/** With more corners than this, climbing from corner to corner to the furthest is quicker than trying them all. */
const MANY_CORNERS = 32;

/**
 * A wedge is a face as one of its corners sees it. That of a triangle has the next corner in its low bits, and the last one
 * above them. That of any other face is the complement of where the face is in `links`.
 */
const CORNER_BITS = 15;
const CORNER = (1 << CORNER_BITS) - 1;
/** The places of a face's number, of how many corners it has, and of those. */
const [NUMBER, LENGTH, CORNERS] = [0, 1, 2];

const point = new Vec();

/** The outward normal of a face, by Newell's method. A face of two corners is a side of a polygon. */
function faceNormal(corners: readonly XYZ[]): Vec {
  const [normal, u, v] = [new Vec(), new Vec(), new Vec()];
  if (corners.length === 2) cross(normal, subtract(u, corners[1], corners[0]), Z_AXIS);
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
  readonly outerRadius: number;
  /** Three numbers each. */
  readonly corners: Float64Array;
  readonly cornerCount: int;
  /** One for each face. */
  readonly planes: Float64Array;
  /** If it is a part of a concave polygon: the stretches of its sides that are on the whole one's outline. */
  outerSides: readonly (readonly XYZ[])[] | null = null;
  /**
   * Corner i has the wedges from `links[i]` up to `links[i + 1]`, and after the last come the faces. A pile of hulls is limited by
   * memory, so a search among triangles reads nothing but wedges and corners.
   */
  readonly links: Int32Array;
  private readonly climbs: boolean;
  private faceLists: number[][] | null = null;

  /** `faces` are as the property of that name gives them. */
  constructor(corners: readonly XYZ[], faces: readonly (readonly number[])[], radius = 0) {
    const { half } = this;
    const [cornerNumbers, planeNumbers] = [3 * corners.length, PLANE_NUMBERS * faces.length];
    const wedges = faces.reduce((total, { length }) => total + length, 0);
    const linkNumbers = corners.length + 1 + 2 * wedges + CORNERS * faces.length;
    const buffer = new ArrayBuffer(8 * (cornerNumbers + planeNumbers) + 4 * linkNumbers);
    this.radius = radius;
    this.cornerCount = corners.length;
    this.corners = new Float64Array(buffer, 0, cornerNumbers);
    this.planes = new Float64Array(buffer, 8 * cornerNumbers, planeNumbers);
    this.links = new Int32Array(buffer, 8 * (cornerNumbers + planeNumbers));
    corners.forEach((corner, i) => {
      store(this.corners, i, corner);
      for (const axis of ['x', 'y', 'z'] as const) half[axis] = Math.max(half[axis], Math.abs(corner[axis]));
    });
    let nearest = faces.length > 0 ? Number.POSITIVE_INFINITY : 0;
    faces.forEach((face, index) => {
      const normal = faceNormal(face.map((i) => corners[i]));
      const offset = face.reduce((most, i) => Math.max(most, dot(normal, corners[i])), 0);
      this.planes.set([normal.x, normal.y, normal.z, offset], PLANE_NUMBERS * index);
      nearest = Math.min(nearest, offset);
    });
    this.climbs = this.link(faces) >= 3 && corners.length > MANY_CORNERS;
    this.outerRadius = corners.reduce((most, corner) => Math.max(most, length(corner)), 0) + radius;
    this.thickness = 2 * (nearest + radius);
  }

  /** Fills `links`. Returns the fewest faces that any corner has. */
  private link(faces: readonly (readonly number[])[]): number {
    const { links, cornerCount } = this;
    for (const face of faces) for (const corner of face) links[corner]++;
    const fewest = links.subarray(0, cornerCount).reduce((least, count) => Math.min(least, count));
    // Each starts as the end of its corner's wedges, which are filled in backwards.
    links[0] += cornerCount + 1;
    for (let i = 1; i <= cornerCount; i++) links[i] += links[i - 1];
    for (let index = faces.length - 1, at = links.length; index >= 0; index--) {
      const face = faces[index];
      const isPacked = face.length === 3 && cornerCount <= CORNER;
      at -= CORNERS + face.length;
      links.set([index, face.length, ...face], at);
      for (let i = 0; i < face.length; i++)
        links[--links[face[i]]] = isPacked ? face[(i + 1) % 3] | (face[(i + 2) % 3] << CORNER_BITS) : ~at;
    }
    return fewest;
  }

  /** The corners of each face, counter-clockwise from outside. In 2D a face is a side, and they run counter-clockwise. */
  get faces(): readonly (readonly number[])[] {
    this.faceLists ??= this.listFaces();
    return this.faceLists;
  }

  private listFaces(): number[][] {
    const { links } = this;
    const faces: number[][] = [];
    for (let at = links[this.cornerCount]; at < links.length; at += CORNERS + links[at + LENGTH])
      faces.push([...links.subarray(at + CORNERS, at + CORNERS + links[at + LENGTH])]);
    return faces;
  }

  /** The two corners of each edge, once. It is made anew on each call. @uncompiled */
  edges(): [number, number][] {
    const count = this.cornerCount;
    const keys = new Set(count === 2 ? [1] : []);
    for (const face of this.faces) {
      face.forEach((i, k) => {
        const j = face[(k + 1) % face.length];
        keys.add(Math.min(i, j) * count + Math.max(i, j));
      });
    }
    return Array.from(keys, (key) => [Math.floor(key / count), key % count]);
  }

  private furthestCorner(direction: XYZ, near: int): int {
    const start = cornerOrFirst(near, this.cornerCount);
    return this.climbs ? this.climb(direction, start) : furthestOf(this.corners, this.cornerCount, direction, start);
  }

  /** On a convex solid, a corner that is the furthest of its own faces is the furthest of all. */
  private climb({ x, y, z }: XYZ, near: int): int {
    const { corners, links } = this;
    let best = near;
    let most = corners[3 * best] * x + corners[3 * best + 1] * y + corners[3 * best + 2] * z;
    for (let here = -1; here !== best; ) {
      here = best;
      for (let i = links[here], end = links[here + 1]; i < end; i++) {
        const wedge = links[i];
        for (let k = wedge < 0 ? links[~wedge + LENGTH] : 1; k > 0; k--) {
          const corner = wedge < 0 ? links[~wedge + CORNERS + k - 1] : wedge & CORNER;
          const along = corners[3 * corner] * x + corners[3 * corner + 1] * y + corners[3 * corner + 2] * z;
          if (along > most) {
            most = along;
            best = corner;
          }
        }
      }
    }
    return best;
  }

  support(direction: XYZ, out: Vec, near: int): int {
    const corner = this.furthestCorner(direction, near);
    load(out, this.corners, corner);
    return corner;
  }

  corner(index: int, out: Vec): int {
    const corner = cornerOrFirst(index, this.cornerCount);
    load(out, this.corners, corner);
    return corner;
  }

  /** The wedge of a corner that most nearly faces a direction. */
  private wedgeFacing({ x, y, z }: XYZ, corner: int): int {
    const { corners, planes, links } = this;
    const fromX = corners[3 * corner];
    const fromY = corners[3 * corner + 1];
    const fromZ = corners[3 * corner + 2];
    let best = links[links[corner]];
    let most = -Number.MAX_VALUE;
    for (let i = links[corner], end = links[corner + 1]; i < end; i++) {
      const wedge = links[i];
      let along = 0;
      let squared = 1;
      if (wedge < 0) {
        const at = PLANE_NUMBERS * links[~wedge + NUMBER];
        along = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z;
      } else {
        const next = 3 * (wedge & CORNER);
        const last = 3 * (wedge >> CORNER_BITS);
        const ux = corners[next] - fromX;
        const uy = corners[next + 1] - fromY;
        const uz = corners[next + 2] - fromZ;
        const vx = corners[last] - fromX;
        const vy = corners[last + 1] - fromY;
        const vz = corners[last + 2] - fromZ;
        const nx = uy * vz - uz * vy;
        const ny = uz * vx - ux * vz;
        const nz = ux * vy - uy * vx;
        along = nx * x + ny * y + nz * z;
        squared = nx * nx + ny * ny + nz * nz || 1;
      }
      // The signed square orders them as the cosine does. A branch on it could not be predicted.
      const facing = (along * Math.abs(along)) / squared;
      best ^= (best ^ wedge) & (0 - +(facing > most));
      most = Math.max(most, facing);
    }
    return best;
  }

  face(direction: XYZ, out: Face, top: int): void {
    const { corners, links } = this;
    const corner = top === UNKNOWN ? this.furthestCorner(direction, 0) : top;
    const wedge = this.wedgeFacing(direction, corner);
    if (wedge < 0) {
      this.copyFace(~wedge + CORNERS, links[~wedge + LENGTH], corner, out);
      return;
    }
    const next = wedge & CORNER;
    const last = wedge >> CORNER_BITS;
    // The lowest number goes first, so that the order does not flicker with the furthest corner.
    const place = (+(next < corner) | +(last < corner)) << +(next < last);
    store(out.corners, place, load(point, corners, corner));
    store(out.corners, place === 2 ? 0 : place + 1, load(point, corners, next));
    store(out.corners, place === 0 ? 2 : place - 1, load(point, corners, last));
    out.count = 3;
  }

  /** Of too many corners, an even selection is given, from `corner` on. */
  private copyFace(start: int, length: int, corner: int, out: Face): void {
    const { corners, links } = this;
    const isWhole = length <= FACE_CORNERS;
    let first: int = 0;
    while (!isWhole && links[start + first] !== corner) first++;
    out.count = isWhole ? length : FACE_CORNERS;
    for (let i = 0; i < out.count; i++) {
      const k = isWhole ? i : first + (((i * length) / FACE_CORNERS) | 0);
      store(out.corners, i, load(point, corners, links[start + (k < length ? k : k - length)]));
    }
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
    if (this.outerSides) for (const [from, to] of this.outerSides) pen.line(from, to);
    else for (const [i, j] of this.edges()) pen.line(loaded(this.corners, i), loaded(this.corners, j));
  }
}
