/** Compiles the WebAssembly that the build embedded, once for each dimension. */
import { fromBase64 } from '@exodus/bytes/base64.js';
import { utf8fromString } from '@exodus/bytes/utf8.js';
import { inflateSync } from 'fflate/browser';
import type { KernelLibrary, PackedModule } from '../../../state/kernel-library.ts';

export function unpack({ text, unpacker, pages, size }: PackedModule): Uint8Array<ArrayBuffer> {
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const bytes = new Uint8Array(memory.buffer, 0, Math.max(size, text.length));
  bytes.set(utf8fromString(text));
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(unpacker)), { env: { memory } });
  (exports.unpack as () => void)();
  return bytes.subarray(0, size);
}

const directModules = new Map<KernelLibrary, WebAssembly.Module>();

/** Only where `compile` has given a module. It is put off until a world needs the direct solver. */
export function compileDirect(library: KernelLibrary): WebAssembly.Module {
  const module = directModules.get(library) ?? new WebAssembly.Module(inflateSync(fromBase64(library.direct)));
  directModules.set(library, module);
  return module;
}

const modules = new Map<KernelLibrary, WebAssembly.Module | null>();

/** Null where WebAssembly or its SIMD is missing or forbidden, and for as long as the host refuses memory. */
export function compile(library: KernelLibrary): WebAssembly.Module | null {
  if (!modules.has(library)) {
    try {
      modules.set(library, new WebAssembly.Module(unpack(library.wasm)));
    } catch (error) {
      if (!(error instanceof RangeError)) modules.set(library, null);
    }
  }
  return modules.get(library) ?? null;
}
