/** Checks that a state's lists, rings, colours and sets agree, so that no walk along them can stray or go on for ever. */

import { characterAt } from '../edits/characters.ts';
import { typeOf } from '../edits/derive.ts';
import { vehicleAt } from '../edits/vehicles/suspension.ts';
import { COMPOSITE } from '../shapes/geometry.ts';
import { findTable } from '../solvers/exact/memory.ts';
import { DYNAMIC, GYROSCOPIC, STATIC } from '../state/bodies.ts';
import { UNCOLOURED } from '../state/colours.ts';
import type { Ends } from '../state/ends.ts';
import { MOST_OF_A_FORM, PART_FORMS } from '../state/joints.ts';
import { SENSING } from '../state/pairs.ts';
import { RowSet } from '../state/row-set.ts';
import { awakeSetOf } from '../state/sleep.ts';
import type { State } from '../state/state.ts';
import { GROUND, NONE, type OwnedRows, type Rows, rowsInUse } from '../state/table.ts';
import { corrupt } from './corrupt.ts';

type Test = (row: number) => boolean;

function ensure(holds: boolean, what: string): void {
  if (!holds) corrupt(`its ${what} are inconsistent`);
}

/** Visits the rows in use, after checking that the free list has just the others. Returns the test for a row in use. */
function auditRows(table: Rows, name: string, inUse: Test, isSound: Test = inUse): Test {
  const isLive: Test = (row) => row >= 0 && row < table.count && inUse(row);
  const free = new RowSet();
  for (const row of table.free.items.subarray(0, table.free.count)) {
    ensure(row >= 0 && row < table.count && !inUse(row) && !free.has(row), `free ${name}`);
    free.add(row);
  }
  for (let row = 0; row < table.count; row++) ensure(inUse(row) ? isSound(row) : free.has(row), name);
  return isLive;
}

function auditSet(set: RowSet, name: string, belongs: Test): void {
  const { items, count } = set.list();
  ensure(items.subarray(0, count).every(belongs), name);
}

interface Constraints {
  readonly name: string;
  readonly table: Rows & Ends & { readonly colour: Uint8Array };
  readonly isLive: Test;
  readonly isColoured: Test;
  /** The bodies' columns for them. */
  readonly first: Int32Array;
  readonly colours: Int32Array;
}

/** Each end is in its body's list, and no dynamic body has a colour twice. */
function auditEnds({ bodies }: State, { name, table, isLive, isColoured, first, colours }: Constraints): void {
  let ends = 0;
  for (let body = 0; body < bodies.count; body++) {
    if (body !== GROUND && !bodies.spec[body]) continue;
    let taken = 0;
    for (let end = first[body], previous = NONE; end !== NONE; previous = end, end = table.nextEnd[end], ends++) {
      ensure(isLive(end >> 1) && table.body[end] === body && table.previousEnd[end] === previous, `lists of ${name}`);
      const colour = isColoured(end >> 1) ? table.colour[end >> 1] : UNCOLOURED;
      if (colour === UNCOLOURED || bodies.type[body] !== DYNAMIC) continue;
      ensure(colour < UNCOLOURED && !(taken & (1 << colour)), `colours of ${name}`);
      taken |= 1 << colour;
    }
    ensure(taken === colours[body], `colours of ${name}`);
  }
  ensure(ends === 2 * rowsInUse(table), `lists of ${name}`);
}

function auditBodies(state: State): void {
  const { bodies, shapes, awakeBodies } = state;
  const isBody = auditRows(
    bodies,
    'bodies',
    (body) => body === GROUND || bodies.id[body] !== 0,
    (body) => bodies.type[body] === (body === GROUND ? STATIC : typeOf(bodies.spec[body])),
  );
  for (let body = 0; body < bodies.count; body++) {
    ensure(isBody(body) || bodies.type[body] === STATIC, 'free bodies');
    ensure(state.space.dimensions === 3 || !(bodies.flags[body] & GYROSCOPIC), 'bodies');
    for (let shape = bodies.spec[body] ? bodies.firstShape[body] : NONE; shape !== NONE; shape = shapes.next[shape])
      ensure(shapes.body[shape] === body && shapes.index[shape] in bodies.spec[body].shape, 'shapes');
  }
  const isShape: Test = (shape) => shapes.geometry[shape] !== undefined;
  auditRows(shapes, 'shapes', isShape, (shape) => shapes.kind[shape] === shapes.geometry[shape].kind);
  auditSet(state.planes, 'planes', isShape);
  auditSet(state.fluids, 'fluids', isShape);
  auditSet(state.borne, 'borne bodies', isBody);
  for (const set of [awakeBodies, state.disturbed])
    auditSet(set, 'moving bodies', (body) => isBody(body) && bodies.type[body] !== STATIC);
  auditSet(state.overflowed, 'overflowed bodies', (body) => isBody(body) && body !== GROUND);
}

/** Sleeping bodies form rings. Under the fast solver no joint or contact ties a dynamic body to one outside its ring. */
function auditIslands(state: State): void {
  const { bodies, pairs, joints } = state;
  const rings = ringsOf(state);
  if (state.settings.solver !== 'fast') return;
  const isWhole = (ends: Int32Array, row: number): boolean => {
    const [a, b] = [ends[2 * row], ends[2 * row + 1]];
    return bodies.type[a] !== DYNAMIC || bodies.type[b] !== DYNAMIC || rings[a] === rings[b];
  };
  for (let joint = 0; joint < joints.count; joint++) ensure(isWhole(joints.body, joint), 'sleeping islands');
  for (let pair = 0; pair < pairs.count; pair++)
    ensure(pairs.pointCount[pair] === 0 || isWhole(pairs.body, pair), 'sleeping islands');
}

/** By body row: the lowest row of its ring, or 0 if it does not sleep. */
export function ringsOf({ bodies, awakeBodies }: State): Int32Array {
  const rings = new Int32Array(bodies.count);
  const isUnvisited: Test = (body) => bodies.type[body] > STATIC && !awakeBodies.has(body) && rings[body] === 0;
  for (let first = 0; first < bodies.count; first++) {
    if (!isUnvisited(first)) continue;
    let body = first;
    for (; isUnvisited(body); body = bodies.nextAsleep[body]) rings[body] = first;
    ensure(body === first, 'sleeping islands');
  }
  return rings;
}

function auditPairs(state: State): void {
  const { bodies, shapes, pairs, awakeBodies } = state;
  let touching = 0;
  const isLive = auditRows(
    pairs,
    'pairs',
    (pair) => pairs.shape[2 * pair] !== NONE,
    (pair) => {
      const [a, b] = [2 * pair, 2 * pair + 1];
      const hasShape: Test = (end) =>
        shapes.geometry[pairs.shape[end]] !== undefined && shapes.body[pairs.shape[end]] === pairs.body[end];
      const stirred = awakeBodies.has(pairs.body[a]) || awakeBodies.has(pairs.body[b]);
      if (!(pairs.flags[pair] & SENSING)) touching += pairs.touching[pair];
      return (
        hasShape(a) &&
        hasShape(b) &&
        (shapes.kind[pairs.shape[a]] === COMPOSITE ? pairs.child[pair] >= 0 : pairs.child[pair] === NONE) &&
        pairs.pointCount[pair] <= state.contactLayout.mostPoints &&
        (!stirred || awakeSetOf(state, pair).has(pair))
      );
    },
  );
  ensure(touching === state.touchingPoints, 'contacts');
  for (const set of [state.awakePairs, state.awakeSensors])
    auditSet(set, 'awake pairs', (pair) => isLive(pair) && awakeSetOf(state, pair) === set);
  const isColoured: Test = (pair) => pairs.pointCount[pair] > 0;
  auditEnds(state, {
    name: 'pairs',
    table: pairs,
    isLive,
    isColoured,
    first: bodies.firstEnd,
    colours: bodies.colours,
  });
}

/** Each pair that has points owns one contact. */
function auditContacts({ pairs, contacts }: State): void {
  const isOwned: Test = (contact) =>
    pairs.pointCount[contacts.pair[contact]] > 0 && pairs.contact[contacts.pair[contact]] === contact;
  const isLive = auditRows(contacts, 'contacts', (contact) => contacts.pair[contact] !== NONE, isOwned);
  for (let pair = 0; pair < pairs.count; pair++) {
    const contact = pairs.contact[pair];
    if (pairs.pointCount[pair] > 0)
      ensure(pairs.shape[2 * pair] !== NONE && isLive(contact) && contacts.pair[contact] === pair, 'contacts');
  }
}

function auditJoints(state: State): void {
  const { bodies, joints, parts, awakeBodies, awakeJoints } = state;
  const owned = new RowSet();
  const isDriven = (end: number): boolean =>
    bodies.type[joints.body[end]] === DYNAMIC && awakeBodies.has(joints.body[end]);
  const isLive = auditRows(
    joints,
    'joints',
    (joint) => joints.id[joint] !== 0,
    (joint) => {
      for (let part = joints.firstPart[joint]; part !== NONE; part = parts.next[part]) {
        if (!(part >= 0 && part < parts.count) || owned.has(part) || parts.joint[part] !== joint) return false;
        owned.add(part);
      }
      if (joints.spec[joint].joints?.some((id, k) => joints.id[joints.geared[2 * joint + k]] !== id)) return false;
      return awakeJoints.has(joint) === (isDriven(2 * joint) || isDriven(2 * joint + 1));
    },
  );
  auditRows(
    parts,
    'parts of joints',
    (part) => owned.has(part),
    (part) => parts.batch[part] < MOST_OF_A_FORM * PART_FORMS.length,
  );
  for (const set of [awakeJoints, state.brokenJoints]) auditSet(set, 'awake joints', isLive);
  const { firstJointEnd: first, jointColours: colours } = bodies;
  auditEnds(state, { name: 'joints', table: joints, isLive, isColoured: isLive, first, colours });
}

/** The exact solver's contact points are in one list for each pair. Its links count from 1, and 0 ends a list. */
function auditExactPoints(state: State): void {
  const [heads, points] = [findTable(state, 'exactPairs'), findTable(state, 'exactPoints')];
  if (!heads || !points) return;
  const owned = new RowSet();
  for (const first of heads.first.subarray(0, heads.count)) {
    for (let at = first; at !== 0; at = points.next[at - 1]) {
      ensure(at > 0 && at <= points.count && !owned.has(at - 1), 'contact points');
      owned.add(at - 1);
    }
  }
  auditRows(points, 'contact points', (point) => owned.has(point));
}

/** Each body has one run of as many rows as its spec calls for. */
function auditOwnedRows({ bodies }: State, table: OwnedRows, name: string, wanted: (body: number) => number): void {
  let total = 0;
  for (let body = 0; body < bodies.count; body++) {
    const count = bodies.spec[body] ? wanted(body) : 0;
    const first = count > 0 ? table.body.indexOf(body) : 0;
    for (let row = first; row < first + count; row++) ensure(table.body[row] === body, name);
    total += count;
  }
  ensure(total === table.count && table.free.count === 0, name);
}

/** Throws if the state is not sound. Each body's list of shapes must be known to end. */
export function audit(state: State): void {
  auditBodies(state);
  auditIslands(state);
  auditPairs(state);
  auditContacts(state);
  auditJoints(state);
  auditExactPoints(state);
  auditOwnedRows(state, state.characters, 'characters', (body) => (characterAt(state, body) ? 1 : 0));
  auditOwnedRows(state, state.wheels, 'wheels', (body) => vehicleAt(state, body)?.wheels.length ?? 0);
}
