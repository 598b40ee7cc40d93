/** Brings the pairs' contacts up to date. Cheap tests settle most, the narrow phase takes the rest, and its outcomes are then carried out. */

import { dropPoints, removePair } from '../../../collision/broad-phase/pair-table.ts';
import { surfaceDrift } from '../../../collision/contacts/conveyors.ts';
import { placePair } from '../../../collision/placement.ts';
import type { int } from '../../../math/int.ts';
import { KeyedList } from '../../../math/keyed-list.ts';
import { Scratch } from '../../../math/scratch.ts';
import { Vec } from '../../../math/vec.ts';
import { HAPPENINGS } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { reserveMore } from '../../../state/table.ts';
import type { Workspace } from '../memory/workspace.ts';
import { beginContact } from './begun.ts';
import { suspectBurial } from './burial.ts';
import { recordPoints, recordStart, storeRecorded } from './contact-record.ts';
import { forgetDeepOverlaps, isCrowdedOut } from './crowding.ts';
import { context } from './find-manifolds.ts';
import { followHolders, isLetThrough, judgeEntry } from './one-way-sides.ts';
import { BEGUN, CONVEYED, DEEP, ENTERED, FLEETING, GONE, LEFT, Outcomes, RENEWED, TENTATIVE } from './outcomes.ts';
import { settlePairs } from './renewals.ts';
import { suspectTangle } from './tangles.ts';

const outcomes = new Outcomes(0);
/** Those that other pairs have a stake in, by their shapes. */
const sorting = new Scratch<KeyedList>(KeyedList);
/** The same outcomes, in the inbox. */
const received = new Outcomes(0);
const drift = new Vec();

export function updateManifolds(state: State, workspace: Workspace): void {
  const { work, stepContext, contactEvents, members } = workspace;
  contactEvents.begin(state, members);
  workspace.run(state, settlePairs, workspace.listPairs()).join(work.pendingPairs);
  context.step.dt = stepContext.dt;
  context.step.fall = stepContext.fall;
  outcomes.end = 0;
  workspace.narrowPhase.findAll(state, workspace, outcomes);
  commitOutcomes(state, workspace);
}

/** In the order of their shapes, since that of the pairs' rows depends on far bodies. Colours are given back before any is taken. */
function commitOutcomes(state: State, workspace: Workspace): void {
  forgetDeepOverlaps();
  if (outcomes.end === 0) return;
  workspace.handOver(state, outcomes.numbers, outcomes.end);
  const begun = workspace.call(state, commitUnlessBegun, outcomes.end);
  reserveMore(state.contacts, begun);
  if (!workspace.isWhole) workspace.handOver(state, outcomes.numbers, outcomes.end);
  if (begun > 0) workspace.call(state, commitBegun, begun);
  // Else it would hold on to the memory.
  received.numbers = outcomes.numbers;
}

/** It lists where the others start, in place of the pending pairs, and returns their count. @phase */
export function commitUnlessBegun(state: State, workspace: Workspace, end: int): int {
  const { pairs, contacts, space, contactLayout: layout } = state;
  const { inbox, pendingPairs } = workspace.work;
  const order = sorting.take();
  received.numbers = inbox;
  order.count = 0;
  let entries: int = 0;
  for (let at = 0; at < end; at = received.after(at)) {
    const pair = received.pairAt(at);
    if (received.verdictAt(at) & ENTERED) {
      judgeEntry(state, pair);
      entries++;
    }
    if (received.verdictAt(at) !== RENEWED)
      order.add(pairs.shape[2 * pair + 1], pairs.shape[2 * pair], pairs.child[pair], at);
    else received.copyNormal(at, contacts.record, recordStart(state, pair) + layout.normal, space.dimensions);
  }
  order.sortByKeys();
  for (let i = 0; entries > 0 && i < order.count; i++)
    if (received.verdictAt(order.valueAt(i)) & ENTERED) followHolders(state, received.pairAt(order.valueAt(i)));
  let begun: int = 0;
  for (let i = 0; i < order.count; i++) {
    const at = order.valueAt(i);
    const pair = received.pairAt(at);
    const verdict = received.verdictAt(at);
    if (verdict & DEEP) suspectTangle(state, pair);
    if (verdict & DEEP && verdict & BEGUN) suspectBurial(state, pair);
    if (verdict & GONE) removePair(state, pair);
    else if (
      (verdict & TENTATIVE && isLetThrough(state, pair)) ||
      verdict & LEFT ||
      (verdict & DEEP && isCrowdedOut(state, pairs.body[2 * pair], pairs.body[2 * pair + 1]))
    ) {
      if (pairs.touching[pair] > 0) noteLeaving(state, workspace, pair);
      if (verdict & (DEEP | TENTATIVE)) pairs.expiry[pair] = 0;
      pairs.flags[pair] &= ~HAPPENINGS;
      dropPoints(state, pair);
    } else if (verdict & BEGUN) pendingPairs[++begun] = at;
    else if (verdict & RENEWED) {
      received.recall(context, at);
      finishContact(state, at);
    }
  }
  return begun;
}

/** @phase */
export function commitBegun(state: State, { work, stepContext }: Workspace, count: int): void {
  received.numbers = work.inbox;
  context.step.dt = stepContext.dt;
  context.step.fall = stepContext.fall;
  for (let i = 1; i <= count; i++) {
    const at = work.pendingPairs[i];
    received.recall(context, at);
    beginContact(state, received.pairAt(at), context.manifold.normal, stepContext);
    recordPoints(state, received.pairAt(at), context);
    finishContact(state, at);
  }
}

/** @hosted */
export function noteLeaving(_: State, { contactEvents }: Workspace, pair: int): void {
  contactEvents.leaving.push(pair);
}

/** Gives a contact that has its points the rest of the outcome that the context has recalled. */
function finishContact(state: State, at: int): void {
  const pair = received.pairAt(at);
  storeRecorded(state, recordStart(state, pair) + state.contactLayout.normal, context.manifold.normal);
  if (received.verdictAt(at) & FLEETING) state.pairs.expiry[pair] = 0;
  if (received.verdictAt(at) & CONVEYED) recordDrift(state, at);
}

/** @hosted */
export function recordDrift(state: State, at: int): void {
  const { a, b } = context;
  const pair = outcomes.pairAt(at);
  outcomes.recall(context, at);
  placePair(a, b, state, pair, context.time > 0 ? context : undefined);
  storeRecorded(state, recordStart(state, pair) + state.contactLayout.drift, surfaceDrift(drift, state, pair, a, b));
}
