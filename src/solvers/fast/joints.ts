/** Carries joints into the working memory and back. */
import { MOST_OF_A_FORM } from '../../state/joints.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { SQUEEZE_RATE } from '../../state/tolerances.ts';
import { loadEnds, type Workspace } from './workspace.ts';

const [TWIST, BEND, PIN] = [0, 1, 4];

export function chooseJoints(state: State, workspace: Workspace, effort: number): void {
  const { effort: efforts } = state.bodies;
  const { body, firstPart, colour } = state.joints;
  const { next, batch } = state.parts;
  const { items, count } = state.awakeJoints.list();
  workspace.joints.count = 0;
  for (let i = 0; i < count; i++) {
    const joint = items[i];
    if (Math.max(efforts[body[2 * joint]], efforts[body[2 * joint + 1]]) !== effort) continue;
    workspace.joints.push(joint);
    for (let part = firstPart[joint]; part !== NONE; part = next[part])
      workspace.parts[batch[part]].add(part, colour[joint]);
  }
}

export function loadJoints(state: State, workspace: Workspace): void {
  const { joints, parts, bodies } = state;
  const { leaves } = state.space;
  const { floats } = workspace;
  for (let index = 0; workspace.joints.count > 0 && index < workspace.parts.length; index++) {
    const { rows, lanes, from, to } = workspace.parts[index];
    const form = (index / MOST_OF_A_FORM) | 0;
    if (rows.count === 0) continue;
    floats.fill(0, from >> 2, to >> 2);
    loadEnds(state, workspace, workspace.parts[index], joints.body, parts.joint);
    for (let i = 0; i < rows.count; i++) {
      const part = rows.items[i];
      const lane = lanes.items[i];
      const joint = parts.joint[part];
      const a = joints.body[2 * joint];
      const b = joints.body[2 * joint + 1];
      if (form === PIN) leaves.loadPinPart(floats, lane, parts, part, joints, joint, bodies, a, b);
      else if (form === TWIST) leaves.loadTwistPart(floats, lane, parts, part, joints, joint, bodies, a, b);
      else if (form === BEND) leaves.loadBendPart(floats, lane, parts, part, joints, joint, bodies, a, b);
      else leaves.loadLinePart(floats, lane, parts, part, joints, joint, bodies, a, b);
    }
  }
}

export function storeJoints({ joints, parts, bodies, space }: State, workspace: Workspace): void {
  const { items, count } = workspace.joints;
  if (count === 0) return;
  const { force, torque, squeeze, whip, size, tautness, body } = joints;
  for (let i = 0; i < count; i++) {
    for (let k = 3 * items[i]; k < 3 * items[i] + 3; k++) force[k] = torque[k] = 0;
  }
  for (let index = 0; index < workspace.parts.length; index++) {
    const { rows, lanes } = workspace.parts[index];
    for (let i = 0; i < rows.count; i++) {
      space.leaves.storePart(
        workspace.floats,
        lanes.items[i],
        parts,
        rows.items[i],
        joints,
        parts.joint[rows.items[i]],
      );
    }
  }
  for (let i = 0; i < count; i++) {
    const joint = items[i];
    const at = 3 * joint;
    const load = Math.sqrt(force[at] * force[at] + force[at + 1] * force[at + 1] + force[at + 2] * force[at + 2]);
    const give = (bodies.inverseMass[body[2 * joint]] + bodies.inverseMass[body[2 * joint + 1]]) / size[joint];
    squeeze[joint] += SQUEEZE_RATE * (load * give - squeeze[joint]);
    whip[joint] = Math.max(load * tautness[joint], (1 - SQUEEZE_RATE) * whip[joint]);
  }
}
