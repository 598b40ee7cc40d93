/**
 * Time-stepping: the fast solver takes the abandoned groups through the step, from its start. Its direct solver, in
 * float64 and with rigid contacts, takes each island that it can afford, and only dense heaps get soft contacts.
 */
import { dot, length, load, Vec } from '../../math/vec.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import type { Ends } from '../../state/ends.ts';
import { SENSING } from '../../state/pairs.ts';
import type { RowSet } from '../../state/row-set.ts';
import { awakeSetOf } from '../../state/sleep.ts';
import { NONE } from '../../state/table.ts';
import { CONTACT_STIFFNESS } from '../../state/tolerances.ts';
import { DIRECT, OUTDATED } from '../fast/islands/effort.ts';
import { fastSolver } from '../fast/step.ts';
import { closeGroups } from './groups.ts';
import { NEVER } from './roots.ts';
import { ABANDONED, type Run } from './run.ts';
import { isStirring } from './sleep.ts';

/** The least substeps that the fast solver is given. */
const LEAST_SUBSTEPS = 4;
/** The contacts low in a heap of n bodies carry about this times √n times the weight of one, */
const CHAIN_LOAD = 0.6;
/** or this times its number of layers, if that is less. */
const LAYER_LOAD = 4;
/** Of a body's size. The fast solver's contacts are made stiff enough to give no more than this under that load, */
const MOST_GIVE = 0.0075;
/** as far as this many substeps a second go. */
const HIGHEST_RATE = 1600;
/** In seconds. A longer step gets no more substeps than this one. */
const LONGEST_STEP = 0.25;

const center = new Vec();

function substepsFor({ state, abandoned }: Run): number {
  const { bodies, gravity, settings, dt } = state;
  const { items, count } = abandoned;
  let [sizes, lowest, highest] = [0, NEVER, -NEVER];
  for (let i = 0; i < count; i++) {
    const level = dot(load(center, bodies.center, items[i]), gravity);
    sizes += bodies.size[items[i]];
    lowest = Math.min(lowest, level);
    highest = Math.max(highest, level);
  }
  const size = sizes / count;
  const pull = length(gravity);
  const burden = Math.min(CHAIN_LOAD * Math.sqrt(count) * pull, LAYER_LOAD * ((highest - lowest) / size + pull));
  const rate = Math.sqrt(burden / (MOST_GIVE * size)) / CONTACT_STIFFNESS;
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

/** Steps the abandoned bodies, and the kinematic ones. The others look asleep meanwhile. Returns whether any contacts were soft. */
export function stepAbandoned(run: Run): boolean {
  const { state, status } = run;
  const { bodies, pairs, joints, settings } = state;
  closeGroups(run);
  const isExact = (body: number): boolean => bodies.type[body] === DYNAMIC && status[body] !== ABANDONED;
  const joinsExact =
    ({ body }: Ends) =>
    (row: number): boolean =>
      isExact(body[2 * row]) || isExact(body[2 * row + 1]);
  const hiddenBodies = hide(state.awakeBodies, isExact);
  const hiddenPairs = run.allAbandoned ? [] : hide(state.awakePairs, joinsExact(pairs));
  const hiddenJoints = hide(state.awakeJoints, joinsExact(joints));
  const stepped = run.abandoned.items.subarray(0, run.abandoned.count);
  for (const body of stepped) {
    state.waypoints.forget(body);
    // The fast solver lets a body sleep while it quivers on the spot. With rigid contacts and joints, that is true motion.
    if (bodies.effort[body] === DIRECT && isStirring(state, body)) bodies.quietTime[body] = 0;
    bodies.planned[body] |= OUTDATED;
  }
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
  // A retake looks at all of a body's pairs, and may have removed a hidden one.
  for (const pair of hiddenPairs) if (pairs.shape[2 * pair] !== NONE) awakeSetOf(state, pair).add(pair);
  for (const joint of hiddenJoints) state.awakeJoints.add(joint);
  run.makeRoomForPairs(pairs.count);
  const { effort, crowd } = bodies;
  return stepped.some((body) => effort[body] !== DIRECT && crowd[body] > 0);
}
