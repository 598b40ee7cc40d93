import type { Leaves } from '../generated/leaves.ts';
import type { Dimensions } from '../math/layout.ts';
import type { ShapeTypes } from '../shapes/shape-type.ts';

/** Runs over the bundles between two byte addresses of one memory. */
export type JsKernel = (floats: Float32Array, ints: Int32Array, from: number, to: number) => void;

/** The fast solver's wide kernels, as the build printed them. */
export interface KernelLibrary {
  /** The WebAssembly module, in base 64. It exports each kernel as `set_kernel`. */
  readonly wasm: string;
  readonly sets: Readonly<
    Record<string, { readonly fields: number; readonly kernels: Readonly<Record<string, JsKernel>> }>
  >;
}

/** All that differs between 2D and 3D below the public interface. */
export interface Space {
  readonly dimensions: Dimensions;
  readonly shapeTypes: ShapeTypes;
  readonly leaves: Leaves;
  readonly kernels: KernelLibrary;
}
