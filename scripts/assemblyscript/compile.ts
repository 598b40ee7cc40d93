/** Compiles the direct solver to WebAssembly with AssemblyScript. docs/architecture.md describes the subset that it is written in. */
import { readFileSync } from 'node:fs';
import type { Dimensions } from '../../src/math/layout.ts';
import { FLOAT_BYTES, HEADER, SCRATCH } from '../../src/solvers/fast/memory/layouts.ts';
import { Reach } from './reach.ts';
import { printStructs } from './structs.ts';

export const FLAGS = '-O3 --noAssert --runtime stub --use abort= --importMemory --noExportMemory';

const read = (name: string): string => readFileSync(new URL(name, import.meta.url), 'utf8');

/** The files that the compiler is to read, by their paths from `src`. `entryOf` gives the address that holds an array's. */
export function gatherSources(
  dimensions: Dimensions,
  leaves: readonly string[],
  entryOf: (place: string) => number,
): Map<string, string> {
  const own = ['entry.as', 'arrays.as'].map(read).join('\n');
  const declared = `${own} ${printStructs(dimensions, [], () => null)}`.matchAll(
    /@global[^(<{]* (?:class|function) (\w+)/g,
  );
  const provided = new Set([
    'int',
    'createTable',
    'linkColumns',
    'rowColumns',
    ...Array.from(declared, ([, name]) => name),
  ]);
  const reach = new Reach(new URL('../../src/', import.meta.url), provided);
  for (const [, names, path] of own.matchAll(/^import \{ (.*) \} from '\.\/(.*)';$/gm))
    for (const name of names.split(', ')) reach.follow(`${path}.ts`, name);
  const sources = reach.print();
  const code = [own, ...leaves, ...sources.values()].join('\n');
  const named = new Set(Array.from(code.matchAll(/\.(\w+)/g), ([, name]) => name));
  const structs = printStructs(dimensions, leaves, (owner, name) =>
    named.has(name) ? entryOf(`${owner}.${name}`) : null,
  );
  const bounds = `const SCRATCH: usize = ${FLOAT_BYTES * SCRATCH}, SCRATCH_END: usize = ${FLOAT_BYTES * HEADER};`;
  return sources.set('entry.ts', `${own}\n${structs}`).set('runtime.ts', `${bounds}\n${read('runtime.as')}`);
}

export async function compile(sources: ReadonlyMap<string, string>): Promise<Uint8Array> {
  const { default: asc } = await import('assemblyscript/asc');
  // 'rt/stub' is the allocator in AssemblyScript's own library that `--runtime stub` selects; runtime.as replaces its text.
  // To name ours in --runtime would bring a shadow stack at a fixed address.
  asc.libraryFiles['rt/stub'] = sources.get('runtime.ts') as string;
  let bytes: Uint8Array = new Uint8Array(0);
  const { error, stderr } = await asc.main(['entry.ts', '-o', 'out.wasm', '-t', 'out.wat', ...FLAGS.split(' ')], {
    readFile: (name) => sources.get(name.replace(/^\.\//, '')) ?? null,
    writeFile(_, contents) {
      if (typeof contents !== 'string') bytes = contents;
      else if (contents.includes('(data'))
        throw new Error('Compiled code has static data, such as a string or an array.');
    },
    listFiles: () => [],
  });
  if (error || `${stderr}`) throw new Error(`${stderr}` || error?.message);
  return bytes;
}
