/** The two words that guard a snapshot against damage. They are summed in WebAssembly SIMD where that is allowed. */
import { CHECKSUM_WASM } from '../generated/checksum.ts';
import { Digest } from './digest.ts';
import { CHECKSUM, DEFINING_COUNT, GROUP, MIXER, roundUp } from './layout.ts';

const WORDS = GROUP / 4;
/** In words. A snapshot passes through a stage of this length, which stays in the processor's cache. */
const STAGE = 8192;

interface Summer {
  /** The sums, and then the stage. */
  readonly memory: Int32Array;
  /** Adds the groups between two byte addresses to the sums. Each step can be undone, so no change to one word goes unseen. */
  readonly sum: (from: number, to: number) => void;
}

function inJavaScript(): Summer {
  const memory = new Int32Array(WORDS + STAGE);
  const sum = (from: number, to: number): void => {
    for (let k = from >> 2; k < to >> 2; k++) {
      const product = Math.imul(memory[k % WORDS] + memory[k], MIXER);
      memory[k % WORDS] = product ^ (product >>> 15);
    }
  };
  return { memory, sum };
}

function inWebAssembly(): Summer {
  try {
    const module = new WebAssembly.Module(new Uint8Array(CHECKSUM_WASM));
    const memory = new WebAssembly.Memory({ initial: 1, maximum: 1 });
    const { exports } = new WebAssembly.Instance(module, { env: { memory } });
    return { memory: new Int32Array(memory.buffer), sum: exports.sum as Summer['sum'] };
  } catch {
    return inJavaScript();
  }
}

/** All worlds share them. */
const summers = new Map<boolean, Summer>();

/** Of the words, filled up with zeros to whole groups. */
export function checksumOf(words: Int32Array, wasm: boolean): readonly [number, number] {
  if (!summers.has(wasm)) summers.set(wasm, wasm ? inWebAssembly() : inJavaScript());
  const { memory, sum } = summers.get(wasm) as Summer;
  memory.fill(0, 0, WORDS);
  for (let done = 0; done < words.length; done += STAGE) {
    const part = words.subarray(done, done + STAGE);
    const end = WORDS + roundUp(part.length, WORDS);
    memory.set(part, WORDS);
    if (done === 0) memory.fill(0, WORDS + CHECKSUM, WORDS + DEFINING_COUNT);
    if (part.length < STAGE) memory.fill(0, WORDS + part.length, end);
    sum(GROUP, 4 * end);
  }
  const digest = new Digest();
  for (let k = 0; k < WORDS; k += 2) digest.addWords(memory[k], memory[k + 1]);
  return [digest.low, digest.high];
}
