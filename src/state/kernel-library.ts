/** The form in which the build hands the fast solver its wide kernels. */

/** Runs over the bundles between two byte addresses of one memory. */
type JsKernel = (floats: Float32Array, ints: Int32Array, from: number, to: number) => void;

interface KernelTwins {
  readonly fields: number;
  readonly kernels: Readonly<Record<string, JsKernel>>;
}

export const MODULES = ['kernels', 'direct', 'narrow'] as const;
export type ModuleName = (typeof MODULES)[number];

/** WebAssembly modules in a form that compresses well. */
export interface PackedModules {
  /** In ASCII. */
  readonly text: string;
  /** A module whose `unpack` finds the text at the start of a memory of so many pages. It returns where it left modules of these `sizes`. */
  readonly unpacker: readonly number[];
  readonly pages: number;
  readonly sizes: readonly number[];
}

/** How compiled code lays out the objects of a class. A field's type is `f64`, `i32`, `bool`, or that of a layout or of a list's items. */
export interface ObjectLayout {
  readonly id: number;
  readonly bytes: number;
  readonly fields: readonly (readonly [name: string, offset: number, type: string])[];
}

/** The fast solver's wide kernels, as the build printed them. */
export interface KernelLibrary {
  /** The `MODULES`. The first exports each kernel as `set_kernel`. */
  readonly wasm: PackedModules;
  /** Of the objects that the narrow phase reads, by their types' names; and those names for the classes of geometry. */
  readonly layouts: Readonly<Record<string, ObjectLayout>>;
  readonly geometries: ReadonlyMap<unknown, string>;
  /** That module also exports the phases, by these names. It imports the hosted functions, which first take so many objects. */
  readonly phases: ReadonlyMap<unknown, string>;
  readonly hosted: Readonly<Record<string, readonly [hosted: unknown, objects: number]>>;
  /** The arrays whose addresses those modules look up, in that order: a table or `work`, and a name there. */
  readonly directory: readonly (readonly [owner: string, name: string])[];
  readonly sets: Readonly<Record<string, KernelTwins>>;
}
