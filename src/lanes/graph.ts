/**
 * The tracer's record of a computation. Traced code is an ordinary function over symbolic lanes: running it
 * builds a graph of `Node`s, and `trace` turns that graph into a list of operations for the printers.
 */

type Arithmetic = 'add' | 'sub' | 'mul' | 'div' | 'min' | 'max' | 'neg' | 'abs' | 'sqrt' | 'ifLess';
type Logic = 'less' | 'equal' | 'and' | 'or';

/** What stays as it is while the traced code runs, so that it may be named wherever it is needed. */
type Constant = 'constantField' | 'uniform' | 'given' | 'array';

/** Operations that keep their place in the program, because memory changes around them. */
type Read = 'field' | 'gather' | 'read' | 'load';
type Effect = 'store' | 'scatter' | 'write' | 'save' | 'exit' | 'if' | 'else' | 'end';

export type Element = 'Float64' | 'Float32' | 'Int32' | 'Uint8';

export interface Node {
  readonly id: number;
  readonly op: Arithmetic | Logic | Constant | Read | Effect | 'part';
  readonly args: readonly Lane[];
  /** The field, uniform or part that the operation names. */
  readonly index: number;
  /** For `gather` and `scatter`, which four floats of the record. */
  readonly quad: number;
  /** For `read`, `write`, `given` and `array`, a JavaScript expression. */
  readonly place: string;
  /** What an `array` holds. */
  readonly element: Element;
}

/** A symbolic number, or a known one. Known zeros and ones fold away, which is what specialises a kernel. */
export type Lane = Node | number;

/** Each node comes after its arguments. An `if` opens a block, which an `end` closes. */
export type Program = readonly Node[];

type Detail = Partial<Pick<Node, 'index' | 'quad' | 'place' | 'element'>>;

const EFFECTS: readonly string[] = ['store', 'scatter', 'write', 'save', 'exit', 'if', 'else', 'end'];
const CONSTANTS: readonly string[] = ['constantField', 'uniform', 'given', 'array'];
const known = new Map<string, Node>();
let pinned: Node[] = [];
let nextId = 0;

export const isNode = (lane: Lane): lane is Node => typeof lane !== 'number';
export const isEffect = (node: Node): boolean => EFFECTS.includes(node.op);
export const isConstant = (node: Node): boolean => CONSTANTS.includes(node.op);

function create(op: Node['op'], args: readonly Lane[], detail: Detail): Node {
  return { id: nextId++, op, args, index: 0, quad: 0, place: '', element: 'Float64', ...detail };
}

/** A value that depends on its arguments alone. Asking for it twice gives the same node. */
export function pure(
  op: Arithmetic | Logic | Constant | 'part' | 'load',
  args: readonly Lane[],
  detail: Detail = {},
): Node {
  const key = `${op} ${Object.values(detail)} ${args.map((arg) => (isNode(arg) ? arg.id : `#${arg}`))}`;
  const node = known.get(key) ?? create(op, args, detail);
  known.set(key, node);
  return node;
}

/** A read or an effect, which happens at this point of the code being traced. */
export function ordered(op: Read | Effect, args: readonly Lane[], detail: Detail = {}): Node {
  const node = create(op, args, detail);
  pinned.push(node);
  return node;
}

function markLive(lane: Lane, live: Set<Node>): void {
  if (!isNode(lane) || live.has(lane)) return;
  live.add(lane);
  for (const arg of lane.args) markLive(arg, live);
}

/** Runs traced code and returns what its effects need: each value as late as possible, and again if a block hid it. */
export function trace(code: () => void): Program {
  pinned = [];
  code();
  const live = new Set<Node>();
  for (const node of pinned) if (isEffect(node)) markLive(node, live);

  const program: Node[] = [];
  const blocks = [new Map<Node, Node>()];
  function schedule(lane: Lane): Lane {
    if (!isNode(lane)) return lane;
    const earlier = blocks.find((block) => block.has(lane))?.get(lane);
    if (earlier) return earlier;
    const copy = { ...lane, args: lane.args.map(schedule) };
    program.push(copy);
    blocks[blocks.length - 1].set(lane, copy);
    return copy;
  }
  for (const node of [...live].filter(({ op }) => op === 'array')) schedule(node);
  for (const node of pinned.filter((each) => live.has(each))) {
    if (node.op === 'else' || node.op === 'end') blocks.pop();
    schedule(node);
    if (node.op === 'if' || node.op === 'else') blocks.push(new Map());
  }
  return program;
}
