/**
 * A tie is a joint that lasts for one step. It leaves to the solver those springs and dampers whose force cannot be known
 * beforehand, because it depends on how far a body yields.
 */
import { loadedQuat, loadQuat, Quat, rotate, unrotate } from '../math/quat.ts';
import { add, dot, load, loaded, subtract, Vec, type XYZ } from '../math/vec.ts';
import { TIE } from '../state/joints.ts';
import { type PartPlan, sprung, within } from '../state/part-plans.ts';
import type { State } from '../state/state.ts';
import { addRow, NONE } from '../state/table.ts';
import { LARGEST } from '../state/tolerances.ts';
import { deriveJoint } from './joint-parts.ts';
import { attach } from './joints.ts';

export interface Damper {
  readonly form: 'slide' | 'twist';
  /** In the world. */
  readonly axis: XYZ;
  readonly damping: number;
  /** Of `b` relative to `a`. */
  readonly speed: number;
  readonly maxForce?: number;
}

/** A spring and a damper that only push `b` along an axis of the world, and a rigid stop. */
export interface Strut {
  readonly axis: XYZ;
  readonly stiffness: number;
  readonly damping: number;
  /** How far `b` must go for the spring to be slack, and to be clear of the stop. Either may be negative. */
  readonly slackAt: number;
  readonly stopAt: number;
  /** A guess, for the solver to start from. */
  readonly force: number;
}

export function addDampers(state: State, a: number, b: number, point: XYZ, dampers: readonly Damper[]): number {
  const plans = dampers.map(({ form, axis, ...rates }) => ({
    ...sprung(form, { stiffness: 0, ...rates }, 0),
    axisA: axis,
  }));
  return addTie(state, a, b, point, plans);
}

export function addStrut(state: State, a: number, b: number, point: XYZ, strut: Strut): number {
  const { axis, stiffness, damping, slackAt, stopAt, force } = strut;
  const joint = addTie(state, a, b, point, [
    { ...sprung('slide', { stiffness, damping }, slackAt), high: LARGEST, axisA: axis },
    { ...within('slide', { min: stopAt }), axisA: axis },
  ]);
  state.parts.force[3 * state.joints.firstPart[joint]] = force;
  return joint;
}

const [offset, vector, rotation] = [new Vec(), new Vec(), new Quat()];

/** How far a strut's `b` has gone along its axis. */
export function travelOf({ bodies, joints, parts }: State, strut: number): number {
  const a = joints.body[2 * strut];
  const b = joints.body[2 * strut + 1];
  rotate(offset, load(offset, joints.anchorB, strut), loadQuat(rotation, bodies.rotation, b));
  add(offset, offset, load(vector, bodies.center, b));
  subtract(offset, offset, load(vector, bodies.center, a));
  unrotate(offset, offset, loadQuat(rotation, bodies.rotation, a));
  subtract(offset, offset, load(vector, joints.anchorA, strut));
  return dot(offset, load(vector, parts.axisA, joints.firstPart[strut]));
}

/**
 * Its point and axes are given in the world. The point then moves with `b`, and the axes turn with `a`.
 * Both bodies are awake, unless `a` is the ground. Returns the joint.
 */
function addTie(state: State, a: number, b: number, point: XYZ, plans: readonly (PartPlan & { axisA: XYZ })[]): number {
  const { bodies, joints } = state;
  const inFrameOf = (body: number, vector: XYZ): Vec => unrotate(new Vec(), vector, loadedQuat(bodies.rotation, body));
  const [localFrameA, localFrameB] = [a, b].map((body) => {
    const arm = inFrameOf(body, subtract(new Vec(), point, loaded(bodies.center, body)));
    return { position: add(arm, arm, loaded(bodies.localCenter, body)) };
  });
  const joint = addRow(joints);
  joints.id[joint] = TIE;
  joints.spec[joint] = { type: 'weld', localFrameA, localFrameB, collide: true };
  joints.firstPart[joint] = NONE;
  attach(state, joint, [a, b]);
  deriveJoint(
    state,
    joint,
    plans.map((plan) => ({ ...plan, axisA: inFrameOf(a, plan.axisA) })),
  );
  state.awakeJoints.add(joint);
  return joint;
}
