/**
 * Time-stepping, for the groups that events cannot take through a step. A group is all the dynamic bodies that pairs
 * and joints connect, so nothing outside it has felt it. Its events are thrown away, and the fast solver takes it from
 * the start of the step.
 */

import { updateBodyBounds } from '../../collision/bounds.ts';
import { findPairs } from '../../collision/broad-phase.ts';
import { IntList } from '../../math/int-list.ts';
import { length } from '../../math/vec.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import { SENSING } from '../../state/pairs.ts';
import type { RowSet } from '../../state/row-set.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { CONTACT_STIFFNESS } from '../../state/tolerances.ts';
import { fastSolver } from '../fast/step.ts';
import { allowance, BESIDE_STEPPED, LONGEST_WAIT, OVER_BUDGET, type Trouble } from './budget.ts';
import { findTable, tableOf } from './memory.ts';
import { ABANDONED, type Run } from './run.ts';

/** The least substeps that the fast solver is given. */
const LEAST_SUBSTEPS = 4;
/** The contacts low in a heap of n bodies carry about this times √n times the weight of one. */
const CHAIN_LOAD = 0.6;
/** Of a body's size. The fast solver's contacts are made stiff enough to give no more than this under that load, */
const MOST_GIVE = 0.0075;
/** as far as this many substeps a second go. */
const HIGHEST_RATE = 1600;
/** In seconds. A longer step gets no more substeps than this one. */
const LONGEST_STEP = 0.25;

const group = new IntList();

/** Grows `group` to all that is connected to it and not abandoned. */
function spread(run: Run): void {
  const { status, predicted, state } = run;
  const { bodies, pairs, joints, awakeBodies } = state;
  const round = ++run.round;
  const reach = (body: number): void => {
    if (bodies.type[body] !== DYNAMIC || status[body] === ABANDONED || predicted[body] === round) return;
    predicted[body] = round;
    group.push(body);
  };
  for (let i = 0; i < group.count; i++) predicted[group.items[i]] = round;
  for (let i = 0; i < group.count; i++) {
    const body = group.items[i];
    for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end])
      if (!(pairs.flags[end >> 1] & SENSING)) reach(pairs.body[end ^ 1]);
    for (let end = bodies.firstJointEnd[body]; end !== NONE; end = joints.nextEnd[end]) reach(joints.body[end ^ 1]);
    if (!awakeBodies.has(body)) reach(bodies.nextAsleep[body]);
  }
}

/** The list is reused. */
export function findGroup(run: Run, body: number): IntList {
  group.count = 0;
  group.push(body);
  spread(run);
  return group;
}

/** Throws if a body's group has had more than its share of work. */
export function checkBudget(run: Run, body: number): void {
  findGroup(run, body);
  let spent = 0;
  for (let i = 0; i < group.count; i++) spent += run.spent[group.items[i]];
  if (spent > allowance(group.count, run.state.dt)) throw OVER_BUDGET;
}

function markGroup(run: Run): void {
  for (let i = 0; i < group.count; i++) {
    const body = group.items[i];
    if (run.status[body] === ABANDONED) continue;
    run.status[body] = ABANDONED;
    run.version[body]++;
    run.abandoned.push(body);
  }
}

/** Each failure in a row doubles the wait. */
function makeGroupWait(state: State, least: number): void {
  const { id, wait, nextWait } = tableOf(state, 'exactWaits', state.bodies.count);
  let steps = least;
  for (let i = 0; i < group.count; i++) {
    const body = group.items[i];
    if (id[body] === state.bodies.id[body]) steps = Math.max(steps, nextWait[body]);
  }
  for (let i = 0; i < group.count; i++) {
    const body = group.items[i];
    id[body] = state.bodies.id[body];
    wait[body] = steps;
    nextWait[body] = Math.min(2 * steps || 1, LONGEST_WAIT);
  }
}

/** Leaves a body's group to the time-stepper. In a strict world it throws instead, and nothing has moved. */
export function abandon(run: Run, body: number, { reason, wait }: Trouble): void {
  const { state } = run;
  if (state.bodies.type[body] !== DYNAMIC || run.status[body] === ABANDONED) return;
  if (state.settings.strict) {
    const { name } = state.bodies.spec[body];
    throw new Error(
      `The exact solver would fall back to time-stepping for body ${name === undefined ? state.bodies.id[body] : JSON.stringify(name)} ` +
        `at time ${state.time + run.now}, since ${reason}. The step was not taken. Without options.strict it would be.`,
    );
  }
  if (run.crowd.active) findPairs(state);
  run.makeRoomForPairs(state.pairs.count);
  findGroup(run, body);
  markGroup(run);
  if (wait !== null) makeGroupWait(state, wait);
}

export function abandonThoseWaiting(run: Run): void {
  const { state } = run;
  const waits = findTable(state, 'exactWaits');
  if (!waits) return;
  const { items, count } = state.awakeBodies.list();
  for (let i = 0; i < count; i++) {
    const body = items[i];
    if (body >= waits.count || waits.id[body] !== state.bodies.id[body] || waits.wait[body] === 0) continue;
    waits.wait[body]--;
    if (!state.settings.strict) abandon(run, body, BESIDE_STEPPED);
  }
}

/** Gives the abandoned bodies the bounds of the step's start again, and abandons whatever those now meet. */
function closeGroups(run: Run): void {
  const { state, abandoned } = run;
  const { items, count } = state.awakeBodies.list();
  // What a field has read of an abandoned body was not its motion.
  for (let i = 0; run.coupled && i < count; i++) abandon(run, items[i], BESIDE_STEPPED);
  for (let done = 0; done < abandoned.count; ) {
    group.count = 0;
    for (; done < abandoned.count; done++) {
      group.push(abandoned.items[done]);
      if (run.work > 0) updateBodyBounds(state, abandoned.items[done], false);
    }
    findPairs(state);
    spread(run);
    markGroup(run);
  }
}

function substepsFor({ state, abandoned }: Run): number {
  const { bodies, gravity, settings, dt } = state;
  let sizes = 0;
  for (let i = 0; i < abandoned.count; i++) sizes += bodies.size[abandoned.items[i]];
  const load = CHAIN_LOAD * Math.sqrt(abandoned.count) * length(gravity);
  const rate = Math.sqrt((load * abandoned.count) / (MOST_GIVE * sizes)) / CONTACT_STIFFNESS;
  const needed = Math.ceil(Math.min(rate, HIGHEST_RATE) * Math.min(dt, LONGEST_STEP));
  return Math.max(settings.substeps, LEAST_SUBSTEPS, needed);
}

/** Takes out of a set the rows that pass a test, and returns them. */
function hide(set: RowSet, test: (row: number) => boolean): number[] {
  const { items, count } = set.list();
  const hidden: number[] = [];
  for (let i = 0; i < count; i++) if (test(items[i])) hidden.push(items[i]);
  for (const row of hidden) set.delete(row);
  return hidden;
}

/** Steps the abandoned bodies, and the kinematic ones. The others look asleep meanwhile. */
export function stepAbandoned(run: Run): void {
  const { state, status } = run;
  const { bodies, pairs, joints, settings } = state;
  closeGroups(run);
  const isExact = (body: number): boolean => bodies.type[body] === DYNAMIC && status[body] !== ABANDONED;
  const hiddenBodies = hide(state.awakeBodies, isExact);
  const hiddenPairs = hide(
    state.awakePairs,
    (pair) => isExact(pairs.body[2 * pair]) || isExact(pairs.body[2 * pair + 1]),
  );
  const hiddenJoints = hide(
    state.awakeJoints,
    (at) => isExact(joints.body[2 * at]) || isExact(joints.body[2 * at + 1]),
  );
  const hiddenSensors = hide(state.awakeSensors, () => true);
  for (const body of hiddenBodies) bodies.nextAsleep[body] = body;
  state.settings = { ...settings, substeps: substepsFor(run) };
  try {
    fastSolver(state).step(state);
  } finally {
    state.settings = settings;
  }
  for (const body of hiddenBodies) {
    state.awakeBodies.add(body);
    for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end])
      if (!(pairs.flags[end >> 1] & SENSING)) state.awakePairs.add(end >> 1);
  }
  for (const pair of hiddenPairs) state.awakePairs.add(pair);
  for (const joint of hiddenJoints) state.awakeJoints.add(joint);
  for (const pair of hiddenSensors) state.awakeSensors.add(pair);
  run.makeRoomForPairs(pairs.count);
  state.fallbacks++;
}
