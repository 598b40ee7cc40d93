/** The way that a body went in the last step: legs between its waypoints, each a parabola with a steady turn. */
import { BOX } from '../../math/box-tree.ts';
import {
  conjugate,
  copyQuat,
  fromRotationVector,
  loadQuat,
  multiply,
  Quat,
  rotate,
  toRotationVector,
  type XYZW,
} from '../../math/quat.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { add, addScaled, copy, dot, length, load, ORIGIN, scale, subtract, Vec, type XYZ } from '../../math/vec.ts';
import type { Placed } from '../../shapes/placed.ts';
import type { State } from '../../state/state.ts';
import type { Waypoint } from '../../state/waypoints.ts';

/** Of a step. Waypoints that are nearer in time than this are one. */
const SIMULTANEOUS = 1e-6;

/** At the share s of its span, the centre is at center + s·shift + s·(1 − s)·bow. */
export class Leg {
  start = REAL_ZERO;
  span = REAL_ZERO;
  readonly center = new Vec();
  readonly shift = new Vec();
  readonly bow = new Vec();
  readonly rotation = new Quat();
  /** A rotation vector. */
  readonly turn = new Vec();
  /** At its start. */
  readonly velocity = new Vec();
  readonly spin = new Vec();
}

const [term, other, fall, kicks, lead, back] = Array.from({ length: 6 }, () => new Vec());
const [quat, turned] = [new Quat(), new Quat()];

const clampShare = (share: number): number => (share > 0 ? Math.min(share, 1) : 0);

const turnedBy = (out: Quat, rotation: XYZW, spin: XYZ, time: number): Quat =>
  multiply(out, fromRotationVector(quat, scale(term, spin, time)), rotation);

/** The rotation vector from one rotation to another, with as many whole turns as bring it nearest to `expected`. */
export function turnBetween(out: Vec, from: XYZW, to: XYZW, expected: XYZ): Vec {
  toRotationVector(out, multiply(quat, to, conjugate(quat, from)));
  const angle = length(expected);
  const turns = angle > 0 ? Math.round((angle - dot(out, expected) / angle) / (2 * Math.PI)) : 0;
  return turns === 0 ? out : addScaled(out, out, expected, (2 * Math.PI * turns) / angle);
}

export class Trajectory {
  readonly legs: Leg[] = [];
  count = 0;
  /** The pose and velocities at the end of the step. */
  private readonly end = new Leg();

  trace(state: State, body: number): this {
    const { bodies, dt } = state;
    const { end } = this;
    const first = state.waypoints.firstOf(body);
    end.start = dt;
    load(end.center, bodies.center, body);
    loadQuat(end.rotation, bodies.rotation, body);
    load(end.velocity, bodies.velocity, body);
    load(end.spin, bodies.angularVelocity, body);
    this.count = 0;
    const leg = this.addLeg(0);
    load(leg.center, bodies.previousCenter, body);
    loadQuat(leg.rotation, bodies.previousRotation, body);
    addScaled(leg.velocity, end.velocity, load(term, bodies.lastAcceleration, body), -dt);
    copy(leg.spin, first?.spin ?? end.spin);
    if (!first) this.bendSmoothly();
    else if (first.posed) this.followPoses(first);
    else this.followImpacts(state, body, first);
    return this;
  }

  /** Places a shape as it was at a time within one of the legs. */
  place(out: Placed, { shapes }: State, shape: number, leg: Leg, time: number): Placed {
    const share = (time - leg.start) / leg.span;
    turnedBy(turned, leg.rotation, leg.turn, share);
    const { position } = out;
    add(position, leg.center, rotate(position, load(position, shapes.localPosition, shape), turned));
    addScaled(position, addScaled(position, position, leg.shift, share), leg.bow, share * (1 - share));
    multiply(out.rotation, turned, loadQuat(quat, shapes.localRotation, shape));
    load(out.half, shapes.half, shape);
    out.radius = shapes.radius[shape];
    out.geometry = shapes.geometry[shape];
    return out;
  }

  /** Writes a box that holds its centre all the way: that of the legs' Bézier points. */
  bound(box: Float64Array): void {
    box.fill(Number.POSITIVE_INFINITY, 0, 3).fill(Number.NEGATIVE_INFINITY, 3, BOX);
    enclose(box, this.end.center);
    for (let i = 0; i < this.count; i++) {
      const { center, shift, bow } = this.legs[i];
      enclose(box, center);
      enclose(box, addScaled(term, center, add(term, shift, bow), 1 / 2));
    }
  }

  /** A leg that starts when the last one does takes its place. */
  private addLeg(start: number): Leg {
    const { legs } = this;
    if (this.count > 0 && start - legs[this.count - 1].start < SIMULTANEOUS * this.end.start)
      return legs[this.count - 1];
    if (this.count === legs.length) legs.push(new Leg());
    legs[this.count].start = start;
    return legs[this.count++];
  }

  /** Gives a leg all but its bow. */
  private join(index: number): Leg {
    const leg = this.legs[index];
    const next = index + 1 < this.count ? this.legs[index + 1] : this.end;
    leg.span = next.start - leg.start;
    subtract(leg.shift, next.center, leg.center);
    turnBetween(leg.turn, leg.rotation, next.rotation, scale(other, leg.spin, leg.span));
    return leg;
  }

  /**
   * The change of velocity bows the leg only as far as its ends agree with a steady one, so that no jolt overshoots.
   * A jolt disagrees along the bow. An arc does so only across it, and keeps its bow.
   */
  private bendSmoothly(): void {
    const { velocity, shift, bow, span } = this.join(0);
    scale(bow, subtract(bow, velocity, this.end.velocity), span / 2);
    const mismatch = add(term, addScaled(term, shift, velocity, -span), bow);
    scale(bow, bow, clampShare(1 - Math.abs(dot(mismatch, bow)) / dot(bow, bow)));
  }

  private followPoses(first: Waypoint): void {
    for (let point: Waypoint | null = first; point && point.time < this.end.start; point = point.next) {
      const leg = this.addLeg(point.time);
      copy(leg.center, point.center);
      copyQuat(leg.rotation, point.rotation);
      copy(leg.velocity, point.velocity);
      copy(leg.spin, point.spin);
    }
    for (let i = 0; i < this.count; i++) {
      const { bow, velocity, shift, span } = this.join(i);
      subtract(bow, scale(bow, velocity, span), shift);
    }
  }

  /**
   * The first impact is reached from the start of the step and the last from its end, which needs only their times.
   * Those between them are reached from both sides, through the kicks of the others.
   */
  private followImpacts(state: State, body: number, first: Waypoint): void {
    const { end, legs } = this;
    const [start, dt] = [legs[0], end.start];
    copy(start.velocity, first.velocity);
    const share = this.shareOfKicks(first);
    // Gravity counts as far as nothing held the body up.
    scale(fall, state.gravity, state.bodies.gravityScale[body]);
    addScaled(term, subtract(term, end.velocity, start.velocity), kicks, -share);
    scale(fall, fall, clampShare(dot(term, fall) / (dot(fall, fall) * dt)));

    let last = first;
    while (last.next) last = last.next;
    for (let point: Waypoint | null = first; point; point = point.next) {
      const { time } = point;
      if (time < SIMULTANEOUS * dt || time > (1 - SIMULTANEOUS) * dt) continue;
      const left = time - dt;
      addScaled(lead, addScaled(lead, start.center, start.velocity, time), fall, (time * time) / 2);
      addScaled(back, addScaled(back, end.center, end.velocity, left), fall, (left * left) / 2);
      for (let rest: Waypoint | null = first; rest; rest = rest.next) {
        const side = rest.time < time ? lead : back;
        addScaled(side, side, rest.kick, share * Math.abs(time - rest.time));
      }
      const late = clampShare((time - first.time) / (last.time - first.time));
      const leg = this.addLeg(time);
      addScaled(leg.center, lead, subtract(back, back, lead), late);
      if (late < 1 / 2) turnedBy(leg.rotation, start.rotation, start.spin, time);
      else turnedBy(leg.rotation, end.rotation, end.spin, left);
      copy(leg.spin, point === last ? end.spin : ORIGIN);
    }
    for (let i = 0; i < this.count; i++) {
      const { bow, span } = this.join(i);
      scale(bow, fall, (-span * span) / 2);
    }
  }

  /**
   * A body that is struck against what holds it keeps only a share of its kicks: the one that best explains where it
   * ended and how fast. It leaves their sum in `kicks`.
   */
  private shareOfKicks(first: Waypoint): number {
    const { center, velocity, start: dt } = this.end;
    const start = this.legs[0];
    copy(kicks, copy(lead, ORIGIN));
    for (let point: Waypoint | null = first; point; point = point.next) {
      add(kicks, kicks, point.kick);
      addScaled(lead, lead, point.kick, 1 - point.time / dt);
    }
    subtract(other, scale(other, subtract(other, center, start.center), 1 / dt), start.velocity);
    const explained = dot(lead, other) + dot(kicks, subtract(term, velocity, start.velocity));
    return clampShare(explained / (dot(lead, lead) + dot(kicks, kicks)));
  }
}

function enclose(box: Float64Array, { x, y, z }: XYZ): void {
  box[0] = Math.min(box[0], x);
  box[1] = Math.min(box[1], y);
  box[2] = Math.min(box[2], z);
  box[3] = Math.max(box[3], x);
  box[4] = Math.max(box[4], y);
  box[5] = Math.max(box[5], z);
}
