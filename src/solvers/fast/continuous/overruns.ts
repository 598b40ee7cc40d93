/**
 * Finds the bodies that a contact still pushed after they had run past the edge or curve on which it was taken. A contact is a plane
 * for a step, so a kerb would be a ramp to a wheel that a spring holds down.
 */
import { callOnShapes } from '../../../collision/broad-phase/runner.ts';
import type { int } from '../../../math/int.ts';
import { dot, Vec } from '../../../math/vec.ts';
import { PLANE } from '../../../shapes/geometry.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { FLUSH, ONE_SURFACE, STRAYING } from '../../../state/tolerances.ts';
import { forceOf, loadPush } from '../contacts/contact-record.ts';
import { isInLargeIsland } from '../islands/effort.ts';
import type { Workspace } from '../memory/workspace.ts';
import { chooseBoth, isAmongMany } from './overlaps.ts';
import { measureGap } from './sinking.ts';

const [normal, other] = [new Vec(), new Vec()];

/** Whether the next piece of a surface has taken over from the contact at this end. */
function isRelieved(state: State, own: int, leeway: number): boolean {
  const { bodies, pairs } = state;
  loadPush(normal, state, own);
  for (let end = bodies.firstEnd[pairs.body[own]]; end !== NONE; end = pairs.nextEnd[end]) {
    if (end === own || pairs.pointCount[end >> 1] === 0 || pairs.shape[end] !== pairs.shape[own]) continue;
    if (dot(normal, loadPush(other, state, end)) > ONE_SURFACE && measureGap(state, end >> 1, 2 * leeway) <= leeway)
      return true;
  }
  return false;
}

/** A push that would not take the body off its course in a step does no harm. */
function hasOverrun(state: State, end: int): boolean {
  const { bodies, shapes, pairs, dt } = state;
  const pair = end >> 1;
  if (pairs.touching[pair] === 0 || shapes.kind[pairs.shape[2 * pair]] === PLANE) return false;
  const way = 0.5 * forceOf(state, pair) * bodies.inverseMass[pairs.body[end]] * dt * dt;
  const leeway = FLUSH * pairs.size[pair];
  return (
    way > STRAYING * pairs.size[pair] && measureGap(state, pair, 2 * leeway) > leeway && !isRelieved(state, end, leeway)
  );
}

function chooseAmong(state: State, workspace: Workspace, list: Int32Array, most: int): void {
  const { bodies, pairs } = state;
  for (let i = 1; i <= list[0]; i++) {
    const body = list[i];
    if (isInLargeIsland(bodies, body, most)) continue;
    for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
      if (!hasOverrun(state, end)) continue;
      if (!isAmongMany(state, workspace, body)) chooseBoth(state, workspace, body, pairs.body[end ^ 1], 1);
      break;
    }
  }
}

/** Has those among the fast and the stray bodies take the step again. */
export function findOverruns(state: State, workspace: Workspace): void {
  const { fastBodies, strayBodies } = workspace.work;
  if (fastBodies[0] + strayBodies[0] > 0)
    callOnShapes(state, workspace, chooseOverrunBodies, workspace.retakes.neighbourhood.most);
}

/** An island of `most` constraints cannot take the step again. @phase */
export function chooseOverrunBodies(state: State, workspace: Workspace, most: int): void {
  chooseAmong(state, workspace, workspace.work.fastBodies, most);
  chooseAmong(state, workspace, workspace.work.strayBodies, most);
}
