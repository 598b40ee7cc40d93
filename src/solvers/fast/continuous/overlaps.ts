/** Finds the shapes that sank into each other in the step just taken, since their bodies left the course that was foreseen. */
import { callOnShapes } from '../../../collision/broad-phase/runner.ts';
import type { int } from '../../../math/int.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { STRAYING } from '../../../state/tolerances.ts';
import { areTangled } from '../contacts/tangles.ts';
import { greatestWorth, isInLargeIsland } from '../islands/effort.ts';
import type { Workspace } from '../memory/workspace.ts';
import { hasMoved } from './passage.ts';
import { allowanceOf, mayHaveSunk, measureSinking } from './sinking.ts';

/** Has them take the step again. To be called when the pairs at the step's end have been found. */
export function findOverlaps(state: State, workspace: Workspace): void {
  if (workspace.work.strayBodies[0] === 0) return;
  callOnShapes(state, workspace, chooseSunkBodies, workspace.retakes.neighbourhood.most);
  workspace.work.strayBodies[0] = 0;
}

/** An island of `most` constraints cannot take the step again. @phase */
export function chooseSunkBodies(state: State, workspace: Workspace, most: int): void {
  const { strayBodies } = workspace.work;
  const { pairs } = state;
  const { offCourse, size, firstEnd } = state.bodies;
  for (let i = 1; i <= strayBodies[0]; i++) {
    const body = strayBodies[i];
    const greatest = greatestWorth(state.bodies, body);
    if (isInLargeIsland(state.bodies, body, most * greatest)) continue;
    for (let end = firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
      const other = pairs.body[end ^ 1];
      const allowed = allowanceOf(state, end >> 1);
      if (offCourse[body] + offCourse[other] <= allowed || !mayHaveSunk(state, end >> 1)) continue;
      const otherOff = hasMoved(state, other) ? offCourse[other] : 0;
      if (offCourse[body] + otherOff <= allowed || (other < body && otherOff > STRAYING * size[other])) continue;
      const sinking = isOpen(state, workspace, body, other, greatest) ? measureSinking(state, end >> 1) : 0;
      if (sinking > 0) chooseBoth(state, workspace, body, other, Math.min(sinking * sinking, greatest) | 0);
    }
  }
}

/** Whether it is yet to be decided if two bodies take the step again. @hosted */
export function isOpen(
  state: State,
  { retakes: { neighbourhood } }: Workspace,
  body: int,
  other: int,
  worth: int,
): boolean {
  const { members, chosen } = neighbourhood;
  if (chosen.bodies.has(body) && (chosen.bodies.has(other) || !members.bodies.has(other))) return false;
  if (members.leavesOut(state, other)) return false;
  return !neighbourhood.isCrowded(state, body, worth) && !neighbourhood.isCrowded(state, other, worth);
}

/** @hosted */
export function isAmongMany(state: State, { retakes }: Workspace, body: int): boolean {
  return retakes.neighbourhood.isCrowded(state, body, 1);
}

/** @hosted */
export function chooseBoth(state: State, { retakes }: Workspace, body: int, other: int, worth: int): void {
  if (!areTangled(state, body, other)) retakes.neighbourhood.choose(state, body, other, worth);
}
