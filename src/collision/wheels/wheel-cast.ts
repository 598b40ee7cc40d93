/**
 * Lowers a wheel, which is a cylinder, along its suspension until it meets the ground. All of it is in the wheel's frame.
 *
 * Most often it rests inside a face, as it would on that face's plane. Only a face that may still raise it further is cut to the
 * wheel's width. The wheel moves at right angles to its axle, so that leaves a circle and a polygon, which have a closed form.
 */

import { Y_AXIS } from '../../math/axes.ts';
import { withRoom } from '../../math/int-list.ts';
import { between, copyQuat } from '../../math/quat.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { add, copy, negate, Vec } from '../../math/vec.ts';
import { Cylinder } from '../../shapes/3d/cylinder.ts';
import { Placed } from '../../shapes/placed.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { isSolidAlong } from '../contacts/one-way.ts';
import { placeShape } from '../placement.ts';
import { Cast, castShapes } from '../queries/cast.ts';
import { type GroundFace, STEEPEST } from './ground-face.ts';
import { fromWheelFrame, toWheelFrame, type WheelFrame, type WheelSize } from './wheel-frame.ts';
import type { WheelGround } from './wheel-ground.ts';

/** A cosine. A wheel whose normal is this near a face's is on that face, and not on its edge. */
const ON_FACE = 1 - 1e-6;
/** Of its radius: how near a round shape is met. */
const PRECISION = 1e-6;
/** Of its radius. A face that could raise it by no more than this is level with the one that it rests on. */
const LEVEL = 1e-10;

const [placed, tyre] = [new Placed(), new Placed()];
const cast = new Cast();
const [normal, vector] = [new Vec(), new Vec()];
/** For each face, the most that it can raise the hub by. */
let ceilings: Float64Array = new Float64Array(8);
/** The part of a face that is within the wheel's width, seen along the axle: two numbers for each corner. */
let polygon: Float64Array = new Float64Array(16);

/** Whether the wheel would touch the plane of face i over the hub's top place. */
const isOverhead = ({ touch }: GroundFace, i: number, { travel }: WheelSize): boolean =>
  ceilings[i] + touch.y >= travel;

export class WheelCast {
  /** The question: where the hub is with the spring unloaded. */
  readonly hub = new Vec();
  /** The answer: the shape that it stands on or `NONE`, how far the hub is raised, and the ground's normal. */
  shape = NONE;
  compression = REAL_ZERO;
  readonly normal = new Vec();
  /** Which of the ground's faces it rests inside, or `NONE`. */
  face = NONE;

  /** How far the ground in hand raises the hub. */
  private height = REAL_ZERO;

  /** Of two faces that raise it alike, the first counts. */
  lower(state: State, frame: WheelFrame, wheel: WheelSize, { faces, count, roundShapes }: WheelGround): void {
    this.shape = this.face = NONE;
    this.compression = 0;
    if (count > ceilings.length) ceilings = withRoom(ceilings, count);
    let walled = false;
    for (let i = 0; i < count; i++) {
      if (this.restsInside(faces[i], wheel)) {
        this.offer(state, frame, faces[i].shape, i, faces[i].normal);
        ceilings[i] = 0;
      } else {
        ceilings[i] = this.height;
        walled ||= isOverhead(faces[i], i, wheel) && this.reachesTop(faces[i], wheel);
      }
    }
    for (let i = 0; i < count; i++) {
      if (ceilings[i] <= this.compression + LEVEL * wheel.radius || this.isUnderTangent(faces[i], wheel)) continue;
      // A wall that leans is too high to stand on, and so are its seams.
      if (walled && isOverhead(faces[i], i, wheel)) continue;
      if (this.restsOnOutline(faces[i], wheel)) this.offer(state, frame, faces[i].shape, NONE, normal);
    }
    for (let i = 0; i < roundShapes.count; i++)
      if (this.restsOnRound(state, frame, wheel, roundShapes.items[i]))
        this.offer(state, frame, roundShapes.items[i], NONE, normal);
  }

  /** Takes the place at `height`, if the wheel is higher there than anywhere so far. */
  private offer(state: State, frame: WheelFrame, shape: number, face: number, outward: Vec): void {
    if (!(this.height > this.compression && outward.y > STEEPEST)) return;
    const surface = state.shapes.surface[shape];
    if (
      surface.oneWay &&
      !isSolidAlong(surface, placeShape(placed, state, shape), fromWheelFrame(vector, outward, frame), 1)
    )
      return;
    this.shape = shape;
    this.face = face;
    this.compression = this.height;
    copy(this.normal, outward);
  }

  /** Rests the wheel on a face's plane, and tells whether it then touches the face. What is over its top place is no ground. */
  private restsInside(
    { normal: { x, y, z }, offset, secant, touch, corners, count }: GroundFace,
    { travel }: WheelSize,
  ): boolean {
    const { hub } = this;
    const touchX = hub.x + touch.x;
    const touchZ = hub.z + touch.z;
    const level = (offset - x * touchX - z * touchZ) * secant - hub.y;
    this.height = level - touch.y;
    if (y <= STEEPEST || this.height <= this.compression) return false;
    let inside = +(level < travel);
    for (let to = 0, from = 3 * count - 3; to < 3 * count; from = to, to += 3) {
      const edgeX = corners[to] - corners[from];
      const edgeZ = corners[to + 2] - corners[from + 2];
      inside &= +(edgeZ * (touchX - corners[from]) >= edgeX * (touchZ - corners[from + 2]));
    }
    return inside !== 0;
  }

  private reachesTop({ corners, count }: GroundFace, { travel }: WheelSize): boolean {
    for (let at = 1; at < 3 * count; at += 3) if (corners[at] - this.hub.y >= travel) return true;
    return false;
  }

  /** Whether all of a face is under the plane on which the wheel rests so far. A half space has had its turn. */
  private isUnderTangent({ corners, count }: GroundFace, { radius, width }: WheelSize): boolean {
    if (this.shape === NONE) return count === 0;
    const { hub } = this;
    const { x, y, z } = this.normal;
    const depth = radius * (Math.sqrt(x * x + y * y) - LEVEL) + (width * Math.abs(z)) / 2;
    const offset = x * hub.x + y * (hub.y + this.compression) + z * hub.z - depth;
    for (let at = 0; at < 3 * count; at += 3)
      if (x * corners[at] + y * corners[at + 1] + z * corners[at + 2] > offset) return false;
    return true;
  }

  /** Rests the wheel on each side of what is left of a face within its width. It sets `height` and `normal`. */
  private restsOnOutline(face: GroundFace, wheel: WheelSize): boolean {
    const { radius, travel } = wheel;
    const end = this.cutToWidth(face, wheel);
    let highest = this.compression;
    let lean = Number.NaN;
    for (let to = 0, from = end - 2; to < end; from = to, to += 2) {
      const start = polygon[from];
      const run = polygon[to] - start;
      const rise = polygon[to + 1] - polygon[from + 1];
      // The circle rests where its tangent is the side's, or else on the nearer end.
      const tangent = (radius * rise * Math.sign(run)) / (Math.sqrt(run * run + rise * rise) || 1);
      const share = run === 0 ? +(rise > 0) : Math.min(Math.max((tangent - start) / run, 0), 1);
      const x = start + share * run;
      const y = polygon[from + 1] + share * rise;
      if (Math.abs(x) > radius || y >= travel) continue;
      const height = y + Math.sqrt(radius * radius - x * x);
      if (!(height > highest)) continue;
      highest = height;
      lean = -x / radius;
    }
    if (Number.isNaN(lean)) return false;
    this.height = highest;
    const { x, y, z } = face.normal;
    normal.x = lean;
    normal.y = Math.sqrt(1 - lean * lean);
    normal.z = 0;
    if (x * normal.x + y * normal.y < ON_FACE * Math.sqrt(x * x + y * y)) return true;
    copy(normal, face.normal);
    // From behind a face, it can rest only on the face's edge.
    return x * this.hub.x + y * (this.hub.y + travel) + z * this.hub.z > face.offset;
  }

  /** Fills `polygon`, from the hub, and returns how many numbers that took. */
  private cutToWidth({ corners, count }: GroundFace, { width }: WheelSize): number {
    const { hub } = this;
    const half = width / 2;
    let end = 0;
    if (4 * count > polygon.length) polygon = withRoom(polygon, 4 * count);
    for (let to = 0, from = 3 * count - 3; to < 3 * count; from = to, to += 3) {
      const start = corners[from + 2] - hub.z;
      const finish = corners[to + 2] - hub.z;
      if ((start > half && finish > half) || (start < -half && finish < -half)) continue;
      const x = corners[from] - hub.x;
      const y = corners[from + 1] - hub.y;
      const run = corners[to] - corners[from];
      const rise = corners[to + 1] - corners[from + 1];
      const enter = Math.abs(start) <= half ? 0 : ((start > 0 ? half : -half) - start) / (finish - start);
      polygon[end++] = x + enter * run;
      polygon[end++] = y + enter * rise;
      if (Math.abs(finish) <= half) continue;
      const leave = ((finish > 0 ? half : -half) - start) / (finish - start);
      polygon[end++] = x + leave * run;
      polygon[end++] = y + leave * rise;
    }
    return end;
  }

  /** By conservative advancement in the world, from a radius over its top place. It sets `height` and `normal`. */
  private restsOnRound(state: State, frame: WheelFrame, { radius, width, travel }: WheelSize, shape: number): boolean {
    tyre.geometry = new Cylinder(radius, width);
    copy(tyre.half, tyre.geometry.half);
    copy(vector, this.hub).y += travel + radius;
    add(tyre.position, frame.hub, fromWheelFrame(vector, vector, frame));
    copyQuat(tyre.rotation, between(Y_AXIS, frame.right));
    copy(cast.translation, frame.up);
    cast.tolerance = PRECISION * radius;
    cast.limit = travel + radius;
    if (!castShapes(tyre, placeShape(placed, state, shape), cast, state.space) || cast.fraction === 0) return false;
    toWheelFrame(normal, negate(normal, cast.manifold.normal), frame);
    this.height = travel + radius - cast.fraction;
    return true;
  }
}
