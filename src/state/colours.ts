/**
 * Graph colouring: constraints of one colour share no dynamic body, so four of them can be solved at once.
 * A constraint keeps its colour for as long as it lasts, since a change in the order of solving disturbs a pile.
 */
import { DYNAMIC } from './bodies.ts';

/** The colour of constraints for which none was free. They are solved one at a time. */
export const UNCOLOURED = 24;
const ALL_COLOURS = (1 << UNCOLOURED) - 1;

/** Constraints against the ground take the last colours, so that they have the last word in each pass. */
export function takeColour(type: Uint8Array, colours: Int32Array, a: number, b: number): number {
  const free = ~(colours[a] | colours[b]) & ALL_COLOURS;
  if (free === 0) return UNCOLOURED;
  const colour = 31 - Math.clz32(type[a] === DYNAMIC && type[b] === DYNAMIC ? free & -free : free);
  if (type[a] === DYNAMIC) colours[a] |= 1 << colour;
  if (type[b] === DYNAMIC) colours[b] |= 1 << colour;
  return colour;
}

export function releaseColour(colours: Int32Array, a: number, b: number, colour: number): void {
  colours[a] &= ~(1 << colour);
  colours[b] &= ~(1 << colour);
}
