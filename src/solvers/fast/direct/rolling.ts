/**
 * A cone, coin or tapered capsule that rolls round a bend. Its contact's rows are those of the step's middle, but the points
 * that are at rest at the step's end have moved on. To stop the old points instead would take energy in every step.
 */
import { placeShape } from '../../../collision/placement.ts';
import { Y_AXIS } from '../../../math/axes.ts';
import { rotate } from '../../../math/quat.ts';
import {
  add,
  addScaled,
  copy,
  cross,
  dot,
  length,
  load,
  normalize,
  ORIGIN,
  scale,
  subtract,
  Vec,
} from '../../../math/vec.ts';
import type { Convex, End } from '../../../shapes/geometry.ts';
import { Placed } from '../../../shapes/placed.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { loadNormal, loadRecorded, pointStart, recordStart } from '../contacts/contact-record.ts';
import { isCurved, rocks } from '../contacts/rocking.ts';
import type { System } from './system.ts';
import { FRICTION, NORMAL } from './tables.ts';

/** A sine. A rim that leans less than this lies flat, and has no one lowest point. */
const LEAST_LEAN = 0.02;
/** Of a pair's size: a point of contact that is further than this from an end's lowest point is another. */
const NEAR = 0.1;

const placed = new Placed();
const [normal, spin, middle, axis, turning, down, swing] = Array.from({ length: 7 }, () => new Vec());
const [arm, hub, term, speed, mean] = Array.from({ length: 5 }, () => new Vec());

/** Sets `speed` to that of the body at `arm` at the step's end, if that is an end's lowest point. */
function foresee(ends: readonly End[], reach: number, dt: number): boolean {
  for (const { y, rim, skin } of ends) {
    addScaled(hub, middle, axis, y);
    addScaled(term, addScaled(term, hub, down, rim), normal, -skin);
    if (length(subtract(term, term, arm)) > reach) continue;
    addScaled(term, cross(term, spin, hub), swing, rim);
    scale(speed, cross(speed, spin, term), -dt / 2);
    return true;
  }
  return false;
}

/** Finds the shape's middle and axis at the step's middle, the way `down` to its rims' lowest points, and how fast that swings. */
function measure(state: State, shape: number): boolean {
  const { bodies, shapes, dt } = state;
  placeShape(placed, state, shape);
  subtract(middle, placed.position, load(term, bodies.center, shapes.body[shape]));
  rotate(axis, Y_AXIS, placed.rotation);
  for (const vector of [middle, axis]) addScaled(vector, vector, cross(term, spin, vector), dt / 2);
  cross(turning, spin, normalize(axis, axis));
  const lean = length(subtract(down, scale(down, axis, dot(normal, axis)), normal));
  if (lean < LEAST_LEAN) return false;
  normalize(down, down);
  addScaled(swing, scale(swing, axis, dot(normal, turning)), turning, dot(normal, axis));
  scale(swing, addScaled(swing, swing, down, -dot(down, swing)), 1 / lean);
  return true;
}

/** `first` is the contact's first row, and `side` that of the body which rolls. */
function aimContact({ rows, links }: System, state: State, first: number, side: number): void {
  const { pairs, shapes, contactLayout: layout, dt } = state;
  const pair = rows.source[first];
  const shape = pairs.shape[2 * pair + side];
  const along = (row: number, velocity: Vec): number => dot(load(term, rows.jacobian, 4 * row + 2 * side), velocity);
  load(spin, links.velocity, 2 * rows.link[2 * first + side] + 1);
  scale(normal, loadNormal(normal, state, pair), 2 * side - 1);
  if (!measure(state, shape)) return;
  let [row, loaded] = [first, 0];
  copy(mean, ORIGIN);
  for (; row < first + pairs.pointCount[pair]; row++) {
    loadRecorded(arm, state, pointStart(state, pair, row - first) + layout.point.anchor);
    if (side === 0) add(arm, arm, loadRecorded(term, state, recordStart(state, pair) + layout.offset));
    if (
      !(rows.force[row] > 0 && foresee((shapes.geometry[shape] as Convex).ends as End[], NEAR * pairs.size[pair], dt))
    )
      continue;
    rows.aim[row] += along(row, speed);
    add(mean, mean, speed);
    loaded++;
  }
  for (; loaded > 0 && row < rows.count && rows.role[row] === FRICTION; row++)
    rows.aim[row] += along(row, mean) / loaded;
}

/** The side of a pair whose shape is such a one, and rolls on something flat and unyielding; or `NONE`. */
export function rollingSideOf(state: State, pair: number): number {
  const { bodies, shapes, pairs } = state;
  const side = +(bodies.type[pairs.body[2 * pair]] !== DYNAMIC);
  const own = 2 * pair + side;
  if (bodies.type[pairs.body[own ^ 1]] === DYNAMIC || !(shapes.geometry[pairs.shape[own]] as Convex).ends) return NONE;
  if (isCurved(state, pairs.shape[own ^ 1])) return NONE;
  return rocks(state, pair, pairs.body[2 * pair], pairs.body[2 * pair + 1]) ? side : NONE;
}

/** For the velocities that a step ends with. @uncompiled */
export function aimRollingRows(system: System, state: State): void {
  const { rows } = system;
  for (let first = system.firstContactRow; first < rows.count; first++) {
    if (rows.role[first] !== NORMAL || rows.index[first] > 0) continue;
    const side = rollingSideOf(state, rows.source[first]);
    if (side !== NONE) aimContact(system, state, first, side);
  }
}
