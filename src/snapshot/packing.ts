/**
 * Packs and sums bytes in a scratch memory, in WebAssembly SIMD where that is allowed. Half of a world's words are zero,
 * and fresh memory costs more than leaving them out does. A group of 32 words is packed as a mask, with a bit set for
 * each word that is not zero, and then those words.
 */
import { PACKING_WASM } from '../generated/packing.ts';
import type { NumberArray } from '../math/int-list.ts';
import { GROUP, MIXER, SUMS } from './packing-format.ts';

/** Each runs over the whole groups from one byte address to another. */
export interface Loops {
  /** These two go through the packed bytes from `at`, and return where they end. They may touch a group past that. */
  pack(from: number, to: number, at: number): number;
  unpack(from: number, to: number, at: number): number;
  /** Leaves a sum at `SUMS` for each word of a group. Each step can be undone, so no change to one word goes unseen. */
  sum(from: number, to: number): void;
}

export interface Scratch {
  readonly buffer: ArrayBuffer;
  readonly loops: Loops;
  /** Numbers pass to and from the tables through a stage that stays in the processor's cache. These view it as each type. */
  readonly stages: readonly NumberArray[];
}

/** A block's type is its index here. */
export const TYPES = [Uint8Array, Int32Array, Float32Array, Float64Array];

const STAGE = SUMS + GROUP;
const STAGE_BYTES = 131072;
/** The first address after the loops' own and the stage. */
export const FREE = STAGE + STAGE_BYTES;
const WORDS = GROUP / 4;
const PAGE = 65536;

function inJavaScript(pages: number): Omit<Scratch, 'stages'> {
  const words = new Int32Array((pages * PAGE) / 4);
  const loops: Loops = {
    pack(from, to, at) {
      let next = at / 4;
      for (let group = from / 4; group < to / 4; group += WORDS) {
        const head = next++;
        let mask = 0;
        for (let k = 0; k < WORDS; k++) {
          const kept = +(words[group + k] !== 0);
          words[next] = words[group + k];
          next += kept;
          mask |= kept << k;
        }
        words[head] = mask;
      }
      return 4 * next;
    },
    unpack(from, to, at) {
      let next = at / 4;
      words.fill(0, from / 4, to / 4);
      for (let group = from / 4; group < to / 4; group += WORDS) {
        for (let rest = words[next++]; rest !== 0; rest &= rest - 1)
          words[group + 31 - Math.clz32(rest & -rest)] = words[next++];
      }
      return 4 * next;
    },
    sum(from, to) {
      const sums = words.subarray(SUMS / 4, STAGE / 4).fill(0);
      for (let group = from / 4; group < to / 4; group += WORDS) {
        for (let k = 0; k < WORDS; k++) {
          const product = Math.imul(sums[k] + words[group + k], MIXER);
          sums[k] = product ^ (product >>> 15);
        }
      }
    },
  };
  return { buffer: words.buffer, loops };
}

/** Null once WebAssembly or its SIMD has proved to be missing or forbidden. */
let module: WebAssembly.Module | null | undefined;

function inWebAssembly(pages: number): Omit<Scratch, 'stages'> {
  try {
    if (module === undefined) module = new WebAssembly.Module(new Uint8Array(PACKING_WASM));
    if (module) {
      const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
      const { exports } = new WebAssembly.Instance(module, { env: { memory } });
      return { buffer: memory.buffer, loops: exports as unknown as Loops };
    }
  } catch {
    module ??= null;
  }
  return inJavaScript(pages);
}

/** All worlds share them. They are held weakly, so that one large snapshot does not keep its room for ever. */
const kept = new Map<boolean, WeakRef<Scratch>>();

/** A scratch with room for so many bytes from `FREE` on. It holds whatever its last user left there. */
export function scratchFor(room: number, wasm: boolean): Scratch {
  const bytes = FREE + room;
  const last = kept.get(wasm)?.deref();
  if (last && last.buffer.byteLength >= bytes) return last;
  const { buffer, loops } = (wasm ? inWebAssembly : inJavaScript)(Math.ceil((1.25 * bytes) / PAGE));
  const stages = TYPES.map((Type) => new Type(buffer, STAGE, STAGE_BYTES / Type.BYTES_PER_ELEMENT));
  const scratch = { buffer, loops, stages };
  kept.set(wasm, new WeakRef(scratch));
  return scratch;
}
