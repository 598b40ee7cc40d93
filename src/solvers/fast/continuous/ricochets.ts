/**
 * Finds the bodies that met a piece of a level after a blow had ended the course on which it was foreseen. It may be with what they never
 * came near, such as a tile under the one that they landed on.
 */
import { ROUND } from '../../../shapes/geometry.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import { STOPPED } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { SWEEP_MOTION } from '../../../state/tolerances.ts';
import { momentOf } from '../contacts/contact-record.ts';
import type { Workspace } from '../memory/workspace.ts';
import { chooseBoth, isAmongMany } from './overlaps.ts';

/** Has those among the stray bodies take the step again, if they were far off that course by the contact's moment. */
export function findRicochets(state: State, workspace: Workspace): void {
  const { bodies, shapes, pairs } = state;
  const { contactEvents } = workspace;
  const { collisions } = contactEvents;
  const strays = workspace.work.strayBodies;
  for (let i = 1; i <= strays[0]; i++) {
    const body = strays[i];
    // How far into the step a blow had taken it that far.
    let astray = state.dt;
    for (let at = contactEvents.latestOf(state, body); at !== NONE; at = collisions[at].previous) {
      const { time, speed } = collisions[at];
      astray = Math.min(astray, time - state.time + (SWEEP_MOTION * bodies.size[body]) / speed);
    }
    if (astray === state.dt) continue;
    for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
      const pair = end >> 1;
      const met = pairs.pointCount[pair] > 0 && (pairs.touching[pair] > 0 || (pairs.flags[pair] & STOPPED) !== 0);
      if (!met || momentOf(state, pair) <= astray) continue;
      // Pegs and loose bodies hide nothing, and among many of those a retake would be common.
      if (bodies.type[pairs.body[end ^ 1]] === DYNAMIC || shapes.kind[pairs.shape[end ^ 1]] === ROUND) continue;
      if (!isAmongMany(state, workspace, body)) chooseBoth(state, workspace, body, pairs.body[end ^ 1], 1);
    }
  }
}
