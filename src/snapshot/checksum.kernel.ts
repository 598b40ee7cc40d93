/** The loops of `checksum.ts` in WebAssembly SIMD, as text for the build to assemble. They must give the same results. */
import { GROUP, MIXER } from './layout.ts';

const VECTOR = 16;

/** The text for each vector of a group, from the name of its sums and its offset. */
const each = (text: (sums: string, offset: number) => string): string =>
  Array.from({ length: GROUP / VECTOR }, (_, k) => text(`$sums${k}`, VECTOR * k)).join('\n');

const addVector = (sums: string, offset: number): string => `
  (local.set ${sums} (i32x4.add (local.get ${sums}) (v128.load offset=${offset} (local.get $from))))
  (local.set ${sums} (i32x4.mul (local.get ${sums}) (local.get $mixer)))
  (local.set ${sums} (v128.xor (local.get ${sums}) (i32x4.shr_u (local.get ${sums}) (i32.const 15))))`;

const eachGroup = (body: string): string => `
  (loop $next (if (i32.lt_u (local.get $from) (local.get $to)) (then
    ${body}
    (local.set $from (i32.add (local.get $from) (i32.const ${GROUP})))
    (br $next))))`;

export const CHECKSUM_MODULE = `
  (module
    (import "env" "memory" (memory 1))
    (func (export "sum") (param $from i32) (param $to i32) (local $mixer v128) ${each((sums) => `(local ${sums} v128)`)}
      (local.set $mixer (i32x4.splat (i32.const ${MIXER})))
      ${each((sums, offset) => `(local.set ${sums} (v128.load (i32.const ${offset})))`)}
      ${eachGroup(each(addVector))}
      ${each((sums, offset) => `(v128.store (i32.const ${offset}) (local.get ${sums}))`)})
    (func (export "any") (param $from i32) (param $to i32) (result i32) (local $bits v128)
      ${eachGroup(each((_, offset) => `(local.set $bits (v128.or (local.get $bits) (v128.load offset=${offset} (local.get $from))))`))}
      (v128.any_true (local.get $bits))))`;
