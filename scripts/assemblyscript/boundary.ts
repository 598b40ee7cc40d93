/**
 * The functions at which a step passes between JavaScript and compiled code, by the tags in their doc comments. JavaScript calls a
 * `@phase`, and compiled code calls one that is `@hosted`. Each takes the state, perhaps the workspace, and then whole numbers.
 */
import { readdirSync, readFileSync } from 'node:fs';
import type { ESTree } from 'rolldown/utils';
import { hasTag, type Node, parse } from './syntax.ts';

export interface Crossing {
  readonly name: string;
  /** Of its file, from `src`. */
  readonly path: string;
  /** How many of its parameters are objects, and how many are `int`. */
  readonly objects: number;
  readonly integers: number;
  readonly returns: string;
}

const source = new URL('../../src/', import.meta.url);
const MOST_INTEGERS = 4;

export function describeCrossing(path: string, text: string, node: ESTree.Function): Crossing {
  const typeOf = (annotation: Node): string => text.slice(annotation.start, annotation.end).replace(': ', '');
  const types = node.params.map((parameter) => typeOf((parameter as ESTree.BindingIdentifier).typeAnnotation as never));
  const [name, integers] = [node.id?.name as string, types.filter((type) => type === 'int').length];
  const returns = typeOf(node.returnType as Node);
  if (
    !/^State(,Workspace|,Runner)?(,int)*:(void|int|boolean|number)$/.test(`${types}:${returns}`) ||
    integers > MOST_INTEGERS
  )
    throw new Error(`src/${path}: ${name} has a parameter or a result that cannot cross to compiled code.`);
  return { name, path, objects: types.length - integers, integers, returns };
}

export function findCrossings(tag: 'phase' | 'hosted'): Crossing[] {
  const paths = readdirSync(source, { recursive: true, encoding: 'utf8' }).map((path) => path.replaceAll('\\', '/'));
  return paths.sort().flatMap((path) => {
    const text = /^(?!generated).*\.ts$/.test(path) ? readFileSync(new URL(path, source), 'utf8') : '';
    return (text.includes(`@${tag}`) ? parse(text).body : []).flatMap((node) =>
      node.type === 'ExportNamedDeclaration' &&
      node.declaration?.type === 'FunctionDeclaration' &&
      hasTag(text, node, tag)
        ? [describeCrossing(path, text, node.declaration)]
        : [],
    );
  });
}

const argumentsOf = ({ objects, integers }: Crossing): string[] => [
  ...['state', 'workspace'].slice(0, objects),
  ...['a', 'b', 'c', 'd'].slice(0, integers),
];

/** A worker's call ends with its `thread`. The caller's also gives the bytes between which a `Scratch` may lie. */
export const printPhase = (phase: Crossing): string =>
  [
    `import { ${phase.name} as ${phase.name}$ } from './${phase.path.slice(0, -3)}';`,
    `export function ${phase.name}(a: i32, b: i32, c: i32, d: i32, thread: i32, from: usize, to: usize): ${phase.returns.replace(/^int/, 'i32')} {`,
    `enterPhase(from, to); ${phase.returns === 'void' ? '' : 'return '}${phase.name}$(${argumentsOf(phase)}); }`,
  ].join('\n');

/** On one line, in place of the function's own code. The imports have only two types, since the host compiles a wrapper for each. */
export function printHosted(hosted: Crossing): string {
  const { name, objects } = hosted;
  const returns = hosted.returns.replace(/^int/, 'i32');
  const all = argumentsOf(hosted).map((each, i) => `${each}: ${i < objects ? ['State', 'Workspace'][i] : 'i32'}`);
  const call = `${name}$(${[...argumentsOf(hosted).slice(objects), 0, 0, 0, 0].slice(0, MOST_INTEGERS)})`;
  const [type, body] = returns === 'void' ? ['void', call] : ['f64', `return <${returns}>${call}`];
  const declaration = `declare function ${name}$(a: i32, b: i32, c: i32, d: i32): ${type}`;
  return `@external('host', '${name}') ${declaration}; export function ${name}(${all}): ${returns} { ${body}; }`;
}

/** The parts of the `KernelLibrary` that list them. */
export const printCrossings = (phases: readonly Crossing[], hosted: readonly Crossing[]): string[] => [
  ...[...phases, ...hosted].map(({ name, path }) => `import { ${name} } from '../${path}';`),
  `export const phases: KernelLibrary['phases'] = new Map<unknown, string>([${phases.map(({ name }) => `[${name}, '${name}']`)}]);`,
  `export const hosted: KernelLibrary['hosted'] = { ${hosted.map(({ name, objects }) => `${name}: [${name}, ${objects}]`)} };`,
];
