/** Scans a snapshot's words, in WebAssembly SIMD where that is allowed: for the checksum that guards them, and for zeros. */
import { CHECKSUM_WASM } from '../generated/checksum.ts';
import { Digest } from './digest.ts';
import { CHECKSUM, DEFINING_COUNT, GROUP, MIXER, roundUp } from './layout.ts';

const WORDS = GROUP / 4;
/** In words. A snapshot passes through a stage of this length, which stays in the processor's cache. */
const STAGE = 8192;

interface Scanner {
  /** The sums, and then the stage. */
  readonly memory: Int32Array;
  /** Adds the groups between two byte addresses to the sums. Each step can be undone, so no change to one word goes unseen. */
  readonly sum: (from: number, to: number) => void;
  /** 1 if any bit is set in the groups between two byte addresses, and otherwise 0. */
  readonly any: (from: number, to: number) => number;
}

function inJavaScript(): Scanner {
  const memory = new Int32Array(WORDS + STAGE);
  const sum = (from: number, to: number): void => {
    for (let k = from >> 2; k < to >> 2; k++) {
      const product = Math.imul(memory[k % WORDS] + memory[k], MIXER);
      memory[k % WORDS] = product ^ (product >>> 15);
    }
  };
  const any = (from: number, to: number): number => {
    for (let k = from >> 2; k < to >> 2; k += 4)
      if (memory[k] | memory[k + 1] | memory[k + 2] | memory[k + 3]) return 1;
    return 0;
  };
  return { memory, sum, any };
}

function inWebAssembly(): Scanner {
  try {
    const module = new WebAssembly.Module(new Uint8Array(CHECKSUM_WASM));
    const memory = new WebAssembly.Memory({ initial: 1, maximum: 1 });
    const { exports } = new WebAssembly.Instance(module, { env: { memory } });
    return { memory: new Int32Array(memory.buffer), ...(exports as Omit<Scanner, 'memory'>) };
  } catch {
    return inJavaScript();
  }
}

/** All worlds share them. */
const scanners = new Map<boolean, Scanner>();

function scannerFor(wasm: boolean): Scanner {
  if (!scanners.has(wasm)) scanners.set(wasm, wasm ? inWebAssembly() : inJavaScript());
  return scanners.get(wasm) as Scanner;
}

/** Puts the next words on the stage, filled up with zeros to whole groups. Returns the byte address of their end. */
function stage(memory: Int32Array, words: Int32Array, done: number): number {
  const part = words.length > STAGE ? words.subarray(done, done + STAGE) : words;
  const end = WORDS + roundUp(part.length, WORDS);
  memory.set(part, WORDS);
  if (part.length < STAGE) memory.fill(0, WORDS + part.length, end);
  return 4 * end;
}

export function areZeros(words: Int32Array, wasm: boolean): boolean {
  const { memory, any } = scannerFor(wasm);
  for (let done = 0; done < words.length; done += STAGE) if (any(GROUP, stage(memory, words, done))) return false;
  return true;
}

export function checksumOf(words: Int32Array, wasm: boolean): readonly [number, number] {
  const { memory, sum } = scannerFor(wasm);
  memory.fill(0, 0, WORDS);
  for (let done = 0; done < words.length; done += STAGE) {
    const end = stage(memory, words, done);
    if (done === 0) memory.fill(0, WORDS + CHECKSUM, WORDS + DEFINING_COUNT);
    sum(GROUP, end);
  }
  const digest = new Digest();
  for (let k = 0; k < WORDS; k += 2) digest.addWords(memory[k], memory[k + 1]);
  return [digest.low, digest.high];
}
