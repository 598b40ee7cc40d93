/** Compiles the WebAssembly that the build embedded, once for each dimension. */

import { utf8fromString } from '@exodus/bytes/utf8.js';
import { type KernelLibrary, MODULES, type ModuleName, type PackedModules } from '../../../state/kernel-library.ts';
import { forSharedMemory } from './share.ts';

type Bytes = Uint8Array<ArrayBuffer>;

export function unpack({ text, unpacker, pages, sizes }: PackedModules): Bytes[] {
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const bytes = new Uint8Array(memory.buffer);
  bytes.set(utf8fromString(text));
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(unpacker)), { env: { memory } });
  let end = (exports.unpack as () => number)();
  return sizes.map((size) => {
    end += size;
    return bytes.slice(end - size, end);
  });
}

/** Null where they cannot run. */
const unpacked = new Map<PackedModules, Bytes[] | null>();
/** By their bytes: those for a memory that is not shared, and those for one that is. */
const modules = [0, 1].map(() => new Map<Bytes, WebAssembly.Module>());

/** Only where `compile` has given a module. Each of the others is compiled when it is first needed. */
export function compileModule({ wasm }: KernelLibrary, name: ModuleName, shared: boolean): WebAssembly.Module {
  const bytes = (unpacked.get(wasm) as Bytes[])[MODULES.indexOf(name)];
  const module = modules[+shared].get(bytes) ?? new WebAssembly.Module(shared ? forSharedMemory(bytes) : bytes);
  modules[+shared].set(bytes, module);
  return module;
}

/** Null where WebAssembly or its SIMD is missing or forbidden, and for as long as the host refuses memory. */
export function compile(library: KernelLibrary, shared = false): WebAssembly.Module | null {
  const { wasm } = library;
  try {
    if (!unpacked.has(wasm)) unpacked.set(wasm, unpack(wasm));
    return unpacked.get(wasm) ? compileModule(library, 'kernels', shared) : null;
  } catch (error) {
    // A host that refuses only shared memories can still run the other form.
    if (!(error instanceof RangeError || shared)) unpacked.set(wasm, null);
    return null;
  }
}
