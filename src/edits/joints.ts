/** Adds, changes and removes joints. */
import { length } from '../math/vec.ts';
import { updateAngle } from '../solvers/joint-angles.ts';
import { DYNAMIC } from '../state/bodies.ts';
import { releaseColour, takeColour } from '../state/colours.ts';
import { attachEnd, detachEnd } from '../state/ends.ts';
import type { JointSpec } from '../state/joints.ts';
import { wake } from '../state/sleep.ts';
import type { State } from '../state/state.ts';
import { addRow, eraseRow, GROUND, NONE } from '../state/table.ts';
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
  deriveJoint(state, joint);
  updateAngle(state, joint, false);
  wakeBodies(state, joint);
}

/** Returns its row. `angle` says how many whole turns it has made. */
export function addJoint(state: State, id: number, spec: JointSpec, a: number, b: number, angle: number): number {
  const { joints, bodies } = state;
  const joint = addRow(joints);
  joints.id[joint] = id;
  joints.spec[joint] = spec;
  joints.angle[joint] = angle;
  joints.firstPart[joint] = NONE;
  attachEnd(joints, bodies.firstJointEnd, 2 * joint, a);
  attachEnd(joints, bodies.firstJointEnd, 2 * joint + 1, b);
  joints.colour[joint] = takeColour(bodies, bodies.jointColours, a, b);
  bodies.planned[a] = bodies.planned[b] = 0;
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
  state.joints.spec[joint] = spec;
  if (collisionChanges) reviewBodies(state, joint);
  refresh(state, joint);
}

export function removeJoint(state: State, joint: number): void {
  const { joints, bodies } = state;
  wakeBodies(state, joint);
  reviewBodies(state, joint);
  releaseColour(bodies.jointColours, joints.body[2 * joint], joints.body[2 * joint + 1], joints.colour[joint]);
  detachEnd(joints, bodies.firstJointEnd, 2 * joint);
  detachEnd(joints, bodies.firstJointEnd, 2 * joint + 1);
  removeParts(state, joint);
  state.awakeJoints.delete(joint);
  state.brokenJoints.delete(joint);
  eraseRow(joints, joint);
}

export function jointsAt({ bodies, joints }: State, body: number): number[] {
  const rows: number[] = [];
  for (let end = bodies.firstJointEnd[body]; end !== NONE; end = joints.nextEnd[end]) rows.push(end >> 1);
  return rows;
}

/** After a body's pose, mass or type has been assigned. */
export function refreshJointsAt(state: State, body: number, typeChanged: boolean): void {
  const { bodies, joints } = state;
  const rows = jointsAt(state, body);
  const ends = (joint: number): [number, number] => [joints.body[2 * joint], joints.body[2 * joint + 1]];
  for (const joint of typeChanged ? rows : []) releaseColour(bodies.jointColours, ...ends(joint), joints.colour[joint]);
  for (const joint of rows) {
    if (typeChanged) joints.colour[joint] = takeColour(bodies, bodies.jointColours, ...ends(joint));
    refresh(state, joint);
  }
}
