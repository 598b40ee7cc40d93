/**
 * A body that was put in a level, or had one built over it, is pushed out of each piece by that piece's nearest side. That may lead
 * into the next piece, and contacts that push opposite ways would jam it or squeeze it out at any speed. Until such a body is
 * free, they all push its centre along one way out.
 */
import type { int } from '../../../math/int.ts';
import {
  addScaled,
  copy,
  dot,
  length,
  load,
  normalize,
  ORIGIN,
  scale,
  store,
  subtract,
  Vec,
} from '../../../math/vec.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import { RowSet } from '../../../state/row-set.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { CONTACT_MARGIN } from '../../../state/tolerances.ts';
import { leastGapOf, loadPush, recordPoints, recordStart, storeRecorded } from './contact-record.ts';
import { context } from './find-manifolds.ts';
import { depthAt, findWayOut, isWayOut } from './way-out.ts';

/** A cosine. A contact that faces the way out less than this stands in it. */
const IN_THE_WAY = -0.1;

const [suspects, buried] = [new RowSet(), new RowSet()];
const [normal, way, velocity, carried] = Array.from({ length: 4 }, () => new Vec());

/** Adds a pair's dynamic body to a set if it has only one, and returns whether it did. */
function addLooseBody(set: RowSet, { bodies, pairs }: State, pair: number): boolean {
  const [a, b] = [pairs.body[2 * pair], pairs.body[2 * pair + 1]];
  if (bodies.type[a] === DYNAMIC && bodies.type[b] === DYNAMIC) return false;
  set.add(bodies.type[a] === DYNAMIC ? a : b);
  return true;
}

/** For a pair whose contact begins deep. @hosted */
export function suspectBurial(state: State, pair: int): void {
  addLooseBody(suspects, state, pair);
}

/** For a pair that was caught in the last step. Returns whether it is of a buried body. */
export const keepBuried = (state: State, pair: number): boolean => addLooseBody(buried, state, pair);

/** A body's ends of its contacts with what is not dynamic. */
function groundEnds({ bodies, pairs }: State, body: number): number[] {
  const ends: number[] = [];
  for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end])
    if (pairs.pointCount[end >> 1] > 0 && bodies.type[pairs.body[end ^ 1]] !== DYNAMIC) ends.push(end);
  return ends;
}

const senseOf = (end: number): number => (end & 1 ? 1 : -1);
const pushOf = (state: State, end: number): Vec => loadPush(normal, state, end);

/** Whether giving way to each contact in turn leaves one that is not satisfied, or leads into something else. */
function isStuck(state: State, body: number): boolean {
  const ends = groundEnds(state, body);
  const lack = (end: number): number => -leastGapOf(state, end >> 1) - dot(way, pushOf(state, end));
  copy(way, ORIGIN);
  for (const end of ends) addScaled(way, way, pushOf(state, end), Math.max(lack(end), 0));
  return ends.some((end) => lack(end) > CONTACT_MARGIN * state.pairs.size[end >> 1]) || !isWayOut(state, body, way);
}

function digOut(state: State, body: number): void {
  const { bodies, pairs, tangledPairs } = state;
  const ends = groundEnds(state, body);
  const caught = ends.filter((end) => leastGapOf(state, end >> 1) < -CONTACT_MARGIN * pairs.size[end >> 1]);
  if (caught.length === 0 || depthAt(state, body, ORIGIN) === 0) return;
  for (const end of caught) tangledPairs.add(end >> 1);
  if (!findWayOut(way, state, body)) return;
  const distance = length(way);
  normalize(way, way);
  // Nothing else would keep it from falling through what it is in.
  if (distance > bodies.size[body] / 2) {
    load(carried, bodies.velocity, pairs.body[caught[0] ^ 1]);
    const along = dot(way, subtract(velocity, load(velocity, bodies.velocity, body), carried));
    store(bodies.velocity, body, addScaled(velocity, carried, way, along));
    store(bodies.angularVelocity, body, ORIGIN);
  }
  bodies.quietTime[body] = 0;
  const { manifold } = context;
  context.time = manifold.separation = 0;
  manifold.count = 1;
  manifold.gaps[0] = -Math.min(distance, bodies.size[body]);
  store(manifold.points, 0, load(normal, bodies.center, body));
  for (const end of ends) {
    if (!tangledPairs.has(end >> 1) && dot(way, pushOf(state, end)) > IN_THE_WAY) continue;
    scale(manifold.normal, way, senseOf(end));
    recordPoints(state, end >> 1, context);
    storeRecorded(state, recordStart(state, end >> 1) + state.contactLayout.normal, manifold.normal);
    pairs.expiry[end >> 1] = 0;
  }
}

function takeAll(set: RowSet): Int32Array {
  const { items, count } = set.list();
  set.clear();
  return items.subarray(0, count);
}

/** After the contacts are brought up to date. */
export function digOutBodies(state: State): void {
  if (suspects.size + buried.size === 0) return;
  for (const body of takeAll(suspects)) if (!buried.has(body) && isStuck(state, body)) buried.add(body);
  for (const body of takeAll(buried)) digOut(state, body);
}
