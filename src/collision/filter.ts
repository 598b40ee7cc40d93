/** Which shapes meet at all. */
import { PLANE } from '../shapes/geometry.ts';
import { DYNAMIC, STATIC } from '../state/bodies.ts';
import type { State } from '../state/state.ts';
import { NONE } from '../state/table.ts';

/** The key in `state.ignored` of two bodies, by their ids. */
export const ignoredKey = (a: number, b: number): string => (a < b ? `${a} ${b}` : `${b} ${a}`);

export function shapesMeet(state: State, a: number, b: number): boolean {
  const { bodies, shapes } = state;
  const bodyA = shapes.body[a];
  const bodyB = shapes.body[b];
  if (bodyA === bodyB || (shapes.kind[a] >= PLANE && shapes.kind[b] >= PLANE)) return false;
  const surfaceA = shapes.surface[a];
  const surfaceB = shapes.surface[b];
  if (!(surfaceA.category & surfaceB.mask) || !(surfaceB.category & surfaceA.mask)) return false;
  const liveliest = Math.max(bodies.type[bodyA], bodies.type[bodyB]);
  if (surfaceA.sensor || surfaceB.sensor) {
    if (surfaceA.sensor === surfaceB.sensor || liveliest === STATIC) return false;
  } else if (liveliest !== DYNAMIC) return false;
  return !isExempt(state, bodyA, bodyB);
}

/** Whether a joint or `ignore` keeps two bodies apart. */
export function isExempt({ bodies, joints, ignored }: State, a: number, b: number): boolean {
  if (ignored.size > 0 && ignored.has(ignoredKey(bodies.id[a], bodies.id[b]))) return true;
  // Both lists are walked in step, since the shorter is enough and the other may be very long.
  for (let atA = bodies.firstJointEnd[a], atB = bodies.firstJointEnd[b]; atA !== NONE && atB !== NONE; ) {
    if (joints.body[atA ^ 1] === b && !joints.spec[atA >> 1].collide) return true;
    if (joints.body[atB ^ 1] === a && !joints.spec[atB >> 1].collide) return true;
    atA = joints.nextEnd[atA];
    atB = joints.nextEnd[atB];
  }
  return false;
}
