/** The event loop: from the start of a step to its end, one impact or change of mode at a time. */

import { findPairs } from '../../collision/broad-phase.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import { SENSING } from '../../state/pairs.ts';
import type { RowSet } from '../../state/row-set.ts';
import { wakeIfAsleep } from '../../state/sleep.ts';
import { NONE } from '../../state/table.ts';
import { formOf, GENERAL, isPlainBall, mayTouch, NEVER, notePlanes, timeToImpact, UNDECIDED } from './balls.ts';
import { BESIDE_STEPPED, COST, ELASTIC_SHARE, EVENT_WORK, Trouble } from './budget.ts';
import { halt, settleCluster } from './cluster.ts';
import { abandon, abandonThoseWaiting, checkBudget } from './fallback.ts';
import { bounceAlone, cruise, launch } from './flight.ts';
import { meetExactly } from './geometry/solid.ts';
import type { Island } from './island.ts';
import { empty } from './lists.ts';
import { END, PATH } from './paths.ts';
import { planPiece } from './pieces.ts';
import { cover } from './placement.ts';
import { ABANDONED, BOUND, HALTED, LONE, type Run, WAITING } from './run.ts';
import { searchPair } from './search.ts';

/** The budget is looked at after this much work, and this much more for each awake body. */
const CHECK_WORK = 5e4;
const CHECK_WORK_PER_BODY = 50;

/** Puts a pair's next event in the queue. */
function predict(run: Run, pair: number): void {
  const { paths, state, now, status, version } = run;
  const a = state.pairs.body[2 * pair];
  const b = state.pairs.body[2 * pair + 1];
  if (status[a] === ABANDONED || status[b] === ABANDONED) throw BESIDE_STEPPED;
  run.work += COST.pair;
  if (run.crowd.active && run.crowd.keepApart(a, b, now, state.dt)) return;
  run.see(a);
  run.see(b);
  const end = Math.min(paths[PATH * a + END], paths[PATH * b + END]);
  const form = formOf(state, pair);
  if (end <= now || (form !== GENERAL && run.closed[pair]) || run.floors[b] === pair + 1) return;
  const wait = form === GENERAL ? UNDECIDED : timeToImpact(run, pair, form, end - now);
  if (wait === NEVER || now + wait > end) return;
  const solved = wait !== UNDECIDED && state.settings.impactSearch === 'roots';
  const time = solved ? now + wait : searchPair(run, pair, end);
  if (time <= end && time < state.dt) run.queue.add(time, pair, NONE, version[a] + version[b]);
}

/** Puts in the queue the moment at which a body enters a sensor, which it may have left again by the end of the step. */
function predictVisit(run: Run, pair: number): void {
  const { paths, state, status, version, solids } = run;
  const a = state.pairs.body[2 * pair];
  const b = state.pairs.body[2 * pair + 1];
  if (state.pairs.touching[pair] > 0 || status[a] === ABANDONED || status[b] === ABANDONED) return;
  const [solidA, solidB] = [solids.at(state, 2 * pair), solids.at(state, 2 * pair + 1)];
  if (!solidA || !solidB || !meetExactly(solidA, solidB)) return;
  run.see(a);
  run.see(b);
  const end = Math.min(paths[PATH * a + END], paths[PATH * b + END]);
  const time = end > run.now ? searchPair(run, pair, end) : NEVER;
  if (time <= end) run.queue.add(time, pair, NONE, version[a] + version[b]);
}

/** Makes the pairs that the new paths of `run.changed` call for. */
function findNewPairs(run: Run): void {
  const { crowd, status } = run;
  const { items, count } = run.changed;
  for (let i = 0; i < count; i++) {
    if (status[items[i]] === ABANDONED) continue;
    if (crowd.active) crowd.enter(run, items[i], true);
    else cover(run, items[i]);
  }
  if (!crowd.active) findPairs(run.state);
  run.makeRoomForPairs(run.state.pairs.count);
}

/** After `run.changed` have been given new paths: predicts each of their pairs once. */
function predictChanged(run: Run): void {
  const { items, count } = run.changed;
  const { bodies, pairs } = run.state;
  const { predicted } = run;
  findNewPairs(run);
  const round = ++run.round;
  for (let i = 0; i < count; i++) {
    predicted[items[i]] = round;
    for (let end = bodies.firstEnd[items[i]]; end !== NONE; end = pairs.nextEnd[end]) {
      if (predicted[pairs.body[end ^ 1]] === round) continue;
      if (pairs.flags[end >> 1] & SENSING) predictVisit(run, end >> 1);
      else predict(run, end >> 1);
    }
  }
}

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
  run.limit = run.work + EVENT_WORK;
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

/** Gives every awake body a path. Those that are not plain balls are left waiting for a true one. */
function launchAll(run: Run): void {
  const { state, status } = run;
  const { bodies, pairs } = state;
  const near = state.awakePairs.list();
  for (let i = 0; i < near.count; i++) {
    if (pairs.touching[near.items[i]] === 0) continue;
    wakeIfAsleep(state, pairs.body[2 * near.items[i]]);
    wakeIfAsleep(state, pairs.body[2 * near.items[i] + 1]);
  }
  abandonThoseWaiting(run);
  run.crowd.active &&= run.abandoned.count === 0;
  const { items, count } = state.awakeBodies.list();
  for (let i = 0; i < count; i++) {
    const body = items[i];
    if (bodies.type[body] !== DYNAMIC || status[body] === ABANDONED) continue;
    if (isPlainBall(state, body)) launch(run, body);
    else {
      run.see(body);
      status[body] = WAITING;
    }
  }
  if (run.crowd.active) run.crowd.enterAll(run);
  run.makeRoomForPairs(pairs.count);
}

/** A lone ball that touches something needs a plan, unless that is only a level floor on which it keeps its speed. */
function sortOutTouching(run: Run): void {
  const { state, status, floors } = run;
  const { items, count } = state.awakePairs.list();
  for (let i = 0; i < count; i++) {
    const pair = items[i];
    const a = state.pairs.body[2 * pair];
    const b = state.pairs.body[2 * pair + 1];
    if ((status[a] !== LONE && status[b] !== LONE) || !mayTouch(run, pair)) continue;
    if (status[b] === LONE && floors[b] === 0 && cruise(run, pair)) continue;
    if (status[a] === LONE) status[a] = WAITING;
    if (status[b] === LONE) status[b] = WAITING;
  }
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

function predictAll(run: Run, set: RowSet, foresee: typeof predict): void {
  const { state, status } = run;
  const { items, count } = set.list();
  for (let i = 0; i < count; i++) {
    const body = dynamicEnd(run, items[i]);
    if (state.bodies.type[body] !== DYNAMIC || status[body] === ABANDONED) continue;
    run.limit = run.work + EVENT_WORK;
    try {
      foresee(run, items[i]);
    } catch (error) {
      giveUp(run, body, error);
    }
  }
}

function handleEvent(run: Run, pair: number, body: number): void {
  if (pair !== NONE && run.state.pairs.flags[pair] & SENSING) {
    run.visited.push(pair);
    return;
  }
  if (pair === NONE) run.pending.push(body);
  if (pair === NONE || !bounceAlone(run, pair)) replan(run, pair);
  predictChanged(run);
}

export function runEvents(run: Run): void {
  const { state, queue, version, spent } = run;
  clearEvent(run);
  notePlanes(run);
  launchAll(run);
  sortOutTouching(run);
  planAll(run);
  findNewPairs(run);
  clearEvent(run);
  predictAll(run, state.awakePairs, predict);
  predictAll(run, state.awakeSensors, predictVisit);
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
      const elastic = pair !== NONE && run.halted.length === 0 && state.pairs.restitution[pair] >= 1;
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
