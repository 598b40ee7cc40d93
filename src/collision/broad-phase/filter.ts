/** Which shapes meet at all. */

import type { int } from '../../math/int.ts';
import { PLANE } from '../../shapes/geometry.ts';
import { DYNAMIC, STATIC } from '../../state/bodies.ts';
import { ASKED, VETOED } from '../../state/pairs.ts';
import { DETECTS_SENSORS, DISABLED, SENSOR } from '../../state/shapes.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';

/** The key in `state.ignored` of two bodies, by their ids. */
export const ignoredKey = (a: number, b: number): string => (a < b ? `${a} ${b}` : `${b} ${a}`);

/** A character has no contact with its ground, since nothing could then lift it. */
function standsOn({ bodies }: State, a: int, b: int): boolean {
  return bodies.footing[a] === bodies.id[b];
}

export function shapesMeet(state: State, a: int, b: int): boolean {
  const { bodies, shapes } = state;
  const bodyA = shapes.body[a];
  const bodyB = shapes.body[b];
  if (bodyA === bodyB || (shapes.kind[a] >= PLANE && shapes.kind[b] >= PLANE)) return false;
  if ((shapes.flags[a] | shapes.flags[b]) & DISABLED) return false;
  const { category, mask, flags, traits } = shapes;
  if (!(category[a] & mask[b]) || !(category[b] & mask[a])) return false;
  const liveliest = Math.max(bodies.type[bodyA], bodies.type[bodyB]);
  if ((flags[a] | flags[b]) & SENSOR) {
    const blind = (flags[a] & flags[b] & SENSOR) !== 0 && !((traits[a] | traits[b]) & DETECTS_SENSORS);
    if (blind || liveliest === STATIC) return false;
  } else if (liveliest !== DYNAMIC || standsOn(state, bodyA, bodyB) || standsOn(state, bodyB, bodyA)) return false;
  return !isExempt(state, bodyA, bodyB);
}

/** Whether two shapes would stop each other, unless a pair filter has a say. */
export const areSolid = (state: State, a: int, b: int): boolean =>
  !((state.shapes.flags[a] | state.shapes.flags[b]) & SENSOR) && shapesMeet(state, a, b);

/** @hosted */
export function isIgnored({ bodies, ignored }: State, a: int, b: int): boolean {
  return ignored.has(ignoredKey(bodies.id[a], bodies.id[b]));
}

/** @hosted */
export function letsCollide({ joints }: State, joint: int): boolean {
  return joints.spec[joint].collide === true;
}

/** Whether a joint or `ignore` keeps two bodies apart. */
export function isExempt(state: State, a: int, b: int): boolean {
  const { bodies, joints } = state;
  if (bodies.ignoring[a] & bodies.ignoring[b] && isIgnored(state, a, b)) return true;
  // Both lists are walked in step, since the shorter is enough and the other may be very long.
  for (let atA = bodies.firstJointEnd[a], atB = bodies.firstJointEnd[b]; atA !== NONE && atB !== NONE; ) {
    if (joints.body[atA ^ 1] === b && !letsCollide(state, atA >> 1)) return true;
    if (joints.body[atB ^ 1] === a && !letsCollide(state, atB >> 1)) return true;
    atA = joints.nextEnd[atA];
    atB = joints.nextEnd[atB];
  }
  return false;
}

/** The flags `ASKED` and `VETOED` of the pairs between two bodies, which all have the same. */
export function verdictBetween({ bodies, pairs }: State, a: int, b: int): int {
  for (let atA = bodies.firstEnd[a], atB = bodies.firstEnd[b]; atA !== NONE && atB !== NONE; ) {
    if (pairs.body[atA ^ 1] === b && pairs.flags[atA >> 1] & ASKED) return pairs.flags[atA >> 1] & (ASKED | VETOED);
    if (pairs.body[atB ^ 1] === a && pairs.flags[atB >> 1] & ASKED) return pairs.flags[atB >> 1] & (ASKED | VETOED);
    atA = pairs.nextEnd[atA];
    atB = pairs.nextEnd[atB];
  }
  return 0;
}

/** Whether a pair filter keeps two bodies apart for now. */
export const isVetoed = (state: State, a: int, b: int): boolean => (verdictBetween(state, a, b) & VETOED) !== 0;

/** Whether two shapes stop each other. */
export const blocks = (state: State, a: int, b: int): boolean =>
  areSolid(state, a, b) && !isVetoed(state, state.shapes.body[a], state.shapes.body[b]);
