/** Chooses which values of a program get a variable in JavaScript, and lets those that are not needed together share one. */
import { isConstant, isEffect, isNode, type Node, type Program } from './graph.ts';

/** Whether the printed form names an argument more than once, or must have it by name. */
const needsNames = ({ op }: Node): boolean => ['min', 'max', 'part', 'scatter', 'loop'].includes(op);

/** The nodes that can be written where they are used: names, and those with one use before the next effect. */
export function inlinable(program: Program, hoistArrays: boolean): Set<Node> {
  const effectsBefore = new Map<Node, number>();
  const users = new Map<Node, Node[]>(program.map((node) => [node, []]));
  let effects = 0;
  for (const node of program) {
    effectsBefore.set(node, effects);
    if (isEffect(node)) effects++;
    for (const arg of node.args) if (isNode(arg)) users.get(arg)?.push(node);
  }
  return new Set(
    program.filter((node) => {
      if ((node.op === 'given' || node.op === 'array') && /^\w+$/.test(node.place)) return true;
      const [user, ...others] = users.get(node) ?? [];
      if (!user || others.length > 0 || needsNames(user) || (hoistArrays && node.op === 'array')) return false;
      return node.op !== 'part' && (isConstant(node) || effectsBefore.get(user) === effectsBefore.get(node));
    }),
  );
}

/** For each value, the last of the statements that needs it. One from before a loop is needed until that loop's end. */
function lastUses(statements: Program): Map<Node, number> {
  const places = new Map(statements.map((node, place) => [node, place]));
  const blocks: number[] = [];
  const ends = new Map<number, number>();
  const loopsAt = statements.map((node, place) => {
    if (node.op === 'if' || node.op === 'loop') blocks.push(place);
    const loops = blocks.filter((start) => statements[start].op === 'loop');
    if (node.op === 'end') ends.set(blocks.pop() as number, place);
    return loops;
  });
  const last = new Map<Node, number>();
  const use = (node: Node, place: number): void => {
    for (const arg of node.args.filter(isNode)) {
      const defined = places.get(arg);
      const loop = loopsAt[place].find((start) => start > (defined ?? place));
      if (defined === undefined) use(arg, place);
      else last.set(arg, Math.max(last.get(arg) ?? 0, loop === undefined ? place : (ends.get(loop) as number)));
    }
  };
  statements.forEach(use);
  return last;
}

/** Numbers the variables. Few of them, used over and over, make the code smaller once it is compressed. */
export function allotVariables(statements: Program): Map<Node, number> {
  const last = lastUses(statements);
  const busyUntil: number[] = [];
  const variables = new Map<Node, number>();
  statements.forEach((node, place) => {
    if (isEffect(node)) return;
    const free = busyUntil.findIndex((until) => until <= place);
    const variable = free < 0 ? busyUntil.length : free;
    busyUntil[variable] = last.get(node) ?? place;
    variables.set(node, variable);
  });
  return variables;
}
