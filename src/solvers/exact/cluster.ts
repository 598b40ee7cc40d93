/** Gathers, at an event, every body that touching contacts and joints connect to it, and then parts them into islands. */

import { IntList } from '../../math/int-list.ts';
import { length, normalize, ORIGIN, scale, Vec } from '../../math/vec.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import { formOf } from '../../state/joints.ts';
import { SENSING } from '../../state/pairs.ts';
import { wake } from '../../state/sleep.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { LARGEST } from '../../state/tolerances.ts';
import { DIRECT } from '../fast/islands/effort.ts';
import { bodyOfTerm, coupledPartOf } from '../joint-measures.ts';
import { mayTouch } from './balls.ts';
import { BESIDE_STEPPED, COST, EVENT_WORK_PER_BODY, MOST_CONTACTS, OVERLAPPING, TOO_LARGE } from './budget.ts';
import { Contact } from './constraints/contact.ts';
import { touchBetween } from './constraints/margins.ts';
import { isSwivel, Part } from './constraints/part.ts';
import { HOLD, PUSH } from './constraints/row.ts';
import { areCurved } from './geometry/gauge.ts';
import { lookAhead, meetsHeadOn, overrulingNormal } from './geometry/parting-planes.ts';
import { failedLastTime } from './groups.ts';
import { empty } from './hot.ts';
import { resolveImpacts } from './impacts.ts';
import { Island } from './island.ts';
import type { Mover } from './mover.ts';
import { isPassing, meetsOpenSide } from './one-way.ts';
import { PATH, POSITION, START, write } from './paths.ts';
import { ABANDONED, HALTED, type Run } from './run.ts';
import { isApproaching, isAtEndOfCut, isInnerSeam, isUnderValley, liftOverSeam, sharesBlow } from './seams.ts';
import { DEEPEST_OVERLAP, MOST_STALLS, PARTED_OVERLAP, RATTLE } from './tolerances.ts';

/** Of the speed of an impact that is too slow to bounce. What it parts more slowly than this stays closed. */
const CLINGING = 8;
/** Of `restSpeed`. A slower impact among several bodies is faint, and counts for this share of a stall for each. */
const FAINT = 10;
const FAINT_STALL = 1 / 8;
/** Of the gap at which shapes touch. Curved ones that overlap by this much more than any feature does cannot be followed. */
const LOST = 64;

/** The cluster in hand. No user code runs while there is one. */
const constraints: (Contact | Part)[] = [];
/** Its closed contacts. */
const touching: Contact[] = [];
/** Those of corners that are about to strike. */
const imminent: Contact[] = [];
/** By a mover's index: one that it is joined to. */
const links = new IntList();
let colliding = false;
const [normal, velocity] = [new Vec(), new Vec()];

function enter(run: Run, mover: Mover): void {
  const { body } = mover;
  mover.index = run.halted.push(mover) - 1;
  run.status[body] = HALTED;
  run.paths[PATH * body + START] = run.now;
  write(run.paths, PATH * body + POSITION, mover.center);
  run.work += COST.body;
  run.limit += EVENT_WORK_PER_BODY;
}

/** Brings a dynamic body into the cluster, with its island. If it sleeps, all that slept with it will need a plan. */
export function halt(run: Run, body: number): void {
  const { state, status } = run;
  if (state.bodies.type[body] !== DYNAMIC || status[body] === HALTED) return;
  if (status[body] === ABANDONED) throw BESIDE_STEPPED;
  if (!state.awakeBodies.has(body)) {
    const { nextAsleep } = state.bodies;
    for (let other = nextAsleep[body]; other !== body; other = nextAsleep[other]) run.pending.push(other);
    wake(state, body);
  }
  const mover = run.mover(body);
  const island = run.islands[mover.body];
  if (island) {
    island.halt(run);
    if (island.creeping) run.guesses.keep(island);
    for (const member of island.movers) enter(run, member);
    run.dissolve(island);
  } else {
    mover.halt(run.paths, run.now);
    enter(run, mover);
  }
}

/** Whether the cluster has already been gathered from the other end of a pair or joint. */
const isBehind = (run: Run, other: number, mover: Mover): boolean =>
  run.status[other] === HALTED && run.mover(other).index < mover.index;

/** Whether a contact's surfaces curve apart before its approach can amount to anything, as at a seam in a mesh. */
function isGraze({ gap, rows, margins }: Contact): boolean {
  const { speed, bias } = rows[0];
  return speed < -margins.still && speed * speed < bias * (2 * Math.max(gap, 0) + margins.touch);
}

/** Rigid contacts that are pushing an overlap apart are let go on, since what they left would be kept. */
const deepestKept = (state: State, { body }: Mover): number =>
  state.bodies.effort[body] === DIRECT && failedLastTime(state, body) ? PARTED_OVERLAP : DEEPEST_OVERLAP;

/** Freezes a new contact of the pair that was just measured, if its own normal will not do. */
function overruleNormal({ gauge }: Run, contact: Contact, a: Mover, b: Mover): void {
  const { feature, margins, rows, size } = contact;
  const moving = length(contact.slipOf(velocity)) > margins.still;
  const leaning = a.dynamic && b.dynamic && !a.stalled && !b.stalled;
  const headOn =
    (moving || leaning) && meetsHeadOn(gauge, normal, a, b, moving ? velocity : ORIGIN, contact.normal, size);
  if (headOn || overrulingNormal(gauge, normal, a, b, rows[0].speed < -margins.still))
    contact.freeze(scale(normal, normal, feature.flipped ? -1 : 1), feature.gap);
}

/** Whether any feature of the pair that was just measured is closing. If so, `velocity` is B's at the fastest. */
function isClosing(run: Run, a: Mover, b: Mover, size: number): boolean {
  const { gauge, solids } = run;
  const contact = run.takeContact(a, b);
  contact.margins.set(size, a, b, true);
  let fastest = contact.margins.still;
  for (let i = 0; i < gauge.count; i++) {
    contact.follow(gauge.features[i], a, solids.a, b, solids.b);
    contact.locate();
    const approach = -contact.opening();
    if (approach <= fastest) continue;
    fastest = approach;
    scale(velocity, contact.slipOf(velocity), contact.feature.flipped ? -1 : 1);
  }
  run.spareContacts.push(contact);
  return fastest > contact.margins.still;
}

/**
 * Lists the features of the pair that was just measured. If it is closing, they are on the plane that hinders it least.
 * Returns whether they are early: corners that only meet do not touch yet, but are listed if `struck` and no plane lets them pass.
 */
function findFeatures(run: Run, a: Mover, b: Mover, size: number, struck: boolean): boolean {
  const { gauge } = run;
  gauge.findFeatures();
  const early = struck && gauge.count === 0;
  if (early) gauge.findFeaturesAtRims();
  if (gauge.count > 0 && gauge.isSharp && isClosing(run, a, b, size)) {
    lookAhead(gauge, a, b, normalize(velocity, velocity));
    run.work += COST.probe;
  }
  if (early && gauge.count > 0 && !isClosing(run, a, b, size)) gauge.count = 0;
  return early;
}

function gatherContacts(run: Run, pair: number, struck: boolean): void {
  const { state, gauge, solids, now } = run;
  const { pairs } = state;
  solids.fetch(state, pair);
  const { a: solidA, b: solidB } = solids;
  const a = run.moverAt(pairs.body[2 * pair], now);
  const b = run.moverAt(pairs.body[2 * pair + 1], now);
  const touch = touchBetween(pairs.size[pair], a, b);
  // An edge that is all but flush strikes at once along its length. Or rounding would choose an end, and set the body spinning.
  const flush = struck ? Math.max(touch, RATTLE * pairs.size[pair]) : touch;
  gauge.measure(a, solidA, b, solidB, touch, flush);
  run.work += COST.probe;
  const early = findFeatures(run, a, b, pairs.size[pair], struck);
  let deepest = 0;
  for (let i = 0; i < gauge.count; i++) deepest = Math.min(deepest, gauge.features[i].gap);
  const isLost = areCurved(solidA, solidB) && gauge.separation < deepest - LOST * touch;
  if ((gauge.count === 0 && !isLost) || isPassing(run, pair) || meetsOpenSide(run, pair, a, b, now)) return;
  halt(run, a.body);
  halt(run, b.body);
  if (isLost || gauge.separation < -deepestKept(state, b.dynamic ? b : a) * pairs.size[pair]) throw OVERLAPPING;
  if (constraints.length > MOST_CONTACTS) throw TOO_LARGE;
  for (let i = 0; i < gauge.count; i++) {
    const contact = run.takeContact(a, b);
    contact.follow(gauge.features[i], a, solidA, b, solidB);
    contact.open(state, pair);
    const { margins, rows } = contact;
    overruleNormal(run, contact, a, b);
    const { gap } = contact;
    run.work += COST.row * rows.length;
    if (gap > 2 * flush || (!struck && isGraze(contact))) run.spareContacts.push(contact);
    else if (early) imminent.push(contact);
    else {
      constraints.push(contact);
      // One that is a hair short of its impact is left to be found on time.
      colliding ||= rows[0].speed < -margins.still && (struck || gap <= margins.hop || a.stalled || b.stalled);
    }
  }
}

function gatherPart(run: Run, part: number, sense: number, a: Mover, b: Mover): void {
  const made = run.spareParts.pop() ?? new Part(a, b);
  made.open(run, part, sense, a, b);
  constraints.push(made);
  run.work += COST.row * made.rows.length;
  if (made.springy) return;
  for (const { kind, error, speed, margins } of made.rows) {
    if (kind > PUSH) continue;
    if ((kind === HOLD ? Math.abs(error) : -error) > DEEPEST_OVERLAP * made.size) throw OVERLAPPING;
    colliding ||= kind === HOLD ? Math.abs(speed) > margins.still : speed < -margins.still && error <= margins.hop;
  }
}

function gatherJoint(run: Run, joint: number): void {
  const { joints, parts } = run.state;
  halt(run, joints.body[2 * joint]);
  halt(run, joints.body[2 * joint + 1]);
  const coupled = coupledPartOf(run.state, joint);
  for (let k = 0; k < 4 && coupled >= 0; k++) halt(run, bodyOfTerm(run.state, coupled, k >> 1, k & 1));
  const a = run.moverAt(joints.body[2 * joint], run.now);
  const b = run.moverAt(joints.body[2 * joint + 1], run.now);
  for (let part = joints.firstPart[joint]; part !== NONE; part = parts.next[part]) {
    // A ball joint's friction has a part for each axis, and the last stands for all three.
    const next = parts.next[part];
    if (
      isSwivel(run.state, part) &&
      next !== NONE &&
      isSwivel(run.state, next) &&
      formOf(parts, part) === formOf(parts, next)
    )
      continue;
    if (parts.low[part] === parts.high[part]) gatherPart(run, part, 0, a, b);
    else {
      const lengthless = joints.spec[joint].type === 'distance' && parts.low[part] <= 0;
      if (parts.low[part] > -LARGEST && !lengthless) gatherPart(run, part, 1, a, b);
      if (parts.high[part] < LARGEST) gatherPart(run, part, -1, a, b);
    }
  }
}

/** Takes out the approaching contacts that are with no surface. The valley that hid one is then struck at once. */
function dropCuts(run: Run): void {
  const count = constraints.length;
  for (const contact of imminent) constraints.push(contact);
  if (dropWhere(run, count, isUnderValley)) empty(imminent);
  else constraints.length = count;
  dropWhere(run, constraints.length, isAtEndOfCut);
}

/** Among the first `count` constraints. Returns whether it took any out. */
function dropWhere(run: Run, count: number, isCut: typeof isUnderValley): boolean {
  const before = constraints.length;
  for (let i = count - 1; i >= 0; i--) {
    const contact = constraints[i];
    if (!isApproaching(contact) || !isCut(contact, constraints)) continue;
    run.spareContacts.push(contact);
    constraints.splice(i, 1);
  }
  return constraints.length < before;
}

function rootOf(index: number): number {
  const { items } = links;
  let at = index;
  while (items[at] !== at) at = items[at] = items[items[at]];
  return at;
}

/** What parts more slowly than `clinging` counts as closed too. */
function isClosed(constraint: Contact | Part, clinging: number): boolean {
  const { kind, speed, margins } = constraint.rows[0];
  const slow = speed > 0 && speed < Math.max(clinging, margins.rattle);
  return constraint.touching && (kind !== PUSH || Math.abs(speed) <= margins.still || slow);
}

function formIslands(run: Run, first: number, clinging: number): void {
  const { halted } = run;
  links.count = 0;
  for (let i = first; i < halted.length; i++) links.push(i - first);
  for (const constraint of constraints) {
    const { a, b } = constraint;
    if (!a.dynamic || !b.dynamic || (constraint instanceof Contact && !isClosed(constraint, clinging))) continue;
    const rootA = rootOf(a.index - first);
    const rootB = rootOf(b.index - first);
    links.items[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
  }
  for (let i = first; i < halted.length; i++) {
    const root = first + rootOf(i - first);
    if (root === i) run.planned.push(run.spareIslands.pop() ?? new Island());
    const island = root === i ? run.planned[run.planned.length - 1] : (run.islands[halted[root].body] as Island);
    run.islands[halted[i].body] = island;
    island.movers.push(halted[i]);
  }
  empty(touching);
  for (const constraint of constraints)
    if (constraint instanceof Contact && isClosed(constraint, clinging)) touching.push(constraint);
  for (const constraint of constraints) {
    const closed = isClosed(constraint, clinging);
    if (!(constraint instanceof Contact)) run.attach(constraint, closed);
    else if (closed) run.attach(constraint, !isInnerSeam(run.state, constraint, touching));
    else run.spareContacts.push(constraint);
  }
}

/**
 * Two contacts can knock each other open by turns, ever more faintly. An impact too slow to bounce ends that, as do
 * many faint ones.
 */
function clingingSpeed(run: Run, first: number, fastest: number, struck: boolean): number {
  const { halted, state } = run;
  const { restSpeed } = state.settings;
  const faint = FAINT * restSpeed;
  const count = halted.length - first;
  let most = 0;
  for (let i = first; i < halted.length; i++) most = Math.max(most, halted[i].stalls);
  if (count > 1 ? (fastest > 0 || struck) && fastest < faint : fastest > 0 && fastest < restSpeed)
    most += FAINT_STALL * count;
  for (let i = first; i < halted.length; i++) halted[i].stalls = most;
  run.crept ||= most > MOST_STALLS;
  return fastest < (most > MOST_STALLS ? faint : restSpeed) ? CLINGING * fastest : 0;
}

/** Returns whether any body was lifted. */
function liftSunkBodies(run: Run): boolean {
  const lifted = new Set<Mover>();
  for (const contact of constraints) {
    if (!isApproaching(contact)) continue;
    const mover = lifted.has(contact.a) || lifted.has(contact.b) ? null : liftOverSeam(contact, constraints);
    if (!mover) continue;
    lifted.add(mover);
    write(run.paths, PATH * mover.body + POSITION, mover.center);
  }
  return lifted.size > 0;
}

/** Grows the cluster of the bodies halted from `first` on, and lists its constraints. */
function gatherCluster(run: Run, first: number, struck: number): void {
  const { halted, state } = run;
  const { bodies, pairs, joints } = state;
  empty(constraints);
  empty(imminent);
  colliding = false;
  for (let i = first; i < halted.length; i++) {
    const mover = halted[i];
    for (let end = bodies.firstEnd[mover.body]; end !== NONE; end = pairs.nextEnd[end]) {
      const pair = end >> 1;
      if (pairs.flags[pair] & SENSING || isBehind(run, pairs.body[end ^ 1], mover) || !mayTouch(run, pair)) continue;
      gatherContacts(run, pair, sharesBlow(state, pair, struck));
    }
    for (let end = bodies.firstJointEnd[mover.body]; end !== NONE; end = joints.nextEnd[end]) {
      if (!isBehind(run, joints.body[end ^ 1], mover) && !run.snapped.has(end >> 1)) gatherJoint(run, end >> 1);
    }
  }
}

/** Gathers that cluster, resolves its impacts, and adds its islands to `run.planned`. */
export function settleCluster(run: Run, first: number, struck: number): void {
  const { halted } = run;
  gatherCluster(run, first, struck);
  if (colliding && liftSunkBodies(run)) gatherCluster(run, first, struck);
  if (colliding) dropCuts(run);
  for (const contact of imminent) run.spareContacts.push(contact);
  const fastest = colliding ? resolveImpacts(run, halted.slice(first), constraints) : 0;
  formIslands(run, first, clingingSpeed(run, first, fastest, struck !== NONE));
  empty(constraints);
}
