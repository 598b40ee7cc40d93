import { storeQuat } from '../../math/quat.ts';
import { length, load, scale, store, subtract, Vec } from '../../math/vec.ts';
import { LOPSIDED, updateInverseInertia } from '../../state/bodies.ts';
import { endsOf } from '../../state/joints.ts';
import { rememberPose } from '../../state/sleep.ts';
import { land } from './flight.ts';
import type { Island } from './island.ts';
import { storeJointLoads } from './joint-loads.ts';
import { findTable } from './memory.ts';
import { ABANDONED, BOUND, LONE, type Run } from './run.ts';
import { STILL } from './tolerances.ts';

const [before, term] = [new Vec(), new Vec()];

/** Returns the islands that the step ends with. */
export function storeBodies(run: Run): Island[] {
  const { state, status } = run;
  const { bodies, dt } = state;
  const waits = findTable(state, 'exactWaits');
  const islands: Island[] = [];
  const { items, count } = state.awakeBodies.list();
  run.now = dt;
  run.limit = Number.POSITIVE_INFINITY;
  for (let i = 0; i < count; i++) {
    const body = items[i];
    if (status[body] !== LONE && status[body] !== BOUND) continue;
    rememberPose(state, body);
    load(before, bodies.velocity, body);
    if (status[body] === LONE) land(run, body);
    else storeBound(run, body, islands);
    subtract(term, load(term, bodies.velocity, body), before);
    store(bodies.lastAcceleration, body, scale(term, term, 1 / dt));
    const size = bodies.size[body];
    const speed = length(before) + length(term) * dt + length(load(term, bodies.angularVelocity, body)) * size;
    const quiet = speed <= STILL * size && !state.disturbed.has(body);
    bodies.quietTime[body] = quiet ? bodies.quietTime[body] + dt : 0;
    // A heap that was too dear for rigid contacts is no more.
    bodies.planned[body] = 0;
    if (waits && body < waits.count) waits.nextWait[body] = waits.calmTime[body] = 0;
  }
  for (const joint of run.snapped) {
    const abandoned = endsOf(run.state.joints, joint).some((body) => run.status[body] === ABANDONED);
    if (!abandoned) run.state.brokenJoints.add(joint);
  }
  return islands;
}

function storeBound(run: Run, body: number, islands: Island[]): void {
  const { bodies } = run.state;
  const mover = run.mover(body);
  if (!mover.halted) {
    const island = run.islands[body] as Island;
    island.halt(run);
    storeJointLoads(run, island);
    islands.push(island);
  }
  store(bodies.center, body, mover.center);
  store(bodies.velocity, body, mover.velocity);
  store(bodies.angularVelocity, body, mover.spin);
  storeQuat(bodies.rotation, body, mover.rotation);
  if (bodies.flags[body] & LOPSIDED) updateInverseInertia(bodies, body);
}

/** Whether a pair was time-stepped. */
export const isAbandoned = ({ state, status }: Run, pair: number): boolean =>
  status[state.pairs.body[2 * pair]] === ABANDONED || status[state.pairs.body[2 * pair + 1]] === ABANDONED;
