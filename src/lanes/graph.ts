/**
 * The tracer's record of a computation. A kernel is an ordinary function over symbolic lanes: running it
 * builds a graph of `Node`s, and `trace` turns that graph into a straight-line program for the printers.
 */

export type Arithmetic = 'add' | 'sub' | 'mul' | 'div' | 'min' | 'max' | 'neg' | 'abs' | 'sqrt' | 'ifLess';

/** Reads of memory that the running kernel never writes, so they may be repeated wherever they are needed. */
type Constant = 'constantField' | 'uniform';

/** Operations that keep their place in the program, because memory changes around them. */
type Read = 'field' | 'gather' | 'read';
type Effect = 'store' | 'scatter' | 'write' | 'returnIfLess';

export interface Node {
  readonly id: number;
  readonly op: Arithmetic | Constant | Read | Effect | 'part';
  readonly args: readonly Lane[];
  /** The field, uniform or part that the operation names. */
  readonly index: number;
  /** For `gather` and `scatter`, which four floats of the record. */
  readonly quad: number;
  /** For `read` and `write`, the JavaScript expression of the place. */
  readonly place: string;
}

/** A symbolic number, or a known one. Known zeros and ones fold away, which is what specialises a kernel. */
export type Lane = Node | number;

export type Program = readonly Node[];

type Detail = Partial<Pick<Node, 'index' | 'quad' | 'place'>>;

const EFFECTS: ReadonlySet<string> = new Set<Effect>(['store', 'scatter', 'write', 'returnIfLess']);
const known = new Map<string, Node>();
let pinned: Node[] = [];
let nextId = 0;

export const isNode = (lane: Lane): lane is Node => typeof lane !== 'number';
export const isEffect = (node: Node): boolean => EFFECTS.has(node.op);
export const isConstant = (node: Node): boolean => node.op === 'constantField' || node.op === 'uniform';

function create(op: Node['op'], args: readonly Lane[], detail: Detail): Node {
  return { id: nextId++, op, args, index: 0, quad: 0, place: '', ...detail };
}

/** A value that depends on its arguments alone. Asking for it twice gives the same node. */
export function pure(op: Arithmetic | Constant | 'part', args: readonly Lane[], index = 0): Node {
  const key = `${op} ${index} ${args.map((arg) => (isNode(arg) ? arg.id : `#${arg}`))}`;
  const node = known.get(key) ?? create(op, args, { index });
  known.set(key, node);
  return node;
}

/** A read or an effect, which happens at this point of the kernel being traced. */
export function ordered(op: Read | Effect, args: readonly Lane[], detail: Detail = {}): Node {
  const node = create(op, args, detail);
  pinned.push(node);
  return node;
}

function visit(lane: Lane, seen: Set<Node>): void {
  if (!isNode(lane) || seen.has(lane)) return;
  for (const arg of lane.args) visit(arg, seen);
  seen.add(lane);
}

/** Runs a kernel and returns what its effects need, each value as late as possible. */
export function trace(kernel: () => void): Program {
  pinned = [];
  kernel();
  const live = new Set<Node>();
  for (const node of pinned) if (isEffect(node)) visit(node, live);
  const program = new Set<Node>();
  for (const node of pinned) if (live.has(node)) visit(node, program);
  return [...program];
}
