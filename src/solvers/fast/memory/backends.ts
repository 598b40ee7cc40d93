/** Gives the wide kernels a memory to run in: as WebAssembly SIMD where that is allowed, else as their JavaScript fallbacks. */
import type { KernelLibrary } from '../../../state/kernel-library.ts';
import { FLOAT_BYTES } from './layouts.ts';

/** Runs over the bundles between two byte addresses. */
type Kernel = (from: number, to: number) => void;

/** A set of kernels, ready to run in one memory. */
export interface BoundKernels {
  readonly fields: number;
  readonly kernels: Record<string, Kernel>;
}

const PAGE_BYTES = 65536;
const LEAST_PAGES = 8;
/** V8 collects all garbage before it refuses a memory. So the wait before asking again doubles, up to so many steps. */
const LONGEST_WAIT = 1024;

export class KernelMemory {
  /** These three are replaced by `replace`, as are the functions in each set's `kernels`. */
  floats: Float32Array = new Float32Array(0);
  ints: Int32Array = new Int32Array(0);
  exports: WebAssembly.Exports | null = null;
  protected memory: WebAssembly.Memory | null = null;
  readonly sets: Record<string, BoundKernels>;
  protected readonly module: WebAssembly.Module | null;
  /** The same kernels in JavaScript. */
  private readonly fallbacks: KernelLibrary['sets'];
  private stepsRefused = 0;

  constructor(library: KernelLibrary, module: WebAssembly.Module | null) {
    const sets = Object.entries(library.sets).map(([name, set]) => [name, { ...set, kernels: { ...set.kernels } }]);
    this.sets = Object.fromEntries(sets);
    this.module = module;
    this.fallbacks = library.sets;
  }

  /**
   * Takes a new memory, of so many floats. The old is not grown,
   * because once any buffer has been detached V8 checks every typed array in the program at every access.
   */
  replace(floats: number): void {
    const pages = Math.max(LEAST_PAGES, Math.ceil((FLOAT_BYTES * floats) / PAGE_BYTES));
    this.bind(this.instantiate(pages) ?? new ArrayBuffer(pages * PAGE_BYTES));
  }

  /** Whether the fallbacks run only because the host gave no memory. */
  get isRefused(): boolean {
    return this.module !== null && this.exports === null && this.floats.length > 0;
  }

  /** To be called once a step. Returns whether a refused memory has now been given, and has replaced the stand-in. */
  protected askAgain(): boolean {
    if (!this.isRefused) return false;
    const steps = ++this.stepsRefused;
    const isDue = (steps & (steps - 1)) === 0 || steps % LONGEST_WAIT === 0;
    const buffer = isDue ? this.instantiate(this.floats.byteLength / PAGE_BYTES) : null;
    if (buffer) this.bind(buffer);
    return buffer !== null;
  }

  private bind(buffer: ArrayBuffer): void {
    this.floats = new Float32Array(buffer);
    this.ints = new Int32Array(buffer);
    for (const [set, { kernels }] of Object.entries(this.fallbacks)) {
      for (const [name, fallback] of Object.entries(kernels)) {
        this.sets[set].kernels[name] =
          (this.exports?.[`${set}_${name}`] as Kernel) ?? ((from, to) => fallback(this.floats, this.ints, from, to));
      }
    }
  }

  /** Null if there is no module, or the host has no more memories to give. The fallbacks then run. */
  private instantiate(pages: number): ArrayBuffer | null {
    this.exports = this.memory = null;
    if (!this.module) return null;
    try {
      const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
      this.exports = new WebAssembly.Instance(this.module, { env: { memory } }).exports;
      this.memory = memory;
      this.stepsRefused = 0;
      return memory.buffer;
    } catch {
      return null;
    }
  }
}
