/** Compiles parts of the engine to WebAssembly with AssemblyScript. docs/architecture.md describes the subset that they are written in. */
import { readFileSync } from 'node:fs';
import type { Program } from 'assemblyscript';
import type { Dimensions } from '../../src/math/layout.ts';
import { build } from './checked.ts';
import { Reach } from './reach.ts';
import { type Directory, printStructs } from './structs.ts';

/** The last passes give each value a local of its own, which packs better. Packing then has them share again. */
export const FLAGS =
  '-O3 --runPasses ssa-nomerge,vacuum --enable simd --noAssert --runtime stub --use abort= --importMemory --noExportMemory';

export const readOwn = (name: string): string => readFileSync(new URL(name, import.meta.url), 'utf8');

export const readArrays = (): string => `@lazy const CHECKED = ${build.checked};\n${readOwn('arrays.as')}`;

const membersOf = (code: string): string[] => Array.from(code.matchAll(/(?<=\.)\w+|new \w+/g), ([name]) => name);

/**
 * The files that the compiler is to read, by their paths from `src`. A line of the `entry` may end by saying which dimension it is for.
 * `leaves` print themselves by name, and `entryOf` gives the address that holds an array's.
 */
export function gatherSources(
  entry: string,
  dimensions: Dimensions,
  leaves: ReadonlyMap<string, () => string>,
  entryOf: (place: string) => number,
): Map<string, string> {
  const own = [readOwn('state.as'), entry, readArrays(), readOwn('furthest.as'), readOwn('boxes.as')]
    .join('\n')
    .replace(new RegExp(`^.*// In ${5 - dimensions}D\\.$`, 'gm'), '');
  const declared = `${own} ${printStructs(dimensions, [], () => null)}`.matchAll(
    /@global[^(<{\n]*? (?:class|function|type|const) (\w+)/g,
  );
  const provided = new Set([
    'createTable',
    'linkColumns',
    'rowColumns',
    'rollerColumns',
    ...Array.from(declared, ([, name]) => name),
  ]);
  const reach = new Reach(new URL('../../src/', import.meta.url), provided);
  for (const [, names, path] of own.matchAll(/^import \{ (.*) \} from '\.\/(.*)';/gm))
    for (const name of names.split(', ')) reach.follow(`${path}.ts`, name.split(' ')[0]);
  for (const member of membersOf(own)) reach.mention(member);
  const methods = new Map<string, string>();
  for (const member of reach.members) {
    const method = leaves.get(member)?.();
    if (method) methods.set(member, method);
    for (const used of membersOf(method ?? '')) reach.mention(used);
  }
  const files = reach.print();
  const code = [...files.values()].join('\n');
  // A leaf that has one caller costs no room there.
  const printed = Array.from(methods, ([name, method]) =>
    code.split(`.${name}(`).length === 2 ? `@inline ${method}` : method,
  );
  const ownLists = Array.from(entry.matchAll(/\bwork\.(\w+) = /g), ([, name]) => name);
  const directory: Directory = (owner, name) => (reach.members.has(name) ? entryOf(`${owner}.${name}`) : null);
  const structs = printStructs(dimensions, printed, directory, ownLists);
  return files.set('entry.ts', `${own}\n${structs}`).set('runtime.ts', readOwn('runtime.as'));
}

export async function compile(
  sources: ReadonlyMap<string, string>,
  inspect?: (program: Program) => void,
): Promise<Uint8Array> {
  const { default: asc } = await import('assemblyscript/asc');
  // 'rt/stub' is the compiler's name for the allocator that `--runtime stub` selects: std/assembly/rt/stub.ts in the
  // assemblyscript package. 'runtime.ts' is the key under which `gatherSources` gives runtime.as, which replaces it.
  // To name ours in --runtime would bring a shadow stack at a fixed address.
  asc.libraryFiles['rt/stub'] = sources.get('runtime.ts') as string;
  let bytes: Uint8Array = new Uint8Array(0);
  class Inspector {
    declare readonly program: Program;
    afterCompile(): void {
      inspect?.(this.program);
    }
  }
  const { error, stderr } = await asc.main(['entry.ts', '-o', 'out.wasm', '-t', 'out.wat', ...FLAGS.split(' ')], {
    readFile: (name) => sources.get(name.replace(/^\.\//, '')) ?? null,
    writeFile(_, contents) {
      if (typeof contents !== 'string') bytes = contents;
      else if (contents.includes('(data'))
        throw new Error('Compiled code has static data, such as a string or an array.');
    },
    listFiles: () => [],
    transforms: [Inspector as never],
  });
  if (error || `${stderr}`) throw new Error(`${stderr}` || error?.message);
  return bytes;
}
