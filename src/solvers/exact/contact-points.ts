/** Keeps the contact points that a step ends with, for `contacts()`. */

import { dropContact, removePair } from '../../collision/broad-phase/pair-table.ts';
import { isNear } from '../../collision/broad-phase/proximity.ts';
import { setTouching } from '../../collision/contacts/touching.ts';
import { add, addScaled, dot, load, loaded, scale, store, Vec } from '../../math/vec.ts';
import type { State } from '../../state/state.ts';
import { addRow } from '../../state/table.ts';
import type { ContactPoint } from '../solver.ts';
import { touchGap } from './constraints/margins.ts';
import { findTable, tableOf } from './memory.ts';
import { steadyAcceleration } from './mover.ts';
import { PLANE_RECORD, read } from './paths.ts';
import { isAbandoned } from './results.ts';
import type { Run } from './run.ts';

/** The most that a pair's count of touching points holds. */
const MOST_POINTS = 255;

const [point, normal, term] = [new Vec(), new Vec(), new Vec()];

/** Adds a point to a pair's list, with `point` and `normal`. */
function addPoint(run: Run, pair: number, depth: number, force: number): void {
  const { first } = tableOf(run.state, 'exactPairs');
  const points = tableOf(run.state, 'exactPoints');
  const row = addRow(points);
  points.next[row] = first[pair];
  store(points.point, row, point);
  store(points.normal, row, normal);
  points.depth[row] = depth;
  points.force[row] = force;
  first[pair] = row + 1;
}

/** Returns how many points the pair has. */
function addPoints(run: Run, pair: number): number {
  const { bodies, shapes, pairs } = run.state;
  const ball = pairs.body[2 * pair + 1];
  let count = 0;
  if (run.floors[ball] === pair + 1) {
    read(normal, run.planes, PLANE_RECORD * pairs.shape[2 * pair]);
    const height = dot(normal, load(point, bodies.center, ball)) - run.planes[PLANE_RECORD * pairs.shape[2 * pair] + 3];
    const gap = height - shapes.radius[pairs.shape[2 * pair + 1]];
    const depth = gap < -touchGap(pairs.size[pair], point) ? -gap : 0;
    addScaled(point, point, normal, gap / 2 - height);
    addPoint(run, pair, depth, -bodies.mass[ball] * dot(normal, steadyAcceleration(term, run.state, ball)));
    return 1;
  }
  for (let contact = run.closed[pair]; contact && count < MOST_POINTS; contact = contact.next) {
    const { gap, margins, rows } = contact;
    if (gap > margins.touch && !rows[0].held) continue;
    addScaled(point, add(point, contact.b.center, contact.armB), contact.normal, -gap / 2);
    scale(normal, contact.normal, contact.feature.flipped ? -1 : 1);
    addPoint(run, pair, gap < -margins.touch ? -gap : 0, Math.max(rows[0].load, 0));
    count++;
  }
  return count;
}

/** Keeps each pair's closed contacts, and removes the pairs that have drifted apart. */
export function storeContacts(run: Run): void {
  const { state, crowd } = run;
  const { pairs } = state;
  const { first } = tableOf(state, 'exactPairs', pairs.count);
  const points = tableOf(state, 'exactPoints');
  if (run.allAbandoned) return;
  const { items, count } = state.awakePairs.list();
  // All contacts begin before any ends, so that rolling from one part of a shape to the next is neither.
  for (let i = 0; i < count; i++) {
    const pair = items[i];
    if (isAbandoned(run, pair)) continue;
    for (; first[pair] > 0; first[pair] = points.next[first[pair] - 1]) points.free.push(first[pair] - 1);
    const touching = addPoints(run, pair);
    if (touching > 0) setTouching(state, pair, touching);
  }
  for (let i = 0; i < count; i++) {
    const pair = items[i];
    if (isAbandoned(run, pair)) continue;
    if (first[pair] === 0 && pairs.touching[pair] > 0) setTouching(state, pair, 0);
    forgetManifold(state, pair);
    if (first[pair] === 0 && (crowd.active || !isNear(state, pair))) removePair(state, pair);
  }
}

/** What the fast solver kept of a pair no longer holds. */
function forgetManifold(state: State, pair: number): void {
  const { pairs } = state;
  const touching = pairs.touching[pair];
  pairs.expiry[pair] = 0;
  if (pairs.pointCount[pair] === 0) return;
  pairs.touching[pair] = 0;
  dropContact(state, pair);
  pairs.touching[pair] = touching;
}

export function storedPoints(state: State, pair: number): ContactPoint[] {
  const firsts = findTable(state, 'exactPairs');
  const points = findTable(state, 'exactPoints');
  const found: ContactPoint[] = [];
  for (let at = firsts?.first[pair] ?? 0; points && at > 0; at = points.next[at - 1]) {
    const [point, normal] = [loaded(points.point, at - 1), loaded(points.normal, at - 1)];
    found.push({ point, normal, depth: points.depth[at - 1], force: points.force[at - 1] });
  }
  return found;
}
