/** A gear couples two joints, and so up to four bodies. In islands it stands as a joint between one body of each. */

import { readingOf } from '../solvers/joint-measures.ts';
import { DYNAMIC, STATIC } from '../state/bodies.ts';
import { endsOf, gearedBy, isGearable } from '../state/joints.ts';
import type { State } from '../state/state.ts';
import { GROUND, NONE } from '../state/table.ts';

const distinct = ([a, b]: readonly number[]): [number, number] => [a === b ? GROUND : a, b];

/** The bodies that a joint reads as its `a` and `b`. */
export function namedBodies(state: State, joint: number): [number, number] {
  const { spec, body } = state.joints;
  if (!spec[joint].joints) return endsOf(state.joints, joint);
  return distinct(gearedBy(state.joints, joint).map((geared) => body[2 * geared + 1]));
}

/** Of each of its joints, the body that is most free to move. */
export function endsOfGear(state: State, gear: number): [number, number] {
  const { bodies, joints } = state;
  const freedom = (body: number): number => (bodies.type[body] === DYNAMIC ? 2 : +(bodies.type[body] !== STATIC));
  return distinct(
    gearedBy(state.joints, gear).map((joint) => {
      const [a, b] = endsOf(joints, joint);
      return freedom(a) > freedom(b) ? a : b;
    }),
  );
}

export function gearsOn(state: State, joint: number): number[] {
  const { bodies, joints } = state;
  const gears = new Set<number>();
  for (let side = 0; side < 2 && isGearable(joints.spec[joint].type); side++) {
    const body = joints.body[2 * joint + side];
    for (let end = body === GROUND ? NONE : bodies.firstJointEnd[body]; end !== NONE; end = joints.nextEnd[end])
      if (joints.spec[end >> 1].joints?.includes(joints.id[joint])) gears.add(end >> 1);
  }
  return [...gears];
}

/** Makes the sum that it keeps that of its joints as they stand. */
export function meshGear(state: State, gear: number): void {
  const [first, second] = gearedBy(state.joints, gear).map((joint) => readingOf(state, joint));
  state.joints.angle[gear] = first + (state.joints.spec[gear].ratio ?? 1) * second;
}
