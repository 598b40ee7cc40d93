/**
 * The loops of `packing.ts` in WebAssembly SIMD, as text for the build to assemble. They must give the same bytes.
 * A vector's four words are closed up or spread out by one swizzle, whose pattern is looked up by their bits of the mask.
 */
import { GROUP, MIXER, SUMS } from './packing-format.ts';

const VECTOR = 16;
/** The addresses of the two tables of sixteen patterns, which end where the sums begin. */
const [CLOSING, SPREADING] = [0, SUMS / 2];
const WORDS = [0, 1, 2, 3];

/** The text for each vector of a group. */
const each = (text: (k: number) => string): string =>
  Array.from({ length: GROUP / VECTOR }, (_, k) => text(k)).join('\n');

/** `source` gives the word that goes to a place, or −1 for zero, from the list of the words that are kept. */
function patterns(source: (kept: number[], place: number) => number): string {
  const words = Array.from({ length: 16 }, (_, bits) => WORDS.filter((word) => bits & (1 << word))).flatMap((kept) =>
    WORDS.map((place) => source(kept, place)),
  );
  const bytes = words.flatMap((word) => WORDS.map((byte) => (word < 0 ? 0x80 : 4 * word + byte)));
  return bytes.map((byte) => `\\${byte.toString(16).padStart(2, '0')}`).join('');
}

const advance = (name: string, by: string): string => `(local.set $${name} (i32.add (local.get $${name}) ${by}))`;
const constant = (value: number): string => `(i32.const ${value})`;
const plain = (k: number): string => `(v128.load offset=${VECTOR * k} (local.get $from))`;
const setPlain = (k: number, value: string): string => `(v128.store offset=${VECTOR * k} (local.get $from) ${value})`;

const eachGroup = (body: string): string => `
  (loop $next (if (i32.lt_u (local.get $from) (local.get $to)) (then
    ${body}
    ${advance('from', constant(GROUP))}
    (br $next))))`;

/** Sixteen bits of the mask. Narrowing saturates, so only a zero word becomes a zero byte. */
function halfMask(first: number): string {
  const narrowed = (k: number): string => `(i16x8.narrow_i32x4_s (local.get $v${k}) (local.get $v${k + 1}))`;
  const bytes = `(i8x16.narrow_i16x8_s ${narrowed(first)} ${narrowed(first + 2)})`;
  return `(i8x16.bitmask (i8x16.eq ${bytes} (v128.const i32x4 0 0 0 0)))`;
}

/** Runs `move` with the vector's pattern from a table, and goes past its words in the packed bytes. */
const withPattern = (table: number, k: number, move: (pattern: string) => string): string => `
  (local.set $bits (i32.and (i32.rotr (local.get $mask) ${constant((4 * k + 28) % 32)}) ${constant(0xf0)}))
  ${move(`(v128.load offset=${table} (local.get $bits))`)}
  ${advance('at', `(i32.shl (i32.popcnt (local.get $bits)) ${constant(2)})`)}`;

const byMask = (empty: string, full: string, mixed: string): string => `
  ${advance('at', constant(4))}
  (if (i32.eqz (local.get $mask)) (then ${empty}) (else
    (if (i32.eq (local.get $mask) ${constant(-1)}) (then ${full} ${advance('at', constant(GROUP))}) (else ${mixed}))))`;

const RANGE = '(param $from i32) (param $to i32)';
const VECTORS = each((k) => `(local $v${k} v128)`);

const pack = `
  (func (export "pack") ${RANGE} (param $at i32) (result i32) (local $mask i32) (local $bits i32) ${VECTORS}
    ${eachGroup(`
      ${each((k) => `(local.set $v${k} ${plain(k)})`)}
      (local.set $mask (i32.xor (i32.or ${halfMask(0)} (i32.shl ${halfMask(4)} ${constant(16)})) ${constant(-1)}))
      (i32.store (local.get $at) (local.get $mask))
      ${byMask(
        '',
        each((k) => `(v128.store offset=${VECTOR * k} (local.get $at) (local.get $v${k}))`),
        each((k) =>
          withPattern(
            CLOSING,
            k,
            (pattern) => `(v128.store (local.get $at) (i8x16.swizzle (local.get $v${k}) ${pattern}))`,
          ),
        ),
      )}`)}
    (local.get $at))`;

const unpack = `
  (func (export "unpack") ${RANGE} (param $at i32) (result i32) (local $mask i32) (local $bits i32)
    ${eachGroup(`
      (local.set $mask (i32.load (local.get $at)))
      ${byMask(
        each((k) => setPlain(k, '(v128.const i32x4 0 0 0 0)')),
        each((k) => setPlain(k, `(v128.load offset=${VECTOR * k} (local.get $at))`)),
        each((k) =>
          withPattern(SPREADING, k, (pattern) => setPlain(k, `(i8x16.swizzle (v128.load (local.get $at)) ${pattern})`)),
        ),
      )}`)}
    (local.get $at))`;

const sum = `
  (func (export "sum") ${RANGE} (local $mixer v128) ${VECTORS}
    (local.set $mixer (i32x4.splat ${constant(MIXER)}))
    ${eachGroup(
      each(
        (k) => `
          (local.set $v${k} (i32x4.mul (i32x4.add (local.get $v${k}) ${plain(k)}) (local.get $mixer)))
          (local.set $v${k} (v128.xor (local.get $v${k}) (i32x4.shr_u (local.get $v${k}) ${constant(15)})))`,
      ),
    )}
    ${each((k) => `(v128.store ${constant(SUMS + VECTOR * k)} (local.get $v${k}))`)})`;

export const PACKING_MODULE = `
  (module
    (import "env" "memory" (memory 1))
    (data ${constant(CLOSING)} "${patterns((kept, place) => kept[place] ?? -1)}")
    (data ${constant(SPREADING)} "${patterns((kept, place) => kept.indexOf(place))}")
    ${pack} ${unpack} ${sum})`;
