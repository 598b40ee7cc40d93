/** Finds the islands, and sums up what each is like. */

import { lowestBit } from '../../../math/bits.ts';
import type { int } from '../../../math/int.ts';
import { Scratch } from '../../../math/scratch.ts';
import { add, addScaled, copy, cross, dot, length, load, scale, subtract, Vec } from '../../../math/vec.ts';
import { type Bodies, DYNAMIC, KINEMATIC, velocityAt } from '../../../state/bodies.ts';
import { DISTANCE, DRAGS, formOf, INTRICATE, TIE } from '../../../state/joints.ts';
import { APPROACHING, PIECE_A, PIECE_B, ROLLING } from '../../../state/pairs.ts';
import { isAwake } from '../../../state/sleep.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { UNEVEN } from '../../../state/tolerances.ts';
import { loadArm, loadNormal, recordStart } from '../contacts/contact-record.ts';
import { pulls } from '../contacts/followed-side.ts';
import { balances } from '../contacts/rocking.ts';
import { fillList, type Work } from '../memory/work.ts';
import type { Workspace } from '../memory/workspace.ts';
import { chooseEfforts } from './choose-effort.ts';
import { BAFFLED, OUTDATED, TUMBLING } from './effort.ts';
import { ANCHORED, type Island, Islands } from './islands.ts';

/** Finding the islands costs a tenth of a step. In the steps between, an island is looked at only if it has itself changed. */
const STEPS_PER_REVIEW = 8;
/** The records that are kept beyond those in use. */
const SPARE_ISLANDS = 200;

const [own, carried] = [new Vec(), new Vec()];
const scratch = new Scratch<Islands>(Islands);

/** It also lists the bodies, the contacts and the joints. */
export function groupIslands(state: State, workspace: Workspace): void {
  const { islands, work, members } = workspace;
  fillList(work.awakeJoints, members.joints.list());
  fillList(work.awakeBodies, members.bodies.list());
  listPushedBodies(state, workspace);
  const pairs = workspace.run(state, listContacts, workspace.listPairs());
  pairs.join(work.contacts);
  pairs.join(work.approaching);
  islands.due = members.depth === 0 && Math.round(state.time / state.dt) % STEPS_PER_REVIEW === 0;
  islands.efforts = islands.due || state.fields ? NONE : workspace.call(state, checkPlans);
  if (islands.efforts !== NONE) return;
  islands.efforts = workspace.call(
    state,
    planIslands,
    +islands.due,
    +!!state.fields,
    +(state.settings.solver === 'exact'),
  );
}

function listPushedBodies({ bodies, disturbed }: State, { work: { pushedBodies }, members }: Workspace): void {
  const { items, count } = disturbed.list();
  pushedBodies[0] = 0;
  for (let i = 0; i < count; i++)
    if (bodies.type[items[i]] === DYNAMIC && members.bodies.has(items[i])) pushedBodies[++pushedBodies[0]] = items[i];
}

/** Lists the awake pairs that have points, and those of them that approach. @phase */
export function listContacts({ pairs }: State, { work }: Workspace, origin: int, from: int, to: int): void {
  const { awakePairs, contacts, approaching } = work;
  const { pointCount, flags } = pairs;
  let end = origin + 1;
  for (let word = from >> 5; word < to >> 5; word++) {
    for (let bits = awakePairs[word]; bits !== 0; bits &= bits - 1) {
      const pair = 32 * word + lowestBit(bits);
      // Without a branch, as none could be predicted.
      contacts[end] = pair;
      end += +(pointCount[pair] > 0);
    }
  }
  let last = origin;
  for (let i = origin + 1; i < end; i++) {
    approaching[last + 1] = contacts[i];
    last += +((flags[contacts[i]] & APPROACHING) !== 0);
  }
  contacts[origin] = end - origin - 1;
  approaching[origin] = last - origin;
}

/** Returns a bit for each effort that some island has. @phase */
export function planIslands(state: State, workspace: Workspace, due: int, inField: int, rigid: int): int {
  const { work } = workspace;
  const { awakeBodies, parentOf, islandFlagsOf } = work;
  const islands = scratch.take();
  islands.due = due !== 0;
  islands.inField = inField !== 0;
  islands.rigid = rigid !== 0;
  for (let i = 1; i <= awakeBodies[0]; i++) parentOf[awakeBodies[i]] = awakeBodies[i];
  joinAll(parentOf, state.bodies.type, work.awakeJoints, state.joints.body);
  joinAll(parentOf, state.bodies.type, work.contacts, state.pairs.body);
  tallyBodies(state, work, islands);
  tallyContacts(state, work, islands);
  tallyJoints(state, work, islands);
  tallyPushes(state, work, islands);
  measureHeights(state, work, islands);
  discountCarriers(state, work, islands);
  for (let i = 1; i < islands.count; i++) islandFlagsOf[islands.all[i].root] = islands.all[i].anchored ? ANCHORED : 0;
  return chooseEfforts(state, workspace, islands);
}

/** One that tumbles onto its first contact can wait for the next review. */
function needsPlan({ planned, colours, jointColours, stride, size }: Bodies, body: int): boolean {
  if (planned[body] !== 0) return (planned[body] & OUTDATED) !== 0;
  return jointColours[body] !== 0 || (colours[body] !== 0 && stride[body] <= TUMBLING * size[body]);
}

/** The bits of the efforts in force, or `NONE` if a body needs a plan or the two of a constraint differ. @phase */
export function checkPlans({ bodies, pairs, joints }: State, { work }: Workspace): int {
  const { awakeBodies } = work;
  const { planned, type, effort } = bodies;
  let efforts: int = 0;
  for (let i = 1; i <= awakeBodies[0]; i++) {
    const body = awakeBodies[i];
    if ((planned[body] === 0 || planned[body] >= OUTDATED) && needsPlan(bodies, body)) return NONE;
    if (type[body] === DYNAMIC) efforts |= 1 << effort[body];
  }
  if ((efforts & (efforts - 1)) === 0) return efforts;
  return agree(bodies, work.contacts, pairs.body) && agree(bodies, work.awakeJoints, joints.body) ? efforts : NONE;
}

function agree({ effort, type }: Bodies, list: Int32Array, ends: Int32Array): boolean {
  for (let i = 1; i <= list[0]; i++) {
    const a = ends[2 * list[i]];
    const b = ends[2 * list[i] + 1];
    if (effort[a] !== effort[b] && type[a] === DYNAMIC && type[b] === DYNAMIC) return false;
  }
  return true;
}

/** Rem's union with splicing. Only dynamic bodies carry an island further. */
function join(parent: Int32Array, type: Uint8Array, first: int, second: int): void {
  if (type[first] !== DYNAMIC || type[second] !== DYNAMIC) return;
  for (let a = first, b = second; parent[a] !== parent[b]; ) {
    const high = parent[a] > parent[b] ? a : b;
    b = a + b - high;
    a = parent[high];
    parent[high] = parent[b];
  }
}

function joinAll(parent: Int32Array, type: Uint8Array, list: Int32Array, ends: Int32Array): void {
  for (let i = 1; i <= list[0]; i++) join(parent, type, ends[2 * list[i]], ends[2 * list[i] + 1]);
}

/** Whether a force, as of wheels or water, holds up more than the body weighs. */
function isUpheld({ bodies, gravity }: State, body: int): boolean {
  addScaled(own, load(own, bodies.acceleration, body), load(carried, bodies.force, body), bodies.inverseMass[body]);
  return bodies.type[body] === DYNAMIC && dot(addScaled(own, own, gravity, bodies.gravityScale[body]), gravity) < 0;
}

/**
 * A contact is as stiff as its point is hard to move, which at an arm r is as a mass of I/r². The demands allow for that of any
 * solid. A body with far less inertia is like a heavy one on light feet.
 */
function bearingMassOf(state: State, body: int): number {
  const { mass, inertia, reach, firstEnd } = state.bodies;
  const { pointCount, nextEnd } = state.pairs;
  const polar = inertia[6 * body + 2];
  const moment = state.space.dimensions === 2 ? polar : 0.5 * (inertia[6 * body] + inertia[6 * body + 1] + polar);
  let least = mass[body];
  if (UNEVEN * moment >= least * reach[body] * reach[body]) return least;
  for (let end = firstEnd[body]; end !== NONE; end = nextEnd[end])
    for (let i = 0; i < pointCount[end >> 1]; i++)
      least = Math.min(least, moment / dot(loadArm(own, state, end >> 1, i, end & 1), own));
  return UNEVEN * least < mass[body] ? least : mass[body];
}

/** A body's parent has a lower row, so its island is open by its turn. Its place is that island's index. */
function tallyBodies(state: State, { awakeBodies, parentOf, bodyPlaceOf, rootOf }: Work, islands: Islands): void {
  const { size, reach, stride, mass, effort, firstEnd, firstJointEnd } = state.bodies;
  const { all } = islands;
  islands.count = 0;
  islands.open(NONE);
  for (let i = 1; i <= awakeBodies[0]; i++) {
    const body = awakeBodies[i];
    bodyPlaceOf[body] = 0;
    rootOf[body] = NONE;
    if (firstEnd[body] === NONE && firstJointEnd[body] === NONE) continue;
    bodyPlaceOf[body] = parentOf[body] === body ? islands.open(body) : bodyPlaceOf[parentOf[body]];
    const island = all[bodyPlaceOf[body]];
    rootOf[body] = island.root;
    island.bodies++;
    island.sizes += size[body];
    island.reaches += reach[body];
    island.strides += stride[body];
    island.mass += mass[body];
    if (size[body] < island.smallest) island.smallest = size[body];
    island.lightest = Math.min(island.lightest, bearingMassOf(state, body));
    if (mass[body] > island.heaviest) island.heaviest = mass[body];
    island.unplanned ||= needsPlan(state.bodies, body) || (island.bodies > 1 && effort[body] !== island.effort);
    island.fresh ||= state.bodies.planned[body] === 0;
    island.baffled ||= (state.bodies.planned[body] & BAFFLED) !== 0;
    if (effort[body] > island.effort) island.effort = effort[body];
    if (isUpheld(state, body)) island.addCarrier(body);
  }
  // Bodies that fall have one each, and need few once they lie in a pile.
  if (all.length > 4 * islands.count + SPARE_ISLANDS) all.length = 2 * islands.count;
}

/** What a step took from a velocity that is given again, the user gives back. What is shaken or spun presses by its inertia. */
function tallyPushes(
  { bodies, gravity }: State,
  { awakeBodies, pushedBodies, bodyPlaceOf }: Work,
  islands: Islands,
): void {
  const { mass, force, fieldForce, acceleration, gravityScale, lastAcceleration, type } = bodies;
  for (let i = 1; i <= awakeBodies[0]; i++) {
    const body = awakeBodies[i];
    if (type[body] !== DYNAMIC) continue;
    scale(own, load(own, acceleration, body), mass[body]);
    if (islands.inField) add(own, own, load(carried, fieldForce, body));
    const island = islands.all[bodyPlaceOf[body]];
    addScaled(island.gravity, add(island.gravity, island.gravity, own), gravity, mass[body] * (gravityScale[body] - 1));
    island.pushes += length(add(own, own, load(carried, force, body)));
    if (island.driver !== NONE && bodies.stride[island.driver] > 0)
      island.pushes += mass[body] * length(load(own, lastAcceleration, body));
  }
  for (let i = 1; i <= pushedBodies[0]; i++) {
    const body = pushedBodies[i];
    islands.all[bodyPlaceOf[body]].pushes += mass[body] * length(load(own, lastAcceleration, body));
  }
}

/**
 * Gravity scales, accelerations and fields make a stack as heavy as gravity does. Where they sum to less than the world's
 * gravity, that counts: a balloon makes the stack that it is tied to no steadier.
 */
function measureHeights({ bodies, gravity }: State, { awakeBodies, bodyPlaceOf }: Work, islands: Islands): void {
  const least = length(gravity);
  for (let i = 0; i < islands.count; i++) {
    const island = islands.all[i];
    const weight = length(addScaled(own, gravity, island.gravity, island.mass > 0 ? 1 / island.mass : 0));
    island.weight = Math.max(weight, least);
    if (weight > least) copy(island.gravity, own);
    else copy(island.gravity, gravity);
  }
  for (let i = 1; i <= awakeBodies[0]; i++) {
    const island = islands.all[bodyPlaceOf[awakeBodies[i]]];
    const potential = -dot(island.gravity, load(own, bodies.center, awakeBodies[i]));
    if (potential < island.lowest) island.lowest = potential;
    if (potential > island.highest) island.highest = potential;
  }
}

function tallyConstraint(
  state: State,
  { bodyPlaceOf }: Work,
  islands: Islands,
  ends: Int32Array,
  row: int,
  squeezes: Float32Array,
  at: int,
  holds: boolean,
): Island {
  const { type, quietTime } = state.bodies;
  const end = type[ends[2 * row + 1]] === DYNAMIC ? 2 * row + 1 : 2 * row;
  const island = islands.all[bodyPlaceOf[ends[end]]];
  island.constraints++;
  island.squeezes += squeezes[at];
  if (squeezes[at] > island.worstSqueeze) island.worstSqueeze = squeezes[at];
  if (type[ends[end ^ 1]] === DYNAMIC) {
    island.inner++;
    return island;
  }
  island.addCarrier(ends[end]);
  island.anchored ||= holds;
  if (type[ends[end ^ 1]] !== KINEMATIC) return island;
  if (ends[end ^ 1] > island.driver) island.driver = ends[end ^ 1];
  // What a moving kinematic body touches stays awake.
  if (islands.due && isAwake(state, ends[end ^ 1])) quietTime[ends[end]] = 0;
  return island;
}

/** Whether its contacts hold it together, as those of a chain of rings do. Each swing would pump a soft contact. */
const isLinked = ({ bodies, pulls }: Island): boolean => bodies > 1 && pulls >= bodies - 1;

function tallyContacts(state: State, work: Work, islands: Islands): void {
  const list = work.contacts;
  const { body, touching, nextEnd, pointCount } = state.pairs;
  for (let i = 1; i <= list[0]; i++) {
    const at = recordStart(state, list[i]) + state.contactLayout.squeeze;
    const island = tallyConstraint(
      state,
      work,
      islands,
      body,
      list[i],
      state.contacts.record,
      at,
      touching[list[i]] > 0,
    );
    if (state.pairs.flags[list[i]] & (PIECE_A | PIECE_B))
      island.pulls += +pulls(state, list[i], loadNormal(own, state, list[i]));
  }
  for (let i = 0; i < islands.count; i++) {
    const island = islands.all[i];
    island.stands = island.grounded;
    island.balancing = isLinked(island);
    if (island.bodies !== 1 || island.constraints === 0) continue;
    // One shape may lie on many tiles, but a body with several feet stands.
    if (island.constraints > 2 && state.shapes.next[state.bodies.firstShape[island.root]] !== NONE) continue;
    let rolls = false;
    for (let end = state.bodies.firstEnd[island.root]; end !== NONE; end = nextEnd[end]) {
      island.balancing ||= pointCount[end >> 1] > 0 && balances(state, end >> 1);
      rolls ||= touching[end >> 1] > 0 && (state.pairs.flags[end >> 1] & ROLLING) !== 0;
    }
    if (rolls && island.constraints > 1) measureCurving(state.bodies, island);
  }
}

/** A stack that rides a train, a sledge or a ship stands. But what its carrier moves under tumbles no more for that. */
function discountCarriers({ bodies, dt }: State, { awakeBodies, bodyPlaceOf }: Work, { all }: Islands): void {
  for (let i = 1; i <= awakeBodies[0]; i++) {
    const body = awakeBodies[i];
    const island = all[bodyPlaceOf[body]];
    const carrier = island.driver === NONE && island.bodies > 1 ? island.carrier : island.driver;
    if (carrier < 0) continue;
    velocityAt(carried, bodies, carrier, load(own, bodies.center, body));
    subtract(carried, load(own, bodies.velocity, body), carried);
    island.strides -= Math.max(length(own) - length(carried), 0) * dt;
  }
}

const [heading, swerve] = [new Vec(), new Vec()];

function measureCurving({ velocity, lastAcceleration }: Bodies, island: Island): void {
  const squared = dot(load(heading, velocity, island.root), heading);
  cross(swerve, heading, load(swerve, lastAcceleration, island.root));
  island.curving = squared > 0 ? length(swerve) / squared : 0;
}

function tallyJoints(state: State, work: Work, islands: Islands): void {
  const { awakeJoints } = work;
  const { type } = state.bodies;
  const { body, squeeze, whip, flags, firstPart } = state.joints;
  for (let i = 1; i <= awakeJoints[0]; i++) {
    const joint = awakeJoints[i];
    const island = tallyConstraint(state, work, islands, body, joint, squeeze, joint, state.joints.id[joint] !== TIE);
    island.joints += +!(flags[joint] & DRAGS);
    island.rods += +(firstPart[joint] !== NONE && formOf(state.parts, firstPart[joint]) === DISTANCE);
    island.intricate ||= (flags[joint] & INTRICATE) !== 0;
    island.hangs ||= type[body[2 * joint]] !== DYNAMIC || type[body[2 * joint + 1]] !== DYNAMIC;
    if (whip[joint] > island.worstWhip) island.worstWhip = whip[joint];
  }
}
