/**
 * Closes the joints of a figure that was iterated in a heap, and struck. Iteration passes a blow on one joint at a time, and
 * meanwhile they part. So the figure is put in the nearest pose that its joints allow, as weighed by its masses (Ascher, Chin,
 * Petzold and Reich, 1995). Limits are left soft: in a heap that jams, limbs would else be forced through each other.
 */
import type { int } from '../../../math/int.ts';
import { LOPSIDED, updateInverseInertia } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { converge, SAFE_MEAN } from './converge.ts';
import { measureParts } from './geometry.ts';
import type { System } from './system.ts';

/** Of a joint's size, or in radians. */
const SLIGHT_ERROR = 0.008;
/** Each leaves about the square of the error before it. */
const MOST_ROUNDS = 3;
/** As multiples of the figure's mass: how firmly a joint closes, and a point of contact keeps its gap. */
const [JOINT_WEIGHT, CONTACT_WEIGHT] = [1000, 10];

function hasParted({ rows, firstContactRow }: System, { parts, joints }: State): boolean {
  for (let row = 0; row < firstContactRow; row++) {
    const size = rows.lever[row] === 1 ? joints.size[parts.joint[rows.source[row]]] : 1;
    if (Math.abs(rows.value[row] - rows.target[row]) > SLIGHT_ERROR * size) return true;
  }
  return false;
}

/** A round of Gauss and Newton's method: the motion of a piece that starts from rest, and must undo the joints' errors. */
function closeJoints(system: System, state: State): void {
  const { rows, links, leaves, piece, mass } = system;
  for (let at = 0; at < 6 * links.count; at++) links.velocity[at] = links.trial[at] = links.load[at] = 0;
  for (let row = 0; row < rows.count; row++) {
    const joins = row < system.firstContactRow;
    rows.stiffness[row] = (joins ? JOINT_WEIGHT : CONTACT_WEIGHT) * mass * rows.lever[row] * rows.lever[row];
    rows.preload[row] = joins ? (rows.stiffness[row] * (rows.target[row] - rows.value[row])) / piece : 0;
    rows.impulse[row] = rows.spent[row] = 0;
  }
  system.staleness = Number.POSITIVE_INFINITY;
  converge(system, state, SAFE_MEAN);
  for (let link = 0; link < system.dynamic; link++) leaves.advanceLink(system, links, link);
  measureParts(system, state);
}

/** For a system that was loaded at the end of the step. */
export function projectSystem(system: System, state: State): void {
  const { links, leaves } = system;
  const { bodies } = state;
  system.piece = state.dt;
  system.firstBoundedRow = system.rows.count;
  let rounds: int = 0;
  for (; rounds < MOST_ROUNDS && hasParted(system, state); rounds++) closeJoints(system, state);
  for (let link = 0; rounds > 0 && link < system.dynamic; link++) {
    const body = links.body[link];
    leaves.storeProjection(links, link, bodies, body);
    if (bodies.flags[body] & LOPSIDED) updateInverseInertia(bodies, body);
  }
  state.work += system.work;
}
