/** The event loop: from the start of a step to its end, one impact or change of mode at a time. */

import { coefficientsOf } from '../../collision/contacts/materials.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import { NONE } from '../../state/table.ts';
import { notePlanes } from './balls.ts';
import { ELASTIC_SHARE, EVENT_WORK, patienceOf, Trouble } from './budget.ts';
import { halt, settleCluster } from './cluster.ts';
import { bounceAlone } from './flight.ts';
import { abandon, checkBudget } from './groups.ts';
import { empty } from './hot.ts';
import type { Island } from './island.ts';
import { launchAll, sortOutTouching } from './launch.ts';
import { planPiece } from './pieces.ts';
import { findNewPairs, predict, predictChanged } from './predictions.ts';
import { ABANDONED, BOUND, HALTED, LONE, type Run, WAITING } from './run.ts';

/** The budget is looked at after this much work, and this much more for each awake body. */
const CHECK_WORK = 5e4;
const CHECK_WORK_PER_BODY = 50;

/** Halts the bodies of a pair, if there is one, and those that are pending, and sends them all on new paths. */
function replan(run: Run, pair: number): void {
  const { state, pending, halted, planned, status } = run;
  if (pair !== NONE) {
    halt(run, state.pairs.body[2 * pair]);
    halt(run, state.pairs.body[2 * pair + 1]);
    settleCluster(run, 0, pair);
  }
  if (run.coupled) {
    const { items, count } = state.awakeBodies.list();
    for (let i = 0; i < count; i++) if (state.bodies.type[items[i]] === DYNAMIC) pending.push(items[i]);
  }
  for (let i = 0; i < pending.count; i++) {
    if (status[pending.items[i]] === HALTED) continue;
    const first = halted.length;
    halt(run, pending.items[i]);
    settleCluster(run, first, NONE);
  }
  if (state.fields) planPiece(run, planned);
  else for (const island of planned) planPiece(run, only(island));
}

const single: Island[] = [];

function only(island: Island): readonly Island[] {
  single[0] = island;
  return single;
}

function clearEvent(run: Run): void {
  run.limit = run.work + EVENT_WORK * patienceOf(run.state.settings);
  run.pending.count = run.changed.count = 0;
  empty(run.halted);
  empty(run.planned);
}

/** Leaves all that the event in hand had reached to the time-stepper. */
function giveUp(run: Run, body: number, error: unknown): void {
  if (!(error instanceof Trouble)) throw error;
  abandon(run, body, error);
  for (const mover of run.halted) abandon(run, mover.body, error);
  for (let i = 0; i < run.pending.count; i++) abandon(run, run.pending.items[i], error);
}

function dynamicEnd({ state, status }: Run, pair: number): number {
  const b = state.pairs.body[2 * pair + 1];
  return state.bodies.type[b] === DYNAMIC && status[b] !== ABANDONED ? b : state.pairs.body[2 * pair];
}

function planAll(run: Run): void {
  const { state, status, pending } = run;
  const { count } = state.bodies;
  for (let body = 0; body < count; body++) {
    if (status[body] !== WAITING) continue;
    clearEvent(run);
    pending.push(body);
    // Fields see all bodies at one stage.
    for (let other = body + 1; state.fields && other < count; other++)
      if (status[other] === WAITING) pending.push(other);
    const before = run.work;
    try {
      replan(run, NONE);
      run.spent[body] += run.work - before;
    } catch (error) {
      giveUp(run, body, error);
    }
  }
  clearEvent(run);
  // A crowd has entered the balls that are on their first paths.
  for (let body = 0; body < count; body++) {
    const entered = run.crowd.active && run.version[body] === 0;
    if ((status[body] === LONE || status[body] === BOUND) && !entered) run.changed.push(body);
  }
}

function predictAll(run: Run): void {
  const { state, status } = run;
  const { items, count } = state.awakePairs.list();
  for (let i = 0; i < count; i++) {
    const body = dynamicEnd(run, items[i]);
    if (state.bodies.type[body] !== DYNAMIC || status[body] === ABANDONED) continue;
    run.limit = run.work + EVENT_WORK * patienceOf(run.state.settings);
    try {
      predict(run, items[i]);
    } catch (error) {
      giveUp(run, body, error);
    }
  }
}

function handleEvent(run: Run, pair: number, body: number): void {
  if (pair === NONE) run.pending.push(body);
  if (pair === NONE || !bounceAlone(run, pair)) replan(run, pair);
  predictChanged(run);
}

export function runEvents(run: Run): void {
  const { state, queue, version, spent } = run;
  clearEvent(run);
  notePlanes(run);
  launchAll(run);
  if (run.allAbandoned) return;
  sortOutTouching(run);
  planAll(run);
  findNewPairs(run);
  clearEvent(run);
  predictAll(run);
  let checked = run.work;
  while (queue.count > 0) {
    queue.take();
    const { pair } = queue;
    const ends = state.pairs.body;
    if (queue.version !== (pair === NONE ? version[queue.body] : version[ends[2 * pair]] + version[ends[2 * pair + 1]]))
      continue;
    const body = pair === NONE ? queue.body : dynamicEnd(run, pair);
    const before = run.work;
    run.now = queue.time;
    try {
      handleEvent(run, pair, body);
      const elastic = pair !== NONE && run.halted.length === 0 && coefficientsOf(state, pair).restitution === 1;
      spent[body] += (run.work - before) * (elastic ? ELASTIC_SHARE : 1);
      if (run.work > checked + CHECK_WORK + CHECK_WORK_PER_BODY * state.awakeBodies.size) {
        checked = run.work;
        checkBudget(run, body);
      }
    } catch (error) {
      giveUp(run, body, error);
    }
    clearEvent(run);
  }
}
