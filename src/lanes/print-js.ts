/** Prints programs as JavaScript: leaves and passes in float64, and wide kernels in float32 with the bits that SIMD gives. */
import type { WideKernel } from './bundle.ts';
import { isConstant, isEffect, isNode, type Lane, type Node, type Program } from './graph.ts';
import type { NamedPass } from './leaf.ts';

const INFIX: Partial<Record<Node['op'], string>> = {
  add: '+',
  sub: '-',
  mul: '*',
  div: '/',
  and: '&',
  or: '|',
  shift: '>>',
  less: '<',
  equal: '===',
};

/** Whether the printed form names an argument more than once, or must have it by name. */
const needsNames = ({ op }: Node): boolean => ['min', 'max', 'part', 'scatter', 'loop'].includes(op);

/** The nodes that can be written in the one place that uses them, because no effect comes between. */
function inlinable(program: Program, hoistArrays: boolean): Set<Node> {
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
      return isConstant(node) || effectsBefore.get(user) === effectsBefore.get(node);
    }),
  );
}

/** Exact forms of the commonest choices. The sign of a coordinate cannot be predicted, and a missed branch costs twenty operations. */
function withoutBranch({ op, args }: Node, [a, b]: readonly string[]): string | undefined {
  if ((op === 'min' || op === 'max') && args[1] === 0)
    return `(0.5 * (${a} ${op === 'max' ? '+' : '-'} Math.abs(${a})))`;
  const [then, otherwise] = args.slice(2) as number[];
  if (op !== 'ifLess' || !Number.isSafeInteger(then) || !Number.isSafeInteger(otherwise)) return undefined;
  const step = `${Math.abs(then - otherwise) === 1 ? '' : `${Math.abs(then - otherwise)} * `}+(${a} < ${b})`;
  return otherwise === 0 && then > 0 ? `(${step})` : `(${otherwise} ${then < otherwise ? '-' : '+'} ${step})`;
}

function printBody(program: Program, kind: 'leaf' | 'pass' | 'wide'): string {
  const float32 = kind === 'wide';
  const inline = inlinable(program, kind === 'pass');
  const names = new Map<Node, string>();
  const openBlocks: Node['op'][] = [];
  const round = (text: string): string => (float32 ? `round(${text})` : `(${text})`);
  const value = (lane: Lane): string =>
    isNode(lane) ? (names.get(lane) ?? print(lane)) : `(${float32 ? Math.fround(lane) : lane})`;

  function printControl(node: Node, [a, b]: readonly string[]): string {
    switch (node.op) {
      case 'exit':
        return `if (${a}) ${openBlocks.includes('loop') ? 'continue' : 'return'};`;
      case 'if':
        openBlocks.push('if');
        return `if (${a}) {`;
      case 'else':
        return '} else {';
      case 'loop': {
        const at = `v${names.size}`;
        names.set(node, at);
        openBlocks.push('loop');
        return `for (let ${at} = ${a}, ${at}Next = 0; ${at} !== ${b}; ${at} = ${at}Next) {`;
      }
      case 'next':
        return `${a}Next = ${b};`;
      default:
        openBlocks.pop();
        return '}';
    }
  }

  function print(node: Node): string {
    const [a, b, c, d] = node.args.map(value);
    const field = `floats[at + ${4 * node.index}]`;
    const record = `((ints[at + ${4 * node.index}] >> 2) + ${4 * node.quad})`;
    const plain = float32 ? undefined : withoutBranch(node, [a, b]);
    if (plain) return plain;
    switch (node.op) {
      case 'add':
      case 'sub':
      case 'mul':
      case 'div':
      case 'and':
      case 'or':
      case 'shift':
        return round(`${a} ${INFIX[node.op]} ${b}`);
      case 'less':
      case 'equal':
        return `(+(${a} ${INFIX[node.op]} ${b}))`;
      case 'min':
        return `(${b} < ${a} ? ${b} : ${a})`;
      case 'max':
        return `(${a} < ${b} ? ${b} : ${a})`;
      case 'neg':
        return `(-${a})`;
      case 'abs':
        return `Math.abs(${a})`;
      case 'sqrt':
        return round(`Math.sqrt(${a})`);
      case 'ifLess':
        return `(${a} < ${b} ? ${c} : ${d})`;
      case 'field':
      case 'constantField':
        return field;
      case 'uniform':
        return `floats[${node.index}]`;
      case 'gather':
        return record;
      case 'part':
        return `floats[${a}${node.index > 0 ? ` + ${node.index}` : ''}]`;
      case 'store':
        return `${field} = ${a};`;
      case 'scatter':
        return `{ const to = ${record}; ${node.args.map((arg, i) => `floats[to${i > 0 ? ` + ${i}` : ''}] = ${value(arg)};`).join(' ')} }`;
      case 'read':
      case 'given':
      case 'array':
        return node.place;
      case 'write':
        return `${node.place} = ${a};`;
      case 'load':
        return `${a}[${b}]`;
      case 'save':
        return `${a}[${b}] = ${c};`;
      default:
        return printControl(node, [a, b]);
    }
  }

  const lines: string[] = [];
  const define = (node: Node): void => {
    lines.push(`const v${names.size} = ${print(node)};`);
    names.set(node, `v${names.size}`);
  };
  for (const node of program) {
    if (isEffect(node)) lines.push(print(node));
    else if (node.op !== 'part' && !inline.has(node)) define(node);
    // A gather happens where it stands, so its parts are read there too.
    if (node.op === 'gather') program.filter((part) => part.args[0] === node).forEach(define);
  }
  return lines.join('\n');
}

/** The source of one method of an object literal. */
export function printLeaf(name: string, parameters: string, program: Program): string {
  return `${name}(${parameters}): void {\n${printBody(program, 'leaf')}\n}`;
}

/** The same. Its arrays are the columns of the tables of `state`, and those of `work`. */
export function printPass({ name, program }: NamedPass): string {
  const owners = new Set(program.flatMap(({ op, place }) => (op === 'array' ? [place.split('.')[0]] : [])));
  const from = (owner: string): string => (owner === 'floats' || owner === 'ints' ? 'work' : 'state');
  const taken = [...owners].map((owner) => (owner === 'work' ? '' : `const ${owner} = ${from(owner)}.${owner};\n`));
  return `${name}(state, work): void {\n${taken.join('')}${printBody(program, 'pass')}\n}`;
}

/** The source of a function declaration. It needs `round`, which is `Math.fround`, in scope. */
export function printKernel({ name, fields, program }: WideKernel): string {
  return `function ${name}(floats: Float32Array, ints: Int32Array, from: number, to: number): void {
for (let bundle = from >> 2; bundle < to >> 2; bundle += ${4 * fields}) for (let at = bundle; at < bundle + 4; at++) {
${printBody(program, 'wide')}
}}`;
}
