/** Two-sided surfaces of many facets: the triangles of meshes and heightfields, and the segments of chains. */

import { BOX, BoxTree } from '../math/box-tree.ts';
import type { int } from '../math/int.ts';
import type { IntList } from '../math/int-list.ts';
import { DONE } from '../math/ray-walk.ts';
import {
  addScaled,
  copy,
  cross,
  dot,
  length,
  load,
  loaded,
  normalize,
  ORIGIN,
  subtract,
  Vec,
  type XYZ,
} from '../math/vec.ts';
import { endOf, startOf, WideTree } from '../math/wide-tree.ts';
import { Facet } from './facet.ts';
import { COMPOSITE, type Composite, type Pen } from './geometry.ts';
import { Polytope } from './polytope.ts';
import { aimBeside, Ray } from './ray.ts';

/** A sine. Corners this nearly level across a normal make one feature. */
const LEVEL = 1e-3;
/** A sine. A slighter rise is the rounding of a model's numbers. */
const LEAST_RISE = 1e-5;
/** A sine. A normal along which the surface rises more steeply says little of which way the surface faces. */
const STEEP = 0.7;
/** Of the lengths involved: far more than rounding, and than the overlap of facets. */
const SLACK = 1e-8;
/** A record is where a facet's corners start among the vertices, and its number. */
const [INDEX, RECORD] = [3, 4];
/**
 * What a contact's normal is to the surface: that of a facet, that of a true edge or corner, or one that it has not. It is
 * in doubt where the facets that are joined there leave a side open, as at a crack or a T-junction, or are too narrow to feel.
 */
export const [ON_FACE, ON_EDGE, TURNED, IN_DOUBT] = [0, 1, 2, 3];

const [u, v, point, steepest] = [new Vec(), new Vec(), new Vec(), new Vec()];

const facet = new Facet();
const again = new Ray();

/** Whether the box of the corners that start at `a`, `b` and `c` overlaps another. */
function boxOverlaps(vertices: Float64Array, a: int, b: int, c: int, box: Float64Array): boolean {
  let apart: int = 0;
  for (let k = 0; k < 3; k++) {
    const low = box[k];
    const high = box[k + 3];
    apart |= +(vertices[a + k] < low) & +(vertices[b + k] < low) & +(vertices[c + k] < low);
    apart |= +(vertices[a + k] > high) & +(vertices[b + k] > high) & +(vertices[c + k] > high);
  }
  return apart === 0;
}

function isNarrow({ corners, order }: Facet, width: number): boolean {
  subtract(u, load(u, corners, 1), load(point, corners, 0));
  if (order === 2) return dot(u, u) < width * width;
  subtract(v, load(v, corners, 2), point);
  const longest = Math.max(Math.max(dot(u, u), dot(v, v)), dot(subtract(point, u, v), point));
  return dot(cross(point, u, v), point) < width * width * longest;
}

/** A line that passes one edge of a triangle plainly on its left and another on its right misses it. */
function isMissed(vertices: Float64Array, a: int, b: int, c: int, { origin, direction }: Ray): boolean {
  const { x, y, z } = direction;
  const ux = vertices[b] - vertices[a];
  const uy = vertices[b + 1] - vertices[a + 1];
  const uz = vertices[b + 2] - vertices[a + 2];
  const vx = vertices[c] - vertices[a];
  const vy = vertices[c + 1] - vertices[a + 1];
  const vz = vertices[c + 2] - vertices[a + 2];
  const px = origin.x - vertices[a];
  const py = origin.y - vertices[a + 1];
  const pz = origin.z - vertices[a + 2];
  // The line's moment about the first corner gives the crossing's weights, times their sum (Möller and Trumbore, 1997).
  const mx = py * z - pz * y;
  const my = pz * x - px * z;
  const mz = px * y - py * x;
  const s = -(mx * vx + my * vy + mz * vz);
  const t = mx * ux + my * uy + mz * uz;
  const rest = x * (uy * vz - uz * vy) + y * (uz * vx - ux * vz) + z * (ux * vy - uy * vx) - s - t;
  const size = Math.abs(ux) + Math.abs(uy) + Math.abs(uz) + Math.abs(vx) + Math.abs(vy) + Math.abs(vz);
  const slack = SLACK * size * (size + Math.abs(px) + Math.abs(py) + Math.abs(pz));
  const left = +(s > slack) | +(t > slack) | +(rest > slack);
  const right = +(s < -slack) | +(t < -slack) | +(rest < -slack);
  return (left & right) !== 0;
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
  readonly order: int;
  /** Each facet's number as it was given, if any has been dropped. */
  givenAs: Int32Array | null = null;
  /** How many of those make one part: two for the cell of a heightfield. */
  facetsToAPart = 1;
  /** From `fanStarts[i]` up to `fanStarts[i + 1]`, `fans` has two vertices for each facet at vertex i: the one after it and the one before. */
  readonly fanStarts: Int32Array;
  readonly fans: Int32Array;
  private readonly tree: WideTree;
  /** One for each place in the tree. A ray mostly waits for memory, and this spares it one wait in three. */
  private readonly records: Int32Array;

  constructor(vertices: Float64Array, indices: Int32Array, order: number, half: XYZ) {
    this.vertices = vertices;
    this.indices = indices;
    this.order = order;
    this.half = half;

    const starts = new Int32Array(vertices.length / 3 + 1);
    for (let i = 0; i < indices.length; i++) starts[indices[i]] += 2;
    for (let i = 1; i < starts.length; i++) starts[i] += starts[i - 1];
    this.fans = new Int32Array(2 * indices.length);
    for (let i = indices.length - 1; i >= 0; i--) {
      const first = i - (i % order);
      this.fans[--starts[indices[i]]] = indices[first + ((i + order - 1) % order)];
      this.fans[--starts[indices[i]]] = indices[first + ((i + 1) % order)];
    }
    this.fanStarts = starts;
    this.tree = new WideTree(this.buildTree());
    const items = this.tree.itemAt;
    this.records = new Int32Array(RECORD * items.length);
    for (let place = 0; place < items.length; place++) {
      for (let k = 0; k < 3; k++)
        this.records[RECORD * place + k] = 3 * indices[order * items[place] + Math.min(k, order - 1)];
      this.records[RECORD * place + INDEX] = items[place];
    }
  }

  query(box: Float64Array, out: IntList): void {
    const { records, vertices } = this;
    let kept = out.count;
    this.tree.query(box, out);
    const { items, count } = out;
    for (let i = kept; i < count; i++) {
      const at = RECORD * items[i];
      items[kept] = records[at + INDEX];
      kept += +boxOverlaps(vertices, records[at], records[at + 1], records[at + 2], box);
    }
    out.count = kept;
  }

  sweep(path: Ray, half: XYZ, visit: (child: number) => void): void {
    const { tree } = this;
    tree.beginWalk(path.origin, path.direction, half);
    for (let run = tree.nextRun(path.distance); run !== DONE; run = tree.nextRun(path.distance))
      for (let place = startOf(run); place < endOf(run); place++) visit(this.records[RECORD * place + INDEX]);
  }

  castRay(ray: Ray): boolean {
    return this.findHit(ray) !== DONE;
  }

  /** As `castRay`, but it returns the ray's child. Compiled code has this, and no other geometry's rays. */
  findHit(ray: Ray): int {
    if (this.walkRay(ray)) this.unmask(ray);
    return ray.child;
  }

  /** Returns whether there is a hit, and it is on a facet's edge. */
  private walkRay(ray: Ray): boolean {
    const { tree, records, vertices, order } = this;
    let atEdge = false;
    ray.child = DONE;
    tree.beginWalk(ray.origin, ray.direction, ORIGIN);
    for (let run = tree.nextRun(ray.distance); run !== DONE; run = tree.nextRun(ray.distance)) {
      for (let at = RECORD * startOf(run); at < RECORD * endOf(run); at += RECORD) {
        const a = records[at];
        const b = records[at + 1];
        const c = records[at + 2];
        if (order === 3 && isMissed(vertices, a, b, c, ray)) continue;
        if (facet.takeCorners(vertices, a, b, c, order, records[at + INDEX]).intercept(ray)) atEdge = facet.atEdge;
      }
    }
    return atEdge;
  }

  /** Gives a hit on an edge to the facet that hides the one that was hit, if any does. */
  private unmask(ray: Ray): void {
    addScaled(point, ray.origin, ray.direction, ray.distance);
    this.walkRay(aimBeside(again, ray, subtract(u, this.loadFacet(facet, ray.child).middle(u), point)));
    if (again.child === DONE) return;
    ray.child = again.child;
    copy(ray.normal, again.normal);
  }

  /** A tree of the facets' boxes. @uncompiled */
  private buildTree(): BoxTree {
    const [tree, box] = [new BoxTree(), new Float64Array(BOX)];
    tree.reserveLeaves(this.indices.length / this.order);
    for (let index = 0; index < this.indices.length / this.order; index++) {
      this.bound(index, box, 0);
      tree.add(index, box, 0);
    }
    tree.refresh();
    return tree;
  }

  /** Writes a facet's box. @uncompiled */
  bound(index: number, box: Float64Array, at: number): void {
    const { vertices, indices, order } = this;
    const a = 3 * indices[order * index];
    const b = 3 * indices[order * index + 1];
    const c = 3 * indices[order * index + order - 1];
    for (let k = 0; k < 3; k++) {
      box[at + k] = Math.min(vertices[a + k], vertices[b + k], vertices[c + k]);
      box[at + k + 3] = Math.max(vertices[a + k], vertices[b + k], vertices[c + k]);
    }
  }

  overlaps(index: int, box: Float64Array): boolean {
    const { vertices, indices, order } = this;
    const a = 3 * indices[order * index];
    const b = 3 * indices[order * index + 1];
    const c = 3 * indices[order * index + order - 1];
    return boxOverlaps(vertices, a, b, c, box);
  }

  loadFacet(out: Facet, index: int): Facet {
    return out.take(this.vertices, this.indices, this.order, index);
  }

  /** It is made anew on each call. @uncompiled */
  child(index: number): Polytope {
    const { corners } = this.loadFacet(facet, index);
    const front = [0, 1, 2].slice(0, this.order);
    return new Polytope(
      front.map((i) => loaded(corners, i)),
      [front, [...front].reverse()],
    );
  }

  partOf(index: number): number {
    return Math.floor((this.givenAs?.[index] ?? index) / this.facetsToAPart);
  }

  /**
   * Judges a normal out of one of its facets, towards a shape with this centre. One that the surface has not is
   * turned: to that of the edge beside it if there is one, and else to the facet's own. Less than `flush` cannot be felt.
   */
  survey(own: Facet, normal: Vec, center: XYZ, flush: number): int {
    if (isNarrow(own, flush)) return IN_DOUBT;
    const { corners } = own;
    const top = own.furthestCorner(normal, 0);
    const verdict = this.findRise(own, normal, top, flush);
    if (verdict === ON_FACE) own.normalOf(normal, own.backsOn(normal));
    if (verdict !== TURNED) return verdict;
    const rise = dot(normal, normalize(steepest, steepest));
    normalize(normal, addScaled(normal, normal, steepest, -rise));
    const turnedTop = own.furthestCorner(normal, 0);
    subtract(u, load(u, corners, turnedTop), load(v, corners, top));
    const isLevel = dot(u, normal) <= LEVEL * length(u);
    // A fold is a ridge only from outside. A wedge that is driven into it from inside is also nearest to leaving by that edge.
    const isOutside = dot(subtract(u, center, v), normal) > 0;
    const turned = rise < STEEP && isLevel && isOutside ? this.findRise(own, normal, turnedTop, flush) : TURNED;
    if (turned === ON_EDGE || turned === IN_DOUBT) return turned;
    own.normalOf(normal, own.hasBehind(center));
    return TURNED;
  }

  /** Whether a neighbour rises along the normal from the feature that it touches. If so, `steepest` is the way up. */
  private findRise({ corners, index }: Facet, normal: XYZ, top: int, flush: number): int {
    const { vertices, indices, order, fans, fanStarts } = this;
    // The feature that was touched: the top corner, with the edge `u` if another corner is level with it.
    const vertex = indices[order * index + top];
    let partner: int = -1;
    let level: int = 0;
    load(point, corners, top);
    for (let i = 0; i < order; i++) {
      const { x, y, z } = subtract(v, load(v, corners, i), point);
      const drop = x * normal.x + y * normal.y + z * normal.z;
      if (i === top || drop * drop > LEVEL * LEVEL * (x * x + y * y + z * z)) continue;
      level++;
      partner = indices[order * index + i];
      copy(u, v);
    }
    if (level === order - 1) return ON_FACE;

    // From an edge, the slope is taken square to it.
    const { x, y, z } = partner < 0 ? ORIGIN : u;
    const perSquare = 1 / (x * x + y * y + z * z || 1);
    let squaredSine = LEAST_RISE * LEAST_RISE;
    let verdict: int = ON_EDGE;
    let joined: int = 0;
    let unpaired: int = 0;
    let narrow = false;
    const after = indices[order * index + (top + 1 === order ? 0 : top + 1)];
    const before = indices[order * index + (top === 0 ? order - 1 : top - 1)];
    for (let k = fanStarts[vertex], end = fanStarts[vertex + 1]; k < end; k++) {
      // Of an edge, only the far corners of the facets that share it count.
      if (partner >= 0 && (fans[k ^ 1] !== partner || fans[k] === after + before - partner)) continue;
      const at = 3 * fans[k];
      const toX = vertices[at] - point.x;
      const toY = vertices[at + 1] - point.y;
      const toZ = vertices[at + 2] - point.z;
      const along = (toX * x + toY * y + toZ * z) * perSquare;
      const upX = toX - along * x;
      const upY = toY - along * y;
      const upZ = toZ - along * z;
      const rise = upX * normal.x + upY * normal.y + upZ * normal.z;
      const squared = upX * upX + upY * upY + upZ * upZ;
      joined++;
      unpaired ^= fans[k];
      narrow ||= squared < flush * flush;
      if (!(rise * Math.abs(rise) > squaredSine * squared)) continue;
      squaredSine = (rise * rise) / squared;
      verdict = TURNED;
      steepest.x = upX;
      steepest.y = upY;
      steepest.z = upZ;
    }
    // A closed fan names each vertex twice, and a segment names its other end twice.
    const isOpen = partner >= 0 ? joined === 0 : order === 3 ? unpaired !== 0 : joined === 2;
    return verdict === ON_EDGE && (isOpen || narrow) ? IN_DOUBT : verdict;
  }

  /** Each edge once, from its lower vertex. */
  outline(pen: Pen): void {
    const { vertices, fans, fanStarts } = this;
    const drawnFrom = new Int32Array(fanStarts.length).fill(-1);
    for (let from = 0; from < fanStarts.length - 1; from++) {
      for (const to of fans.subarray(fanStarts[from], fanStarts[from + 1])) {
        if (to <= from || drawnFrom[to] === from) continue;
        drawnFrom[to] = from;
        pen.line(load(u, vertices, from), load(v, vertices, to));
      }
    }
  }
}
