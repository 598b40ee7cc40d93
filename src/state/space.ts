import type { Leaves } from '../generated/leaves.ts';
import type { Dimensions } from '../math/layout.ts';
import type { Difference } from '../shapes/difference.ts';
import type { ShapeTypes } from '../shapes/shape-type.ts';

/** Runs over the bundles between two byte addresses of one memory. */
export type JsKernel = (floats: Float32Array, ints: Int32Array, from: number, to: number) => void;

export const NO_FIELD = -1;
/** A number of a bundle: a factor times a field, or with `NO_FIELD` the factor alone. */
export type Source = readonly [factor: number, field: number];

export type RowRole = 'normal' | 'friction' | 'part';

/** Where a constraint row is among the fields of its bundle. */
export interface RowDescription {
  readonly role: RowRole;
  readonly force: number;
  /** For A and then B: its factor on each number of their velocities, and what a unit force adds to each. */
  readonly measure: readonly Source[];
  readonly effect: readonly Source[];
  /** The linear numbers of `effect` are yet to be multiplied by these. */
  readonly slides: readonly Source[];
  /** What its role needs to say which speed it aims at. */
  readonly numbers: readonly Source[];
}

export interface KernelTwins {
  readonly fields: number;
  readonly rows: readonly RowDescription[];
  readonly kernels: Readonly<Record<string, JsKernel>>;
}

/** The fast solver's wide kernels, as the build printed them. */
export interface KernelLibrary {
  /** The WebAssembly module, in base 64. It exports each kernel as `set_kernel`. */
  readonly wasm: string;
  readonly sets: Readonly<Record<string, KernelTwins>>;
}

/** All that differs between 2D and 3D below the public interface. */
export interface Space {
  readonly dimensions: Dimensions;
  readonly shapeTypes: ShapeTypes;
  readonly leaves: Leaves;
  /** Finds the least way out for two convex cores that overlap. */
  readonly penetrate: (difference: Difference) => void;
  readonly kernels: KernelLibrary;
}
