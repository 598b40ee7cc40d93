/** Bodies that `ignore` keeps from colliding. */
import { ignoredKey } from '../collision/broad-phase/filter.ts';
import type { State } from '../state/state.ts';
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
  const stands = count(state.ignored, ignoredKey(a, b), change) > 0;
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

/** To be called when `ignore` or a joint begins or ceases to keep two bodies apart. */
export function reviewBetween(state: State, a: number, b: number): void {
  // The livelier body has the fewer pairs.
  reviewPairs(state, state.bodies.type[a] > state.bodies.type[b] ? a : b);
}

/** Makes or takes back one call of `ignore`. A call that a snapshot has undone is not taken back again. */
export function ignoreBody(state: State, a: number, b: number, change: 1 | -1): void {
  const { id, ignoring } = state.bodies;
  if (change < 0 && !state.ignored.has(ignoredKey(id[a], id[b]))) return;
  countIgnored(state, id[a], id[b], change);
  ignoring[a] = ignoring[b] = 1;
  reviewBetween(state, a, b);
}

/** The ids of the bodies that `ignore` keeps from this one, in rising order. */
export function ignoredBy(state: State, body: number): number[] {
  if (!state.bodies.ignoring[body]) return [];
  return [...(partners.get(state)?.get(state.bodies.id[body]) ?? [])].sort((a, b) => a - b);
}

/** For a body that is being removed. */
export function forgetIgnored(state: State, body: number): void {
  const id = state.bodies.id[body];
  for (const other of ignoredBy(state, body)) countIgnored(state, id, other, Number.NEGATIVE_INFINITY);
}

/** In rising order. */
export function ignoredPairs(state: State): IgnoredPair[] {
  const pairs: IgnoredPair[] = [];
  for (const [a, others] of partners.get(state) ?? []) {
    for (const b of others) if (a < b) pairs.push([a, b, state.ignored.get(ignoredKey(a, b)) as number]);
  }
  return pairs.sort((first, second) => first[0] - second[0] || first[1] - second[1]);
}

/** Replaces all calls of `ignore`. It reviews no pairs. */
export function resetIgnored(state: State, pairs: readonly IgnoredPair[]): void {
  const { bodies } = state;
  state.ignored.clear();
  partners.get(state)?.clear();
  for (const [a, b, calls] of pairs) countIgnored(state, a, b, calls);
  const byId = partners.get(state);
  for (let body = 0; byId && body < bodies.count; body++) if (byId.has(bodies.id[body])) bodies.ignoring[body] = 1;
}
