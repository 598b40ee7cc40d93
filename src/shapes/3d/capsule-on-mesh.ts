/**
 * A capsule against the triangles near it, in the mesh's frame. Most often it lands inside a triangle, as it would on that one's
 * plane. Only a triangle that may still stop it sooner is approached by conservative advancement.
 */
import { Y_AXIS } from '../../math/axes.ts';
import { BOX } from '../../math/box-tree.ts';
import { IntList, withRoom } from '../../math/int-list.ts';
import { rotate, unrotate } from '../../math/quat.ts';
import { DONE } from '../../math/ray-walk.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { add, copy, load, ORIGIN, store, subtract, Vec, type XYZ } from '../../math/vec.ts';
import type { Facets } from '../facets.ts';
import type { Geometry } from '../geometry.ts';
import type { MeshProbe } from '../mesh-probe.ts';
import type { Placed } from '../placed.ts';
import type { Ray } from '../ray.ts';
import { SegmentTriangle } from './segment-triangle.ts';
import { CHILD, CORNERS, TriangleCache } from './triangle-cache.ts';

/** Of the capsule's size: it has arrived when it is this near, and a triangle that is no higher than another by this is level with it. */
const [PRECISION, LEVEL] = [1e-8, 1e-11];
/** Of its size. One that would get at least this deep into a triangle plainly runs into it. */
const PLAIN_DEPTH = 1e-5;
/** A sine. With a normal that is more nearly square to its axis, it may touch along its side. */
const LEAST_TILT = 1e-2;
const MOST_ROUNDS = 12;

/** The question in hand, and the nearest hit so far. */
class Sweep {
  readonly start = new Vec();
  readonly direction = new Vec();
  radius = REAL_ZERO;
  size = REAL_ZERO;
  /** How far it has come towards the triangle in hand. */
  gone = REAL_ZERO;
  distance = REAL_ZERO;
  /** The triangle that was hit, or `DONE`. */
  child = DONE;
  readonly normal = new Vec();
  readonly point = new Vec();
}

const sweep = new Sweep();
const { start, direction } = sweep;
const nearest = new SegmentTriangle();
const { center, axis } = nearest;
const box = new Float64Array(BOX);
const records = new IntList();
/** For each of those, how far it can go at least. */
let floors: Float64Array = new Float64Array(16);

/** The places of a memo's numbers: the question, in the mesh's frame, and the hit. */
const [START, AXIS, DIRECTION, SIZES, NORMAL, POINT, HIT] = [0, 1, 2, 3, 4, 5, 6];
const vector = new Vec();

/** The last question that left nothing for the general colliders. A character begins each move by asking what ended the one before. */
class Memo {
  private readonly numbers = new Float64Array(3 * (HIT + 1));
  /** Null unless it has the answer. */
  mesh: Geometry | null = null;

  /** Whether it has the answer to the question in hand. If not, it notes the question. */
  knows(mesh: Geometry): boolean {
    vector.x = nearest.half;
    vector.y = sweep.radius;
    vector.z = sweep.distance;
    const same =
      this.swap(START, start) & this.swap(AXIS, axis) & this.swap(DIRECTION, direction) & this.swap(SIZES, vector);
    if (same === 0 || mesh !== this.mesh) this.mesh = null;
    return this.mesh !== null;
  }

  keep(mesh: Geometry): void {
    this.mesh = mesh;
    store(this.numbers, NORMAL, sweep.normal);
    store(this.numbers, POINT, sweep.point);
    this.numbers[3 * HIT] = sweep.child;
    this.numbers[3 * HIT + 1] = sweep.distance;
  }

  recall(): void {
    load(sweep.normal, this.numbers, NORMAL);
    load(sweep.point, this.numbers, POINT);
    sweep.child = this.numbers[3 * HIT] | 0;
    sweep.distance = this.numbers[3 * HIT + 1];
  }

  /** Returns 1 if the row had this value. */
  private swap(row: number, value: XYZ): number {
    const { numbers } = this;
    const same =
      +Object.is(numbers[3 * row], value.x) &
      +Object.is(numbers[3 * row + 1], value.y) &
      +Object.is(numbers[3 * row + 2], value.z);
    store(numbers, row, value);
    return same;
  }
}

export class CapsuleOnMesh implements MeshProbe {
  private readonly cache = new TriangleCache();
  private readonly lastListed = new Memo();
  private readonly lastSwept = new Memo();

  listNear(out: IntList, mesh: Placed, capsule: Placed, reach: number): void {
    place(mesh, capsule);
    copy(direction, ORIGIN);
    sweep.distance = 0;
    sweep.radius += reach + PRECISION * sweep.size;
    out.count = 0;
    if (this.lastListed.knows(mesh.geometry)) return;
    const numbers = this.gather(mesh);
    copy(center, start);
    for (let i = 0; i < records.count; i++) {
      const at = records.items[i];
      const height = numbers[at] * start.x + numbers[at + 1] * start.y + numbers[at + 2] * start.z - numbers[at + 3];
      const tilt = numbers[at] * axis.x + numbers[at + 1] * axis.y + numbers[at + 2] * axis.z;
      if (Math.abs(height) - nearest.half * Math.abs(tilt) > sweep.radius) continue;
      nearest.measure(numbers, at + CORNERS);
      if (!(nearest.distance > sweep.radius)) out.push(numbers[at + CHILD] | 0);
    }
    if (out.count === 0) this.lastListed.mesh = mesh.geometry;
  }

  sweep(unsure: IntList, mesh: Placed, capsule: Placed, path: Ray): boolean {
    place(mesh, capsule);
    unrotate(direction, path.direction, mesh.rotation);
    sweep.distance = path.distance;
    sweep.child = DONE;
    unsure.count = 0;
    if (this.lastSwept.knows(mesh.geometry)) this.lastSwept.recall();
    else this.sweepAnew(unsure, mesh);
    if (sweep.child === DONE) return false;
    path.child = sweep.child;
    path.distance = sweep.distance;
    rotate(path.normal, sweep.normal, mesh.rotation);
    add(path.origin, mesh.position, rotate(path.origin, sweep.point, mesh.rotation));
    return true;
  }

  private sweepAnew(unsure: IntList, mesh: Placed): void {
    const numbers = this.gather(mesh);
    const { items, count } = records;
    if (count > floors.length) floors = withRoom(floors, count);
    for (let i = 0; i < count; i++) {
      landOnPlane(numbers, items[i]);
      floors[i] = sweep.gone;
    }
    for (let i = 0; i < count; i++) {
      const at = items[i];
      sweep.gone = floors[i];
      if (sweep.gone > sweep.distance || (sweep.child !== DONE && isUnderTangent(numbers, at + CORNERS))) continue;
      if (!advance(numbers, at)) unsure.push(numbers[at + CHILD] | 0);
    }
    if (unsure.count === 0) this.lastSwept.keep(mesh.geometry);
  }

  /** Lists the records of the triangles whose boxes are on its way. */
  private gather(mesh: Placed): Float64Array {
    const { half } = nearest;
    const skin = sweep.radius + PRECISION * sweep.size;
    const way = sweep.distance / 2;
    const x = half * Math.abs(axis.x) + way * Math.abs(direction.x) + skin;
    const y = half * Math.abs(axis.y) + way * Math.abs(direction.y) + skin;
    const z = half * Math.abs(axis.z) + way * Math.abs(direction.z) + skin;
    box[0] = start.x + way * direction.x - x;
    box[1] = start.y + way * direction.y - y;
    box[2] = start.z + way * direction.z - z;
    box[3] = box[0] + 2 * x;
    box[4] = box[1] + 2 * y;
    box[5] = box[2] + 2 * z;
    this.cache.list(records, mesh.geometry as Facets, box, ORIGIN);
    return this.cache.numbers;
  }
}

function place(mesh: Placed, capsule: Placed): void {
  unrotate(start, subtract(start, capsule.position, mesh.position), mesh.rotation);
  unrotate(axis, rotate(axis, Y_AXIS, capsule.rotation), mesh.rotation);
  nearest.half = capsule.half.y;
  sweep.radius = capsule.radius;
  sweep.size = capsule.half.y + capsule.radius;
}

/** Moves it up to a triangle's plane, and takes that for a hit if it is inside the triangle. If that settles it, `gone` is infinite. */
function landOnPlane(numbers: Float64Array, at: number): void {
  const { radius, size } = sweep;
  const height = numbers[at] * start.x + numbers[at + 1] * start.y + numbers[at + 2] * start.z - numbers[at + 3];
  const side = 1 - 2 * +(height < 0);
  const x = side * numbers[at];
  const y = side * numbers[at + 1];
  const z = side * numbers[at + 2];
  const tilt = x * axis.x + y * axis.y + z * axis.z;
  const gap = side * height - nearest.half * Math.abs(tilt) - radius;
  const closing = -(x * direction.x + y * direction.y + z * direction.z);
  sweep.gone = gap > PRECISION * size ? Number.POSITIVE_INFINITY : 0;
  if (sweep.gone === 0 || gap > closing * sweep.distance) return;
  const gone = gap / closing;
  const end = tilt > 0 ? -nearest.half : nearest.half;
  const touchX = start.x + gone * direction.x + end * axis.x - radius * x;
  const touchY = start.y + gone * direction.y + end * axis.y - radius * y;
  const touchZ = start.z + gone * direction.z + end * axis.z - radius * z;
  let inside = +(Math.abs(tilt) > LEAST_TILT) & +(radius * closing * closing > 2 * PLAIN_DEPTH * size);
  for (let to = at + CORNERS, from = to + 6; to < at + CORNERS + 9 && inside !== 0; from = to, to += 3) {
    const ex = numbers[to] - numbers[from];
    const ey = numbers[to + 1] - numbers[from + 1];
    const ez = numbers[to + 2] - numbers[from + 2];
    const px = touchX - numbers[from];
    const py = touchY - numbers[from + 1];
    const pz = touchZ - numbers[from + 2];
    inside = +(side * (x * (ey * pz - ez * py) + y * (ez * px - ex * pz) + z * (ex * py - ey * px)) >= 0);
  }
  if (inside === 0) {
    sweep.gone = gone;
    return;
  }
  const { normal, point } = sweep;
  sweep.child = numbers[at + CHILD] | 0;
  sweep.distance = Math.min(gone, sweep.distance);
  normal.x = x;
  normal.y = y;
  normal.z = z;
  point.x = touchX;
  point.y = touchY;
  point.z = touchZ;
}

/** Whether three corners are all behind the plane on which it has landed. */
function isUnderTangent(numbers: Float64Array, first: number): boolean {
  const { normal, point } = sweep;
  const { x, y, z } = normal;
  const offset = x * point.x + y * point.y + z * point.z + LEVEL * sweep.size;
  let under = 1;
  for (let at = first; at < first + 9; at += 3)
    under &= +(x * numbers[at] + y * numbers[at + 1] + z * numbers[at + 2] <= offset);
  return under !== 0;
}

/** Goes on from `gone` by Newton's method. Returns whether it plainly hits the triangle, or plainly does not. */
function advance(numbers: Float64Array, at: number): boolean {
  const { radius, size } = sweep;
  const { normal } = nearest;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const { gone } = sweep;
    center.x = start.x + gone * direction.x;
    center.y = start.y + gone * direction.y;
    center.z = start.z + gone * direction.z;
    nearest.measure(numbers, at + CORNERS);
    const gap = nearest.distance - radius;
    const closing = -(normal.x * direction.x + normal.y * direction.y + normal.z * direction.z);
    if (gap > PRECISION * size) {
      if (gap > closing * (sweep.distance - gone)) return true;
      sweep.gone += gap / closing;
      continue;
    }
    const tilt = normal.x * axis.x + normal.y * axis.y + normal.z * axis.z;
    const plain = closing > 0 && radius * closing * closing > 2 * PLAIN_DEPTH * size && gap > -PRECISION * size;
    if (!(plain && gone > 0 && nearest.atEnd && Math.abs(tilt) > LEAST_TILT)) return false;
    sweep.child = numbers[at + CHILD] | 0;
    sweep.distance = Math.min(gone, sweep.distance);
    copy(sweep.normal, normal);
    copy(sweep.point, nearest.point);
    return true;
  }
  return false;
}
