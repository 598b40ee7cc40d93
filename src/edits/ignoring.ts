/** Bodies that `ignore` or a joint keeps from colliding. */
import { exemptionKey } from '../collision/filter.ts';
import type { State } from '../state/state.ts';
import { GROUND } from '../state/table.ts';
import { reviewPairs } from './contacts.ts';

/** Two ids, the lower first, and how many calls of `ignore` stand. */
export type IgnoredPair = readonly [a: number, b: number, calls: number];

/** `state.ignored` from the other side: for each id, those that it is kept from. */
const partners = new WeakMap<State, Map<number, Set<number>>>();

function count(counts: Map<string, number>, key: string, change: number): number {
  const total = (counts.get(key) ?? 0) + change;
  if (total > 0) counts.set(key, total);
  else counts.delete(key);
  return total;
}

function countIgnored(state: State, a: number, b: number, change: number): void {
  const stands = count(state.ignored, exemptionKey(a, b), change) > 0;
  const byId = partners.get(state) ?? new Map<number, Set<number>>();
  partners.set(state, byId);
  for (const id of [a, b]) {
    const others = byId.get(id) ?? new Set();
    if (stands) others.add(a + b - id);
    else others.delete(a + b - id);
    if (others.size > 0) byId.set(id, others);
    else byId.delete(id);
  }
}

/** Adds or takes away one reason for two bodies not to collide. */
export function exempt(state: State, a: number, b: number, change: 1 | -1): void {
  const { bodies } = state;
  count(state.exemptions, exemptionKey(bodies.id[a], bodies.id[b]), change);
  // The livelier body has the fewer pairs.
  reviewPairs(state, bodies.type[a] > bodies.type[b] ? a : b);
}

/** Makes or takes back one call of `ignore`. A call that a snapshot has undone is not taken back again. */
export function ignoreBody(state: State, a: number, b: number, change: 1 | -1): void {
  const { id, ignoring } = state.bodies;
  if (change < 0 && !state.ignored.has(exemptionKey(id[a], id[b]))) return;
  countIgnored(state, id[a], id[b], change);
  exempt(state, a, b, change);
  ignoring[a] = ignoring[b] = 1;
}

/** The ids of the bodies that `ignore` keeps from this one, in rising order. */
export function ignoredBy(state: State, body: number): number[] {
  if (!state.bodies.ignoring[body]) return [];
  return [...(partners.get(state)?.get(state.bodies.id[body]) ?? [])].sort((a, b) => a - b);
}

/** For a body that is being removed. */
export function forgetIgnored(state: State, body: number): void {
  const id = state.bodies.id[body];
  for (const other of ignoredBy(state, body)) {
    countIgnored(state, id, other, Number.NEGATIVE_INFINITY);
    state.exemptions.delete(exemptionKey(id, other));
  }
}

/** In rising order. */
export function ignoredPairs(state: State): IgnoredPair[] {
  const pairs: IgnoredPair[] = [];
  for (const [a, others] of partners.get(state) ?? []) {
    for (const b of others) if (a < b) pairs.push([a, b, state.ignored.get(exemptionKey(a, b)) as number]);
  }
  return pairs.sort((first, second) => first[0] - second[0] || first[1] - second[1]);
}

/** Replaces all calls of `ignore`, and counts the exemptions anew from them and the joints. It reviews no pairs. */
export function resetIgnored(state: State, pairs: readonly IgnoredPair[]): void {
  const { bodies, joints, ignored, exemptions } = state;
  for (const counts of [ignored, exemptions, partners.get(state)]) counts?.clear();
  for (const [a, b, calls] of pairs) {
    countIgnored(state, a, b, calls);
    count(exemptions, exemptionKey(a, b), calls);
  }
  const byId = partners.get(state);
  for (let body = 0; byId && body < bodies.count; body++) if (byId.has(bodies.id[body])) bodies.ignoring[body] = 1;
  for (let joint = 0; joint < joints.count; joint++) {
    const [a, b] = [joints.body[2 * joint], joints.body[2 * joint + 1]];
    const spec = joints.spec[joint];
    if (spec && a !== GROUND && !spec.collide) count(exemptions, exemptionKey(bodies.id[a], bodies.id[b]), 1);
  }
}
