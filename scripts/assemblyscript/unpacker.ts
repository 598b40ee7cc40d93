/** Puts modules in the form in which they are shipped: one text, and a small module that unpacks it. */
import { LAST_BASE, LEADING_BASE, packPhrases, ZERO_DIGIT } from '../../src/lanes/pack-wasm.ts';
import { ACTION, bytesIn, LOCAL_TYPES, OPERAND_BYTES, OPERAND_LIMIT, phrasesOf } from '../../src/lanes/phrases.ts';
import { readWasm } from '../../src/lanes/read-wasm.ts';
import type { PackedModules } from '../../src/state/kernel-library.ts';
import { compile, readOwn } from './compile.ts';

const PAGE_BYTES = 65536;
const INT_BYTES = 4;

/** The first is that of the kernels. */
export async function packModules(all: readonly Uint8Array[]): Promise<PackedModules> {
  const modules = all.map((bytes, i) => phrasesOf(readWasm(bytes), i === 0));
  const { text, streams, distinctPhrases, size } = packPhrases(modules.flat());
  // The addresses of the tables, which come after the text and what replaces it.
  const NUMBERS = INT_BYTES * Math.ceil(Math.max(size, text.length) / INT_BYTES);
  const ENTRIES = NUMBERS + INT_BYTES * streams.end;
  const OFFSETS = ENTRIES + INT_BYTES * distinctPhrases;
  const LOCALS = OFFSETS + INT_BYTES * distinctPhrases;
  const constants = {
    ...{ NUMBERS, ENTRIES, OFFSETS, LOCALS, ZERO_DIGIT, LAST_BASE, LEADING_BASE, OPERAND_BYTES, OPERAND_LIMIT },
    ...Object.fromEntries(Object.entries(ACTION).map(([name, code]) => [`ACTION_${name.toUpperCase()}`, code])),
    TEXT_LENGTH: text.length,
    PHRASES: distinctPhrases,
    ORDER_START: streams.order,
    RANKS_START: streams.locals,
    STEPS_START: streams.steps,
  };
  const declarations = Object.entries(constants).map(([name, value]) => `const ${name} = ${value};`);
  const entry = `${declarations.join(' ')}${readOwn('unpack.as')}`;
  const unpacker = await compile(new Map().set('entry.ts', entry).set('runtime.ts', readOwn('runtime.as')));
  const pages = Math.ceil((LOCALS + INT_BYTES * LOCAL_TYPES.length * OPERAND_LIMIT) / PAGE_BYTES);
  return { text, unpacker: Array.from(unpacker), pages, sizes: modules.map(bytesIn) };
}
