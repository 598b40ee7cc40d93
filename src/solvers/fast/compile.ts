/** Compiles the WebAssembly that the build embedded, once for each dimension. */
import { type KernelLibrary, WASM_MASK } from '../../state/kernel-library.ts';

function decode(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i) ^ WASM_MASK;
  return bytes;
}

const modules = new Map<KernelLibrary, WebAssembly.Module | null>();

/** Null where WebAssembly or its SIMD is missing or forbidden. */
export function compile(library: KernelLibrary): WebAssembly.Module | null {
  if (!modules.has(library)) {
    try {
      modules.set(library, new WebAssembly.Module(decode(library.wasm)));
    } catch {
      modules.set(library, null);
    }
  }
  return modules.get(library) ?? null;
}
