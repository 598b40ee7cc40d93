/** Prints a leaf as an AssemblyScript method, which gives the bits that its JavaScript does. */
import { isEffect, isNode, type Lane, type Node, type Program } from './graph.ts';

const INFIX: Partial<Record<Node['op'], string>> = { add: '+', sub: '-', mul: '*', div: '/' };

const typeOf = (array: Lane): string => (array as Node).element.replace(/^(\w)\D*/, (_, kind) => kind.toLowerCase());

export function printMethod(name: string, parameters: string, program: Program): string {
  const names = new Map(program.map((node, i) => [node, `v${i}`]));
  const integers = new Set<Node>();
  const isWhole = (lane: Lane): boolean => (isNode(lane) ? integers.has(lane) : Object.is(lane, lane | 0));
  const value = (lane: Lane): string =>
    isNode(lane) ? (names.get(lane) as string) : `(${isWhole(lane) ? lane : lane.toExponential()})`;
  const real = (lane: Lane): string => (isWhole(lane) ? `<f64>${value(lane)}` : value(lane));

  /** The arguments of a load or store. A constant part of the index goes in the instruction, where it costs nothing. */
  function addressOf(array: Lane, index: Lane, stored?: string): string {
    const terms = isNode(index) && index.op === 'add' ? index.args : [];
    const offset = terms.find((term) => !isNode(term) && term > 0);
    const bytes = `sizeof<${typeOf(array)}>()`;
    const rest = offset === undefined ? index : (terms.find(isNode) as Node);
    const address = `changetype<usize>(${value(array)}) + <usize>${value(rest)} * ${bytes}`;
    return [address, ...(stored ? [stored] : []), `${offset ?? 0} * ${bytes}`].join(', ');
  }

  function print({ op, args, place }: Node, whole: boolean): string {
    const [a, b, c, d] = args.map(whole ? value : real);
    switch (op) {
      case 'given':
      case 'array':
        return place;
      case 'read':
        return `<f64>${place}`;
      case 'write':
        return `${place} = like(${place}, ${a})`;
      case 'exit':
        return `if (${value(args[0])}) return`;
      case 'load':
        return `<${whole ? 'i32' : 'f64'}>load<${typeOf(args[0])}>(${addressOf(args[0], args[1])})`;
      case 'save':
        return `store<${typeOf(args[0])}>(${addressOf(args[0], args[1], `<${typeOf(args[0])}>${value(args[2])}`)})`;
      case 'add':
      case 'sub':
      case 'mul':
      case 'div':
        return `${a} ${INFIX[op]} ${b}`;
      case 'min':
        return args[1] === 0 ? `0.5 * (${a} - abs(${a}))` : `pmin$(${a}, ${b})`;
      case 'max':
        return args[1] === 0 ? `0.5 * (${a} + abs(${a}))` : `pmax$(${a}, ${b})`;
      case 'neg':
        return `-${a}`;
      case 'abs':
      case 'sqrt':
        return `${op}(${a})`;
      case 'less':
        return `oneIf(${real(args[0])} < ${real(args[1])})`;
      case 'ifLess':
        return `ifLess$(${a}, ${b}, ${c}, ${d})`;
      default:
        throw new Error(`The compiled leaf ${name} cannot ${op}.`);
    }
  }

  const lines = program.map((node) => {
    const { op, args } = node;
    const whole =
      op === 'load'
        ? /Int/i.test((args[0] as Node).element)
        : op === 'given' || op === 'less' || (['add', 'sub', 'mul'].includes(op) && args.every(isWhole));
    if (whole) integers.add(node);
    return `${isEffect(node) ? '' : `const ${names.get(node)} = `}${print(node, whole)};`;
  });
  const typed = parameters
    .replaceAll('number', 'i32')
    .replace(/(?<=Float\d+)Array/g, 'Column')
    .replaceAll('XYZ', 'Vec');
  return `${name}(${typed}): void {\n${lines.join('\n')}\n}`;
}
