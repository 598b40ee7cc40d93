/** Leaves: scalar float64 functions that read and write ordinary JavaScript objects and arrays. */
import { type Lane, ordered } from './graph.ts';

export interface Leaf<Context> {
  /** The TypeScript parameter list of the printed function. Places are expressions over these names. */
  readonly parameters: string;
  readonly body: (context: Context) => void;
}

export const read = (place: string): Lane => ordered('read', [], { place });
export const write = (place: string, value: Lane): void => void ordered('write', [value], { place });
export const returnIfLess = (a: Lane, b: Lane): void => void ordered('returnIfLess', [a, b]);
