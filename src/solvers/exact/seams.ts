/**
 * A shape that lies on a floor of many pieces touches every seam under it. Those contacts hold nothing that the ones round
 * them do not. They would take a share of its friction, race along the seams, and disagree at an integrator's stages. So
 * they are watched but given no forces, and the shape moves as it would on one plane.
 */
import {
  add,
  addScaled,
  copy,
  cross,
  dot,
  isZero,
  length,
  normalize,
  ORIGIN,
  scale,
  subtract,
  Vec,
  type XYZ,
} from '../../math/vec.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import type { Constraint } from './constraints/constraint.ts';
import { Contact } from './constraints/contact.ts';
import { type Element, LINE } from './geometry/element.ts';
import { CROSSING, CURVED, ON_SIDE } from './geometry/feature.ts';
import type { Mover } from './mover.ts';
import { HEALED_OVERLAP } from './tolerances.ts';

/** A sine, and a share of the size. Normals, directions and places that agree this well are the same. */
const SAME = 1e-5;

const [place, offset, left, right, own, term] = Array.from({ length: 6 }, () => new Vec());

const isRoundSide = (element: Element | null): boolean => element?.kind === LINE && element.skin > 0;

/** Whether it is on the side of a cone, cylinder or capsule, or is where a floor's edge or corner meets a polytope. */
function mayBeSeam({ a, b, feature, conveying, bare, rows, margins }: Contact): boolean {
  if (conveying || rows[0].error < -margins.touch) return false;
  if (feature.kind === CURVED) return isRoundSide(feature.hostElement) || isRoundSide(feature.guestElement);
  return bare && (feature.kind === CROSSING ? !(a.dynamic && b.dynamic) : feature.kind === ON_SIDE && !b.dynamic);
}

/** Bodies that are fixed make one floor. */
const isSame = (a: Mover, b: Mover): boolean => a === b || (a.fixed && b.fixed);

const shapeOn = ({ pairs }: State, { pair }: Contact, { body }: Mover): number =>
  pairs.shape[2 * pair + +(pairs.body[2 * pair] !== body)];

/** Whether two contacts are between the same shape and floor, with the same normal and friction. */
function areAlike(state: State, contact: Contact, other: Contact): boolean {
  const { a, b } = contact;
  const sense = isSame(other.a, a) && isSame(other.b, b) ? 1 : isSame(other.a, b) && isSame(other.b, a) ? -1 : 0;
  return (
    sense !== 0 &&
    other.friction?.limit === contact.friction?.limit &&
    length(addScaled(term, contact.normal, other.normal, -sense)) <= SAME &&
    [a, b].some((mover) => mover.dynamic && shapeOn(state, contact, mover) === shapeOn(state, other, mover))
  );
}

/** Whether a pair is the one that was struck, or is of the same shape and another piece of its floor. */
export function sharesBlow({ bodies, pairs }: State, pair: number, struck: number): boolean {
  if (struck === NONE || pair === struck) return pair === struck;
  const end = 2 * pair + +(bodies.type[pairs.body[2 * pair]] !== DYNAMIC);
  const other = 2 * struck + +(bodies.type[pairs.body[2 * struck]] !== DYNAMIC);
  return (
    pairs.shape[end] === pairs.shape[other] &&
    bodies.type[pairs.body[end ^ 1]] !== DYNAMIC &&
    bodies.type[pairs.body[other ^ 1]] !== DYNAMIC
  );
}

const sineBetween = (from: XYZ, to: XYZ, normal: XYZ): number => dot(cross(term, from, to), normal);

/** Whether a contact is at a seam, and no corner of the patch that it makes with others. */
export function isInnerSeam(state: State, contact: Contact, contacts: readonly Contact[]): boolean {
  if (!mayBeSeam(contact)) return false;
  const { normal } = contact;
  let seen = false;
  add(place, contact.b.center, contact.armB);
  // The others so far lie in the wedge from `right` to `left`, which is less than half a turn.
  for (const other of contacts) {
    if (other === contact || !areAlike(state, contact, other)) continue;
    subtract(offset, add(offset, other.b.center, other.armB), place);
    if (length(cross(term, offset, normal)) <= SAME * contact.size) {
      if (mayBeSeam(other)) continue;
      return true;
    }
    normalize(offset, addScaled(offset, offset, normal, -dot(offset, normal)));
    if (!seen) copy(left, copy(right, offset));
    seen = true;
    const [pastLeft, pastRight] = [sineBetween(left, offset, normal), sineBetween(offset, right, normal)];
    if (Math.min(pastLeft, pastRight) > -SAME && dot(offset, left) + dot(offset, right) < 0) return true;
    if (pastLeft > Math.max(pastRight, 0)) copy(left, offset);
    else if (pastRight > 0) copy(right, offset);
  }
  return false;
}

/** The normals of the other contacts at one place, followed by spare ones. */
const neighbours: Vec[] = [];

const isOnFloor = ({ a, b }: Contact, mover: Mover): boolean => (a === mover ? !b.dynamic : b === mover && !a.dynamic);

/** Sets `out` to a contact's normal, out of the floor. */
const outOfFloor = (out: Vec, { b, normal }: Contact): Vec => scale(out, normal, b.dynamic ? 1 : -1);

/**
 * Whether a contact is with a cut that ends in a valley, as those of a concave polygon do. Its normal then lies between those
 * of the valley's sides, so it forbids nothing that they allow, but it would take a share of a bounce.
 */
export function isUnderValley(contact: Contact, constraints: readonly Constraint[]): boolean {
  if (!contact.bare || (contact.a.dynamic && contact.b.dynamic)) return false;
  const mover = contact.b.dynamic ? contact.b : contact.a;
  add(place, contact.b.center, contact.armB);
  outOfFloor(own, contact);
  let count = 0;
  for (const other of constraints) {
    if (!(other instanceof Contact) || !isOnFloor(other, mover)) continue;
    if (length(subtract(offset, add(offset, other.b.center, other.armB), place)) > SAME * contact.size) continue;
    if (count === neighbours.length) neighbours.push(new Vec());
    const normal = outOfFloor(neighbours[count], other);
    if (length(cross(left, own, normal)) <= SAME) continue;
    normalize(left, left);
    for (let i = 0; i < count; i++) {
      normalize(right, cross(right, neighbours[i], own));
      if (length(subtract(term, left, right)) <= SAME && sineBetween(neighbours[i], normal, left) > SAME) return true;
    }
    count++;
  }
  return false;
}

export const isApproaching = (constraint: Constraint): constraint is Contact =>
  constraint instanceof Contact && constraint.rows[0].speed < -constraint.margins.still;

/**
 * Whether a contact is across an edge that ends where a side is struck, as a wall's diagonal does at its corner. The normal
 * is then one that the wall has not. If the edge is still in the way after the blow, it is struck then.
 */
export function isAtEndOfCut(contact: Contact, constraints: readonly Constraint[]): boolean {
  if (contact.feature.kind !== CROSSING || (contact.a.dynamic && contact.b.dynamic)) return false;
  add(place, contact.b.center, contact.armB);
  return constraints.some(
    (other) =>
      isApproaching(other) &&
      other.feature.kind === ON_SIDE &&
      isOnFloor(other, contact.b.dynamic ? contact.b : contact.a) &&
      length(subtract(offset, add(offset, other.b.center, other.armB), place)) <= SAME * contact.size &&
      length(cross(term, contact.normal, other.normal)) > SAME,
  );
}

/**
 * A body that keeps an overlap with a floor would strike the side of the next piece, under the surface. If a contact is such a
 * blow, this lifts the body out of the floor and returns it.
 */
export function liftOverSeam(contact: Contact, constraints: readonly Constraint[]): Mover | null {
  if (contact.a.dynamic && contact.b.dynamic) return null;
  const mover = contact.b.dynamic ? contact.b : contact.a;
  add(place, contact.b.center, contact.armB);
  let deepest = -HEALED_OVERLAP * contact.size;
  copy(own, ORIGIN);
  for (const other of constraints) {
    if (!(other instanceof Contact) || other.gap >= deepest || !isOnFloor(other, mover)) continue;
    outOfFloor(left, other);
    subtract(offset, place, add(offset, other.b.center, other.armB));
    const height = dot(offset, left) + (other.b.dynamic ? other.gap : 0);
    if (height > SAME * contact.size || length(cross(term, left, contact.normal)) <= SAME) continue;
    deepest = other.gap;
    scale(own, left, -deepest);
  }
  add(mover.center, mover.center, own);
  return isZero(own) ? null : mover;
}
