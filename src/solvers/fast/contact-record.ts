/** Writes and reads the contact that a pair keeps between steps. */
import { surfaceDrift } from '../../collision/conveyors.ts';
import { add, addScaled, loaded, ORIGIN, Vec, vec } from '../../math/vec.ts';
import { takeColour } from '../../state/colours.ts';
import { CONVEYING } from '../../state/pairs.ts';
import type { State } from '../../state/state.ts';
import { UNEVEN } from '../../state/tolerances.ts';
import type { ContactPoint } from '../solver.ts';
import type { Meeting } from './meeting.ts';

const drift = new Vec();

/** Where a point of a pair's contact starts in the column. */
export const pointStart = ({ contactLayout }: State, pair: number, index: number): number =>
  pair * contactLayout.stride + contactLayout.end + index * contactLayout.point.end;

/** The normal of a pair's contact, or of its gap. */
export function loadNormal(out: Vec, { pairs, contactLayout, space }: State, pair: number): Vec {
  const at = pair * contactLayout.stride + contactLayout.normal;
  out.x = pairs.contact[at];
  out.y = pairs.contact[at + 1];
  out.z = space.dimensions === 3 ? pairs.contact[at + 2] : 0;
  return out;
}

/** Whether the contact carried a force at the end of the last step. */
export function isLoaded(state: State, pair: number): boolean {
  const { contact, pointCount } = state.pairs;
  for (let i = 0; i < pointCount[pair]; i++) {
    if (contact[pointStart(state, pair, i) + state.contactLayout.point.force] > 0) return true;
  }
  return false;
}

function beginContact(state: State, pair: number, meeting: Meeting): void {
  const { bodies, pairs, contactLayout: layout } = state;
  const a = pairs.body[2 * pair];
  const b = pairs.body[2 * pair + 1];
  pairs.colour[pair] = takeColour(bodies.type, bodies.colours, a, b);
  for (let k = layout.frictionForce; k < layout.end; k++) pairs.contact[pair * layout.stride + k] = 0;
  for (let k = 3 * pair; k < 3 * pair + 3; k++) pairs.resistanceTorque[k] = 0;
  // Until its force is known, it is taken to carry the heavier body; but of a far heavier one, only what leans on it.
  const { inverseMass } = bodies;
  const { gravity } = state;
  const { normal } = meeting.manifold;
  const downwards = gravity.x * normal.x + gravity.y * normal.y + gravity.z * normal.z;
  const lighter = Math.max(inverseMass[a], inverseMass[b]);
  const heavier = Math.min(inverseMass[a], inverseMass[b]);
  const leaning = heavier === 0 ? 0 : (inverseMass[a] === heavier ? downwards : -downwards) / heavier;
  const carried = meeting.pace.weight / (heavier === 0 ? lighter : Math.max(heavier, lighter / UNEVEN));
  pairs.contact[pair * layout.stride + layout.squeeze] =
    ((lighter + heavier) * Math.max(carried, leaning)) / pairs.size[pair];
}

/** Makes the meeting's manifold the pair's contact. */
export function recordManifold(state: State, pair: number, a: number, b: number, meeting: Meeting): void {
  const { bodies, pairs } = state;
  const { leaves } = state.space;
  const { manifold } = meeting;
  if (pairs.pointCount[pair] === 0) beginContact(state, pair, meeting);
  if (manifold.count === 1) leaves.recordPoint(meeting, pairs, pair, bodies, a, b, manifold);
  else leaves.recordPoints(meeting, pairs, pair, bodies, a, b, manifold);
  recordSurfaces(state, pair, meeting);
}

function recordSurfaces(state: State, pair: number, meeting: Meeting): void {
  const { pairs, contactLayout: layout } = state;
  const { contact } = pairs;
  const at = pair * layout.stride;
  const { x, y, z } = pairs.flags[pair] & CONVEYING ? surfaceDrift(drift, state, pair, meeting.a, meeting.b) : ORIGIN;
  contact[at + layout.friction] = pairs.friction[pair];
  contact[at + layout.size] = pairs.size[pair];
  contact[at + layout.drift] = x;
  contact[at + layout.drift + 1] = y;
  if (state.space.dimensions === 3) contact[at + layout.drift + 2] = z;
}

/** The points that count as touching: the nearest and the most heavily loaded, as many as `touching` says. */
export function contactPoints(state: State, pair: number): ContactPoint[] {
  const { bodies, pairs, contactLayout: layout } = state;
  const { contact } = pairs;
  const vectorAt = (at: number): Vec =>
    vec(contact[at], contact[at + 1], state.space.dimensions === 3 ? contact[at + 2] : 0);
  const normal = loadNormal(new Vec(), state, pair);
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
