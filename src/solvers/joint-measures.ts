/**
 * What the parts with no wide kernel measure, with its gradient. Both solvers build their rows from this.
 *
 * | Form | Measures |
 * | turn | Each component, in A's frame, of the rotation vector from the rest |
 * | angle | That vector's length |
 * | swing | How far the x of B's turn frame leans towards an axis on A, in stereographic projection |
 * | radius | How far B's anchor is from a line through A's |
 * | own | Whatever length the joint's type measures |
 * | gear | Two terms: the angle or translation of each of its joints |
 * | pulley | Two terms: how far each anchor is from its point of the world |
 */

import { AXES, X_AXIS, Z_AXIS } from '../math/axes.ts';
import type { int } from '../math/int.ts';
import {
  conjugate,
  loadedQuat,
  loadQuat,
  multiply,
  Quat,
  rotate,
  toRotationVector,
  unrotate,
  type XYZW,
} from '../math/quat.ts';
import { REAL_ZERO } from '../math/real.ts';
import { atan2 } from '../math/trig.ts';
import {
  add,
  addScaled,
  copy,
  cross,
  dot,
  length,
  load,
  loaded,
  normalize,
  ORIGIN,
  scale,
  subtract,
  Vec,
  type XYZ,
} from '../math/vec.ts';
import { ANGLE, endsOf, formOf, GEAR, isCoupled, OWN, PULLEY, RADIUS, SPRING, SWING, TURN } from '../state/joints.ts';
import type { State } from '../state/state.ts';
import { GROUND } from '../state/table.ts';
import { angleOf } from './joint-angles.ts';

export interface Pose {
  readonly center: XYZ;
  readonly rotation: XYZW;
}

/** A measure, whose rate is linear·(vB − vA) + angularB·ωB − angularA·ωA. */
export class Measure {
  /** An angle that winds goes on from the value that is here before. */
  value = REAL_ZERO;
  readonly linear = new Vec();
  readonly angularA = new Vec();
  readonly angularB = new Vec();
  /** From B's centre to where it acts. */
  readonly armB = new Vec();
}

/** In radians. Below it, a series is nearer the truth than a quotient of differences. */
const SMALL_ANGLE = 1e-3;

const [armA, offset, axis, axisA, axisB] = Array.from({ length: 5 }, () => new Vec());
const [frameA, frameB, inverse] = [new Quat(), new Quat(), new Quat()];

function setAngular(out: Measure, about: XYZ): void {
  copy(out.linear, ORIGIN);
  copy(out.angularA, copy(out.angularB, about));
}

/** With `offset` and the arms set. The direction turns with A. */
function setLinear(out: Measure, direction: XYZ): void {
  out.value = dot(direction, offset);
  copy(out.linear, direction);
  cross(out.angularA, add(armA, armA, offset), direction);
  cross(out.angularB, out.armB, direction);
}

function placeFrames({ joints }: State, joint: number, a: Pose, b: Pose): void {
  multiply(frameA, a.rotation, loadQuat(frameA, joints.turnFrameA, joint));
  multiply(frameB, b.rotation, loadQuat(frameB, joints.turnFrameB, joint));
}

/** With `armA` and `out.armB` in their bodies' frames. */
function placeAnchors(out: Measure, a: Pose, b: Pose): void {
  rotate(armA, armA, a.rotation);
  rotate(out.armB, out.armB, b.rotation);
  add(offset, subtract(offset, b.center, a.center), subtract(axis, out.armB, armA));
}

function placeJoint(out: Measure, state: State, joint: number, a: Pose, b: Pose): void {
  load(armA, state.joints.anchorA, joint);
  load(out.armB, state.joints.anchorB, joint);
  placeAnchors(out, a, b);
  placeFrames(state, joint, a, b);
}

/** A hinge's angle or a slider's translation. */
function measureJoint(out: Measure, state: State, joint: number, a: Pose, b: Pose): void {
  placeJoint(out, state, joint, a, b);
  rotate(axisA, X_AXIS, frameA);
  if (state.joints.spec[joint].type === 'slider') {
    setLinear(out, axisA);
    return;
  }
  const planar = state.space.dimensions === 2;
  setAngular(out, planar ? Z_AXIS : axisA);
  multiply(frameB, conjugate(frameA, frameA), frameB);
  const angle = 2 * atan2(planar ? frameB.z : frameB.x, frameB.w);
  out.value = angle + 2 * Math.PI * Math.round((out.value - angle) / (2 * Math.PI));
}

function measureRope(out: Measure, { parts, joints }: State, part: number, term: number, a: Pose, b: Pose): void {
  load(armA, term === 0 ? parts.axisA : parts.axisB, part);
  load(out.armB, term === 0 ? joints.anchorA : joints.anchorB, parts.joint[part]);
  placeAnchors(out, a, b);
  setLinear(out, normalize(axis, offset));
}

/** A motor's rows are A's axes. A spring's are those through the inverse Jacobian of the rotation vector φ. */
function measureTurn(out: Measure, { parts }: State, part: number, index: number, a: Pose, b: Pose): void {
  multiply(frameB, b.rotation, loadQuat(frameB, parts.rest, part));
  toRotationVector(offset, multiply(frameB, conjugate(frameA, a.rotation), frameB));
  if (formOf(parts, part) === ANGLE) normalize(axis, offset);
  else copy(axis, AXES[index]);
  out.value = dot(axis, offset);
  if (parts.law[part] === SPRING) {
    const angle = length(offset);
    const curl =
      angle < SMALL_ANGLE ? 1 / 12 : (1 - (angle * Math.abs(frameB.w)) / (2 * length(frameB))) / (angle * angle);
    addScaled(axis, axis, cross(axisA, offset, axis), 1 / 2);
    addScaled(axis, axis, cross(axisA, offset, axisA), curl);
  }
  setAngular(out, rotate(axis, axis, a.rotation));
}

/** With `axis` the one that it leans towards. */
function measureSwing(out: Measure): void {
  const across = dot(axis, rotate(axisB, X_AXIS, frameB));
  const along = 1 + dot(rotate(axisA, X_AXIS, frameA), axisB);
  out.value = 2 * atan2(across, along);
  cross(axis, axisB, addScaled(axis, scale(axis, axis, along), axisA, -across));
  setAngular(out, scale(axis, axis, 2 / (across * across + along * along || 1)));
}

/** With the joint placed. Its type works in A's frame. */
function measureOwn(out: Measure, { joints, space }: State, joint: number): void {
  const spec = joints.spec[joint];
  const turn = multiply(frameB, conjugate(inverse, frameA), frameB);
  const [along, about] = [copy(axisA, ORIGIN), copy(axisB, ORIGIN)];
  const value = space.jointTypes[spec.type].measure?.(spec, unrotate(axis, offset, frameA), turn, along, about);
  setLinear(out, rotate(along, along, frameA));
  out.value = value ?? 0;
  add(out.angularA, out.angularA, rotate(about, about, frameA));
  add(out.angularB, out.angularB, about);
}

/** `index` is that of a row of a turn, or of a term. A term is not yet multiplied by its weight. */
export function measurePart(out: Measure, state: State, part: number, index: number, a: Pose, b: Pose): void {
  const { parts, joints } = state;
  const [form, joint] = [formOf(parts, part), parts.joint[part]];
  if (form === GEAR) measureJoint(out, state, joints.geared[2 * joint + index], a, b);
  else if (form === PULLEY) measureRope(out, state, part, index, a, b);
  else if (form === TURN || form === ANGLE) measureTurn(out, state, part, index, a, b);
  else {
    placeJoint(out, state, joint, a, b);
    rotate(axis, load(axis, parts.axisA, part), a.rotation);
    if (form === OWN) measureOwn(out, state, joint);
    if (form === SWING) measureSwing(out);
    if (form === RADIUS) setLinear(out, normalize(axis, addScaled(axis, offset, axis, -dot(axis, offset))));
  }
}

/** The coupled part of a gear or pulley that is in force, or a negative number. */
export function coupledPartOf({ joints, parts }: State, joint: int): int {
  const part = joints.firstPart[joint];
  return part >= 0 && isCoupled(formOf(parts, part)) ? part : -1;
}

/** One of the two bodies of a term of a coupled part. */
export function bodyOfTerm({ parts, joints }: State, part: int, term: int, side: int): int {
  const joint = parts.joint[part];
  if (formOf(parts, part) === GEAR) return joints.body[2 * joints.geared[2 * joint + term] + side];
  return side === 0 ? GROUND : joints.body[2 * joint + term];
}

/** What a term's value goes on from, at the start of a step. */
export function startOfTerm(state: State, part: number, term: number): number {
  const { parts, joints } = state;
  return formOf(parts, part) === GEAR ? angleOf(state, joints.geared[2 * parts.joint[part] + term]) : 0;
}

/** A hinge's angle or a slider's translation, as its bodies stand. */
export function readingOf(state: State, joint: number): number {
  const { bodies, joints } = state;
  const [a, b] = endsOf(joints, joint).map((body) => ({
    center: loaded(bodies.center, body),
    rotation: loadedQuat(bodies.rotation, body),
  }));
  const measure = new Measure();
  measure.value = joints.angle[joint];
  measureJoint(measure, state, joint, a, b);
  return measure.value;
}
