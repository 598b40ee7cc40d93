/** Gives the wide kernels a memory to run in: as WebAssembly SIMD where that is allowed, else as their JavaScript twins. */
import type { KernelLibrary, RowDescription } from '../../state/space.ts';

/** Runs over the bundles between two byte addresses. */
export type Kernel = (from: number, to: number) => void;

export interface KernelSet {
  readonly fields: number;
  readonly rows: readonly RowDescription[];
  readonly kernels: Record<string, Kernel>;
}

const PAGE_BYTES = 65536;
const LEAST_PAGES = 8;
const BASE_64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** `atob` is not part of the language, and some hosts lack it. */
function decode(text: string): Uint8Array<ArrayBuffer> {
  const values = new Uint8Array(128);
  for (let i = 0; i < BASE_64.length; i++) values[BASE_64.charCodeAt(i)] = i;
  const bytes = new Uint8Array((text.replace(/=+$/, '').length * 3) >> 2);
  for (let i = 0, at = 0; i < text.length; i += 4) {
    let bits = 0;
    for (let k = 0; k < 4; k++) bits = (bits << 6) | values[text.charCodeAt(i + k)];
    bytes[at++] = bits >> 16;
    bytes[at++] = bits >> 8;
    bytes[at++] = bits;
  }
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

export class KernelMemory {
  /** Both are replaced by `reserve`, as are the functions in each set's `kernels`. */
  floats: Float32Array = new Float32Array(0);
  ints: Int32Array = new Int32Array(0);
  readonly sets: Record<string, KernelSet>;
  private readonly module: WebAssembly.Module | null;

  constructor(library: KernelLibrary, module: WebAssembly.Module | null) {
    const sets = Object.entries(library.sets).map(([set, { fields, rows, kernels: twins }]): [string, KernelSet] => {
      const kernels = Object.entries(twins).map(([name, twin]): [string, Kernel] => [
        name,
        (from, to) => twin(this.floats, this.ints, from, to),
      ]);
      return [set, { fields, rows, kernels: Object.fromEntries(kernels) }];
    });
    this.sets = Object.fromEntries(sets);
    this.module = module;
  }

  /**
   * Makes room for so many floats, and forgets what the memory held. It takes a new memory rather than grow the old,
   * because once any buffer has been detached V8 checks every typed array in the program at every access.
   */
  reserve(floats: number): void {
    if (floats <= this.floats.length) return;
    const pages = Math.max(LEAST_PAGES, Math.ceil((1.5 * Float32Array.BYTES_PER_ELEMENT * floats) / PAGE_BYTES));
    const buffer = this.module ? this.instantiate(this.module, pages) : new ArrayBuffer(pages * PAGE_BYTES);
    this.floats = new Float32Array(buffer);
    this.ints = new Int32Array(buffer);
  }

  private instantiate(module: WebAssembly.Module, pages: number): ArrayBuffer {
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const { exports } = new WebAssembly.Instance(module, { env: { memory } });
    for (const [set, { kernels }] of Object.entries(this.sets)) {
      for (const name of Object.keys(kernels)) kernels[name] = exports[`${set}_${name}`] as Kernel;
    }
    return memory.buffer;
  }
}
