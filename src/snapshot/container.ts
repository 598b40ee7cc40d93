/**
 * The bytes of a snapshot: a header, the type and length of each block, and the blocks, each at a multiple of eight
 * bytes. The blocks form two sections: what defines the world, and the caches. All numbers are little-endian.
 */
import { wrongType } from '../checks/checks.ts';
import type { NumberArray } from '../math/int-list.ts';

/** It rises only when a release can no longer write what the last one reads. Every release reads all earlier formats. */
export const FORMAT = 1;
/** In bytes. */
export const LARGEST_SNAPSHOT = 2 ** 31 - 8;

/** The header's 32-bit words. The checksum takes two, and covers all that follows it. */
const [MAGIC, VERSION, LENGTH, CHECKSUM, DEFINING_COUNT, CACHE_COUNT, HEADER] = [0, 1, 2, 4, 6, 7, 8];
/** "KUUL". */
const MAGIC_WORD = 0x4c55554b;
/** A block's type is its index here. */
const TYPES = [Uint8Array, Int32Array, Float32Array, Float64Array];

export interface Sections {
  readonly defining: readonly NumberArray[];
  readonly cache: readonly NumberArray[];
}

export interface Sealed {
  readonly bytes: Uint8Array;
  readonly checksum: string;
}

export function corrupt(reason: string): never {
  throw new RangeError(`The snapshot is corrupt: ${reason}.`);
}

const padded = (bytes: number): number => 8 * Math.ceil(bytes / 8);

/** Four sums side by side, each step of which can be undone, so that no change to a single word goes unseen. */
function checksumOf(words: Int32Array): [number, number] {
  let [a, b, c, d] = [1, 2, 3, 4];
  let at = DEFINING_COUNT;
  for (const end = words.length - 3; at < end; at += 4) {
    a = Math.imul(((a << 13) | (a >>> 19)) ^ words[at], 0x2545f491);
    b = Math.imul(((b << 13) | (b >>> 19)) ^ words[at + 1], 0x2545f491);
    c = Math.imul(((c << 13) | (c >>> 19)) ^ words[at + 2], 0x2545f491);
    d = Math.imul(((d << 13) | (d >>> 19)) ^ words[at + 3], 0x2545f491);
  }
  for (; at < words.length; at++) a = Math.imul(((a << 13) | (a >>> 19)) ^ words[at], 0x2545f491);
  return [a ^ Math.imul((c << 16) | (c >>> 16), 0x1b873593), b ^ Math.imul((d << 16) | (d >>> 16), 0x1b873593)];
}

export function seal({ defining, cache }: Sections): Sealed {
  const blocks = [...defining, ...cache];
  let at = 4 * (HEADER + 2 * blocks.length);
  const length = blocks.reduce((total, block) => total + padded(block.byteLength), at);
  if (length > LARGEST_SNAPSHOT) throw new RangeError('The snapshot would be larger than the limit of 2 GiB.');
  const bytes = new Uint8Array(length);
  const words = new Int32Array(bytes.buffer);
  words.set([MAGIC_WORD, FORMAT, length]);
  words.set([defining.length, cache.length], DEFINING_COUNT);
  blocks.forEach((block, i) => {
    const type = TYPES.findIndex((Type) => block instanceof Type);
    words[HEADER + 2 * i] = type;
    words[HEADER + 2 * i + 1] = block.length;
    if (block.length > 0) new TYPES[type](bytes.buffer, at, block.length).set(block);
    at += padded(block.byteLength);
  });
  const checksum = checksumOf(words);
  words.set(checksum, CHECKSUM);
  return { bytes, checksum: checksum.join() };
}

/** The same bytes, or a copy if they do not start where a float64 can, as in a slice of one of Node's buffers. */
function aligned(value: unknown): Uint8Array {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (!ArrayBuffer.isView(value)) return wrongType('bytes', 'the Uint8Array that world.snapshot() returned', value);
  const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return bytes.byteOffset % 8 === 0 ? bytes : bytes.slice();
}

function checkHeader(words: Int32Array, length: number): void {
  if (length >= 4 && words[MAGIC] !== MAGIC_WORD) {
    throw new RangeError('The bytes are not a Kuula snapshot. Pass what world.snapshot() returned, unchanged.');
  }
  if (words[VERSION] > FORMAT) {
    throw new RangeError(
      `The snapshot has format ${words[VERSION]}, but this release reads formats up to ${FORMAT}. Open it with a newer Kuula.`,
    );
  }
  if (words.length < HEADER) throw new RangeError(`The snapshot is truncated: it has only ${length} bytes.`);
  if (length < words[LENGTH]) {
    throw new RangeError(`The snapshot is truncated: it has ${length} of its ${words[LENGTH]} bytes.`);
  }
  if (length > words[LENGTH]) corrupt(`it has ${length} bytes, but says that it has ${words[LENGTH]}`);
  if (words[VERSION] < 1 || words[LENGTH + 1] !== 0 || length % 8 !== 0) corrupt('its header is damaged');
}

/** The blocks are views of the bytes. */
export function unseal(value: unknown): Sections & Pick<Sealed, 'checksum'> {
  const { buffer, byteOffset, length } = aligned(value);
  const words = new Int32Array(buffer, byteOffset, Math.floor(length / 4));
  checkHeader(words, length);
  const checksum = checksumOf(words);
  if (checksum.some((word, k) => word !== words[CHECKSUM + k])) corrupt('its checksum does not match');
  const count = (words[DEFINING_COUNT] >>> 0) + (words[CACHE_COUNT] >>> 0);
  const blocks: NumberArray[] = [];
  for (let i = 0, at = 4 * (HEADER + 2 * count); i < count; i++) {
    const [Type, items] = [TYPES[words[HEADER + 2 * i]], words[HEADER + 2 * i + 1]];
    if (!Type || !(items >= 0 && at + items * Type.BYTES_PER_ELEMENT <= length)) corrupt('a block lies outside it');
    blocks.push(new Type(buffer as ArrayBuffer, byteOffset + at, items));
    at += padded(items * Type.BYTES_PER_ELEMENT);
  }
  const cache = blocks.splice(words[DEFINING_COUNT]);
  return { defining: blocks, cache, checksum: checksum.join() };
}
