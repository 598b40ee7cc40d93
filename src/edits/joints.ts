/** Adds, changes and removes joints. */

import { length } from '../math/vec.ts';
import { DIRECT } from '../solvers/fast/islands/effort.ts';
import { centerAngle, updateAngle } from '../solvers/joint-angles.ts';
import { DYNAMIC } from '../state/bodies.ts';
import { releaseColour, takeColour } from '../state/colours.ts';
import { attachEnd, detachEnd } from '../state/ends.ts';
import { endsOf, INTRICATE, type JointSpec } from '../state/joints.ts';
import { wake } from '../state/sleep.ts';
import type { State } from '../state/state.ts';
import { addRow, eraseRow, GROUND, NONE } from '../state/table.ts';
import { endsOfGear, gearsOn, meshGear } from './gears.ts';
import { reviewBetween } from './ignoring.ts';
import { deriveJoint, removeParts } from './joint-parts.ts';

function reviewBodies(state: State, joint: number): void {
  const { body } = state.joints;
  if (body[2 * joint] !== GROUND) reviewBetween(state, body[2 * joint], body[2 * joint + 1]);
}

function wakeBodies(state: State, joint: number): void {
  const { joints, bodies, awakeJoints } = state;
  const [a, b] = [joints.body[2 * joint], joints.body[2 * joint + 1]];
  wake(state, a);
  wake(state, b);
  if (bodies.type[a] === DYNAMIC || bodies.type[b] === DYNAMIC) awakeJoints.add(joint);
  else awakeJoints.delete(joint);
}

function refresh(state: State, joint: number): void {
  const { joints, bodies } = state;
  deriveJoint(state, joint);
  if (!joints.spec[joint].joints) updateAngle(state, joint, false);
  for (const body of endsOf(joints, joint))
    if (joints.flags[joint] & INTRICATE && bodies.effort[body] !== DIRECT) bodies.planned[body] = 0;
  wakeBodies(state, joint);
}

export function attach(state: State, joint: number, [a, b]: readonly number[]): void {
  const { joints, bodies } = state;
  attachEnd(joints, bodies.firstJointEnd, 2 * joint, a);
  attachEnd(joints, bodies.firstJointEnd, 2 * joint + 1, b);
  joints.colour[joint] = takeColour(bodies, bodies.jointColours, a, b);
  bodies.planned[a] = bodies.planned[b] = 0;
}

function detach(state: State, joint: number): void {
  const { joints, bodies } = state;
  releaseColour(bodies.jointColours, ...endsOf(joints, joint), joints.colour[joint]);
  detachEnd(joints, bodies.firstJointEnd, 2 * joint);
  detachEnd(joints, bodies.firstJointEnd, 2 * joint + 1);
}

/** Returns its row. `angle` says how many whole turns it has made. */
export function addJoint(state: State, id: number, spec: JointSpec, a: number, b: number, angle: number): number {
  const { joints, bodies } = state;
  const joint = addRow(joints);
  joints.id[joint] = id;
  joints.spec[joint] = spec;
  joints.angle[joint] = angle;
  joints.firstPart[joint] = NONE;
  if (spec.joints) {
    joints.geared.set(
      spec.joints.map((geared) => joints.id.indexOf(geared)),
      2 * joint,
    );
    meshGear(state, joint);
  }
  attach(state, joint, spec.joints ? endsOfGear(state, joint) : [a, b]);
  reviewBodies(state, joint);
  refresh(state, joint);
  // Until its force is known, it is taken to carry the heavier body.
  const weight =
    Math.max(...[a, b].map((body) => (bodies.type[body] === DYNAMIC ? bodies.mass[body] : 0))) * length(state.gravity);
  joints.squeeze[joint] = (weight * (bodies.inverseMass[a] + bodies.inverseMass[b])) / joints.size[joint];
  joints.whip[joint] = weight * joints.tautness[joint];
  return joint;
}

export function reviseJoint(state: State, joint: number, spec: JointSpec): void {
  const collisionChanges = !spec.collide !== !state.joints.spec[joint].collide;
  const remeshes = spec.joints && spec.ratio !== state.joints.spec[joint].ratio;
  state.joints.spec[joint] = spec;
  if (remeshes) meshGear(state, joint);
  if (collisionChanges) reviewBodies(state, joint);
  refresh(state, joint);
}

export function removeJoint(state: State, joint: number): void {
  wakeBodies(state, joint);
  reviewBodies(state, joint);
  eraseJoint(state, joint);
}

/** It wakes nothing. */
export function eraseJoint(state: State, joint: number): void {
  detach(state, joint);
  removeParts(state, joint);
  state.awakeJoints.delete(joint);
  state.brokenJoints.delete(joint);
  eraseRow(state.joints, joint);
}

export function jointsAt({ bodies, joints }: State, body: number): number[] {
  const rows: number[] = [];
  for (let end = bodies.firstJointEnd[body]; end !== NONE; end = joints.nextEnd[end]) rows.push(end >> 1);
  return rows;
}

/** After a body's pose, mass or type has been assigned. A gear takes a body that was placed, or disabled, as it finds it. */
export function refreshJointsAt(state: State, body: number, change: 'pose' | 'type' | 'other'): void {
  const { bodies, joints } = state;
  if (bodies.firstJointEnd[body] === NONE) return;
  const rows = jointsAt(state, body);
  const gears = new Set(rows.flatMap((joint) => gearsOn(state, joint)));
  const recoloured = change === 'type' ? rows : [];
  for (const joint of recoloured) releaseColour(bodies.jointColours, ...endsOf(joints, joint), joints.colour[joint]);
  for (const joint of recoloured)
    joints.colour[joint] = takeColour(bodies, bodies.jointColours, ...endsOf(joints, joint));
  for (const joint of rows.filter((row) => !gears.has(row))) {
    if (change === 'pose') centerAngle(state, joint);
    refresh(state, joint);
  }
  for (const gear of gears) {
    if (change === 'type') {
      reviewBodies(state, gear);
      detach(state, gear);
      attach(state, gear, endsOfGear(state, gear));
      reviewBodies(state, gear);
    }
    if (change === 'pose' || joints.firstPart[gear] === NONE) meshGear(state, gear);
    refresh(state, gear);
  }
}
