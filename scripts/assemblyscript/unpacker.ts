/** Puts modules in the form in which they are shipped: one text, and a small module that unpacks it. */
import {
  COMMON_PHRASES,
  LAST_BASE,
  LEADING_BASE,
  NEXT_RARE,
  packPhrases,
  ZERO_DIGIT,
} from '../../src/lanes/pack-wasm.ts';
import {
  ACTION,
  bytesIn,
  LOCAL_TYPES,
  NUMBER_BYTES,
  NUMBER_LIMIT,
  phrasesOf,
  SIZE_BYTES,
} from '../../src/lanes/phrases.ts';
import { readWasm } from '../../src/lanes/read-wasm.ts';
import type { PackedModules } from '../../src/state/kernel-library.ts';
import { compile, readOwn } from './compile.ts';

const PAGE_BYTES = 65536;
const INT_BYTES = 4;
const ENTRY_BYTES = 5 * INT_BYTES;
/** For one type of local: two stacks. */
const SLOTS_BYTES = 2 * INT_BYTES * NUMBER_LIMIT;

export async function packModules(all: readonly Uint8Array[]): Promise<PackedModules> {
  const modules = all.map((bytes) => phrasesOf(readWasm(bytes)));
  const { text, orderStart, operandsStart, distinctPhrases, size } = packPhrases(modules.flat());
  // The addresses of what comes after the text. The phrases' bytes take less room than their stream.
  const ENTRIES = INT_BYTES * Math.ceil(text.length / INT_BYTES);
  const SLOTS = ENTRIES + ENTRY_BYTES * distinctPhrases;
  const PHRASE_BYTES = SLOTS + SLOTS_BYTES * LOCAL_TYPES.length;
  const OUTPUT = PHRASE_BYTES + orderStart;
  const constants = {
    ...{ ENTRIES, SLOTS, PHRASE_BYTES, OUTPUT, ENTRY_BYTES, SLOTS_BYTES, NUMBER_BYTES, SIZE_BYTES },
    ...{ ZERO_DIGIT, LAST_BASE, LEADING_BASE, COMMON_PHRASES, NEXT_RARE },
    ...Object.fromEntries(Object.entries(ACTION).map(([name, code]) => [`ACTION_${name.toUpperCase()}`, code])),
    PHRASES: distinctPhrases,
    ORDER_START: orderStart,
    OPERANDS_START: operandsStart,
  };
  const declarations = Object.entries(constants).map(([name, value]) => `const ${name} = ${value};`);
  const entry = `${declarations.join(' ')}${readOwn('unpack.as')}`;
  const unpacker = await compile(new Map().set('entry.ts', entry).set('runtime.ts', readOwn('runtime.as')));
  // It writes a few bytes past the modules' end.
  const pages = Math.ceil((OUTPUT + size) / PAGE_BYTES) + 1;
  return { text, unpacker: Array.from(unpacker), pages, sizes: modules.map(bytesIn) };
}
