/** Carries joints into the working memory and back. */
import { withRoom } from '../../math/int-list.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import { MOST_OF_A_FORM, MOTOR, PART_FORMS } from '../../state/joints.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { loadEnds, type Workspace } from './workspace.ts';

const [TWIST, BEND, ALIGN, PIN] = (['twist', 'bend', 'align', 'pin'] as const).map((form) => PART_FORMS.indexOf(form));

export function chooseJoints(state: State, workspace: Workspace, effort: number): void {
  const { effort: efforts } = state.bodies;
  const { body, firstPart, colour } = state.joints;
  const { next, batch } = state.parts;
  const { items, count } = state.awakeJoints.list();
  const all = workspace.islands.efforts === 1 << effort;
  workspace.joints.count = 0;
  for (let i = 0; i < count; i++) {
    const joint = items[i];
    if (!all && Math.max(efforts[body[2 * joint]], efforts[body[2 * joint + 1]]) !== effort) continue;
    workspace.joints.push(joint);
    for (let part = firstPart[joint]; part !== NONE; part = next[part])
      workspace.parts[batch[part]].add(part, colour[joint]);
  }
}

/**
 * A pull of F on an arm r shakes a link at ω² = F·r/I. Where that is still too fast for the substep, the link is given
 * just enough more inertia to be stable (after Andrews, Teichmann and Kry, 2017).
 */
function steadyLinks(state: State, workspace: Workspace): void {
  const { body, whip } = state.joints;
  const { type } = state.bodies;
  const { floats, pace } = workspace;
  const { items, count } = workspace.joints;
  const calmest = 1 / (pace.substep * pace.substep);
  for (let i = 0; i < count; i++) {
    const joint = items[i];
    if (whip[joint] <= calmest || type[body[2 * joint]] !== DYNAMIC || type[body[2 * joint + 1]] !== DYNAMIC) continue;
    for (let end = 2 * joint; end < 2 * joint + 2; end++) {
      state.space.leaves.steadyLink(
        floats,
        workspace.moverAt(workspace.slotOf[body[end]]),
        state.bodies,
        body[end],
        state.joints,
        joint,
        pace,
      );
    }
  }
}

export function loadJoints(state: State, workspace: Workspace): void {
  steadyLinks(state, workspace);
  const { joints, parts, bodies } = state;
  const { leaves } = state.space;
  workspace.partLanes = withRoom(workspace.partLanes, parts.capacity);
  const { floats, partLanes } = workspace;
  for (let index = 0; workspace.joints.count > 0 && index < workspace.parts.length; index++) {
    const { rows, lanes } = workspace.parts[index];
    const form = (index / MOST_OF_A_FORM) | 0;
    if (rows.count === 0) continue;
    loadEnds(state, workspace, workspace.parts[index], joints.body, parts.joint);
    for (let i = 0; i < rows.count; i++) {
      const part = rows.items[i];
      const lane = lanes.items[i];
      const joint = parts.joint[part];
      partLanes[part] = lane;
      const a = joints.body[2 * joint];
      const b = joints.body[2 * joint + 1];
      // However slowly a motor runs, its bodies stay awake.
      if (form !== PIN && parts.law[part] === MOTOR && parts.low[part] * parts.maxForce[part] !== 0)
        bodies.quietTime[a] = bodies.quietTime[b] = 0;
      if (form === PIN) leaves.loadPinPart(floats, lane, parts, part, joints, joint, bodies, a, b);
      else if (form === TWIST) leaves.loadTwistPart(floats, lane, parts, part, joints, joint, bodies, a, b);
      else if (form === ALIGN) leaves.loadAlignPart(floats, lane, parts, part, joints, joint, bodies, a, b);
      else if (form === BEND) leaves.loadBendPart(floats, lane, parts, part, joints, joint, bodies, a, b);
      else leaves.loadLinePart(floats, lane, parts, part, joints, joint, bodies, a, b);
    }
  }
}

export function storeJoints({ joints, parts, bodies, space }: State, workspace: Workspace): void {
  const { floats, partLanes } = workspace;
  const { items, count } = workspace.joints;
  const { firstPart, body } = joints;
  const { storeFirstPart, storeNextPart, weighJoint } = space.leaves;
  for (let i = 0; i < count; i++) {
    const joint = items[i];
    let part = firstPart[joint];
    storeFirstPart(floats, partLanes[part], parts, part, joints, joint);
    for (part = parts.next[part]; part !== NONE; part = parts.next[part])
      storeNextPart(floats, partLanes[part], parts, part, joints, joint);
    weighJoint(joints, joint, bodies, body[2 * joint], body[2 * joint + 1]);
  }
}
