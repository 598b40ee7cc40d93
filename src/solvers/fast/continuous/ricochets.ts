/**
 * Finds the bodies that met something after a blow had ended the course on which that was foreseen. They may have met it along a wrong
 * normal, or never have come near it, as with a tile under the one that they landed on.
 */
import { PLANE, ROUND } from '../../../shapes/geometry.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import { STOPPED } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { STRAYING, SWEEP_MOTION } from '../../../state/tolerances.ts';
import type { ContactEvents } from '../contacts/contact-events.ts';
import { momentOf } from '../contacts/contact-record.ts';
import type { Workspace } from '../memory/workspace.ts';
import { chooseBoth, isAmongMany } from './overlaps.ts';

/** By when the collisions of its other pairs had taken the body at this end off its course by a share of its size. */
function timeAstray(state: State, events: ContactEvents, end: number, share: number): number {
  const body = state.pairs.body[end];
  let astray = Number.POSITIVE_INFINITY;
  for (let at = events.latestOf(state, body); at !== NONE; at = events.before(at)) {
    const { time, speed, end: struck } = events.collisions[at >> 1];
    if (struck >> 1 !== end >> 1) astray = Math.min(astray, time + (share * state.bodies.size[body]) / speed);
  }
  return astray - state.time;
}

/** The last moment of the step at which a pair may have pushed. */
function timeMet(state: State, events: ContactEvents, end: number): number {
  if (state.pairs.touching[end >> 1] > 0) return state.dt;
  let met = momentOf(state, end >> 1);
  for (let at = events.latestOf(state, state.pairs.body[end]); at !== NONE; at = events.before(at)) {
    const { time, end: struck } = events.collisions[at >> 1];
    if (struck >> 1 === end >> 1) met = Math.max(met, time - state.time);
  }
  return met;
}

/** The normal of two balls is wrong by as much as one has strayed. That of a face is right until the body is off the piece. */
function metAstray(state: State, events: ContactEvents, end: number): boolean {
  const { bodies, shapes, pairs } = state;
  const other = shapes.kind[pairs.shape[end ^ 1]];
  if (other === ROUND && shapes.kind[pairs.shape[end]] === ROUND)
    return timeMet(state, events, end) > timeAstray(state, events, end, STRAYING);
  const isPiece = other !== ROUND && other !== PLANE && bodies.type[pairs.body[end ^ 1]] !== DYNAMIC;
  return isPiece && momentOf(state, end >> 1) > timeAstray(state, events, end, SWEEP_MOTION);
}

/** Has those among the stray bodies take the step again. */
export function findRicochets(state: State, workspace: Workspace): void {
  const { bodies, pairs } = state;
  const { contactEvents } = workspace;
  const strays = workspace.work.strayBodies;
  for (let i = 1; i <= strays[0]; i++) {
    const body = strays[i];
    if (contactEvents.latestOf(state, body) === NONE || bodies.type[body] !== DYNAMIC) continue;
    for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
      if (isAmongMany(state, workspace, body)) break;
      const pair = end >> 1;
      const met = pairs.pointCount[pair] > 0 && (pairs.touching[pair] > 0 || (pairs.flags[pair] & STOPPED) !== 0);
      if (met && metAstray(state, contactEvents, end)) chooseBoth(state, workspace, body, pairs.body[end ^ 1], 1);
    }
  }
}
