/** Carries bodies between their table and the working memory. Each phase takes one part of a list: see `Split`. */
import type { int } from '../../../math/int.ts';
import { DYNAMIC, GYROSCOPIC, LOPSIDED, updateInverseInertia } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { enter, firstKeyOf, setPointer, takeLane } from '../memory/keys.ts';
import { EVERY_EFFORT, PLAN } from '../memory/layouts.ts';
import { laneAt, solverBodyAt } from '../memory/slots.ts';
import { BODY_STAGE, GYROSCOPE_BATCH, KEYS, STAGES } from '../memory/work.ts';
import type { Workspace } from '../memory/workspace.ts';

/** Only 3D has bodies whose inertia turns with them. @inline */
const hasSpatialFlag = ({ bodies, space }: State, body: int, flag: int): boolean =>
  space.dimensions === 3 && (bodies.flags[body] & flag) !== 0;

/** Lists, of the awake bodies, those of this level, and notes their slabs. Kinematic ones take part in all. @phase */
export function chooseBodies(state: State, workspace: Workspace, origin: int, from: int, to: int, part: int): void {
  const { awakeBodies, solvedBodies, slabOf, borderFrom, cuts, tally } = workspace.work;
  const { type, effort, center } = state.bodies;
  const { ints } = workspace;
  const level = ints[PLAN.effort];
  const slabs = ints[PLAN.slabs];
  let last = origin;
  for (let place = from; place < to; place++) {
    const body = awakeBodies[place + 1];
    if (level !== EVERY_EFFORT && effort[body] !== level && type[body] === DYNAMIC) continue;
    let slab: int = 0;
    for (let cut = 1; cut < slabs; cut++) slab += +(cuts[cut] < center[3 * body + ints[PLAN.slabAxis]]);
    if (slabs > 0) borderFrom[body] = STAGES;
    slabOf[body] = slab;
    solvedBodies[++last] = body;
    const firstKey = firstKeyOf(workspace, part, slab);
    enter(tally, firstKey + BODY_STAGE);
    if (hasSpatialFlag(state, body, GYROSCOPIC)) enter(tally, firstKey + KEYS * GYROSCOPE_BATCH);
  }
  solvedBodies[origin] = last - origin;
}

/** @phase */
export function loadBodies(state: State, workspace: Workspace, origin: int, _from: int, _to: int, part: int): void {
  const { work, floats, ints, layouts } = workspace;
  const { solvedBodies, slabOf, slotOf, tally } = work;
  const { bodies } = state;
  const { leaves } = state.space;
  for (let i = origin + 1, last = origin + solvedBodies[origin]; i <= last; i++) {
    const body = solvedBodies[i];
    const firstKey = firstKeyOf(workspace, part, slabOf[body]);
    const slot = tally[firstKey + BODY_STAGE];
    tally[firstKey + BODY_STAGE] = slot + 1;
    slotOf[body] = slot;
    const solverBody = solverBodyAt(workspace, slot);
    const lane = laneAt(workspace, slot);
    setPointer(ints, lane, layouts.body.solverBody, solverBody);
    leaves.loadBody(work, floats, solverBody, lane, bodies, body);
    if (bodies.type[body] !== DYNAMIC) leaves.holdCourse(floats, lane);
    if (!hasSpatialFlag(state, body, GYROSCOPIC)) continue;
    const gyroscope = takeLane(tally, firstKey + KEYS * GYROSCOPE_BATCH);
    setPointer(ints, gyroscope, layouts.gyroscope.solverBody, solverBody);
    leaves.loadGyroscope(floats, gyroscope, lane, bodies, body);
  }
}

/** It adds to the lists of more fast and more stray bodies. @phase */
export function storeBodies(state: State, workspace: Workspace, origin: int): void {
  const { work, floats } = workspace;
  const { solvedBodies, slotOf } = work;
  const { bodies } = state;
  const { leaves } = state.space;
  const last = origin + solvedBodies[origin];
  work.moreFastBodies[origin] = work.moreStrayBodies[origin] = 0;
  // In a loop of their own, the turns of several bodies are worked out at once.
  for (let i = origin + 1; i <= last; i++) {
    const body = solvedBodies[i];
    if (bodies.type[body] === DYNAMIC) leaves.storeTurn(floats, solverBodyAt(workspace, slotOf[body]), bodies, body);
  }
  for (let i = origin + 1; i <= last; i++) {
    const body = solvedBodies[i];
    const slot = slotOf[body];
    slotOf[body] = 0;
    if (bodies.type[body] !== DYNAMIC) continue;
    leaves.storeMotion(work, floats, solverBodyAt(workspace, slot), laneAt(workspace, slot), bodies, body, origin);
    if (hasSpatialFlag(state, body, LOPSIDED)) updateInverseInertia(bodies, body);
  }
}
