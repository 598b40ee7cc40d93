/**
 * Lowers a wheel, which is a cylinder, along its suspension until it meets the ground. It moves at right angles to its
 * axle, so against a flat face that is a circle and the part of the face within its width, which has a closed form.
 */

import { Y_AXIS } from '../../math/axes.ts';
import { BOX } from '../../math/box-tree.ts';
import { IntList, withRoom } from '../../math/int-list.ts';
import { between, copyQuat, rotate, unrotate } from '../../math/quat.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { add, addScaled, copy, dot, negate, normalize, scale, set, subtract, Vec } from '../../math/vec.ts';
import { Cylinder } from '../../shapes/3d/cylinder.ts';
import { isPolyhedral, polytopeOf } from '../../shapes/faceted.ts';
import { type Convex, PLANE } from '../../shapes/geometry.ts';
import { Placed } from '../../shapes/placed.ts';
import { PLANE_NUMBERS, type Polytope } from '../../shapes/polytope.ts';
import type { WheelSpec } from '../../state/specs.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { listChildrenNear } from '../broad-phase/nearby.ts';
import { isSolidAlong } from '../contacts/one-way.ts';
import { placeShape, selectChild } from '../placement.ts';
import { Cast, castShapes } from './cast.ts';

/** A cosine. What faces the suspension less than this is a wall, and is left to the chassis. */
const STEEPEST = 0.1;
/** A cosine. A wheel whose normal is this near a face's is on that face, and not on its edge. */
const ON_FACE = 1 - 1e-6;
/** Of its radius: how near a round shape is met. */
const PRECISION = 1e-6;

const [ground, frame, tyre] = [new Placed(), new Placed(), new Placed()];
const children = new IntList();
const box = new Float64Array(BOX);
const cast = new Cast();
/** The wheel's top place and its axes, in the ground's frame. */
const [top, ahead, rising, across, normal, chord] = Array.from({ length: 6 }, () => new Vec());
/** A polytope's corners in the wheel's frame: forwards, up and to the right of its top place. */
let corners: Float64Array = new Float64Array(0);
/** Where a face's outline last crossed each side of the wheel. */
const cuts = new Float64Array(4);

export class WheelCast {
  /** The question: the hub with the spring unloaded, and the wheel's axes, in the world. */
  readonly hub = new Vec();
  readonly forward = new Vec();
  readonly up = new Vec();
  readonly right = new Vec();
  /** The answer: the shape that it stands on or `NONE`, how far the hub is raised, and the ground's normal and point. */
  shape = NONE;
  compression = REAL_ZERO;
  readonly normal = new Vec();
  readonly point = new Vec();

  private wheel!: WheelSpec;
  private candidate = NONE;
  /** The highest place of the hub on the face in hand, from its top place, and the normal there in the wheel's plane. */
  private height = REAL_ZERO;
  private lean = REAL_ZERO;

  /** Sets `out` to a box that holds the wheel wherever it rides. */
  bound(out: Float64Array, { radius, width, travel }: WheelSpec): void {
    const { hub, up, right } = this;
    for (let k = 0; k < 3; k++) {
      const axle = Math.abs(k === 0 ? right.x : k === 1 ? right.y : right.z);
      const rise = travel * (k === 0 ? up.x : k === 1 ? up.y : up.z);
      const middle = (k === 0 ? hub.x : k === 1 ? hub.y : hub.z) + rise / 2;
      const half = radius * Math.sqrt(Math.max(1 - axle * axle, 0)) + (width * axle + Math.abs(rise)) / 2;
      out[k] = middle - half;
      out[k + 3] = middle + half;
    }
  }

  /** Tries these shapes. Of two that raise it alike, the first counts. */
  lower(state: State, wheel: WheelSpec, shapes: IntList): void {
    this.wheel = wheel;
    this.shape = NONE;
    this.compression = 0;
    this.bound(box, wheel);
    for (let i = 0; i < shapes.count; i++) {
      this.candidate = shapes.items[i];
      listChildrenNear(children, state, this.candidate, box);
      if (children.count === 0) continue;
      placeShape(frame, state, this.candidate);
      unrotate(ahead, this.forward, frame.rotation);
      unrotate(rising, this.up, frame.rotation);
      unrotate(across, this.right, frame.rotation);
      copyQuat(ground.rotation, frame.rotation);
      for (let k = 0; k < children.count; k++) {
        ground.geometry = frame.geometry;
        copy(ground.position, frame.position);
        this.meet(state, selectChild(ground, children.items[k]).geometry);
      }
    }
  }

  /**
   * Takes as its ground the chord to where a later cast rests. A force that is held along the chord's normal through a step
   * then does just the work that the spring gives up, on a kerb or a curve as on the flat. Its compression may be negative.
   */
  reachTo(later: WheelCast): void {
    if (later.shape === NONE) return;
    const { hub, up } = this;
    subtract(chord, addScaled(chord, later.hub, up, later.compression), hub);
    if (this.shape === NONE) {
      this.shape = later.shape;
      this.compression = Math.min(dot(chord, copy(this.normal, later.normal)) / dot(up, later.normal), 0);
    }
    addScaled(chord, chord, up, -this.compression);
    add(normal, this.normal, later.normal);
    normalize(normal, addScaled(normal, normal, chord, -dot(normal, chord) / (dot(chord, chord) || 1)));
    if (dot(normal, up) > STEEPEST) copy(this.normal, normal);
  }

  placePoint({ radius }: WheelSpec): void {
    const { point, right } = this;
    addScaled(normal, this.normal, right, -dot(this.normal, right));
    addScaled(point, this.hub, this.up, this.compression);
    addScaled(point, point, normal, -radius / Math.sqrt(dot(normal, normal)));
  }

  private meet(state: State, geometry: Placed['geometry']): void {
    addScaled(top, this.hub, this.up, this.wheel.travel);
    unrotate(top, subtract(top, top, ground.position), ground.rotation);
    if (geometry.kind === PLANE) {
      if (top.y > 0) this.offer(state, this.heightOver(copy(normal, Y_AXIS), 0));
    } else if (isPolyhedral(geometry as Convex)) this.meetFaces(state, polytopeOf(geometry as Convex, 3));
    else this.meetRound(state);
  }

  /** The hub's height, from its top place, at which the wheel rests on a plane of the ground's frame. */
  private heightOver(outward: Vec, offset: number): number {
    const { radius, width } = this.wheel;
    const [camber, clearance] = [Math.abs(dot(outward, across)), dot(outward, top) - offset];
    if (dot(outward, rising) <= 0) return Number.NEGATIVE_INFINITY;
    return (
      (radius * Math.sqrt(Math.max(1 - camber * camber, 0)) + (width * camber) / 2 - clearance) / dot(outward, rising)
    );
  }

  /** Takes a place on the ground, whose `normal` is in its frame, if the wheel is higher there than anywhere so far. */
  private offer(state: State, height: number): void {
    const compression = this.wheel.travel + height;
    if (!(compression > this.compression && dot(normal, rising) > STEEPEST)) return;
    rotate(normal, normal, ground.rotation);
    if (!isSolidAlong(state.shapes.surface[this.candidate], ground, normal, 1)) return;
    this.shape = this.candidate;
    this.compression = compression;
    copy(this.normal, normal);
  }

  private meetFaces(state: State, polytope: Polytope): void {
    const { planes, faces } = polytope;
    let placed = false;
    for (let face = 0, at = 0; face < faces.length; face++, at += PLANE_NUMBERS) {
      set(normal, planes[at], planes[at + 1], planes[at + 2]);
      // A face raises it no higher than its plane would.
      if (this.wheel.travel + this.heightOver(normal, planes[at + 3]) <= this.compression) continue;
      if (!placed) placeCorners(polytope.corners);
      placed = true;
      this.meetOutline(faces[face]);
      if (this.height === Number.NEGATIVE_INFINITY) continue;
      const upright = Math.sqrt(1 - this.lean * this.lean);
      const [forwards, upwards] = [dot(normal, ahead), dot(normal, rising)];
      if (forwards * this.lean + upwards * upright < ON_FACE * Math.sqrt(forwards * forwards + upwards * upwards))
        addScaled(normal, scale(normal, ahead, this.lean), rising, upright);
      // From behind a face, it can rest only on the face's edge.
      else if (dot(normal, top) <= planes[at + 3]) continue;
      this.offer(state, this.height);
    }
  }

  /** Cuts a face to the wheel's width, and rests the wheel on each side of what is left. */
  private meetOutline(face: readonly number[]): void {
    const half = this.wheel.width / 2;
    cuts[0] = cuts[2] = Number.NaN;
    this.height = Number.NEGATIVE_INFINITY;
    for (let i = 0, from = 3 * face[face.length - 1]; i < face.length; from = 3 * face[i++]) {
      const to = 3 * face[i];
      const [start, end] = [corners[from + 2], corners[to + 2]];
      const [first, last] = [Math.min(Math.max(start, -half), half), Math.min(Math.max(end, -half), half)];
      if (first === last && first !== start && last !== end) continue;
      const enter = first === start ? 0 : (first - start) / (end - start);
      const leave = last === end ? 1 : (last - start) / (end - start);
      const [run, rise] = [corners[to] - corners[from], corners[to + 1] - corners[from + 1]];
      const [x0, y0] = [corners[from] + enter * run, corners[from + 1] + enter * rise];
      const [x1, y1] = [corners[from] + leave * run, corners[from + 1] + leave * rise];
      this.meetSegment(x0, y0, x1, y1);
      if (first !== start) this.meetCut(+(first > 0), x0, y0);
      if (last !== end) this.meetCut(+(last > 0), x1, y1);
    }
  }

  /** An outline crosses each side of the wheel twice, and the cut runs from the first crossing to the second. */
  private meetCut(side: number, x: number, y: number): void {
    if (!Number.isNaN(cuts[2 * side])) this.meetSegment(cuts[2 * side], cuts[2 * side + 1], x, y);
    cuts[2 * side] = x;
    cuts[2 * side + 1] = y;
  }

  /** The circle rests where its tangent is the segment's, or else on the nearer end. What is over its hub is no ground. */
  private meetSegment(x0: number, y0: number, x1: number, y1: number): void {
    const { radius } = this.wheel;
    const [run, rise] = [x1 - x0, y1 - y0];
    const tangent = (radius * rise * Math.sign(run)) / (Math.sqrt(run * run + rise * rise) || 1);
    const share = run === 0 ? +(rise > 0) : Math.min(Math.max((tangent - x0) / run, 0), 1);
    const [x, y] = [x0 + share * run, y0 + share * rise];
    const height = y + Math.sqrt(radius * radius - x * x);
    if (!(height > this.height && y < 0)) return;
    this.height = height;
    this.lean = -x / radius;
  }

  /** By conservative advancement, from a radius over its top place. */
  private meetRound(state: State): void {
    const { radius, width, travel } = this.wheel;
    tyre.geometry = new Cylinder(radius, width);
    copy(tyre.half, tyre.geometry.half);
    copy(ground.half, frame.half);
    ground.radius = frame.radius;
    addScaled(tyre.position, this.hub, this.up, travel + radius);
    copyQuat(tyre.rotation, between(Y_AXIS, this.right));
    copy(cast.translation, this.up);
    cast.tolerance = PRECISION * radius;
    cast.limit = travel + radius;
    if (!castShapes(tyre, ground, cast, state.space) || cast.fraction === 0) return;
    unrotate(normal, negate(normal, cast.manifold.normal), ground.rotation);
    this.offer(state, radius - cast.fraction);
  }
}

function placeCorners(own: Float64Array): void {
  corners = withRoom(corners, own.length);
  for (let at = 0; at < own.length; at += 3) {
    const [x, y, z] = [own[at] - top.x, own[at + 1] - top.y, own[at + 2] - top.z];
    corners[at] = x * ahead.x + y * ahead.y + z * ahead.z;
    corners[at + 1] = x * rising.x + y * rising.y + z * rising.z;
    corners[at + 2] = x * across.x + y * across.y + z * across.z;
  }
}
