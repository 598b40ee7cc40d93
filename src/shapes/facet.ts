/** One triangle of a mesh, or one segment of a chain: a convex core with two sides and no inside. */
import { furthestOf } from '../math/furthest.ts';
import type { int } from '../math/int.ts';
import { addScaled, copy, load, loaded, ORIGIN, store, Vec, type XYZ } from '../math/vec.ts';
import { CONVEX, type Convex, cornerOrFirst, type Face, type Pen } from './geometry.ts';
import type { Ray } from './ray.ts';

/** Of an edge's length: a facet reaches this far beyond its edges, so that no ray slips between two. */
const OVERLAP = 1e-10;

const point = new Vec();

/** Unlike other geometries it is reused: `take` makes it any facet of any surface. */
export class Facet implements Convex {
  readonly kind = CONVEX;
  readonly half: XYZ = ORIGIN;
  readonly radius = 0;
  readonly thickness = 0;
  /** Its number in its surface, and how many corners it has. */
  index: int = 0;
  order: int = 0;
  readonly corners = new Float64Array(9);
  /** The unit normal of its front, and that plane's offset from the origin. */
  readonly plane = new Float64Array(4);
  /** Whether the point that it last covered was on its edge. */
  atEdge = false;

  take(vertices: Float64Array, indices: Int32Array, order: int, index: int): Facet {
    const first = order * index;
    return this.takeCorners(
      vertices,
      3 * indices[first],
      3 * indices[first + 1],
      3 * indices[first + order - 1],
      order,
      index,
    );
  }

  /** The same, given where its corners start. A segment's third is its second. */
  takeCorners(vertices: Float64Array, a: int, b: int, c: int, order: int, index: int): Facet {
    const { corners, plane } = this;
    this.index = index;
    this.order = order;
    const x = vertices[a];
    const y = vertices[a + 1];
    const z = vertices[a + 2];
    const ux = vertices[b] - x;
    const uy = vertices[b + 1] - y;
    const uz = vertices[b + 2] - z;
    const vx = order === 3 ? vertices[c] - x : 0;
    const vy = order === 3 ? vertices[c + 1] - y : 0;
    const vz = order === 3 ? vertices[c + 2] - z : 1;
    const nx = uy * vz - uz * vy;
    const ny = uz * vx - ux * vz;
    const nz = ux * vy - uy * vx;
    const size = Math.sqrt(nx * nx + ny * ny + nz * nz) || 1;
    for (let k = 0; k < 3; k++) {
      corners[k] = vertices[a + k];
      corners[3 + k] = vertices[b + k];
      corners[6 + k] = vertices[c + k];
    }
    plane[0] = nx / size;
    plane[1] = ny / size;
    plane[2] = nz / size;
    plane[3] = plane[0] * x + plane[1] * y + plane[2] * z;
    return this;
  }

  /** The mean of its corners. */
  middle(out: Vec): Vec {
    copy(out, ORIGIN);
    for (let i = 0; i < this.order; i++) addScaled(out, out, load(point, this.corners, i), 1 / this.order);
    return out;
  }

  /** The outward normal of its back, or else of its front. */
  normalOf(out: Vec, back: boolean): Vec {
    const { plane } = this;
    out.x = back ? 0 - plane[0] : plane[0];
    out.y = back ? 0 - plane[1] : plane[1];
    out.z = back ? 0 - plane[2] : plane[2];
    return out;
  }

  /** Whether a direction comes out of its back. */
  backsOn({ x, y, z }: XYZ): boolean {
    const { plane } = this;
    return plane[0] * x + plane[1] * y + plane[2] * z < 0;
  }

  hasBehind({ x, y, z }: XYZ): boolean {
    const { plane } = this;
    return plane[0] * x + plane[1] * y + plane[2] * z < plane[3];
  }

  /** Whether a point is straight above or below it. */
  covers({ x, y, z }: XYZ): boolean {
    const { corners, plane } = this;
    const last = 3 * (this.order - 1);
    this.atEdge = false;
    for (let to = 0, from = last; to <= last; from = to, to += 3) {
      const edgeX = corners[to] - corners[from];
      const edgeY = corners[to + 1] - corners[from + 1];
      const edgeZ = corners[to + 2] - corners[from + 2];
      const offX = x - corners[from];
      const offY = y - corners[from + 1];
      const offZ = z - corners[from + 2];
      const inward =
        last === 3
          ? edgeX * offX + edgeY * offY
          : plane[0] * (edgeY * offZ - edgeZ * offY) +
            plane[1] * (edgeZ * offX - edgeX * offZ) +
            plane[2] * (edgeX * offY - edgeY * offX);
      const slack = OVERLAP * (edgeX * edgeX + edgeY * edgeY + edgeZ * edgeZ);
      if (inward > slack) continue;
      if (inward < -slack) return false;
      this.atEdge = true;
    }
    return true;
  }

  /** Of corners that are level, `near` is preferred. */
  furthestCorner(direction: XYZ, near: int): int {
    return furthestOf(this.corners, this.order, direction, cornerOrFirst(near, this.order));
  }

  support(direction: XYZ, out: Vec, near: int): int {
    return this.corner(this.furthestCorner(direction, near), out);
  }

  corner(index: int, out: Vec): int {
    const corner = cornerOrFirst(index, this.order);
    load(out, this.corners, corner);
    return corner;
  }

  face(direction: XYZ, out: Face, _top: int): void {
    const { corners, order } = this;
    const back = this.backsOn(direction);
    for (let i = 0; i < order; i++) store(out.corners, i, load(point, corners, back ? order - 1 - i : i));
    out.count = order;
  }

  castRay(ray: Ray): boolean {
    return this.intercept(ray);
  }

  /** It becomes the ray's `child`. Of facets hit at the same distance, the first counts. */
  intercept(ray: Ray): boolean {
    const { origin, direction } = ray;
    const { plane, index } = this;
    const descent = -(plane[0] * direction.x + plane[1] * direction.y + plane[2] * direction.z);
    const distance = (plane[0] * origin.x + plane[1] * origin.y + plane[2] * origin.z - plane[3]) / descent;
    if (descent === 0 || distance < 0 || distance > ray.distance) return false;
    if (distance === ray.distance && ray.child >= 0 && ray.child < index) return false;
    point.x = origin.x + distance * direction.x;
    point.y = origin.y + distance * direction.y;
    point.z = origin.z + distance * direction.z;
    if (!this.covers(point)) return false;
    ray.child = index;
    ray.distance = distance + 0;
    this.normalOf(ray.normal, !(descent > 0));
    return true;
  }

  outline(pen: Pen): void {
    for (let i = 0; i < this.order; i++)
      for (let k = 0; k < i; k++) pen.line(loaded(this.corners, k), loaded(this.corners, i));
  }
}
