/** Writes and reads the contact that a pair keeps between steps. */

import { surfaceDrift } from '../../../collision/contacts/conveyors.ts';
import { recordCoefficients } from '../../../collision/contacts/materials.ts';
import type { int } from '../../../math/int.ts';
import { add, addScaled, loaded, ORIGIN, set, Vec } from '../../../math/vec.ts';
import { CONVEYING } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { addRow } from '../../../state/table.ts';
import { UNEVEN } from '../../../state/tolerances.ts';
import type { ContactPoint } from '../../solver.ts';
import { noteBegun } from './begun.ts';
import type { NarrowPhaseContext } from './narrow-phase-context.ts';

const drift = new Vec();

/** Where the record of a pair's contact starts in its column, and one of its points. */
export const recordStart = ({ pairs, contactLayout }: State, pair: int): int =>
  pairs.contact[pair] * contactLayout.stride;

export const pointStart = (state: State, pair: int, index: int): int =>
  recordStart(state, pair) + state.contactLayout.end + index * state.contactLayout.point.end;

/** A vector that starts at `at` in the contacts' records. */
export const loadRecorded = (out: Vec, { contacts: { record }, space }: State, at: int): Vec =>
  set(out, record[at], record[at + 1], space.dimensions === 3 ? record[at + 2] : 0);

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

function beginContact(state: State, pair: number, context: NarrowPhaseContext): void {
  const { bodies, pairs, contacts, contactLayout: layout } = state;
  const a = pairs.body[2 * pair];
  const b = pairs.body[2 * pair + 1];
  const contact = addRow(contacts);
  const { record, extras } = contacts;
  contacts.pair[contact] = pair;
  pairs.contact[pair] = contact;
  noteBegun(pair);
  for (let k = contact * layout.stride; k < (contact + 1) * layout.stride; k++) record[k] = 0;
  for (let k = contact * layout.extras.end; k < (contact + 1) * layout.extras.end; k++) extras[k] = 0;
  recordCoefficients(state, pair);
  // Until its force is known, it is taken to carry the heavier body; but of a far heavier one, only what leans on it.
  const { inverseMass } = bodies;
  const { gravity } = state;
  const { normal } = context.manifold;
  const downwards = gravity.x * normal.x + gravity.y * normal.y + gravity.z * normal.z;
  const lighter = Math.max(inverseMass[a], inverseMass[b]);
  const heavier = Math.min(inverseMass[a], inverseMass[b]);
  const leaning = heavier === 0 ? 0 : (inverseMass[a] === heavier ? downwards : -downwards) / heavier;
  const carried = context.step.weight / (heavier === 0 ? lighter : Math.max(heavier, lighter / UNEVEN));
  record[contact * layout.stride + layout.squeeze] =
    ((lighter + heavier) * Math.max(carried, leaning)) / pairs.size[pair];
}

/** Makes the context's manifold the pair's contact. */
export function recordManifold(state: State, pair: number, a: number, b: number, context: NarrowPhaseContext): void {
  const { bodies, pairs, contacts } = state;
  const { leaves } = state.space;
  const { manifold } = context;
  if (pairs.pointCount[pair] === 0) beginContact(state, pair, context);
  if (manifold.count === 1) leaves.recordPoint(context, pairs, pair, bodies, a, b, manifold, contacts);
  else leaves.recordPoints(context, pairs, pair, bodies, a, b, manifold, contacts);
  recordDrift(state, pair, context);
}

function recordDrift(state: State, pair: number, context: NarrowPhaseContext): void {
  const { record } = state.contacts;
  const at = recordStart(state, pair) + state.contactLayout.drift;
  const conveying = state.pairs.flags[pair] & CONVEYING;
  const { x, y, z } = conveying ? surfaceDrift(drift, state, pair, context.a, context.b) : ORIGIN;
  record[at] = x;
  record[at + 1] = y;
  if (state.space.dimensions === 3) record[at + 2] = z;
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
