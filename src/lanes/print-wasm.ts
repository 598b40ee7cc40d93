/** Prints wide kernels and passes as one WebAssembly module, which imports its memory as `env.memory`. */
import binaryen from 'binaryen';
import type { WideKernel } from './bundle.ts';
import { addPass, type Directory } from './print-pass.ts';
import { addKernel } from './print-simd.ts';
import type { NamedPass } from './scalar.ts';

/** None of them changes a result. */
const OPTIMISATIONS = ['simplify-locals', 'vacuum', 'simplify-locals', 'vacuum', 'coalesce-locals', 'reorder-locals'];

/** Each becomes an export of its name. */
export function printWasm(
  kernels: readonly WideKernel[],
  passes: readonly NamedPass[],
  directory: Directory,
): Uint8Array {
  const module = binaryen.parseText('(module (import "env" "memory" (memory $0 0)))');
  module.setFeatures(binaryen.Features.SIMD128 | binaryen.Features.NontrappingFPToInt);
  for (const kernel of kernels) addKernel(module, kernel);
  for (const pass of passes) addPass(module, pass, directory);
  for (const { name } of [...kernels, ...passes]) module.addFunctionExport(name, name);
  if (!module.validate()) throw new Error('The kernels do not make a valid WebAssembly module.');
  module.runPasses(OPTIMISATIONS);
  const bytes = module.emitBinary();
  module.dispose();
  return bytes;
}
