/** Writes and reads the contact that a pair keeps between steps. */

import type { int } from '../../../math/int.ts';
import { add, addScaled, loaded, scale, set, Vec, type XYZ } from '../../../math/vec.ts';
import { APPROACHING } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { LANDING_SPEED } from '../../../state/tolerances.ts';
import type { ContactPoint } from '../../solver.ts';
import type { NarrowPhaseContext } from './narrow-phase-context.ts';

const term = new Vec();

/** Where the record of a pair's contact starts in its column, and one of its points. */
export const recordStart = ({ pairs, contactLayout }: State, pair: int): int =>
  pairs.contact[pair] * contactLayout.stride;

export const pointStart = (state: State, pair: int, index: int): int =>
  recordStart(state, pair) + state.contactLayout.end + index * state.contactLayout.point.end;

/** A vector that starts at `at` in the contacts' records. */
export const loadRecorded = (out: Vec, { contacts: { record }, space }: State, at: int): Vec =>
  set(out, record[at], record[at + 1], space.dimensions === 3 ? record[at + 2] : 0);

export function storeRecorded({ contacts: { record }, space }: State, at: int, { x, y, z }: XYZ): void {
  record[at] = x;
  record[at + 1] = y;
  if (space.dimensions === 3) record[at + 2] = z;
}

/** A point of a pair's contact, from the centre of the body on this side. */
export function loadArm(out: Vec, state: State, pair: int, index: int, side: int): Vec {
  const { contactLayout: layout } = state;
  loadRecorded(out, state, pointStart(state, pair, index) + layout.point.anchor);
  return side === 1 ? out : add(out, out, loadRecorded(term, state, recordStart(state, pair) + layout.offset));
}

/** The gap of a contact's nearest point. */
export function leastGapOf(state: State, pair: int): number {
  let least = Number.POSITIVE_INFINITY;
  for (let i = 0; i < state.pairs.pointCount[pair]; i++)
    least = Math.min(least, state.contacts.record[pointStart(state, pair, i) + state.contactLayout.point.gap]);
  return least;
}

/** The sum of its points' forces. */
export function forceOf(state: State, pair: int): number {
  let force = 0;
  for (let i = 0; i < state.pairs.pointCount[pair]; i++)
    force += state.contacts.record[pointStart(state, pair, i) + state.contactLayout.point.force];
  return force;
}

/** How far into the step a pair's manifold was taken. */
export const momentOf = ({ pairs, contacts, contactLayout: { extras } }: State, pair: int): number =>
  pairs.expiry[pair] === 0 ? contacts.extras[pairs.contact[pair] * extras.end + extras.moment] : 0;

/** The normal of a pair's contact, or of its gap. */
export function loadNormal(out: Vec, state: State, pair: int): Vec {
  const hasPoints = state.pairs.pointCount[pair] > 0;
  const column = hasPoints ? state.contacts.record : state.pairs.reference;
  const at = hasPoints ? recordStart(state, pair) + state.contactLayout.normal : 3 * pair;
  out.x = column[at];
  out.y = column[at + 1];
  out.z = state.space.dimensions === 3 ? column[at + 2] : 0;
  return out;
}

/** The same as it points into the body at this end, which is the way that the contact pushes it. */
export const loadPush = (out: Vec, state: State, end: int): Vec =>
  scale(out, loadNormal(out, state, end >> 1), end & 1 ? 1 : -1);

/** Gives a pair's contact the points of the context's manifold. Other pairs may be reading its normal, so that is left as it is. */
export function recordPoints(state: State, pair: int, context: NarrowPhaseContext): void {
  const { bodies, pairs, contacts, contactLayout: layout, dt } = state;
  const { leaves } = state.space;
  const { manifold } = context;
  const a = pairs.body[2 * pair];
  const b = pairs.body[2 * pair + 1];
  if (manifold.count === 1) leaves.recordPoint(context, pairs, pair, bodies, a, b, manifold, contacts);
  else leaves.recordPoints(context, pairs, pair, bodies, a, b, manifold, contacts);
  contacts.extras[pairs.contact[pair] * layout.extras.end + layout.extras.moment] = context.time;
  if (context.closing > LANDING_SPEED * pairs.size[pair] * dt) pairs.flags[pair] |= APPROACHING;
}

/** The points that count as touching: the nearest and the most heavily loaded, as many as `touching` says. */
export function contactPoints(state: State, pair: number): ContactPoint[] {
  const { bodies, pairs, contactLayout: layout } = state;
  const { record } = state.contacts;
  const normal = loadNormal(new Vec(), state, pair);
  const center = loaded(bodies.center, pairs.body[2 * pair + 1]);
  const starts = Array.from({ length: pairs.pointCount[pair] }, (_, i) => pointStart(state, pair, i));
  const distance = (at: number): number =>
    record[at + layout.point.force] > 0 ? Number.NEGATIVE_INFINITY : record[at + layout.point.gap];
  return starts
    .sort((i, j) => distance(i) - distance(j) || i - j)
    .slice(0, pairs.touching[pair])
    .map((at) => {
      const depth = Math.max(0, -record[at + layout.point.gap]);
      const point = add(new Vec(), center, loadRecorded(new Vec(), state, at + layout.point.anchor));
      return {
        point: addScaled(point, point, normal, depth / 2),
        normal,
        depth,
        force: record[at + layout.point.force],
      };
    });
}
