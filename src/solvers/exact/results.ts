/** Writes the end of a step to the tables, and reports what happened in it. */
import { findPairs } from '../../collision/broad-phase.ts';
import { dropContact, removePair } from '../../collision/pair-table.ts';
import { isNear } from '../../collision/proximity.ts';
import { setTouching } from '../../collision/touching.ts';
import { storeQuat } from '../../math/quat.ts';
import { add, addScaled, dot, length, load, loaded, scale, store, subtract, Vec } from '../../math/vec.ts';
import { LOPSIDED, updateInverseInertia } from '../../state/bodies.ts';
import { recordImpact } from '../../state/events.ts';
import { putToSleep, rememberPose } from '../../state/sleep.ts';
import type { State } from '../../state/state.ts';
import { addRow } from '../../state/table.ts';
import { SLEEP_TIME } from '../../state/tolerances.ts';
import type { ContactPoint } from '../solver.ts';
import { land } from './flight.ts';
import type { Island } from './island.ts';
import { storeJointLoads } from './joint-loads.ts';
import { findTable, tableOf } from './memory.ts';
import { isDriven } from './modes.ts';
import { steadyAcceleration } from './mover.ts';
import { PLANE_RECORD, read } from './paths.ts';
import { ABANDONED, BOUND, LONE, type Run } from './run.ts';
import { STILL } from './tolerances.ts';

/** The most that a pair's count of touching points holds. */
const MOST_POINTS = 255;

const [before, point, normal, term] = [new Vec(), new Vec(), new Vec(), new Vec()];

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
    if (waits && body < waits.count) waits.nextWait[body] = waits.calmTime[body] = 0;
  }
  return islands;
}

function storeBound(run: Run, body: number, islands: Island[]): void {
  const { bodies } = run.state;
  const mover = run.mover(body);
  if (!mover.halted) {
    const island = mover.island as Island;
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

const isAbandoned = ({ state, status }: Run, pair: number): boolean =>
  status[state.pairs.body[2 * pair]] === ABANDONED || status[state.pairs.body[2 * pair + 1]] === ABANDONED;

/** To be called before `updateSensors`, which finds those that have left again. */
export function reportVisits(run: Run): void {
  const { items, count } = run.visited;
  for (let i = 0; i < count; i++) if (!isAbandoned(run, items[i])) setTouching(run.state, items[i], 1);
}

export function reportImpacts(run: Run): void {
  const { state, struck, impacts } = run;
  for (let i = 0; i < struck.count; i++) {
    const pair = struck.items[i];
    if (isAbandoned(run, pair)) continue;
    if (state.pairs.touching[pair] === 0) setTouching(state, pair, 1);
    if (i < impacts.length) recordImpact(state, pair, impacts[i]);
    else state.impacts++;
  }
}

/** Adds a point to a pair's list, with `point` and `normal`. */
function addPoint(run: Run, pair: number, depth: number, force: number): void {
  const { first } = tableOf(run.state, 'exactPairs');
  const points = tableOf(run.state, 'exactPoints');
  const row = addRow(points);
  points.next[row] = first[pair];
  store(points.point, row, point);
  store(points.normal, row, normal);
  points.depth[row] = depth;
  points.force[row] = force;
  first[pair] = row + 1;
}

/** Returns how many points the pair has. */
function addPoints(run: Run, pair: number): number {
  const { bodies, shapes, pairs } = run.state;
  const ball = pairs.body[2 * pair + 1];
  let count = 0;
  if (run.floors[ball] === pair + 1) {
    read(normal, run.planes, PLANE_RECORD * pairs.shape[2 * pair]);
    addScaled(point, load(point, bodies.center, ball), normal, -shapes.radius[pairs.shape[2 * pair + 1]]);
    addPoint(run, pair, 0, -bodies.mass[ball] * dot(normal, steadyAcceleration(term, run.state, ball)));
    return 1;
  }
  for (let contact = run.closed[pair]; contact && count < MOST_POINTS; contact = contact.next) {
    const { gap, margins, rows } = contact;
    if (gap > margins.touch && !rows[0].held) continue;
    addScaled(point, add(point, contact.b.center, contact.armB), contact.normal, -gap / 2);
    scale(normal, contact.normal, contact.feature.flipped ? -1 : 1);
    addPoint(run, pair, gap < -margins.touch ? -gap : 0, Math.max(rows[0].load, 0));
    count++;
  }
  return count;
}

/** Keeps each pair's closed contacts, and removes the pairs that have drifted apart. */
export function storeContacts(run: Run): void {
  const { state, crowd } = run;
  const { pairs } = state;
  const { first } = tableOf(state, 'exactPairs', pairs.count);
  const points = tableOf(state, 'exactPoints');
  const { items, count } = state.awakePairs.list();
  // All contacts begin before any ends, so that rolling from one part of a shape to the next is neither.
  for (let i = 0; i < count; i++) {
    const pair = items[i];
    if (isAbandoned(run, pair)) continue;
    for (; first[pair] > 0; first[pair] = points.next[first[pair] - 1]) points.free.push(first[pair] - 1);
    const touching = addPoints(run, pair);
    if (touching > 0) setTouching(state, pair, touching);
  }
  for (let i = 0; i < count; i++) {
    const pair = items[i];
    if (isAbandoned(run, pair)) continue;
    if (first[pair] === 0 && pairs.touching[pair] > 0) setTouching(state, pair, 0);
    forgetManifold(state, pair);
    if (first[pair] === 0 && (crowd.active || !isNear(state, pair))) removePair(state, pair);
  }
}

/** What the fast solver kept of a pair no longer holds. */
function forgetManifold(state: State, pair: number): void {
  const { pairs } = state;
  const touching = pairs.touching[pair];
  pairs.expiry[pair] = 0;
  if (pairs.pointCount[pair] === 0) return;
  pairs.touching[pair] = 0;
  dropContact(state, pair);
  pairs.touching[pair] = touching;
}

export function storedPoints(state: State, pair: number): ContactPoint[] {
  const firsts = findTable(state, 'exactPairs');
  const points = findTable(state, 'exactPoints');
  const found: ContactPoint[] = [];
  for (let at = firsts?.first[pair] ?? 0; points && at > 0; at = points.next[at - 1]) {
    const [point, normal] = [loaded(points.point, at - 1), loaded(points.normal, at - 1)];
    found.push({ point, normal, depth: points.depth[at - 1], force: points.force[at - 1] });
  }
  return found;
}

/** Only what is in equilibrium sleeps: it has neither moved nor begun to for a while. */
export function sleepIslands(run: Run, islands: readonly Island[]): void {
  const { state, status } = run;
  const { quietTime } = state.bodies;
  if (!state.settings.sleep) return;
  const sleep = (body: number, leader: number): void => {
    // A pair found later would wake it again.
    findPairs(state);
    putToSleep(state, body, leader);
  };
  const { items, count } = state.awakeBodies.list();
  for (let i = 0; i < count; i++)
    if (status[items[i]] === LONE && quietTime[items[i]] >= SLEEP_TIME) sleep(items[i], items[i]);
  for (const island of islands) {
    const { movers } = island;
    if (isDriven(island) || movers.some(({ body }) => quietTime[body] < SLEEP_TIME)) continue;
    for (const { body } of movers) sleep(body, movers[0].body);
  }
}
