/**
 * Finds the work of a leaf that can be done on two float64 numbers at a time, with the same bits (Larsen and Amarasinghe,
 * "Exploiting Superword Level Parallelism", 2000). It starts from saves to neighbouring elements, and from sums of two like terms.
 */
import { isEffect, isNode, type Lane, type Node, type Program } from './graph.ts';

/** Two lanes at once. `low` is the first of them, and for a `sum` of the two, the node that it stands for. */
export interface Two {
  readonly kind: 'splat' | 'load' | 'add' | 'sub' | 'mul' | 'save' | 'sum';
  readonly low: Lane;
  readonly args: readonly Two[];
  /** The place in the program at which it is worked out. */
  readonly place: number;
}

export const isTwo = (step: Node | Two): step is Two => 'kind' in step;

/** An index as a node and a constant. */
export function splitIndex(index: Lane): [Lane, number] {
  const offset = isNode(index) && index.op === 'add' ? index.args.find((term) => !isNode(term) && term > 0) : undefined;
  return offset === undefined ? [index, 0] : [(index as Node).args.find(isNode) as Node, offset as number];
}

function areNeighbours({ args: [array, index] }: Node, next: Node): boolean {
  const [[base, offset], [nextBase, nextOffset]] = [splitIndex(index), splitIndex(next.args[1])];
  return (
    (array as Node).element === 'Float64' && array === next.args[0] && base === nextBase && offset + 1 === nextOffset
  );
}

class Pairing {
  private readonly known = new Map<string, Two | null>();
  private readonly places: Map<Lane, number>;
  private readonly program: Program;

  constructor(program: Program) {
    this.program = program;
    this.places = new Map(program.map((node, place) => [node, place]));
  }

  /** Whether nothing between two loads or saves of an array could tell that the first is put off to the second. */
  areClose(a: Node, b: Node): boolean {
    const [from, to] = [a, b].map((node) => this.places.get(node) as number).sort((i, j) => i - j);
    const tells = ({ op, args }: Node): boolean =>
      op === 'exit' || (args[0] === a.args[0] && (op === 'save' || (op === 'load' && a.op === 'save')));
    return areNeighbours(a, b) && !this.program.slice(from + 1, to).some(tells);
  }

  /** Null unless the two are worked out alike, from neighbouring elements and from numbers that they share. */
  join(a: Lane, b: Lane): Two | null {
    const key = [a, b].map((lane) => (isNode(lane) ? lane.id : `#${lane}`)).join();
    if (!this.known.has(key)) this.known.set(key, this.build(a, b));
    return this.known.get(key) ?? null;
  }

  private build(a: Lane, b: Lane): Two | null {
    const place = Math.max(this.places.get(a) ?? 0, this.places.get(b) ?? 0);
    if (a === b) return { kind: 'splat', low: a, args: [], place };
    if (!isNode(a) || !isNode(b) || a.op !== b.op) return null;
    if (a.op === 'load') return this.areClose(a, b) ? { kind: 'load', low: a, args: [], place } : null;
    if (a.op !== 'add' && a.op !== 'sub' && a.op !== 'mul') return null;
    for (const others of a.op === 'sub' ? [b.args] : [b.args, b.args.toReversed()]) {
      const args = a.args.map((arg, i) => this.join(arg, others[i]));
      if (args.every((arg) => arg !== null)) return { kind: a.op, low: a, args, place };
    }
    return null;
  }
}

/** The program, with such work in place of the nodes that only it needs. */
export function inTwos(program: Program): (Node | Two)[] {
  const pairing = new Pairing(program);
  const needed = new Set<Lane>();
  const twos = new Set<Two>();

  function needTwo(two: Two): void {
    if (twos.has(two)) return;
    two.args.forEach(needTwo);
    twos.add(two);
    if (two.kind === 'splat') needed.add(two.low);
    if (two.kind === 'load' || two.kind === 'save')
      for (const arg of (two.low as Node).args.slice(0, 2)) needed.add(arg);
  }

  function twoFor(node: Node, place: number): Two | null {
    const before = node.op === 'save' ? program.slice(0, place).findLast(isEffect) : undefined;
    if (before?.op === 'save' && pairing.areClose(before, node)) {
      const values = pairing.join(before.args[2], node.args[2]);
      return values && { kind: 'save', low: before, args: [values], place };
    }
    const [a, b] = node.args;
    const terms = node.op === 'add' && (pairing.join(a, b) ?? pairing.join(b, a));
    return terms && terms.args.length > 0 ? { kind: 'sum', low: node, args: [terms], place } : null;
  }

  for (const node of program) if (isEffect(node)) needed.add(node);
  for (const [place, node] of [...program.entries()].reverse()) {
    if (!needed.has(node)) continue;
    const two = twoFor(node, place);
    if (two) {
      needTwo(two);
      needed.delete(node);
      needed.delete(two.low);
    } else for (const arg of node.args) needed.add(arg);
  }
  return program.flatMap((node, place) => [
    ...(needed.has(node) ? [node] : []),
    ...[...twos].filter((two) => two.place === place),
  ]);
}
