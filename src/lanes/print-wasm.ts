/** Prints wide kernels as one WebAssembly module, which imports its memory as `env.memory`. */
import binaryen from 'assemblyscript/binaryen';
import type { WideKernel } from './bundle.ts';
import { addKernel } from './print-simd.ts';

/** None of them changes a result, or reads a local before it is set. */
const OPTIMISATIONS = ['simplify-locals-nostructure', 'vacuum', 'simplify-locals-nostructure', 'vacuum'];

/** Each becomes an export of its name. */
export function printWasm(kernels: readonly WideKernel[]): Uint8Array {
  const module = binaryen.parseText('(module (import "env" "memory" (memory $0 0)))');
  module.setFeatures(binaryen.Features.SIMD128 | binaryen.Features.NontrappingFPToInt);
  for (const kernel of kernels) addKernel(module, kernel);
  for (const { name } of kernels) module.addFunctionExport(name, name);
  if (!module.validate()) throw new Error('The kernels do not make a valid WebAssembly module.');
  module.runPasses(OPTIMISATIONS);
  const bytes = module.emitBinary();
  module.dispose();
  return bytes;
}
