/** Settles most pairs, each on the cheapest test that can. Every test leaves pending the pairs that it could not settle. */
import { lowestBit } from '../../../math/bits.ts';
import { BOX } from '../../../math/box-tree.ts';
import type { int } from '../../../math/int.ts';
import { overlapOf } from '../../../math/overlap.ts';
import { CONVEX, PLANE, ROUND } from '../../../shapes/geometry.ts';
import { PLAIN } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import type { Work } from '../memory/work.ts';
import type { Workspace } from '../memory/workspace.ts';

const settled = new Int32Array(1);

/** Of the awake pairs in a range of rows. @phase */
export function settlePairs(state: State, { work }: Workspace, origin: int, from: int, to: int): void {
  const expired = listExpired(state, work, origin + 1, from, to);
  const unkept = keepManifolds(state, work, origin + 1, expired);
  work.pendingPairs[origin] = renewManifolds(state, work, origin + 1, unkept) - origin - 1;
}

/** By their bodies' odometers. Each of these lists from `start` on, and returns where its list ends. */
function listExpired(
  { bodies, pairs }: State,
  { awakePairs, pendingPairs }: Work,
  start: int,
  from: int,
  to: int,
): int {
  const { body, expiry } = pairs;
  const { horizon } = bodies;
  let end = start;
  for (let word = from >> 5; word < to >> 5; word++) {
    for (let bits = awakePairs[word]; bits !== 0; bits &= bits - 1) {
      const pair = 32 * word + lowestBit(bits);
      pendingPairs[end] = pair;
      end += 1 - +(horizon[body[2 * pair]] + horizon[body[2 * pair + 1]] < expiry[pair]);
    }
  }
  return end;
}

function keepManifolds({ bodies, shapes, pairs, contacts, space }: State, work: Work, start: int, last: int): int {
  const { pendingPairs } = work;
  const { body, expiry, pointCount } = pairs;
  let end = start;
  for (let i = start; i < last; i++) {
    const pair = pendingPairs[i];
    const a = body[2 * pair];
    const b = body[2 * pair + 1];
    settled[0] = 0;
    if (pointCount[pair] === 0 && expiry[pair] !== 0)
      space.leaves.keepGap(settled, work, bodies, a, b, pairs, pair, shapes, contacts);
    else if (expiry[pair] > 0) space.leaves.keepContact(settled, work, bodies, a, b, pairs, pair, shapes, contacts);
    pendingPairs[end] = pair;
    end += 1 - settled[0];
  }
  return end;
}

/** Whether a plane's pair should be removed is for the narrow phase to say. @inline */
function isRenewable({ shapes, pairs, space }: State, pair: int): boolean {
  if (!(pairs.flags[pair] & PLAIN)) return false;
  if (pairs.pointCount[pair] > 0) return pairs.expiry[pair] !== 0;
  const a = pairs.shape[2 * pair];
  const b = pairs.shape[2 * pair + 1];
  const near = overlapOf(shapes.bounds, BOX * a, shapes.bounds, BOX * b, space.dimensions);
  return (near & +(pairs.touching[pair] === 0) & +(shapes.kind[a] !== PLANE)) !== 0;
}

function renewManifolds(state: State, work: Work, start: int, last: int): int {
  const { bodies, shapes, pairs, contacts } = state;
  const { leaves } = state.space;
  const { pendingPairs } = work;
  let end = start;
  for (let i = start; i < last; i++) {
    const pair = pendingPairs[i];
    settled[0] = 0;
    if (isRenewable(state, pair)) {
      const a = pairs.body[2 * pair];
      const b = pairs.body[2 * pair + 1];
      const kind = shapes.kind[pairs.shape[2 * pair]];
      if (kind === ROUND) leaves.renewRounds(settled, work, bodies, a, b, pairs, pair, shapes, contacts);
      else if (kind === CONVEX) leaves.renewCapsules(settled, work, bodies, a, b, pairs, pair, shapes, contacts);
      else if (kind === PLANE) leaves.renewPlaneRound(settled, work, bodies, a, b, pairs, pair, shapes, contacts);
      else if (shapes.kind[pairs.shape[2 * pair + 1]] === ROUND)
        leaves.renewBoxRound(settled, work, bodies, a, b, pairs, pair, shapes, contacts);
      else leaves.renewBoxes(settled, work, bodies, a, b, pairs, pair, shapes, contacts);
    }
    pendingPairs[end] = pair;
    end += 1 - settled[0];
  }
  return end;
}
