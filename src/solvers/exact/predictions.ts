/** Fills the queue with the events that the bodies' paths lead to. */

import { findPairs } from '../../collision/broad-phase/broad-phase.ts';
import { SENSING } from '../../state/pairs.ts';
import { NONE } from '../../state/table.ts';
import { formOf, GENERAL, timeToImpact, UNDECIDED } from './balls.ts';
import { BESIDE_STEPPED, COST } from './budget.ts';
import { END, PATH } from './paths.ts';
import { cover } from './placement.ts';
import { NEVER } from './roots.ts';
import { ABANDONED, type Run } from './run.ts';
import { searchPair } from './search.ts';

/** When the first of two bodies' pieces ends. */
function sharedEnd(run: Run, a: number, b: number): number {
  run.see(a);
  run.see(b);
  return Math.min(run.paths[PATH * a + END], run.paths[PATH * b + END]);
}

/** Puts a pair's next event in the queue. */
export function predict(run: Run, pair: number): void {
  const { state, now, status, crowd } = run;
  const a = state.pairs.body[2 * pair];
  const b = state.pairs.body[2 * pair + 1];
  if (status[a] === ABANDONED || status[b] === ABANDONED) throw BESIDE_STEPPED;
  run.work += COST.pair;
  if (crowd.active && crowd.keepApart(a, b, now, state.dt)) return;
  const end = sharedEnd(run, a, b);
  const form = formOf(state, pair);
  if (end <= now || (form !== GENERAL && run.closed[pair]) || run.floors[b] === pair + 1) return;
  const wait = form === GENERAL ? UNDECIDED : timeToImpact(run, pair, form, end - now);
  if (wait === NEVER || now + wait > end) return;
  const solved = wait !== UNDECIDED && state.settings.impactSearch === 'roots';
  const time = solved ? now + wait : searchPair(run, pair, end);
  if (time <= end && time < state.dt) run.queue.add(time, pair, NONE, run.version[a] + run.version[b]);
}

/** Makes the pairs that the new paths of `run.changed` call for. */
export function findNewPairs(run: Run): void {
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
export function predictChanged(run: Run): void {
  const { items, count } = run.changed;
  const { bodies, pairs } = run.state;
  const { marks } = run;
  findNewPairs(run);
  const round = ++run.round;
  for (let i = 0; i < count; i++) {
    marks[items[i]] = round;
    for (let end = bodies.firstEnd[items[i]]; end !== NONE; end = pairs.nextEnd[end]) {
      if (marks[pairs.body[end ^ 1]] === round) continue;
      if (!(pairs.flags[end >> 1] & SENSING)) predict(run, end >> 1);
    }
  }
}
