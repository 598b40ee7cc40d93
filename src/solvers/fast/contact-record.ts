/** Writes and reads the contact that a pair keeps between steps. */
import { surfaceDrift } from '../../collision/conveyors.ts';
import { add, addScaled, loaded, Vec, vec } from '../../math/vec.ts';
import { takeColour } from '../../state/colours.ts';
import { CONVEYING } from '../../state/pairs.ts';
import type { State } from '../../state/state.ts';
import { LARGEST } from '../../state/tolerances.ts';
import type { ContactPoint } from '../solver.ts';
import type { Meeting } from './meeting.ts';

/** The points that the pair had before. */
const old = new Float32Array(32);
const drift = new Vec();

/** Where a point of a pair's contact starts in the column. */
export const pointStart = ({ contactLayout }: State, pair: number, index: number): number =>
  pair * contactLayout.stride + contactLayout.end + index * contactLayout.point.end;

/** Whether the contact carried a force at the end of the last step. */
export function isLoaded(state: State, pair: number): boolean {
  const { contact, pointCount } = state.pairs;
  for (let i = 0; i < pointCount[pair]; i++) {
    if (contact[pointStart(state, pair, i) + state.contactLayout.point.force] > 0) return true;
  }
  return false;
}

function beginContact(state: State, pair: number): void {
  const { bodies, pairs, contactLayout: layout } = state;
  const a = pairs.body[2 * pair];
  const b = pairs.body[2 * pair + 1];
  pairs.colour[pair] = takeColour(bodies.type, bodies.colours, a, b);
  for (let k = layout.frictionForce; k < layout.end; k++) pairs.contact[pair * layout.stride + k] = 0;
  for (let k = 3 * pair; k < 3 * pair + 3; k++) pairs.resistanceTorque[k] = 0;
  // Until its force is known, it is taken to carry the heavier body.
  const { inverseMass } = bodies;
  const { x, y, z } = state.gravity;
  const ratio =
    (inverseMass[a] + inverseMass[b]) / (Math.min(inverseMass[a], inverseMass[b]) || inverseMass[a] + inverseMass[b]);
  pairs.contact[pair * layout.stride + layout.squeeze] = (ratio * Math.sqrt(x * x + y * y + z * z)) / pairs.size[pair];
}

/** Replaces a pair's points by the manifold's. Each old point's force goes to the nearest new one. */
export function recordManifold(state: State, pair: number, meeting: Meeting): void {
  const { bodies, pairs, contactLayout: layout } = state;
  const { leaves, dimensions } = state.space;
  const { contact } = pairs;
  const { manifold } = meeting;
  const { anchor, force, end: stride } = layout.point;
  const a = pairs.body[2 * pair];
  const b = pairs.body[2 * pair + 1];
  const start = pair * layout.stride;
  const first = start + layout.end;
  const oldCount = pairs.pointCount[pair];
  const count = manifold.count;
  if (oldCount === 0) beginContact(state, pair);
  pairs.pointCount[pair] = count;
  leaves.recordContact(contact, start, bodies, a, b, manifold, meeting);
  contact[start + layout.friction] = pairs.friction[pair];
  contact[start + layout.size] = pairs.size[pair];
  if (pairs.flags[pair] & CONVEYING) recordDrift(state, pair, meeting);
  else for (let k = 0; k < dimensions; k++) contact[start + layout.drift + k] = 0;
  if (oldCount === 1 && count === 1) {
    leaves.recordPoint(contact, first, bodies, a, b, manifold, meeting, 0);
    return;
  }

  for (let k = 0; k < oldCount * stride; k++) old[k] = contact[first + k];
  for (let i = 0; i < count; i++) {
    leaves.recordPoint(contact, first + i * stride, bodies, a, b, manifold, meeting, i);
    contact[first + i * stride + force] = 0;
  }
  // A point that is not there is one too far away to matter.
  for (let at = first + count * stride; count > 1 && at < first + layout.mostPoints * stride; at += stride) {
    for (let k = 0; k < stride; k++) contact[at + k] = k === layout.point.gap ? LARGEST : 0;
  }
  for (let from = 0; from < oldCount * stride; from += stride) {
    let nearest = first;
    let least = Number.POSITIVE_INFINITY;
    for (let to = first; to < first + count * stride; to += stride) {
      let squared = 0;
      for (let k = anchor; k < anchor + dimensions; k++)
        squared += (contact[to + k] - old[from + k]) * (contact[to + k] - old[from + k]);
      if (squared >= least) continue;
      least = squared;
      nearest = to;
    }
    contact[nearest + force] += old[from + force];
  }
}

function recordDrift(state: State, pair: number, meeting: Meeting): void {
  const { contact } = state.pairs;
  const at = pair * state.contactLayout.stride + state.contactLayout.drift;
  surfaceDrift(drift, state, pair, meeting.a, meeting.b);
  contact[at] = drift.x;
  contact[at + 1] = drift.y;
  if (state.space.dimensions === 3) contact[at + 2] = drift.z;
}

/** The points that count as touching: the nearest and the most heavily loaded, as many as `touching` says. */
export function contactPoints(state: State, pair: number): ContactPoint[] {
  const { bodies, pairs, contactLayout: layout } = state;
  const { contact } = pairs;
  const vectorAt = (at: number): Vec =>
    vec(contact[at], contact[at + 1], state.space.dimensions === 3 ? contact[at + 2] : 0);
  const normal = vectorAt(pair * layout.stride + layout.normal);
  const center = loaded(bodies.center, pairs.body[2 * pair + 1]);
  const starts = Array.from({ length: pairs.pointCount[pair] }, (_, i) => pointStart(state, pair, i));
  const distance = (at: number): number =>
    contact[at + layout.point.force] > 0 ? Number.NEGATIVE_INFINITY : contact[at + layout.point.gap];
  return starts
    .sort((i, j) => distance(i) - distance(j) || i - j)
    .slice(0, pairs.touching[pair])
    .map((at) => {
      const depth = Math.max(0, -contact[at + layout.point.gap]);
      const point = add(new Vec(), center, vectorAt(at + layout.point.anchor));
      return {
        point: addScaled(point, point, normal, depth / 2),
        normal,
        depth,
        force: contact[at + layout.point.force],
      };
    });
}
