/** The start of a step: the first paths, and which bodies need more than a lone ball's. */

import { DYNAMIC } from '../../state/bodies.ts';
import { wakeIfAsleep } from '../../state/sleep.ts';
import { isPlainBall, mayTouch } from './balls.ts';
import { cruise, launch } from './flight.ts';
import { abandonThoseWaiting } from './groups.ts';
import { ABANDONED, LONE, type Run, WAITING } from './run.ts';

/** Gives every awake body a path. Those that are not plain balls are left waiting for a true one. */
export function launchAll(run: Run): void {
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
  if (run.crowd.active) {
    keepCruising(run);
    run.crowd.enterAll(run);
  }
  run.makeRoomForPairs(pairs.count);
}

/** Balls that were on a floor get their true paths before the crowd is entered, so that it need not enter them twice. */
function keepCruising(run: Run): void {
  const { state, status, floors, version } = run;
  const { items, count } = state.awakePairs.list();
  for (let i = 0; i < count; i++) {
    const ball = state.pairs.body[2 * items[i] + 1];
    if (state.pairs.touching[items[i]] > 0 && status[ball] === LONE && floors[ball] === 0 && cruise(run, items[i]))
      version[ball] = 0;
  }
}

/** A lone ball that touches something needs a plan, unless that is only a level floor on which it keeps its speed. */
export function sortOutTouching(run: Run): void {
  const { state, status, floors } = run;
  const { items, count } = state.awakePairs.list();
  for (let i = 0; i < count; i++) {
    const pair = items[i];
    const a = state.pairs.body[2 * pair];
    const b = state.pairs.body[2 * pair + 1];
    if ((status[a] !== LONE && status[b] !== LONE) || floors[b] === pair + 1 || !mayTouch(run, pair)) continue;
    if (status[b] === LONE && floors[b] === 0 && cruise(run, pair)) continue;
    if (status[a] === LONE) status[a] = WAITING;
    if (status[b] === LONE) status[b] = WAITING;
  }
}
