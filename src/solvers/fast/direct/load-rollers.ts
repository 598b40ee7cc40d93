/** Finds which points of a contact are the lowest of a round shape on a face, or lie on a face that turns, and describes them in their bodies' frames. */
import type { int } from '../../../math/int.ts';
import { loadQuat, Quat, rotate, unrotate } from '../../../math/quat.ts';
import { add, addScaled, copy, cross, dot, length, load, scale, set, store, subtract, Vec } from '../../../math/vec.ts';
import { ROUND } from '../../../shapes/geometry.ts';
import { APPROACHING } from '../../../state/pairs.ts';
import type { State } from '../../../state/state.ts';
import { NONE, reserveRows } from '../../../state/table.ts';
import { FLUSH, LINE_SPREAD, SAME_NORMAL, TOUCH_GAP } from '../../../state/tolerances.ts';
import { loadArm, loadPush, momentOf } from '../contacts/contact-record.ts';
import { followedSideOf, hangs } from '../contacts/followed-side.ts';
import { orbitingSideOf } from '../contacts/orbits.ts';
import { rollsAt } from '../contacts/rolling-side.ts';
import { setTwistArm } from './patches.ts';
import { descend, fromFrame, measureHeight, sineOf } from './rollers.ts';
import type { System } from './system.ts';
import type { Links } from './tables.ts';

/** Of a pair's size: a point of contact that is this near to the shape's lowest line is on it. */
const NEAR = 0.1;
/** Of friction, for a lowest point that had none while its gap was traced along a straight line. */
const LEAST_SHARE = 1e-6;

/** At the manifold's moment: the face's normal, the shape's axis and middle, and the lowest points of its ends. */
const [up, axis, middle, bottom, top] = [new Vec(), new Vec(), new Vec(), new Vec(), new Vec()];
const [localAxis, localNormal, point, term, spin] = [new Vec(), new Vec(), new Vec(), new Vec(), new Vec()];
const rotation = new Quat();
/** Of each point, as `placeOnLine` gives it. */
const places = new Float64Array(4);

/** Turns a vector as a link does in this time, by the Cayley transform. */
function turnWith(vector: Vec, { velocity }: Links, link: int, time: number): Vec {
  scale(spin, load(spin, velocity, 2 * link + 1), 0.5 * time);
  cross(term, spin, add(term, vector, cross(term, spin, vector)));
  return addScaled(vector, vector, term, 2 / (1 + dot(spin, spin)));
}

function findLowest(out: Vec, { shapes: { ends } }: State, at: int): void {
  descend(addScaled(out, middle, axis, ends[at]), up, axis, sineOf(dot(up, axis)), ends[at + 1], ends[at + 2]);
}

/** The share of the way from `bottom` to `top` at which a point lies, or -1 if it is further than `near` from that line. */
function placeOnLine(arm: Vec, near: number): number {
  const squared = dot(subtract(spin, top, bottom), spin);
  const share = squared > 0 ? Math.min(Math.max(dot(subtract(term, arm, bottom), spin) / squared, 0), 1) : 0;
  return length(subtract(term, addScaled(term, bottom, spin, share), arm)) > near ? -1 : share;
}

const gapAtMoment = ({ rows }: System, state: State, row: int): number =>
  rows.value[row] + rows.speed[row] * momentOf(state, rows.source[row]);

/**
 * How much the other shape's points differ in height. They do where the normal is that of the round shape's own side, with
 * an edge or corner against it. An anchor lies on shape B, and the point of A is further by the gap at the manifold's moment.
 */
function unevennessOf(system: System, state: State, first: int, side: int): number {
  const { rows, links, leaves } = system;
  const pair = rows.source[first];
  let lowest = Number.POSITIVE_INFINITY;
  let highest = Number.NEGATIVE_INFINITY;
  for (let row = first; row < first + state.pairs.pointCount[pair]; row++) {
    leaves.measureTrial(rows, row, links);
    const own = dot(up, loadArm(point, state, pair, row - first, 1));
    const height = own - side * gapAtMoment(system, state, row);
    // A gap is traced back no further than to zero, so that of a point that rises may have been less.
    lowest = Math.min(lowest, rows.value[row] > 0 ? height : Math.max(height, own - side * rows.value[row]));
    highest = Math.max(highest, height);
  }
  return highest - lowest;
}

/** A manifold that was taken ahead has its gaps traced back along straight lines. This gives a roller's its true one. */
function measureGap({ rows, links, rollers }: System, roller: int, level: number): void {
  const own = rows.link[rollers.end[roller]];
  const other = rows.link[rollers.end[roller] ^ 1];
  fromFrame(top, links, other, localNormal);
  fromFrame(bottom, links, own, localAxis);
  fromFrame(point, links, own, load(point, rollers.hub, roller));
  descend(point, top, bottom, sineOf(dot(top, bottom)), rollers.rim[roller], rollers.skin[roller]);
  add(point, point, subtract(term, load(term, links.center, own), load(spin, links.center, other)));
  const row = rollers.end[roller] >> 1;
  rows.value[row] = Math.max(dot(top, point) - level, Math.min(rows.value[row], 0));
}

function addRoller({ rollers }: System, end: int, hub: Vec, rim: number, skin: number): void {
  const roller = rollers.count++;
  if (roller >= rollers.capacity) reserveRows(rollers, 2 * rollers.count);
  rollers.ground[roller] = NONE;
  rollers.end[roller] = end;
  rollers.rim[roller] = rim;
  rollers.skin[roller] = skin;
  store(rollers.hub, roller, hub);
  store(rollers.axis, roller, localAxis);
  store(rollers.normal, roller, localNormal);
}

function followLowest(
  system: System,
  { shapes: { ends, localPosition } }: State,
  end: int,
  shape: int,
  share: number,
): void {
  const at = 6 * shape;
  addScaled(point, load(point, localPosition, shape), localAxis, (1 - share) * ends[at] + share * ends[at + 3]);
  const rim = (1 - share) * ends[at + 1] + share * ends[at + 4];
  addRoller(system, end, point, rim, (1 - share) * ends[at + 2] + share * ends[at + 5]);
}

/** Any other point of the shape goes round with it. On a straight line, one that comes down the rim would strike the face. */
function followMaterial(system: System, { bodies, pairs }: State, end: int, moment: number): void {
  turnWith(point, system.links, system.rows.link[end], -moment);
  const body = pairs.body[2 * system.rows.source[end >> 1] + (end & 1)];
  addRoller(system, end, unrotate(point, point, loadQuat(rotation, bodies.rotation, body)), 0, 0);
}

/** Friction acts among the lowest points, if there are any, and only those have an arm against twisting. */
function shareFriction({ rows }: System, first: int, points: int): void {
  const { share } = rows;
  let total = 0;
  let mean = 0;
  for (let i = 0; i < points; i++) {
    const weight = places[i] < 0 ? 0 : share[first + i] + LEAST_SHARE;
    total += weight;
    mean += weight * places[i];
  }
  let spread = 0;
  for (let i = 0; i < points && total > 0; i++) {
    share[first + i] = places[i] < 0 ? 0 : (share[first + i] + LEAST_SHARE) / total;
    spread += share[first + i] * Math.abs(places[i] - mean / total);
  }
  setTwistArm(rows, first, first + points, LINE_SPREAD * spread * length(subtract(term, top, bottom)));
}

/**
 * Returns whether it follows a ball over a round shape. It does not where the normal is another: on a cylinder's end, a taper or a seam.
 * Nor as it lands, since that blow has the normal of its moment.
 */
function followOrbit(system: System, state: State, row: int): boolean {
  const { rows, links, rollers } = system;
  const { shapes, pairs } = state;
  const pair = rows.source[row];
  const side = orbitingSideOf(state, pair);
  if (side === NONE || (pairs.flags[pair] & APPROACHING && rows.force[row] === 0)) return false;
  const shape = pairs.shape[2 * pair + side];
  const ground = pairs.shape[2 * pair + 1 - side];
  const own = rows.link[2 * row + side];
  const other = rows.link[2 * row + 1 - side];
  const moment = momentOf(state, pair);
  fromFrame(point, links, own, load(middle, shapes.localPosition, shape));
  add(point, point, subtract(term, load(term, links.center, own), load(spin, links.center, other)));
  const gap = measureHeight(up, links, state, other, ground, point) - shapes.radius[shape];
  subtract(term, load(term, links.velocity, 2 * own), load(spin, links.velocity, 2 * other));
  measureHeight(
    up,
    links,
    state,
    other,
    ground,
    turnWith(addScaled(point, point, term, moment), links, other, -moment),
  );
  turnWith(up, links, other, moment);
  if (dot(up, loadPush(point, state, 2 * pair + side)) < 1 - SAME_NORMAL) return false;
  copy(localNormal, set(localAxis, 0, 1, 0));
  addRoller(system, 2 * row + side, middle, 0, shapes.radius[shape]);
  rollers.ground[rollers.count - 1] = ground;
  if (moment > 0) rows.value[row] = Math.max(gap, Math.min(rows.value[row], 0));
  rows.impulse[row] = rows.force[row];
  rows.share[row] = 1;
  system.firstFixedRow = rows.count;
  return true;
}

/** After the rows of a contact, from `first` on, are loaded. */
export function loadRollers(system: System, state: State, first: int): void {
  const { rows, links, rollers } = system;
  const { bodies, pairs, shapes } = state;
  const pair = rows.source[first];
  if (followOrbit(system, state, first)) return;
  if (bodies.turnStride[pairs.body[2 * pair]] + bodies.turnStride[pairs.body[2 * pair + 1]] === 0) return;
  const side = followedSideOf(state, pair);
  if (side === NONE) return;
  const rolls = rollsAt(state, 2 * pair + side);
  const shape = pairs.shape[2 * pair + side];
  const own = rows.link[2 * first + side];
  const other = rows.link[2 * first + 1 - side];
  const moment = momentOf(state, pair);
  rotate(localAxis, set(localAxis, 0, 1, 0), loadQuat(rotation, shapes.localRotation, shape));
  turnWith(fromFrame(axis, links, own, localAxis), links, own, moment);
  turnWith(fromFrame(middle, links, own, load(middle, shapes.localPosition, shape)), links, own, moment);
  loadPush(up, state, 2 * pair + side);
  if (unevennessOf(system, state, first, side) > FLUSH * pairs.size[pair]) return;
  loadQuat(rotation, bodies.rotation, pairs.body[2 * pair + 1 - side]);
  unrotate(localNormal, turnWith(copy(localNormal, up), links, other, -moment), rotation);
  findLowest(bottom, state, 6 * shape);
  findLowest(top, state, 6 * shape + 3);

  const points = pairs.pointCount[pair];
  const start = rollers.count;
  let level = Number.POSITIVE_INFINITY;
  let least = Number.POSITIVE_INFINITY;
  for (let i = 0; i < points; i++) least = Math.min(least, gapAtMoment(system, state, first + i));
  for (let i = 0; i < points; i++) {
    level = Math.min(level, dot(up, loadArm(point, state, pair, i, 1 - side)));
    loadArm(point, state, pair, i, side);
    if (side === 0) addScaled(point, point, up, gapAtMoment(system, state, first + i) - least);
    const place = rolls ? placeOnLine(point, NEAR * pairs.size[pair]) : -1;
    // A lone point on the side is where an edge touches it, and slides along it unless it is a link's.
    if (points === 1 && place * (1 - place) >= NEAR * NEAR && !hangs(state, pair, side)) return;
    if (place >= 0) followLowest(system, state, 2 * (first + i) + side, shape, place);
    else if (shapes.kind[shape] === ROUND && !rolls)
      addRoller(system, 2 * (first + i) + side, set(point, 0, 0, 0), 0, shapes.radius[shape]);
    else followMaterial(system, state, 2 * (first + i) + side, moment);
    places[i] = place;
    rows.impulse[first + i] = rows.force[first + i];
  }
  for (let i = 0; i < points; i++) {
    if (moment > 0) measureGap(system, start + i, level);
    // As it passes the lowest point it is to take no load from that.
    if (rolls && places[i] < 0) rows.value[first + i] += TOUCH_GAP * pairs.size[pair];
  }
  if (rolls) shareFriction(system, first, points);
  else rows.share[first + points] = 0;
  system.rolls ||= rolls;
  system.firstFixedRow = rows.count;
}
