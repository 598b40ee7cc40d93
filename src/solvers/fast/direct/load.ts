/** Fills a system with an island. */

import type { int } from '../../../math/int.ts';
import type { IntList } from '../../../math/int-list.ts';
import { invertTensor, loadTensor, Tensor } from '../../../math/tensor.ts';
import { cross, length, load, ORIGIN, Vec } from '../../../math/vec.ts';
import { ROUND } from '../../../shapes/geometry.ts';
import { LOPSIDED } from '../../../state/bodies.ts';
import {
  ALIGN,
  DISTANCE,
  formOf,
  INTRICATE,
  isCoupled,
  LIMIT,
  MOTOR,
  type Parts,
  rowCountOf,
  SPRING,
  SWIVELS,
  TIE,
  TURN,
  yields,
} from '../../../state/joints.ts';
import { RESISTING } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { NONE, reserveRows } from '../../../state/table.ts';
import { LARGEST, SLEEP_SIZE } from '../../../state/tolerances.ts';
import { bodyOfTerm, coupledPartOf, startOfTerm } from '../../joint-measures.ts';
import { DIRECT } from '../islands/effort.ts';
import { mayCrush, setRations } from './crushing.ts';
import { measureParts, measureResponses, measureSpin } from './geometry.ts';
import type { Island } from './island.ts';
import { loadRollers } from './load-rollers.ts';
import type { MinimumDegree } from './minimum-degree.ts';
import { joinPatches, setLever } from './patches.ts';
import { setRigidities } from './rigidity.ts';
import { fromFrame } from './rollers.ts';
import type { System } from './system.ts';
import { DRIVE, ELASTIC, FRICTION, HOLD, NORMAL, RESISTANCE, STOP } from './tables.ts';
import { addTailSpeed } from './tails.ts';

/** The most rows of one contact in the plane and in space, and the scratch rows after the last. */
const [PLANAR_ROWS, SPATIAL_ROWS, SCRATCH_ROWS] = [4, 10, 3];

/** A body that is lighter than the mean by no more than this has errors of at most three times the others'. */
const SLIGHTLY_UNEVEN = 10;

const tensor = new Tensor();
const [middle, normal] = [new Vec(), new Vec()];

export function loadSystem(system: System, state: State, island: Island): void {
  const { rows, joints } = system;
  system.time = system.work = system.energy = 0;
  system.staleness = Number.POSITIVE_INFINITY;
  system.rolls = false;
  system.projects = state.bodies.effort[island.bodies.items[0]] !== DIRECT;
  orderLinks(system, state, island);
  loadLinks(system, state, island);
  rows.count = joints.count = system.distances.count = system.heads.count = system.rollers.count = 0;
  const mostRows = countRows(system, state, island);
  reserveRows(rows, mostRows);
  // As in `loadLinks`. Measured rows and rollers write all of a row, but the leaves only what a plane has.
  if (system.dimensions === 2) rows.jacobian.fill(0, 0, 12 * mostRows);
  for (let i = 0; i < island.joints.count; i++) {
    const joint = island.joints.items[i];
    joints.push(joint);
    if (!tows(system, state, joint)) loadHolds(system, state, island, joint);
  }
  system.firstBoundedRow = rows.count;
  for (let i = 0; i < island.joints.count && !system.projects; i++)
    loadBoundedParts(system, state, island, island.joints.items[i]);
  system.firstContactRow = system.firstFixedRow = rows.count;
  for (let i = 0; i < island.pairs.count; i++) loadContact(system, state, island, island.pairs.items[i]);
  if (system.dimensions === 3) joinPatches(system, state);
  if (system.heads.count > 0) loadTails(system, state, island);
  measureParts(system, state);
  measureSpin(system, system.links.velocity);
  setRigidities(system, state);
  setRations(system, state);
  measureResponses(system, state);
  for (let row = 0; row < rows.count; row++) {
    system.leaves.measureTrial(rows, row, system.links);
    if (rows.tail[row]) addTailSpeed(system, row);
    rows.startSpeed[row] = rows.speed[row];
    rows.holds[row] = +(rows.role[row] === HOLD || (rows.sense[row] !== 0 && rows.force[row] !== 0));
  }
  for (let row = 0; row < system.firstContactRow; row++) loadTorque(system, state, row);
}

function joinAll(
  ordering: MinimumDegree,
  { items, count }: IntList,
  ends: Int32Array,
  { places, dynamic }: Island,
): void {
  for (let i = 0; i < count; i++) {
    const a = places[ends[2 * items[i]]] - 1;
    const b = places[ends[2 * items[i] + 1]] - 1;
    if (a < dynamic && b < dynamic) ordering.join(a, b);
  }
}

/** Each body of a gear or pulley bears on every other. */
function joinCoupled(ordering: MinimumDegree, state: State, { joints, places, dynamic }: Island): void {
  for (let i = 0; i < joints.count; i++) {
    const part = coupledPartOf(state, joints.items[i]);
    for (let k = 0; k < 4 && part >= 0; k++) {
      const a = places[bodyOfTerm(state, part, 0, k & 1)] - 1;
      const b = places[bodyOfTerm(state, part, 1, k >> 1)] - 1;
      if (a < dynamic && b < dynamic && a !== b) ordering.join(a, b);
    }
  }
}

function orderLinks(system: System, state: State, island: Island): void {
  const { joints, pairs } = state;
  const { ordering } = system;
  ordering.reset(island.dynamic);
  joinAll(ordering, island.joints, joints.body, island);
  joinAll(ordering, island.pairs, pairs.body, island);
  joinCoupled(ordering, state, island);
  ordering.order(system.matrix);
  system.matrix.clear();
  system.dynamic = island.dynamic;
}

function linkOf({ ordering }: System, { places, dynamic }: Island, body: int): int {
  return places[body] > dynamic ? places[body] - 1 : ordering.rank[places[body] - 1];
}

function loadLinks(system: System, { bodies, gravity, settings }: State, island: Island): void {
  const { links, leaves } = system;
  reserveRows(links, island.bodies.count);
  links.count = island.bodies.count;
  // The leaves write only the components that a plane has, and another world may have overflowed in the rest.
  for (let at = 0; at < 6 * links.count; at++)
    links.velocity[at] = links.trial[at] = links.trend[at] = links.mean[at] = 0;
  system.smooth = true;
  system.mass = 0;
  let lightest = Number.POSITIVE_INFINITY;
  system.size = Number.POSITIVE_INFINITY;
  system.slenderness = 1;
  for (let i = 0; i < links.count; i++) {
    const body = island.bodies.items[i];
    const link = linkOf(system, island, body);
    const dynamic = i < island.dynamic;
    links.body[link] = body;
    links.mass[link] = dynamic ? bodies.mass[body] : 0;
    links.linearDamping[link] = dynamic ? bodies.linearDamping[body] : 0;
    links.angularDamping[link] = dynamic ? bodies.angularDamping[body] : 0;
    for (let k = 0; k < 3; k++) links.unlocked[3 * link + k] = dynamic ? 1 & ~(bodies.locks[body] >> k) : 1;
    leaves.loadLink(links, link, bodies, body);
    if (!dynamic) continue;
    leaves.loadLinkForce(links, link, bodies, body, gravity, ORIGIN);
    system.mass += bodies.mass[body];
    lightest = Math.min(lightest, bodies.mass[body]);
    if (bodies.size[body] < system.size) system.size = bodies.size[body];
    if (!(bodies.flags[body] & LOPSIDED)) continue;
    const { xx, yy, zz } = loadTensor(tensor, bodies.inertia, body);
    invertTensor(tensor, tensor, 0);
    system.slenderness = Math.max(
      system.slenderness,
      Math.sqrt((xx + yy + zz) * (tensor.xx + tensor.yy + tensor.zz)) / 3,
    );
  }
  const speed = Math.min(system.size, SLEEP_SIZE * settings.unitsPerMeter);
  system.leastScale = system.mass * speed * speed;
  system.evenness = Math.min((SLIGHTLY_UNEVEN * lightest * island.dynamic) / system.mass, 1);
}

/** No fewer than it will have, with the tails. A part with two limits has rows for each. */
function countRows({ dimensions }: System, { joints, parts }: State, island: Island): int {
  let count: int = (dimensions === 2 ? PLANAR_ROWS : SPATIAL_ROWS) * island.pairs.count + SCRATCH_ROWS;
  for (let i = 0; i < island.joints.count; i++) {
    for (let part = joints.firstPart[island.joints.items[i]]; part !== NONE; part = parts.next[part]) {
      const form = formOf(parts, part);
      count += (parts.low[part] === parts.high[part] ? 1 : 2) * (rowCountOf(form, dimensions) + +isCoupled(form));
    }
  }
  return count;
}

/** Adds so many rows between the two bodies at `ends[2 * constraint]`, and returns the first. */
function addRows(system: System, island: Island, ends: Int32Array, constraint: int, count: int): int {
  const { rows, dynamic } = system;
  const a = linkOf(system, island, ends[2 * constraint]);
  const b = linkOf(system, island, ends[2 * constraint + 1]);
  const block = a < dynamic && b < dynamic ? system.matrix.blockOf(a, b) : NONE;
  const first = rows.count;
  for (rows.count += count; count-- > 0; ) {
    const row = first + count;
    rows.link[2 * row] = a;
    rows.link[2 * row + 1] = b;
    rows.block[row] = block;
    rows.source[row] = constraint;
    rows.index[row] = count;
    rows.group[row] = 1;
    rows.tail[row] = 0;
    rows.rebound[row] = 0;
    rows.guess[row] = rows.sense[row] = rows.bouncing[row] = rows.sway[row] = rows.meanSpeed[row] = rows.total[row] = 0;
  }
  return first;
}

const isHold = (parts: Parts, part: int): boolean =>
  parts.law[part] === LIMIT && parts.low[part] === parts.high[part] && !yields(parts, part);

/** The holds of a joint that tows the island may yield, so they come among the bounded rows. */
const tows = (system: System, { joints, bodies }: State, joint: int): boolean =>
  !system.projects &&
  !(joints.flags[joint] & INTRICATE) &&
  (mayCrush(system, bodies, joints.body[2 * joint]) || mayCrush(system, bodies, joints.body[2 * joint + 1]));

function loadHolds(system: System, state: State, island: Island, joint: int): void {
  const { joints, parts } = state;
  for (let part = joints.firstPart[joint]; part !== NONE; part = parts.next[part])
    if (isHold(parts, part)) loadPart(system, state, island, part, 0);
}

function loadBoundedParts(system: System, state: State, island: Island, joint: int): void {
  const { joints, parts, bodies } = state;
  if (tows(system, state, joint)) loadHolds(system, state, island, joint);
  const first = system.rows.count;
  for (let part = joints.firstPart[joint]; part !== NONE; part = parts.next[part]) {
    const law = parts.law[part];
    if (isHold(parts, part) || (law === MOTOR && parts.maxForce[part] === 0)) continue;
    if (parts.low[part] === parts.high[part]) loadPart(system, state, island, part, 0);
    else {
      if (parts.low[part] > -LARGEST) loadPart(system, state, island, part, 1);
      if (parts.high[part] < LARGEST) loadPart(system, state, island, part, -1);
    }
    // However slowly a motor runs, its bodies stay awake.
    if ((law === MOTOR ? parts.low[part] : parts.speed[part]) !== 0 && joints.id[joint] !== TIE)
      bodies.quietTime[joints.body[2 * joint]] = bodies.quietTime[joints.body[2 * joint + 1]] = 0;
  }
  if (joints.flags[joint] & SWIVELS && system.rows.count > first && system.rows.role[first] === DRIVE)
    system.rows.group[first] = 3;
}

function loadPart(system: System, { joints, parts }: State, island: Island, part: int, sense: int): void {
  const { rows } = system;
  const law = parts.law[part];
  const form = formOf(parts, part);
  const count = rowCountOf(form, system.dimensions);
  // A hold that yields is friction.
  const slips = sense === 0 && yields(parts, part);
  if (isCoupled(form)) system.heads.push(rows.count);
  if (form === DISTANCE && law !== SPRING) system.distances.push(rows.count);
  for (let row = addRows(system, island, joints.body, parts.joint[part], count); row < rows.count; row++) {
    const force = parts.force[3 * part + rows.index[row]];
    rows.role[row] = law === MOTOR || slips ? DRIVE : law === SPRING ? ELASTIC : sense === 0 ? HOLD : STOP;
    rows.source[row] = part;
    rows.group[row] = law === LIMIT && !slips ? 1 : count;
    rows.sense[row] = sense;
    rows.target[row] = slips ? 0 : sense < 0 ? parts.high[part] : parts.low[part];
    if (form === TURN && law === MOTOR) rows.target[row] = parts.axisA[3 * part + rows.index[row]];
    rows.value[row] = joints.angle[parts.joint[part]];
    rows.force[row] = sense * force < 0 ? 0 : force;
  }
}

/** Gives each head the bodies of its second term, and a tail with those of the first. @uncompiled */
function loadTails(system: System, state: State, island: Island): void {
  const { rows, heads, matrix, dynamic } = system;
  for (let i = 0; i < heads.count; i++) {
    const head = heads.items[i];
    rows.tail[head] = rows.count + SCRATCH_ROWS + i;
    for (let term = 0; term < 2; term++) {
      const row = term === 0 ? rows.tail[head] : head;
      const a = linkOf(system, island, bodyOfTerm(state, rows.source[head], term, 0));
      const b = linkOf(system, island, bodyOfTerm(state, rows.source[head], term, 1));
      rows.link[2 * row] = a;
      rows.link[2 * row + 1] = b;
      rows.block[row] = a < dynamic && b < dynamic ? matrix.blockOf(a, b) : NONE;
      rows.source[row] = rows.source[head];
      rows.term[row] = startOfTerm(state, rows.source[head], term);
    }
  }
}

/** An alignment keeps its torque as a vector. */
function loadTorque({ rows }: System, { parts }: State, row: int): void {
  const part = rows.source[row];
  if (formOf(parts, part) !== ALIGN) return;
  rows.force[row] = 0;
  for (let k = 0; k < 3; k++) rows.force[row] += parts.force[3 * part + k] * rows.jacobian[12 * row + 9 + k];
}

function addFriction(system: System, island: Island, { pairs }: State, pair: int, role: int, count: int): void {
  const { rows } = system;
  for (let row = addRows(system, island, pairs.body, pair, count); row < rows.count; row++) {
    rows.role[row] = role;
    rows.group[row] = count;
    rows.share[row] = 1;
  }
}

/** That of the last step, but no more than gravity's, since the rest may have been a blow. */
function guessAcceleration({ rows, dimensions }: System, state: State, pair: int, row: int): number {
  const { body } = state.pairs;
  const { lastAcceleration } = state.bodies;
  const most = length(state.gravity);
  let opening = 0;
  for (let k = 0; k < dimensions; k++) {
    const relative = lastAcceleration[3 * body[2 * pair + 1] + k] - lastAcceleration[3 * body[2 * pair] + k];
    opening += relative * rows.jacobian[12 * row + 6 + k];
  }
  return Math.min(Math.max(opening, -most), most);
}

/** A ball is pushed through its middle. Else a great load and the rounding of its float32 arm would spin one that has no friction. */
function centerBalls({ rows, links }: System, { pairs, shapes }: State, row: int): void {
  for (let side = 0; side < 2; side++) {
    const shape = pairs.shape[2 * rows.source[row] + side];
    const end = 2 * row + side;
    if (shapes.kind[shape] !== ROUND || rows.coefficient[row + 1] > 0) continue;
    fromFrame(middle, links, rows.link[end], load(middle, shapes.localPosition, shape));
    setLever(rows, end, cross(middle, middle, load(normal, rows.jacobian, 2 * end)));
  }
}

function loadContact(system: System, state: State, island: Island, pair: int): void {
  const { rows, leaves, dimensions } = system;
  const { pairs, contacts } = state;
  const points = pairs.pointCount[pair];
  const first = rows.count;
  if (points > 1) leaves.loadPoints(rows, rows.count, pairs, pair, contacts);
  else leaves.loadPoint(rows, rows.count, pairs, pair, contacts);
  for (let row = addRows(system, island, pairs.body, pair, points); row < rows.count; row++) {
    rows.role[row] = NORMAL;
    rows.sense[row] = 1;
    rows.acceleration[row] = rows.jolt[row] = guessAcceleration(system, state, pair, row);
  }
  if (system.projects) return;
  if (points === 1) centerBalls(system, state, first);
  addFriction(system, island, state, pair, FRICTION, points > 1 && dimensions === 3 ? 3 : dimensions - 1);
  loadRollers(system, state, first);
  if (!(pairs.flags[pair] & RESISTING)) return;
  leaves.loadResistance(rows, rows.count, pairs, pair, contacts);
  addFriction(system, island, state, pair, RESISTANCE, dimensions - 1);
  if (dimensions === 3) addFriction(system, island, state, pair, RESISTANCE, 1);
}
