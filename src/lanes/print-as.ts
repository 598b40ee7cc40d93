/** Prints a leaf as an AssemblyScript method, which gives the bits that its JavaScript does. */
import { isEffect, isNode, type Lane, type Node, type Program } from './graph.ts';
import { inTwos, isTwo, splitIndex, type Two } from './twos.ts';

const INFIX: Partial<Record<Node['op'], string>> = { add: '+', sub: '-', mul: '*', div: '/' };

const typeOf = (array: Lane): string => (array as Node).element.replace(/^(\w)\D*/, (_, kind) => kind.toLowerCase());

export function printMethod(name: string, parameters: string, program: Program): string {
  // A leaf that branches has more arrays than there are registers, and may need few of them. So it looks each up at each use.
  const branches = program.some(({ op }) => op === 'if');
  const names = new Map(program.map((node, i) => [node, branches && node.op === 'array' ? node.place : `n${i}`]));
  const integers = new Set<Node>();
  const isWhole = (lane: Lane): boolean => (isNode(lane) ? integers.has(lane) : Object.is(lane, lane | 0));
  const value = (lane: Lane): string =>
    isNode(lane) ? (names.get(lane) as string) : `(${isWhole(lane) ? lane : lane.toExponential()})`;
  const real = (lane: Lane): string => (isWhole(lane) ? `<f64>${value(lane)}` : value(lane));

  /** The arguments of a load or store. A constant part of the index goes in the instruction, where it costs nothing. */
  function addressOf(array: Lane, index: Lane, stored?: string): string {
    const [rest, offset] = splitIndex(index);
    const bytes = `sizeof<${typeOf(array)}>()`;
    const address = `addressOf$(${value(array)}, <i32>${value(rest)}, ${offset})`;
    return [address, ...(stored ? [stored] : []), `${offset} * ${bytes}`].join(', ');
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
      case 'equal':
        return `oneIf(${args.map(args.every(isWhole) ? value : real).join(op === 'less' ? ' < ' : ' == ')})`;
      case 'and':
      case 'or':
        return `<i32>${value(args[0])} ${op === 'and' ? '&' : '|'} <i32>${value(args[1])}`;
      case 'if':
        return `if (${value(args[0])}) {`;
      case 'else':
        return '} else {';
      case 'end':
        return '}';
      case 'ifLess':
        return `ifLess$(${a}, ${b}, ${c}, ${d})`;
      default:
        throw new Error(`The compiled leaf ${name} cannot ${op}.`);
    }
  }

  const steps: (Node | Two)[] = branches ? program.filter(({ op }) => op !== 'array') : inTwos(program);

  function printTwo(two: Two): string {
    const { kind, low } = two;
    const [own, a, b] = [two, ...two.args].map((each) => `w${steps.indexOf(each)}`);
    const [array, index] = isNode(low) ? low.args : [];
    if (kind === 'save') return `v128.store(${addressOf(array, index, a)});`;
    if (kind === 'sum') return `const ${value(low)} = f64x2.extract_lane(${a}, 0) + f64x2.extract_lane(${a}, 1);`;
    if (kind === 'load') return `const ${own} = v128.load(${addressOf(array, index)});`;
    return `const ${own} = f64x2.${kind}(${kind === 'splat' ? real(low) : `${a}, ${b}`});`;
  }

  const lines = steps.map((node) => {
    if (isTwo(node)) return printTwo(node);
    const { op, args } = node;
    const whole =
      op === 'load'
        ? /Int/i.test((args[0] as Node).element)
        : ['given', 'less', 'equal', 'and', 'or'].includes(op) ||
          (['add', 'sub', 'mul'].includes(op) && args.every(isWhole));
    if (whole) integers.add(node);
    return `${isEffect(node) ? '' : `const ${names.get(node)} = `}${print(node, whole)};`;
  });
  const typed = parameters
    .replaceAll('number', 'i32')
    .replace(/(?<=Float\d+|Int32)Array/g, 'Column')
    .replaceAll('XYZ', 'Vec');
  return `${name}(${typed}): void {\n${lines.join('\n')}\n}`;
}
