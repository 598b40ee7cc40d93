/** Finds the hits of a round, and the suspects: the pairs to look at in the next. */
import type { int } from '../../../math/int.ts';
import { copy, dot, length, load, ORIGIN, Vec } from '../../../math/vec.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import { BOUNCY, VIOLENT } from '../../../state/pairs.ts';
import { ROUNDED } from '../../../state/shapes.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { FEW_CONSTRAINTS, STILL_SPEED, STRIKE_HORIZON, SUPPORTING, TOUCH_GAP } from '../../../state/tolerances.ts';
import { isInLargeIsland } from '../islands/effort.ts';
import { LANES } from '../memory/layouts.ts';
import { laneAt, solverBodyAt } from '../memory/slots.ts';
import type { Work } from '../memory/work.ts';
import type { Workspace } from '../memory/workspace.ts';
import { aimHit, type Hit } from './hit.ts';
import type { HitList } from './hit-list.ts';
import { bearsLoad, isUpright } from './supports.ts';

/** Of the mass of a stack's bodies. Iteration would not settle between a heavier striker and what is fixed. */
const LIGHT_BLOW = 12;

const velocity = new Vec();

/**
 * Adds a row to a list that lacks it, if `wanted` is 1, and returns 1 if it did. It takes no branch, and `placeOf` is never
 * cleared (Briggs and Torczon, 1993). @inline
 */
function enlist(list: Int32Array, placeOf: Int32Array, row: int, wanted: int): int {
  const count = list[0];
  const place = placeOf[row];
  const added = wanted & ~(+(place > 0) & +(place <= count) & +(list[place] === row));
  list[count + 1] = row;
  placeOf[row] = place + added * (count + 1 - place);
  list[0] = count + added;
  return added;
}

export function suspect({ suspects, suspectPlaceOf }: Work, pair: int): void {
  enlist(suspects, suspectPlaceOf, pair, 1);
}

/** Lists the contacts at the dynamic bodies of a hit. */
export function suspectNeighbours({ bodies, pairs }: State, work: Work, hit: Hit): void {
  for (let side = 0; side < 2; side++) {
    const body = side === 0 ? hit.bodyA : hit.bodyB;
    if (bodies.type[body] !== DYNAMIC || !enlist(work.pendingBodies, work.bodyPlaceOf, body, 1)) continue;
    for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end])
      enlist(work.suspects, work.suspectPlaceOf, end >> 1, +(pairs.pointCount[end >> 1] > 0));
  }
}

/** Of the pending pairs. */
export function gatherStrikes(round: HitList, state: State, workspace: Workspace): void {
  const { pendingPairs } = workspace.work;
  round.count = 0;
  for (let i = 1; i <= pendingPairs[0]; i++) gather(round, state, workspace, pendingPairs[i], NONE);
}

/** A struck body that rests on something is as heavy as that. Its contacts are the first suspects. */
export function gatherSupports(round: HitList, state: State, workspace: Workspace): void {
  const { work } = workspace;
  const { suspects, pendingBodies } = work;
  suspects[0] = pendingBodies[0] = 0;
  for (let strike = 0, strikes = round.count; strike < strikes; strike++) {
    const known = suspects[0];
    suspectNeighbours(state, work, round.hits[strike]);
    for (let i = known + 1; i <= suspects[0]; i++) gather(round, state, workspace, suspects[i], strike);
  }
}

/** Of two loose bodies, the larger is taken to have the face. A round one has no other point with the same normal. */
function meetFace(hit: Hit, { bodies, shapes, pairs, space }: State, floats: Float32Array): void {
  const { bodyA, bodyB } = hit;
  hit.faceSide = +(bodies.reach[bodyB] > bodies.reach[bodyA]);
  if (shapes.flags[pairs.shape[2 * hit.pair + hit.faceSide]] & ROUNDED) return;
  if (bodies.type[bodyA] === DYNAMIC && bodies.type[bodyB] === DYNAMIC)
    space.leaves.meetHit(hit, floats, bodies, bodyA, bodyB);
}

/**
 * The supports of a struck body are all that an impact sees of a stack, and they would give way and deaden the bounce. So in a stack
 * that is too large for the direct solver they are taken to be fixed, as in shock propagation (Guendelman, Bridson and Fedkiw, 2003).
 */
function restOnStack(hit: Hit, strike: Hit, state: State, workspace: Workspace): void {
  const { bodies, pairs, gravity, space } = state;
  const down = dot(gravity, hit.normal);
  const lower = down > 0 ? hit.bodyB : hit.bodyA;
  if (!(pairs.flags[strike.pair] & BOUNCY) || !isUpright(state, hit.normal)) return;
  if (lower === strike.bodyA || lower === strike.bodyB || !isInLargeIsland(bodies, lower, FEW_CONSTRAINTS)) return;
  const { mass } = bodies;
  const isLight =
    Math.max(mass[strike.bodyA], mass[strike.bodyB]) < LIGHT_BLOW * Math.min(mass[hit.bodyA], mass[hit.bodyB]);
  const speed = length(load(velocity, bodies.velocity, lower)) + Math.abs(hit.speed);
  if (!isLight || speed > SUPPORTING * strike.approach) return;
  if (down > 0) {
    hit.solverBodyB = solverBodyAt(workspace, 0);
    hit.laneB = laneAt(workspace, 0);
  } else {
    hit.solverBodyA = solverBodyAt(workspace, 0);
    hit.laneA = laneAt(workspace, 0);
  }
  space.leaves.foreseeHit(hit, workspace.floats);
  hit.target = Math.min(hit.speed, 0);
}

/** Adds the points of a pair that strike; or, given the strike that may push on them, those that hold a body up. */
function gather(round: HitList, state: State, workspace: Workspace, pair: int, cause: int): void {
  const { pairs, contacts, contactLayout: layout } = state;
  const { floats, stepContext } = workspace;
  const { leaves } = state.space;
  const bouncy = pairs.flags[pair] & (BOUNCY | VIOLENT);
  if (cause === NONE && !bouncy) return;
  const forces =
    workspace.work.laneOf[pair] + LANES * (workspace.layouts.contactHead.end + layout.end + layout.point.force);
  for (let index = 0; index < pairs.pointCount[pair]; index++) {
    const force = floats[forces + LANES * index * layout.point.end];
    if (cause !== NONE && bouncy && force === 0) continue;
    const hit = aimHit(round.vacant, state, workspace, pair, index);
    if (cause === NONE) leaves.screenHit(hit, floats, contacts);
    if (cause === NONE && hit.change === 0) continue;
    leaves.locateHit(hit, contacts);
    leaves.foreseeHit(hit, floats);
    if (cause === NONE) meetFace(hit, state, floats);
    const load = force * hit.response * stepContext.substeps;
    // No faster than gravity or its load would drive it in one step, it is coming to rest.
    const threshold = STILL_SPEED * pairs.size[pair] + load + Math.abs(hit.acceleration) * stepContext.dt;
    const closes =
      hit.gap + STRIKE_HORIZON * stepContext.substep * (hit.speed + stepContext.substep * hit.acceleration) < 0;
    const strikes = bouncy !== 0 && closes && hit.speed < 0 && hit.approach > threshold;
    const holds =
      !strikes &&
      hit.gap < TOUCH_GAP * pairs.size[pair] &&
      (!bouncy || (cause !== NONE && bearsLoad(state, hit.normal, load, round.hits[cause].approach)));
    if (cause === NONE ? !strikes : !holds) continue;
    hit.strikes = strikes;
    hit.impulse = 0;
    copy(hit.friction, ORIGIN);
    hit.rubs = strikes && bouncy === VIOLENT;
    const restitution = contacts.extras[pairs.contact[pair] * layout.extras.end + layout.extras.restitution];
    hit.target = strikes ? restitution * hit.approach - hit.acceleration * hit.time : Math.min(hit.speed, 0);
    hit.gain = strikes ? Math.max(restitution, 1) : 1;
    if (!strikes && force > 0) restOnStack(hit, round.hits[cause], state, workspace);
    if (!strikes) hit.time = round.hits[cause].time;
    round.count++;
  }
}
