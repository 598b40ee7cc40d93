/**
 * Graph colouring: constraints of one colour share no dynamic body, so four of them can be solved at once.
 * A constraint keeps its colour for as long as it lasts, since a change in the order of solving disturbs a pile.
 */
import { bitsOfFloat } from '../math/bits.ts';
import type { int } from '../math/int.ts';
import { type Bodies, DYNAMIC } from './bodies.ts';

/** The colour of constraints for which none was free. They are solved one at a time. */
export const UNCOLOURED = 24;
const ALL_COLOURS = (1 << UNCOLOURED) - 1;

/** A constraint between dynamic bodies starts its search at one of so many colours. */
const STARTS = 8;

/**
 * Constraints against the ground take the last colours, so that they have the last word in each iteration. The others are
 * scattered: if every box of a pyramid met its left support before its right, the pyramid would lean and sway.
 * They are scattered by where the bodies are, which unlike their rows does not depend on what else the world holds.
 */
export function takeColour({ type, center }: Bodies, colours: Int32Array, a: int, b: int): int {
  const free = ~(colours[a] | colours[b]) & ALL_COLOURS;
  if (free === 0) return UNCOLOURED;
  let hash: int = 0;
  for (let k = 0; k < 3; k++) {
    const bits = bitsOfFloat(center[3 * a + k] + center[3 * b + k]);
    hash = Math.imul(hash ^ bits ^ ((bits >> 15) & 0x1ffff), 0x9e3779b1);
  }
  const choice = free & ((1 << STARTS) - (1 << ((hash >> 16) & (STARTS - 1)))) || free;
  const colour = 31 - Math.clz32(type[a] === DYNAMIC && type[b] === DYNAMIC ? choice & -choice : free);
  if (type[a] === DYNAMIC) colours[a] |= 1 << colour;
  if (type[b] === DYNAMIC) colours[b] |= 1 << colour;
  return colour;
}

export function releaseColour(colours: Int32Array, a: int, b: int, colour: int): void {
  colours[a] &= ~(1 << colour);
  colours[b] &= ~(1 << colour);
}
