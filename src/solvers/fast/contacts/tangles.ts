/**
 * Bodies of several pieces that were put in each other have contacts that push opposite ways. No motion satisfies those, so they
 * would lock the bodies together, or lever them away at any speed. Until such a pair of bodies is clear, all its contacts push along
 * the line between the centres.
 */
import type { int } from '../../../math/int.ts';
import { IntList } from '../../../math/int-list.ts';
import { dot, isZero, load, normalize, scale, set, subtract, Vec } from '../../../math/vec.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import { PIECE_A, PIECE_B } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { CONTACT_MARGIN, OPPOSED, SINKING } from '../../../state/tolerances.ts';
import type { Members } from '../members.ts';
import { digOutBodies, keepBuried } from './burial.ts';
import { leastGapOf, loadNormal, loadPush, recordStart, storeRecorded } from './contact-record.ts';
import { bury } from './crowding.ts';

const suspects = new IntList();
const [normal, other] = [new Vec(), new Vec()];

/** For a pair that overlaps deeply in this step. @hosted */
export function suspectTangle({ bodies, pairs }: State, pair: int): void {
  if (bodies.type[pairs.body[2 * pair]] !== DYNAMIC || bodies.type[pairs.body[2 * pair + 1]] !== DYNAMIC) return;
  if (pairs.flags[pair] & (PIECE_A | PIECE_B) || pairs.child[pair] !== NONE) suspects.push(pair);
}

/** By over this share of its size. */
const overlaps = (state: State, pair: number, share: number): boolean =>
  leastGapOf(state, pair) < -share * state.pairs.size[pair];

function isOpposed(state: State, pair: number): boolean {
  const { bodies, pairs } = state;
  if (pairs.pointCount[pair] === 0) return false;
  loadNormal(normal, state, pair);
  for (let end = bodies.firstEnd[pairs.body[2 * pair]]; end !== NONE; end = pairs.nextEnd[end]) {
    if (pairs.body[end ^ 1] !== pairs.body[2 * pair + 1] || !overlaps(state, end >> 1, SINKING)) continue;
    if (dot(normal, loadPush(other, state, end ^ 1)) < OPPOSED) return true;
  }
  return false;
}

/** Turns the contacts of two bodies, and keeps in mind those that still overlap. */
function pushApart(state: State, a: number, b: number): void {
  const { bodies, pairs, contactLayout: layout } = state;
  subtract(normal, load(normal, bodies.center, b), load(other, bodies.center, a));
  if (isZero(normal)) set(normal, 0, bodies.id[b] - bodies.id[a], 0);
  normalize(normal, normal);
  bury(state, a);
  bury(state, b);
  for (let end = bodies.firstEnd[a]; end !== NONE; end = pairs.nextEnd[end]) {
    const pair = end >> 1;
    if (pairs.body[end ^ 1] !== b || pairs.pointCount[pair] === 0) continue;
    storeRecorded(state, recordStart(state, pair) + layout.normal, scale(other, normal, end & 1 ? -1 : 1));
    pairs.expiry[pair] = 0;
    if (overlaps(state, pair, CONTACT_MARGIN)) state.tangledPairs.add(pair);
  }
}

/** After the contacts are brought up to date. */
export function untangle(state: State, members: Members): void {
  const { pairs, tangledPairs } = state;
  for (let i = 0; i < suspects.count; i++) if (isOpposed(state, suspects.items[i])) tangledPairs.add(suspects.items[i]);
  suspects.count = 0;
  const { items, count } = tangledPairs.list();
  for (let i = 0; i < count; i++) if (members.pairs.has(items[i])) tangledPairs.delete(items[i]);
  for (let i = 0; i < count; i++)
    if (!tangledPairs.has(items[i]) && !keepBuried(state, items[i]))
      pushApart(state, pairs.body[2 * items[i]], pairs.body[2 * items[i] + 1]);
  digOutBodies(state);
}

/** Their pieces pass through each other, and that is no fault to take a step again for. */
export function areTangled({ bodies, pairs, tangledPairs }: State, a: number, b: number): boolean {
  for (let end = bodies.firstEnd[a]; tangledPairs.size > 0 && end !== NONE; end = pairs.nextEnd[end])
    if (pairs.body[end ^ 1] === b && tangledPairs.has(end >> 1)) return true;
  return false;
}
