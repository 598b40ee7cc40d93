/** Two-sided surfaces of many facets: the triangles of meshes and heightfields, and the segments of chains. */
import { BOX, BoxTree, boxesOverlap } from '../math/box-tree.ts';
import type { IntList } from '../math/int-list.ts';
import { DONE, RayWalk } from '../math/ray-walk.ts';
import {
  addScaled,
  copy,
  cross,
  dot,
  length,
  load,
  normalize,
  ORIGIN,
  set,
  store,
  subtract,
  Vec,
  type XYZ,
} from '../math/vec.ts';
import { COMPOSITE, type Composite, type Pen } from './geometry.ts';
import { PLANE_NUMBERS, Polytope } from './polytope.ts';
import type { Ray } from './ray.ts';

/** Of an edge's length: a facet reaches this far beyond its edges, so that no ray slips between two. */
const OVERLAP = 1e-10;

/** A sine. Corners this nearly level across a normal make one feature. */
const LEVEL = 1e-3;
/** A sine. A slighter rise is the rounding of a model's numbers. */
const LEAST_RISE = 1e-5;
/** A sine. A normal along which the surface rises more steeply says little of which way the surface faces. */
const STEEP = 0.7;
/** What a contact's normal is to the surface: that of a facet, that of a true edge or corner, or one that it has not. */
export const [ON_FACE, ON_EDGE, TURNED] = [0, 1, 2];

const [walk, boxWalk] = [new RayWalk(), new RayWalk()];
const [u, v, point, steepest] = [new Vec(), new Vec(), new Vec(), new Vec()];

/** Whether a point is straight above or below a child. */
export function isOverFacet({ corners, planes }: Polytope, { x, y, z }: XYZ): boolean {
  const last = corners.length - 3;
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
        : planes[0] * (edgeY * offZ - edgeZ * offY) +
          planes[1] * (edgeZ * offX - edgeX * offZ) +
          planes[2] * (edgeX * offY - edgeY * offX);
    if (inward < -OVERLAP * (edgeX * edgeX + edgeY * edgeY + edgeZ * edgeZ)) return false;
  }
  return true;
}

export class Facets implements Composite {
  readonly kind = COMPOSITE;
  readonly radius = 0;
  readonly thickness = 0;
  readonly half: XYZ;
  /** Three numbers each. No two are alike. */
  readonly vertices: Float64Array;
  /** `order` vertices for each facet. */
  readonly indices: Int32Array;
  /** 2 for segments, 3 for triangles. */
  readonly order: number;
  readonly tree = new BoxTree();
  /** Each facet's number as it was given, if any has been dropped. */
  givenAs: Int32Array | null = null;
  /** How many of those make one part: two for the cell of a heightfield. */
  facetsToAPart = 1;
  /** The facets at vertex i are in `fans`, from `fanStarts[i]` up to `fanStarts[i + 1]`. */
  private readonly fanStarts: Int32Array;
  private readonly fans: Int32Array;
  /** The one child there is, and the facet that it now stands for. */
  private readonly facet: Polytope;
  private selected = -1;

  constructor(vertices: Float64Array, indices: Int32Array, order: number, half: XYZ) {
    this.vertices = vertices;
    this.indices = indices;
    this.order = order;
    this.half = half;
    const front = [0, 1, 2].slice(0, order);
    this.facet = new Polytope(new Array(order).fill(ORIGIN), [front, [...front].reverse()]);
    this.facet.isFacet = true;

    const starts = new Int32Array(vertices.length / 3 + 1);
    for (let i = 0; i < indices.length; i++) starts[indices[i]]++;
    for (let i = 1; i < starts.length; i++) starts[i] += starts[i - 1];
    this.fans = new Int32Array(indices.length);
    for (let i = indices.length - 1; i >= 0; i--) this.fans[--starts[indices[i]]] = i / order;
    this.fanStarts = starts;

    // In a new tree, each leaf has the number of its item.
    const box = new Float64Array(BOX);
    for (let index = 0; index < indices.length / order; index++) {
      box.fill(Number.POSITIVE_INFINITY, 0, 3).fill(Number.NEGATIVE_INFINITY, 3);
      for (let i = order * index; i < order * (index + 1); i++) {
        for (let k = 0; k < 3; k++) {
          box[k] = Math.min(box[k], vertices[3 * indices[i] + k]);
          box[k + 3] = Math.max(box[k + 3], vertices[3 * indices[i] + k]);
        }
      }
      this.tree.add(index, box, 0);
    }
    this.tree.refresh();
  }

  query(box: Float64Array, out: IntList): void {
    this.tree.query(box, 0, out);
  }

  sweep(path: Ray, half: XYZ, visit: (child: number) => void): void {
    copy(boxWalk.half, half);
    boxWalk.begin(this.tree, path);
    for (let child = boxWalk.next(this.tree, path); child !== DONE; child = boxWalk.next(this.tree, path)) visit(child);
  }

  overlaps(index: number, box: Float64Array): boolean {
    return boxesOverlap(this.tree.boxes, BOX * index, box, 0);
  }

  child(index: number): Polytope {
    const { facet, vertices, indices, order } = this;
    if (index === this.selected) return facet;
    this.selected = index;
    const { corners, planes } = facet;
    for (let i = 0; i < order; i++) {
      store(corners, i, load(u, vertices, indices[order * index + i]));
    }
    subtract(u, load(u, corners, 1), load(point, corners, 0));
    if (order === 3) subtract(v, load(v, corners, 2), point);
    else {
      v.x = v.y = 0;
      v.z = 1;
    }
    const { x, y, z } = normalize(u, cross(u, u, v));
    planes[0] = x;
    planes[1] = y;
    planes[2] = z;
    planes[3] = x * point.x + y * point.y + z * point.z;
    for (let k = 0; k < PLANE_NUMBERS; k++) planes[PLANE_NUMBERS + k] = 0 - planes[k];
    return facet;
  }

  partOf(index: number): number {
    return Math.floor((this.givenAs?.[index] ?? index) / this.facetsToAPart);
  }

  castRay(ray: Ray): boolean {
    ray.child = DONE;
    walk.begin(this.tree, ray);
    for (let index = walk.next(this.tree, ray); index !== DONE; index = walk.next(this.tree, ray))
      this.tryFacet(index, ray);
    return ray.child !== DONE;
  }

  /** Shortens the ray if it hits this facet. Of facets hit at the same distance, the first counts. */
  protected tryFacet(index: number, ray: Ray): void {
    const { origin, direction, normal } = ray;
    const facet = this.child(index);
    const { planes } = facet;
    const descent = -(planes[0] * direction.x + planes[1] * direction.y + planes[2] * direction.z);
    const distance = (planes[0] * origin.x + planes[1] * origin.y + planes[2] * origin.z - planes[3]) / descent;
    if (descent === 0 || distance < 0 || distance > ray.distance) return;
    if (distance === ray.distance && ray.child !== DONE && ray.child < index) return;
    point.x = origin.x + distance * direction.x;
    point.y = origin.y + distance * direction.y;
    point.z = origin.z + distance * direction.z;
    if (!isOverFacet(facet, point)) return;
    ray.child = index;
    ray.distance = distance + 0;
    const side = descent > 0 ? 0 : PLANE_NUMBERS;
    normal.x = planes[side];
    normal.y = planes[side + 1];
    normal.z = planes[side + 2];
  }

  /**
   * Judges a normal out of the child last asked for, towards a shape with this centre. One that the surface has not is
   * turned: to that of the edge beside it if there is one, and else to the child's own.
   */
  survey(normal: Vec, center: XYZ): number {
    const { corners, planes } = this.facet;
    const top = this.facet.furthestCorner(normal);
    const verdict = this.findRise(normal);
    if (verdict === ON_EDGE) return verdict;
    if (verdict === ON_FACE) {
      const sense = planes[0] * normal.x + planes[1] * normal.y + planes[2] * normal.z < 0 ? PLANE_NUMBERS : 0;
      set(normal, planes[sense], planes[sense + 1], planes[sense + 2]);
      return verdict;
    }
    const side = planes[0] * center.x + planes[1] * center.y + planes[2] * center.z < planes[3] ? PLANE_NUMBERS : 0;
    const rise = dot(normal, steepest);
    normalize(normal, addScaled(normal, normal, steepest, -rise));
    subtract(u, load(u, corners, this.facet.furthestCorner(normal)), load(v, corners, top));
    const onRidge = rise < STEEP && dot(u, normal) <= LEVEL * length(u) && this.findRise(normal) === ON_EDGE;
    if (onRidge) return ON_EDGE;
    set(normal, planes[side], planes[side + 1], planes[side + 2]);
    return TURNED;
  }

  /** Whether a neighbour rises along the normal from the feature that it touches. If so, `steepest` is the way up. */
  private findRise(normal: XYZ): number {
    const { vertices, indices, order, fans, fanStarts, facet } = this;
    const { corners } = facet;
    // The feature that was touched: the top corner, with the edge `u` if another corner is level with it.
    const top = facet.furthestCorner(normal);
    const vertex = indices[order * this.selected + top];
    let partner = -1;
    let level = 0;
    load(point, corners, top);
    for (let i = 0; i < order; i++) {
      const { x, y, z } = subtract(v, load(v, corners, i), point);
      const drop = x * normal.x + y * normal.y + z * normal.z;
      if (i === top || drop * drop > LEVEL * LEVEL * (x * x + y * y + z * z)) continue;
      level++;
      partner = indices[order * this.selected + i];
      copy(u, v);
    }
    if (level === order - 1) return ON_FACE;

    let rise = LEAST_RISE;
    for (let k = fanStarts[vertex]; k < fanStarts[vertex + 1]; k++) {
      if (fans[k] === this.selected) continue;
      const first = order * fans[k];
      if (
        partner >= 0 &&
        indices[first] !== partner &&
        indices[first + 1] !== partner &&
        indices[first + 2] !== partner
      )
        continue;
      for (let i = first; i < first + order; i++) {
        if (indices[i] === vertex || indices[i] === partner) continue;
        subtract(v, load(v, vertices, indices[i]), point);
        // From an edge, the slope is taken square to it.
        if (partner >= 0) cross(v, cross(v, u, v), u);
        const sine = dot(normalize(v, v), normal);
        if (sine <= rise) continue;
        rise = sine;
        copy(steepest, v);
      }
    }
    return rise > LEAST_RISE ? TURNED : ON_EDGE;
  }

  /** Each edge once, from its lower vertex. */
  outline(pen: Pen): void {
    const { vertices, indices, order, fans, fanStarts } = this;
    const drawnFrom = new Int32Array(fanStarts.length).fill(-1);
    for (let from = 0; from < fanStarts.length - 1; from++) {
      for (let k = fanStarts[from]; k < fanStarts[from + 1]; k++) {
        for (let i = order * fans[k]; i < order * (fans[k] + 1); i++) {
          const to = indices[i];
          if (to <= from || drawnFrom[to] === from) continue;
          drawnFrom[to] = from;
          pen.line(load(u, vertices, from), load(v, vertices, to));
        }
      }
    }
  }
}
