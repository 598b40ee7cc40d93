/** The form in which the build hands the fast solver its wide kernels. */

/** Runs over the bundles between two byte addresses of one memory. */
type JsKernel = (floats: Float32Array, ints: Int32Array, from: number, to: number) => void;

interface KernelTwins {
  readonly fields: number;
  readonly kernels: Readonly<Record<string, JsKernel>>;
}

/** A WebAssembly module in a form that compresses well. */
export interface PackedModule {
  /** In ASCII. */
  readonly text: string;
  /** A module whose `unpack` replaces the text, at the start of a memory of so many pages, with `size` bytes. */
  readonly unpacker: readonly number[];
  readonly pages: number;
  readonly size: number;
}

/** The fast solver's wide kernels, as the build printed them. */
export interface KernelLibrary {
  /** It exports each kernel as `set_kernel`, and the passes. */
  readonly wasm: PackedModule;
  /** The direct solver's module, deflated and in base 64. */
  readonly direct: string;
  /** The arrays whose addresses the passes and that module look up, in that order: a table or `work`, and a name there. */
  readonly directory: readonly (readonly [owner: string, name: string])[];
  readonly sets: Readonly<Record<string, KernelTwins>>;
}
