/** Chooses which values of a program get a variable in JavaScript, and finds how long each is needed. */
import { isConstant, isEffect, isNode, type Node, type Program } from './graph.ts';

/** Whether the printed form names an argument more than once, or must have it by name. */
const needsNames = ({ op }: Node): boolean => ['min', 'max', 'part', 'scatter'].includes(op);

/** The nodes that can be written where they are used: names, signs, steps from an index, and those with one use before the next effect. */
export function inlinable(program: Program): Set<Node> {
  const effectsBefore = new Map<Node, number>();
  const users = new Map<Node, Node[]>(program.map((node) => [node, []]));
  let effects = 0;
  for (const node of program) {
    effectsBefore.set(node, effects);
    if (isEffect(node)) effects++;
    for (const arg of node.args) if (isNode(arg)) users.get(arg)?.push(node);
  }
  const usersOf = (node: Node): Node[] => users.get(node) ?? [];
  const isIndex = (node: Node): boolean =>
    usersOf(node).every(({ op, args }) => (op === 'load' || op === 'save') && args[2] !== node);
  const isCheap = (node: Node): boolean =>
    node.op === 'neg' || (node.op === 'add' && !isNode(node.args[1]) && isIndex(node));
  const isPrintedOnce = (node: Node): boolean => {
    const [user, ...others] = usersOf(node);
    return !!user && others.length === 0 && !needsNames(user) && (!isCheap(user) || isPrintedOnce(user));
  };
  return new Set(
    program.filter((node) => {
      if (isCheap(node) || ((node.op === 'given' || node.op === 'array') && /^\w+$/.test(node.place))) return true;
      if (!isPrintedOnce(node) || node.op === 'part') return false;
      return isConstant(node) || effectsBefore.get(usersOf(node)[0]) === effectsBefore.get(node);
    }),
  );
}

/** For each value, the last of the statements that needs it. */
function lastUses(statements: Program): Map<Node, number> {
  const named = new Set(statements);
  const last = new Map<Node, number>();
  const use = (node: Node, place: number): void => {
    for (const arg of node.args.filter(isNode)) {
      if (named.has(arg)) last.set(arg, place);
      else use(arg, place);
    }
  };
  statements.forEach(use);
  return last;
}

/** The statement that sets a value, and the first that may set its variable to another. */
export interface Life {
  readonly from: number;
  readonly to: number;
}

export function livesOf(statements: Program): Map<Node, Life> {
  const last = lastUses(statements);
  return new Map(
    statements.flatMap((node, from) => (isEffect(node) ? [] : [[node, { from, to: last.get(node) ?? from + 1 }]])),
  );
}
