/** Prints programs as JavaScript: leaves in float64, and wide kernels in float32 with the bits that SIMD gives. */
import type { WideKernel } from './bundle.ts';
import { isEffect, isNode, type Lane, type Node, type Program } from './graph.ts';
import { DECLARATION, type Draft } from './naming.ts';
import { inlinable, livesOf } from './variables.ts';

const INFIX: Partial<Record<Node['op'], string>> = {
  add: '+',
  sub: '-',
  mul: '*',
  div: '/',
  and: '&',
  or: '|',
  less: '<',
  equal: '===',
};

/** Exact forms of the commonest choices. The sign of a coordinate cannot be predicted, and a missed branch costs twenty operations. */
function withoutBranch({ op, args }: Node, [a, b]: readonly string[]): string | undefined {
  if ((op === 'min' || op === 'max') && args[1] === 0)
    return `(0.5 * (${a} ${op === 'max' ? '+' : '-'} Math.abs(${a})))`;
  const [then, otherwise] = args.slice(2) as number[];
  if (op !== 'ifLess' || !Number.isSafeInteger(then) || !Number.isSafeInteger(otherwise)) return undefined;
  const step = `${Math.abs(then - otherwise) === 1 ? '' : `${Math.abs(then - otherwise)} * `}+(${a} < ${b})`;
  return otherwise === 0 && then > 0 ? `(${step})` : `(${otherwise} ${then < otherwise ? '-' : '+'} ${step})`;
}

const plus = (offset: number): string => (offset > 0 ? ` + ${offset}` : '');

/** Joins `a = …; place = a;` into `place = a = …;`. */
const chainStores = (text: string): string =>
  text.replace(/^(\$\d+) = (.*)\n([^=\n]*) = \1;$/gm, (both, name, value, place) =>
    /^\$\d+$/.test(place) || place.match(/\$\d+/g)?.includes(name) ? both : `${place} = ${name} = ${value}`,
  );

/** Reaches each field by a step from the one before, so that rows that do the same to their own fields read the same. */
function stepThroughFields(text: string): string {
  let at = 0;
  return text.replace(/f\[i \+ (\d+)\]/g, (_, offset, place) => {
    const step = offset - at;
    // What follows a question mark may not be evaluated.
    const moves = text.lastIndexOf('?', place) <= text.lastIndexOf('\n', place);
    if (moves) at += step;
    return step === 0 ? 'f[j]' : `f[j ${step < 0 ? '-' : '+'}${moves ? '=' : ''} ${Math.abs(step)}]`;
  });
}

function printBody(program: Program, kind: 'leaf' | 'wide'): Omit<Draft, 'parameters'> {
  const float32 = kind === 'wide';
  const inline = inlinable(program);
  // A gather happens where it stands, so its parts are read there too.
  const partsOf = (node: Node): Node[] =>
    node.op === 'gather' ? program.filter((part) => part.args[0] === node).sort((a, b) => a.index - b.index) : [];
  const statements = program.flatMap((node) =>
    node.op === 'part' || inline.has(node) ? [] : [node, ...partsOf(node)],
  );
  const lives = livesOf(statements);
  const names = new Map([...lives.keys()].map((node, value) => [node, `$${value}`]));
  const round = (text: string): string => (float32 ? `r(${text})` : `(${text})`);
  const value = (lane: Lane): string =>
    isNode(lane) ? (names.get(lane) ?? print(lane)) : `(${float32 ? Math.fround(lane) : lane})`;

  function print(node: Node): string {
    const [a, b, c, d] = node.args.map(value);
    const field = `f[i + ${4 * node.index}]`;
    const record = `((n[i${plus(4 * node.index)}] >> 2)${plus(4 * node.quad)})`;
    const plain = float32 ? undefined : withoutBranch(node, [a, b]);
    if (plain) return plain;
    switch (node.op) {
      case 'add':
      case 'sub':
      case 'mul':
      case 'div':
      case 'and':
      case 'or':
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
        return `f[${node.index}]`;
      case 'gather':
        return record;
      case 'part':
        return `f[${a}${plus(node.index)}]`;
      case 'store':
        return `${field} = ${a};`;
      case 'scatter':
        return `to = ${record}; ${node.args.map((arg, i) => `f[to${plus(i)}] = ${value(arg)};`).join(' ')}`;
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
      case 'exit':
        return `if (${a}) return;`;
      case 'if':
        return `if (${a}) {`;
      case 'else':
        return '} else {';
      default:
        return '}';
    }
  }

  const lines = statements.map((node) => (isEffect(node) ? print(node) : `${names.get(node)} = ${print(node)};`));
  return { text: `${DECLARATION}\n${chainStores(lines.join('\n'))}`, lives: [...lives.values()] };
}

/** One method of an object literal. */
export function printLeaf(name: string, parameters: string, program: Program): Draft {
  const { text, lives } = printBody(program, 'leaf');
  return { text: `${name}(${parameters}): void {\n${text}\n}`, lives, parameters: parameters.split(',').length };
}

/**
 * A function declaration. It needs `Math.fround` in scope as `r`; its names are short because there is much of it to parse. A lane
 * whose first field is 0 holds nothing, and is passed over.
 */
export function printKernel({ name, fields, program }: WideKernel): Draft {
  const { text, lives } = printBody(program, 'wide');
  const source = `function ${name}(f: Float32Array, n: Int32Array, from: number, end: number): void {
for (let i = from >> 2, to = 0; i < end >> 2; i += (i & 3) < 3 ? 1 : ${4 * fields - 3}) {
if (n[i] === 0) continue;
let j = i;
${stepThroughFields(text)}
}}`;
  return { text: source, lives, parameters: 0 };
}
