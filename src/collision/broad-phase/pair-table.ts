/** Adds, finds and removes pairs. */

import type { int } from '../../math/int.ts';
import { releaseColour } from '../../state/colours.ts';
import { attachEnd, detachEnd } from '../../state/ends.ts';
import { ASKED, SENSING, TRAILING, VETOED } from '../../state/pairs.ts';
import { SENSOR } from '../../state/shapes.ts';
import { awakeSetOf, wakeIfAsleep } from '../../state/sleep.ts';
import type { State } from '../../state/state.ts';
import { addRow, NONE, reserveMore } from '../../state/table.ts';
import { derivePair } from '../contacts/materials.ts';
import { setTouching } from '../contacts/touching.ts';
import { NO_SIMPLEX } from '../narrow-phase/simplex.ts';
import { verdictBetween } from './filter.ts';

function bucketOf(buckets: Int32Array, a: int, b: int, child: int): int {
  // Fibonacci hashing: the top bits of a product with 2³² over the golden ratio.
  const mixed = Math.imul(Math.imul(a + Math.imul(child, 0x85ebca6b), 0xc2b2ae35) + b, 0x9e3779b1);
  return (mixed >> (Math.clz32(buckets.length) + 1)) & (buckets.length - 1);
}

function bucketOfPair(state: State, pair: int): int {
  const { shape, child } = state.pairs;
  return bucketOf(state.pairIndex.buckets, shape[2 * pair], shape[2 * pair + 1], child[pair]);
}

function enterInBucket(state: State, pair: int): void {
  const bucket = bucketOfPair(state, pair);
  state.pairs.nextInBucket[pair] = state.pairIndex.buckets[bucket];
  state.pairIndex.buckets[bucket] = pair;
}

const BUCKETS_PER_ROW = 1.25;

const lacksBuckets = ({ pairs, pairIndex }: State): boolean =>
  BUCKETS_PER_ROW * pairs.capacity > pairIndex.buckets.length;

/** Builds the hash chains anew, with more buckets than the table has room for. */
export function indexPairs(state: State): void {
  const { pairs } = state;
  if (lacksBuckets(state))
    state.pairIndex.buckets = new Int32Array(1 << (32 - Math.clz32(BUCKETS_PER_ROW * pairs.capacity)));
  const buckets = state.pairIndex.buckets.fill(NONE);
  const { count, shape, child, nextInBucket } = pairs;
  for (let pair = 0; pair < count; pair++) {
    if (shape[2 * pair] === NONE) continue;
    const bucket = bucketOf(buckets, shape[2 * pair], shape[2 * pair + 1], child[pair]);
    nextInBucket[pair] = buckets[bucket];
    buckets[bucket] = pair;
  }
}

/** Makes sure that so many can be added without replacing an array. */
export function reservePairs(state: State, more: int): void {
  reserveMore(state.pairs, more);
  if (lacksBuckets(state)) indexPairs(state);
}

export function findPair(state: State, a: int, b: int, child: int): int {
  const { pairs } = state;
  let pair = state.pairIndex.buckets[bucketOf(state.pairIndex.buckets, a, b, child)];
  while (
    pair !== NONE &&
    !(pairs.shape[2 * pair] === a && pairs.shape[2 * pair + 1] === b && pairs.child[pair] === child)
  ) {
    pair = pairs.nextInBucket[pair];
  }
  return pair;
}

/** The flags of a pair of shapes. The filter is asked only about two bodies that have no such pair yet. @hosted */
export function askFilter(state: State, a: int, b: int): int {
  const { body, flags } = state.shapes;
  if ((flags[a] | flags[b]) & SENSOR) return 0;
  return verdictBetween(state, body[a], body[b]) || (state.pairFilter?.(body[a], body[b]) ? ASKED : ASKED | VETOED);
}

/** Asks the filter about the pairs that were made while there was none. */
export function filterOldPairs(state: State): void {
  const { pairs } = state;
  for (let pair = 0; pair < pairs.count; pair++) {
    if (pairs.shape[2 * pair] === NONE || pairs.flags[pair] & (ASKED | SENSING)) continue;
    const verdict = askFilter(state, pairs.shape[2 * pair], pairs.shape[2 * pair + 1]);
    if (verdict & VETOED) {
      for (let end = 2 * pair; end < 2 * pair + 2; end++) wakeIfAsleep(state, pairs.body[end]);
      dropContact(state, pair);
      state.awakePairs.delete(pair);
      state.awakeSensors.add(pair);
    }
    pairs.flags[pair] |= verdict & VETOED ? verdict | SENSING : verdict;
  }
}

/** Most of a body's pairs may be with one mesh. They go last in its list, so that a walk can leave them out. Returns the end to follow. */
function joinTrail({ bodies, shapes, pairs }: State, pair: int): int {
  let previous: int = NONE;
  let end = bodies.firstEnd[shapes.body[pairs.shape[2 * pair + 1]]];
  for (; end !== NONE && !(end & 1 && pairs.flags[end >> 1] & TRAILING); end = pairs.nextEnd[end]) previous = end;
  if (end !== NONE && pairs.shape[end ^ 1] !== pairs.shape[2 * pair]) return NONE;
  pairs.flags[pair] |= TRAILING;
  return previous;
}

export function addPair(state: State, a: int, b: int, child: int): void {
  reservePairs(state, 1);
  createPair(state, a, b, child, state.pairFilter ? askFilter(state, a, b) : 0);
}

/** @hosted */
export function takePairRow(state: State): int {
  return addRow(state.pairs);
}

/** In room that has been reserved, with the filter's verdict. */
export function createPair(state: State, a: int, b: int, child: int, verdict: int): void {
  const { bodies, shapes, pairs } = state;
  const pair = takePairRow(state);
  pairs.shape[2 * pair] = a;
  pairs.shape[2 * pair + 1] = b;
  attachEnd(pairs, bodies.firstEnd, 2 * pair, shapes.body[a]);
  pairs.child[pair] = child;
  pairs.flags[pair] = verdict;
  attachEnd(pairs, bodies.firstEnd, 2 * pair + 1, shapes.body[b], child === NONE ? NONE : joinTrail(state, pair));
  pairs.simplex[pair] = NO_SIMPLEX;
  pairs.expiry[pair] = 0;
  enterInBucket(state, pair);
  enterInSets(state, pair, +derivePair(state, pair));
}

/** @hosted */
export function enterInSets(state: State, pair: int, sticky: int): void {
  const { pairs, awakeBodies } = state;
  if (sticky) state.stickyPairs.add(pair);
  awakeSetOf(state, pair).add(pair);
  const bodyA = pairs.body[2 * pair];
  const bodyB = pairs.body[2 * pair + 1];
  // Only an edit can put something new beside a sleeping body.
  if (pairs.flags[pair] & SENSING || awakeBodies.has(bodyA) || awakeBodies.has(bodyB)) return;
  wakeIfAsleep(state, bodyA);
  wakeIfAsleep(state, bodyB);
}

/** @hosted */
export function freeContactRow({ contacts }: State, contact: int): void {
  contacts.free.push(contact);
}

/** Takes away a pair's points. Whether it touches stays as it is. */
export function dropPoints(state: State, pair: int): void {
  const { pairs, contacts } = state;
  if (pairs.pointCount[pair] === 0) return;
  releaseColour(state.bodies.colours, pairs.body[2 * pair], pairs.body[2 * pair + 1], pairs.colour[pair]);
  contacts.pair[pairs.contact[pair]] = NONE;
  freeContactRow(state, pairs.contact[pair]);
  pairs.pointCount[pair] = pairs.contact[pair] = 0;
}

/** Takes away a pair's contact, and leaves the pair. */
export function dropContact(state: State, pair: int): void {
  if (state.pairs.touching[pair] > 0) setTouching(state, pair, 0);
  dropPoints(state, pair);
}

export function removePair(state: State, pair: int): void {
  const { pairs } = state;
  const { buckets } = state.pairIndex;
  dropContact(state, pair);
  const bucket = bucketOfPair(state, pair);
  if (buckets[bucket] === pair) buckets[bucket] = pairs.nextInBucket[pair];
  else {
    let before = buckets[bucket];
    while (pairs.nextInBucket[before] !== pair) before = pairs.nextInBucket[before];
    pairs.nextInBucket[before] = pairs.nextInBucket[pair];
  }
  for (let end = 2 * pair; end < 2 * pair + 2; end++) {
    detachEnd(pairs, state.bodies.firstEnd, end);
    pairs.shape[end] = NONE;
  }
  freePairRow(state, pair);
}

/** @hosted */
export function freePairRow(state: State, pair: int): void {
  awakeSetOf(state, pair).delete(pair);
  state.stickyPairs.delete(pair);
  state.tangledPairs.delete(pair);
  state.pairs.free.push(pair);
}
