/** Which shapes meet at all. */
import { PLANE } from '../shapes/geometry.ts';
import { DYNAMIC, STATIC } from '../state/bodies.ts';
import type { State } from '../state/state.ts';

/** The key in `state.exemptions` of two bodies, by their ids. */
export const exemptionKey = (a: number, b: number): string => (a < b ? `${a} ${b}` : `${b} ${a}`);

export function shapesMeet(state: State, a: number, b: number): boolean {
  const { bodies, shapes, exemptions } = state;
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
  return exemptions.size === 0 || !exemptions.has(exemptionKey(bodies.id[bodyA], bodies.id[bodyB]));
}
