/** The vector helpers that 2D and 3D share. They take and return plain vectors, and change none. */
import type { AnyVector } from '../checks/vectors.ts';
import { atan2 } from '../math/trig.ts';
import { cross, length, toVec, Vec } from '../math/vec.ts';

export interface VectorHelpers<V> {
  /** a + b. */
  add(a: V, b: V): V;
  /** a − b. */
  subtract(a: V, b: V): V;
  /** a · factor. */
  scale(a: V, factor: number): V;
  /** a + b · factor. */
  addScaled(a: V, b: V, factor: number): V;
  /** −a. */
  negate(a: V): V;
  /** The scalar product. */
  dot(a: V, b: V): number;
  /** |a|. */
  length(a: V): number;
  /** |a|². */
  lengthSquared(a: V): number;
  /** |a − b|. */
  distance(a: V, b: V): number;
  /** |a − b|². */
  distanceSquared(a: V, b: V): number;
  /** The unit vector along `a`. The zero vector stays zero. */
  normalize(a: V): V;
  /** The part of `a` that lies along `onto`, which may have any length. */
  project(a: V, onto: V): V;
  /** `a` mirrored in the plane with this normal, which may have any length. */
  reflect(a: V, normal: V): V;
  /** From `a` at `share` 0 to `b` at 1. */
  lerp(a: V, b: V, share: number): V;
  /** The angle between two vectors, in radians from 0 to π. */
  angleBetween(a: V, b: V): number;
}

/** @internal `combine` makes a vector from two, component by component. */
export function vectorHelpers<V extends AnyVector>(
  combine: (a: V, b: V, each: (a: number, b: number) => number) => V,
  dot: (a: V, b: V) => number,
): VectorHelpers<V> {
  const addScaled = (a: V, b: V, factor: number): V => combine(a, b, (x, y) => x + y * factor);
  const scale = (a: V, factor: number): V => combine(a, a, (x) => x * factor + 0);
  const subtract = (a: V, b: V): V => addScaled(a, b, -1);
  const lengthSquared = (a: V): number => dot(a, a);
  const project = (a: V, onto: V): V => scale(onto, dot(a, onto) / (lengthSquared(onto) || 1));
  return {
    add: (a, b) => addScaled(a, b, 1),
    subtract,
    scale,
    addScaled,
    negate: (a) => scale(a, -1),
    dot,
    length: (a) => Math.sqrt(lengthSquared(a)),
    lengthSquared,
    distance: (a, b) => Math.sqrt(lengthSquared(subtract(a, b))),
    distanceSquared: (a, b) => lengthSquared(subtract(a, b)),
    normalize: (a) => combine(a, a, (x) => x / (Math.sqrt(lengthSquared(a)) || 1)),
    project,
    reflect: (a, normal) => addScaled(a, project(a, normal), -2),
    lerp: (a, b, share) => combine(a, b, (x, y) => x * (1 - share) + y * share),
    angleBetween: (a, b) => atan2(length(cross(new Vec(), toVec(a), toVec(b))), dot(a, b)),
  };
}
