/** Leaves: scalar float64 functions that read and write ordinary JavaScript objects and arrays. */
import { type Lane, ordered } from './graph.ts';

export interface Leaf<Context> {
  /** The TypeScript parameter list of the printed function. Places are expressions over these names. */
  readonly parameters: string;
  readonly body: (context: Context) => void;
}

let locals: { readonly pattern: RegExp; readonly values: Map<string, Lane> } | null = null;

/** Traces `body` with the places that match `pattern` held in no memory. Leaves that talk through them are thus joined into one. */
export function withLocals(pattern: RegExp, body: () => void): void {
  locals = { pattern, values: new Map() };
  body();
  locals = null;
}

export function read(place: string): Lane {
  if (!locals?.pattern.test(place)) return ordered('read', [], { place });
  const value = locals.values.get(place);
  if (value === undefined) throw new Error(`${place} is read before it is written.`);
  return value;
}

export function write(place: string, value: Lane): void {
  if (locals?.pattern.test(place)) locals.values.set(place, value);
  else ordered('write', [value], { place });
}

export const returnIfLess = (a: Lane, b: Lane): void => void ordered('returnIfLess', [a, b]);
