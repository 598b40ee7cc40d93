/**
 * Finds the bodies that met a face which turned meanwhile, as that of a flipper, or of a crate that a first blow has set spinning.
 * A contact keeps its normal and its lever arms for a step.
 */
import { callOnShapes } from '../../../collision/broad-phase/runner.ts';
import type { int } from '../../../math/int.ts';
import { conjugate, loadQuat, multiply, Quat } from '../../../math/quat.ts';
import { addScaled, cross, dot, length, set, Vec } from '../../../math/vec.ts';
import { ROUND } from '../../../shapes/geometry.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import { STOPPED } from '../../../state/pairs.ts';
import { REVOLVED } from '../../../state/shapes.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { loadNormal } from '../contacts/contact-record.ts';
import { loadAxis } from '../contacts/rolling-side.ts';
import { isInLargeIsland } from '../islands/effort.ts';
import type { Workspace } from '../memory/workspace.ts';
import { chooseBoth, isAmongMany } from './overlaps.ts';

/**
 * In radians, in a step. What a joint or the user drives may push all the while, and its push is then off by half the first.
 * A loose body mostly gives one blow, which has the normal of its moment.
 */
const [DRIVEN_SWING, LOOSE_SWING] = [0.05, 0.25];

const [normal, turn, axis] = [new Vec(), new Vec(), new Vec()];
const [now, before] = [new Quat(), new Quat()];

/** The angle by which the shape at this end turned its contact's normal. Spin about an axis of symmetry turns none. */
function swingOf(state: State, end: int): number {
  const { bodies, shapes, pairs } = state;
  const body = pairs.body[end];
  if (shapes.kind[pairs.shape[end]] === ROUND) return 0;
  conjugate(before, loadQuat(before, bodies.previousRotation, body));
  multiply(now, loadQuat(now, bodies.rotation, body), before);
  set(turn, 2 * now.x, 2 * now.y, 2 * now.z);
  if (length(turn) <= DRIVEN_SWING) return 0;
  if (shapes.flags[pairs.shape[end]] & REVOLVED) addScaled(turn, turn, axis, -dot(turn, loadAxis(axis, state, end)));
  return length(cross(turn, turn, loadNormal(normal, state, end >> 1)));
}

/** Where a driven shape meets one that does not turn, that one may have given the normal. */
function sweeps(state: State, end: int): boolean {
  const { bodies, shapes, pairs } = state;
  const body = pairs.body[end];
  if (bodies.type[body] === DYNAMIC && bodies.firstJointEnd[body] === NONE)
    return (
      (pairs.touching[end >> 1] > 0 || (pairs.flags[end >> 1] & STOPPED) !== 0) && swingOf(state, end) > LOOSE_SWING
    );
  if (bodies.type[pairs.body[end ^ 1]] !== DYNAMIC || swingOf(state, end) <= DRIVEN_SWING) return false;
  return shapes.kind[pairs.shape[end ^ 1]] === ROUND || swingOf(state, end ^ 1) > 2 * DRIVEN_SWING;
}

/** Has those among the stray bodies take the step again. */
export function findSwungFaces(state: State, workspace: Workspace): void {
  if (workspace.work.strayBodies[0] > 0)
    callOnShapes(state, workspace, chooseSweptBodies, workspace.retakes.neighbourhood.most);
}

/** An island of `most` constraints cannot take the step again. @phase */
export function chooseSweptBodies(state: State, workspace: Workspace, most: int): void {
  const { bodies, pairs } = state;
  const strays = workspace.work.strayBodies;
  for (let i = 1; i <= strays[0]; i++) {
    const body = strays[i];
    if (isInLargeIsland(bodies, body, most)) continue;
    for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
      if (pairs.pointCount[end >> 1] === 0 || !(sweeps(state, end) || sweeps(state, end ^ 1))) continue;
      if (isAmongMany(state, workspace, body)) break;
      chooseBoth(state, workspace, body, pairs.body[end ^ 1], 1);
    }
  }
}
