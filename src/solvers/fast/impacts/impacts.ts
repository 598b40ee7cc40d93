/**
 * Bounces, at the moment within a substep when the gap closes, before the constraints see it.
 *
 * Points that strike at one moment are solved together with Newton's law, which keeps symmetry. That may drive a body into its
 * neighbour, so rounds follow until none does, which carries a blow along a row of balls (Smith and others, "Reflections
 * on Simultaneous Impact", 2012). Whatever is left when the budget runs out, the constraints stop without a bounce.
 */
import type { int } from '../../../math/int.ts';
import { Scratch } from '../../../math/scratch.ts';
import { addScaled, copy, divide, ORIGIN, Vec } from '../../../math/vec.ts';
import { STRUCK } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { LANES, PLAN, WASTE } from '../memory/layouts.ts';
import { FIRST_BOUNCY_BATCH, RESISTANCE_BATCH } from '../memory/work.ts';
import type { Workspace } from '../memory/workspace.ts';
import { sweepBatches } from '../sweeps.ts';
import { gatherStrikes, gatherSupports, suspect, suspectNeighbours } from './gather.ts';
import type { Hit } from './hit.ts';
import { HitList } from './hit-list.ts';
import { ImpactReport } from './impact-report.ts';
import { reportImpact } from './report.ts';

/** The points that may be solved in a substep: a fixed number, and a share of some more in a step for each contact that can bounce. */
const BASE_BUDGET = 512;
const BUDGET_PER_CONTACT = 8;
/** Gauss–Seidel stops when no speed changes by more than this share of the fastest approach, or after so many iterations. */
const SETTLED = 1e-5;
const MOST_ITERATIONS = 32;
/** Among more hits than this, on more bodies than one, what a few iterations leave is left to the next round. */
const CROWD = 64;
const ITERATIONS_IN_A_CROWD = 4;

const rounds = new Scratch<HitList>(HitList);
const report = new ImpactReport();
const point = new Vec();

/** Returns whether anything bounced. */
export function resolveImpacts(state: State, workspace: Workspace): boolean {
  const { batches, stepContext } = workspace;
  const { pendingPairs } = workspace.work;
  let bouncy = 0;
  let solved = 0;
  sweepBatches(workspace, 'findStrikes', FIRST_BOUNCY_BATCH);
  pendingPairs[0] = 0;
  for (let index = FIRST_BOUNCY_BATCH; index < RESISTANCE_BATCH; index++) {
    const { count, to, bundleSize } = batches[index];
    if (count > 0) workspace.call(state, listStriking, batches[index].startOf(0) >> 2, to >> 2, bundleSize);
    bouncy += count;
  }
  const budget = BASE_BUDGET + (((BUDGET_PER_CONTACT * bouncy) / stepContext.substeps) | 0);
  while (pendingPairs[0] > 0 && solved < budget) solved += workspace.call(state, solveRound, stepContext.substepsDone);
  return solved > 0;
}

/** Adds to the pending pairs those that `findStrikes` has marked, in the bundles between two floats. @phase */
export function listStriking(state: State, workspace: Workspace, from: int, to: int, bundleSize: int): void {
  const { floats, ints, work, layouts } = workspace;
  const { striking, record } = layouts.contactHead;
  const { pendingPairs } = work;
  let count = pendingPairs[0];
  for (let bundle = from; bundle < to; bundle += bundleSize) {
    for (let lane = bundle; lane < bundle + LANES; lane++) {
      if (!(floats[lane + LANES * striking] > 0) || ints[lane + LANES * record] === WASTE) continue;
      const start = (ints[lane + LANES * record] >> 2) - ints[PLAN.firstRecord];
      pendingPairs[++count] = state.contacts.pair[(start / state.contactLayout.stride) | 0];
    }
  }
  pendingPairs[0] = count;
}

/** Solves the earliest strikes of the pending pairs, and leaves pending those that may strike next. Returns its count of hits. @phase */
export function solveRound(state: State, workspace: Workspace, substepsDone: int): int {
  const { work } = workspace;
  const { pendingPairs, suspects } = work;
  const round = rounds.take();
  const { hits, groups, postponed } = round;
  gatherStrikes(round, state, workspace);
  round.keepEarliest(state, work);
  gatherSupports(round, state, workspace);
  for (let i = 0; i < postponed.count; i++) suspect(work, postponed.items[i]);
  round.group(state, work);
  for (let i = 0; i < groups.count; i++) prepareGroup(round, groups.items[i]);
  iterate(round, state, workspace);
  for (let from = 0; from < round.count; from = hits[from].groupEnd) finishGroup(round, state, workspace, from);
  reportStrikes(round, state, workspace, substepsDone);
  for (let i = 0; i <= suspects[0]; i++) pendingPairs[i] = suspects[i];
  return round.count;
}

function prepareGroup({ hits }: HitList, from: int): void {
  const to = hits[from].groupEnd;
  let fastest = 0;
  for (let i = from; i < to; i++) fastest = Math.max(fastest, hits[i].approach);
  hits[from].fastest = fastest;
  // A side that strikes with three points is held from turning, so friction cannot reverse its slip, and adds no energy.
  let flat = false;
  for (let i = from + 2; i < to && hits[i].strikes; i++) flat ||= hits[i].pair === hits[i - 2].pair;
  for (let i = from; flat && i < to && hits[i].strikes; i++) hits[i].rubs = true;
}

/** Each hit of a group waits for the last. So the groups take turns, and the processor works on several at once. */
function iterate({ hits, groups }: HitList, { space, contacts }: State, { floats }: Workspace): void {
  const { items } = groups;
  for (let iterations = 1; groups.count > 0; iterations++) {
    let unsettled: int = 0;
    for (let group = 0; group < groups.count; group++) {
      const from = items[group];
      const { groupEnd, fastest } = hits[from];
      let moving: int = 0;
      for (let i = from; i < groupEnd; i++) {
        const hit = hits[i];
        space.leaves.pushHit(hit, floats);
        if (hit.rubs) space.leaves.rubHit(hit, floats, contacts);
        moving |= +(hit.change > SETTLED * fastest);
      }
      items[unsettled] = from;
      const isCrowd = groupEnd - from > CROWD && hits[from].bodyB !== hits[groupEnd - 1].bodyB;
      unsettled += moving & +(iterations < (isCrowd ? ITERATIONS_IN_A_CROWD : MOST_ITERATIONS));
    }
    groups.count = unsettled;
  }
}

/** Between the two ends of an edge that bounces. If one were braked first, the body would leave with a twirl. */
function shareFriction(first: Hit, second: Hit, { space, contacts }: State, floats: Float32Array): void {
  for (let iterations = 0; iterations < MOST_ITERATIONS; iterations++) {
    second.change = 0;
    space.leaves.rubHit(first, floats, contacts);
    space.leaves.rubHit(second, floats, contacts);
    if (second.change <= SETTLED * second.approach) return;
  }
}

/** Unequal restitutions, or iterations that did not settle, can add energy. All impulses then shrink until they add none. */
function finishGroup({ hits }: HitList, state: State, { floats, work }: Workspace, from: int): void {
  const to = hits[from].groupEnd;
  const { leaves } = state.space;
  let taken = 0;
  let given = 0;
  for (let i = from; i < to; i++) {
    const hit = hits[i];
    leaves.measureHit(hit, floats);
    taken -= (1 + hit.gain) * hit.impulse * Math.min(hit.speed + hit.acceleration * hit.time, 0);
    given += hit.impulse * (hit.change - hit.speed);
  }
  const excess = given > taken * (1 + SETTLED) ? 1 - taken / given : 0;
  for (let i = from + 1; i < to && hits[i].strikes; i++)
    if (hits[i].pair === hits[i - 1].pair && !hits[i].rubs) shareFriction(hits[i - 1], hits[i], state, floats);
  for (let i = from; i < to; i++) {
    const hit = hits[i];
    if (hit.impulse === 0) continue;
    hit.change = -excess * hit.impulse;
    leaves.finishHit(hit, floats, state.contacts);
    suspectNeighbours(state, work, hit);
  }
  for (let i = from; i < to; i++) if (hits[i].impulse > 0 && hits[i].time > 0) leaves.turnHitBack(hits[i], floats);
}

/** One impact for each pair: the sum of its points' impulses, at their centre. */
function reportStrikes({ hits, count }: HitList, state: State, workspace: Workspace, substepsDone: int): void {
  const { substep } = workspace.stepContext;
  for (let first = 0, end = 1; first < count; first = end++) {
    if (!hits[first].strikes) continue;
    const { pair, normal, bodyB } = hits[first];
    copy(report.normal, normal);
    copy(report.point, ORIGIN);
    report.speed = 0;
    report.impulse = 0;
    report.time = state.time + state.dt;
    for (end = first; end < count && hits[end].strikes && hits[end].pair === pair; end++) {
      state.space.leaves.placeHit(point, hits[end], workspace.floats, state.bodies, bodyB);
      addScaled(report.point, report.point, point, hits[end].impulse * substep);
      report.speed = Math.max(report.speed, hits[end].approach);
      report.impulse += hits[end].impulse * substep;
      report.time = Math.min(report.time, state.time + (substepsDone * substep + hits[end].time));
    }
    if (report.impulse === 0) continue;
    divide(report.point, report.impulse);
    state.pairs.flags[pair] |= STRUCK;
    reportImpact(state, workspace, pair, report, false);
  }
}
