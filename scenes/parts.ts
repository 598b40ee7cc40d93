// The pieces that scenes are made of. Lengths are metres, and y is up.
import type { Body, Dimensions, Joint, Scene, Shape, Vector } from './types.ts';

export const GRAVITY = 9.81;

/** Returns the next number in [0, 1). */
export type Random = () => number;

/** The linear congruential generator of Numerical Recipes. */
export function seededRandom(seed: number): Random {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** The place of one of `count` things in a row that is centred on zero. */
export function centered(index: number, count: number, spacing = 1): number {
  return (index - (count - 1) / 2) * spacing;
}

export function vector(dimensions: Dimensions, x: number, y: number, z = 0): Vector {
  return dimensions === 2 ? { x, y } : { x, y, z };
}

export function ball(dimensions: Dimensions, radius: number): Shape {
  return { type: dimensions === 2 ? 'circle' : 'sphere', radius };
}

export function box(dimensions: Dimensions, width: number, height = width, depth = width): Shape {
  return dimensions === 2 ? { type: 'box', width, height } : { type: 'box', width, height, depth };
}

export function body(shape: Body['shape'], position: Vector, more?: Partial<Body>): Body {
  return { shape, position, friction: 0.5, restitution: 0, density: 1, ...more };
}

export function fixed(shape: Shape, position: Vector, more?: Partial<Body>): Body {
  return body(shape, position, { type: 'static', ...more });
}

export function isDynamic({ type = 'dynamic' }: Body): boolean {
  return type === 'dynamic';
}

/** A slab whose top is at y = 0. */
export function ground(dimensions: Dimensions, width: number, more?: Partial<Body>): Body {
  return fixed(box(dimensions, width, 2), vector(dimensions, 0, -1), more);
}

/** A floor and walls, 2 thick, around a space of the given size. */
export function bin(dimensions: Dimensions, width: number, height: number): Body[] {
  const walls = [-1, 1].flatMap((side) => {
    const out = side * (width / 2 + 1);
    const end = fixed(box(dimensions, 2, height, width + 4), vector(dimensions, out, height / 2));
    return dimensions === 2 ? [end] : [end, fixed(box(3, width, height, 2), vector(3, 0, height / 2, out))];
  });
  return [ground(dimensions, width + 4), ...walls];
}

/** Sleep is off, so that a pile at rest still gives the solver work. */
export function scene(dimensions: Dimensions, bodies: Body[], joints: Joint[] = []): Scene {
  return { dimensions, world: { gravity: vector(dimensions, 0, -GRAVITY), sleep: false }, bodies, joints };
}

export function withWorld(base: Scene, options: Partial<Scene['world']>): Scene {
  return { ...base, world: { ...base.world, ...options } };
}

export function weightless(base: Scene): Scene {
  return withWorld(base, { gravity: vector(base.dimensions, 0, 0) });
}

/** A place on the ground: in a row in 2D, and in a square in 3D. */
export function plot(dimensions: Dimensions, index: number, count: number, spacing: number): { x: number; z: number } {
  if (dimensions === 2) return { x: centered(index, count, spacing), z: 0 };
  const side = Math.ceil(Math.sqrt(count));
  return { x: centered(index % side, side, spacing), z: centered(Math.floor(index / side), side, spacing) };
}
