/** Brings the pairs' contacts up to date. The passes settle most, the narrow phase takes the rest, and its outcomes are then carried out. */
import { dropPoints, removePair } from '../../../collision/broad-phase/pair-table.ts';
import { surfaceDrift } from '../../../collision/contacts/conveyors.ts';
import { placePair } from '../../../collision/placement.ts';
import { IntList } from '../../../math/int-list.ts';
import { Vec, type XYZ } from '../../../math/vec.ts';
import { HAPPENINGS } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import type { Workspace } from '../memory/workspace.ts';
import { beginContact } from './begun.ts';
import { recordPoints, recordStart } from './contact-record.ts';
import { forgetDeepOverlaps, isCrowdedOut } from './crowding.ts';
import { context } from './find-manifolds.ts';
import { BEGUN, CONVEYED, DEEP, FLEETING, GONE, LEFT, Outcomes, RENEWED } from './outcomes.ts';

const outcomes = new Outcomes(0);
/** Four numbers for each outcome that other pairs have a stake in: its shapes B and A, the child of A, and where it starts. */
const keys = new IntList();
const order = new IntList();
const begun = new IntList();
const drift = new Vec();

export function updateManifolds(state: State, workspace: Workspace): void {
  const { passes, work, stepContext, contactEvents, members } = workspace;
  const { pendingPairs } = work;
  contactEvents.begin(state, members);
  workspace.run(state, passes.settlePairs, workspace.listPairs()).join(pendingPairs);
  context.step.dt = stepContext.dt;
  context.step.fall = stepContext.fall;
  outcomes.end = 0;
  workspace.narrowPhase.findAll(state, workspace, outcomes);
  commitOutcomes(state, workspace);
  contactEvents.mark(state);
}

function compareKeys(i: number, j: number): number {
  const { items } = keys;
  return items[i] - items[j] || items[i + 1] - items[j + 1] || items[i + 2] - items[j + 2];
}

/** In the order of their shapes, since that of the pairs' rows depends on far bodies. Colours are given back before any is taken. */
function commitOutcomes(state: State, { contactEvents, stepContext }: Workspace): void {
  const { pairs, contacts, space, contactLayout: layout } = state;
  const { shape, child } = pairs;
  const { record } = contacts;
  keys.count = order.count = begun.count = 0;
  for (let at = 0; at < outcomes.end; at = outcomes.after(at)) {
    const pair = outcomes.pairAt(at);
    if (outcomes.verdictAt(at) === RENEWED) {
      outcomes.copyNormal(at, record, recordStart(state, pair) + layout.normal, space.dimensions);
      continue;
    }
    order.push(keys.count);
    keys.push(shape[2 * pair + 1]);
    keys.push(shape[2 * pair]);
    keys.push(child[pair]);
    keys.push(at);
  }
  order.sort(compareKeys);
  forgetDeepOverlaps();
  for (let i = 0; i < order.count; i++) commitUnlessBegun(state, keys.items[order.items[i] + 3], contactEvents.leaving);
  for (let i = 0; i < begun.count; i++) {
    const at = begun.items[i];
    outcomes.recall(context, at);
    beginContact(state, outcomes.pairAt(at), context.manifold.normal, stepContext);
    recordPoints(state, outcomes.pairAt(at), context);
    finishContact(state, at);
  }
}

function commitUnlessBegun(state: State, at: number, leaving: IntList): void {
  const { pairs } = state;
  const pair = outcomes.pairAt(at);
  const verdict = outcomes.verdictAt(at);
  if (verdict & GONE) removePair(state, pair);
  else if (verdict & LEFT || (verdict & DEEP && isCrowdedOut(state, pairs.body[2 * pair], pairs.body[2 * pair + 1]))) {
    if (pairs.touching[pair] > 0) leaving.push(pair);
    if (verdict & DEEP) pairs.expiry[pair] = 0;
    pairs.flags[pair] &= ~HAPPENINGS;
    dropPoints(state, pair);
  } else if (verdict & BEGUN) begun.push(at);
  else {
    outcomes.recall(context, at);
    finishContact(state, at);
  }
}

function storeRecorded({ contacts: { record }, space }: State, at: number, { x, y, z }: XYZ): void {
  record[at] = x;
  record[at + 1] = y;
  if (space.dimensions === 3) record[at + 2] = z;
}

/** Gives a contact that has its points the rest of the outcome that the context has recalled. */
function finishContact(state: State, at: number): void {
  const { pairs, contactLayout: layout } = state;
  const { a, b, manifold } = context;
  const pair = outcomes.pairAt(at);
  storeRecorded(state, recordStart(state, pair) + layout.normal, manifold.normal);
  if (outcomes.verdictAt(at) & FLEETING) pairs.expiry[pair] = 0;
  if (!(outcomes.verdictAt(at) & CONVEYED)) return;
  placePair(a, b, state, pair, context.time > 0 ? context : undefined);
  storeRecorded(state, recordStart(state, pair) + layout.drift, surfaceDrift(drift, state, pair, a, b));
}
