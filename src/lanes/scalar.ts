/** Scalar float64 code. A leaf reads and writes objects and arrays, and is printed as JavaScript and as AssemblyScript. */
import { type Element, type Lane, type Node, ordered, type Program, pure, trace } from './graph.ts';

export interface Leaf<Context> {
  /** The TypeScript parameter list of the printed function. Places are expressions over these names. */
  readonly parameters: string;
  /** Whether it is made of other leaves' bodies, and the objects through which those talk are held in no memory. */
  readonly fused?: boolean;
  readonly body: (context: Context) => void;
}

/** The fields of objects, in a fused leaf. */
let locals: Map<string, Lane> | null = null;
/** The arrays that the code being traced writes to, once that is known. */
let written: Set<Lane> | null = null;

/** A field of an object. */
export function read(place: string): Lane {
  if (!locals) return ordered('read', [], { place });
  const value = locals.get(place);
  if (value === undefined) throw new Error(`${place} is read before it is written.`);
  return value;
}

export function write(place: string, value: Lane): void {
  if (locals) locals.set(place, value);
  else ordered('write', [value], { place });
}

/** An integer that a leaf is given and does not change. */
export const given = (place: string): Lane => pure('given', [], { place });

export const array = (place: string, element: Element): Node => pure('array', [], { place, element });

export function load(from: Node, index: Lane): Lane {
  return written?.has(from) === false ? pure('load', [from, index]) : ordered('load', [from, index]);
}

export const save = (to: Node, index: Lane, value: Lane): void => void ordered('save', [to, index, value]);

/** It runs the code twice. The second time, a load from an array that is never written may be shared and put off. */
export function traceScalar(code: () => void, fused = false): Program {
  const once = (): Program => {
    locals = fused ? new Map() : null;
    return trace(code);
  };
  written = null;
  const targets = once().flatMap(({ op, args }) => (op === 'save' ? [args[0] as Node] : []));
  written = new Set(targets.map(({ place, element }) => array(place, element)));
  return once();
}
