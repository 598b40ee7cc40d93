/**
 * The bytes of a snapshot: a header, a list of the blocks, and the blocks, each filled up with zeros to a multiple of
 * eight bytes. The blocks form two sections: what defines the world, and the caches.
 */
import { wrongType } from '../checks/checks.ts';
import type { NumberArray } from '../math/int-list.ts';
import { areZeros, checksumOf } from './checksum.ts';
import { corrupt } from './corrupt.ts';
import {
  CACHE_COUNT,
  CHECKSUM,
  COUNT,
  DEFINING_COUNT,
  ENTRY,
  GROUP,
  HEADER,
  LENGTH,
  MAGIC,
  TYPE,
  TYPES,
  VERSION,
  ZEROS,
} from './layout.ts';
import { blocksOfFormat2, checksumOfFormat1 } from './old-formats.ts';

/** It rises only when a release can no longer write what the last one reads. Every release reads all earlier formats. */
export const FORMAT = 3;
/** In bytes, with the blocks of zeros. */
export const LARGEST_SNAPSHOT = 2 ** 31 - 8;
/** "KUUL". */
const MAGIC_WORD = 0x4c55554b;
/** No block of zeros is this many times as long as the snapshot, since each row has some number that is not zero. */
const MOST_ZEROS = 64;

export interface Sections {
  readonly defining: readonly NumberArray[];
  readonly cache: readonly NumberArray[];
}

export interface Sealed {
  readonly bytes: Uint8Array;
  readonly checksum: string;
}

const padded = (bytes: number): number => bytes + (-bytes & 7);

/** The bytes that a block takes. A long one that is all zeros, as many columns are, takes none. */
function sizeOf(block: NumberArray, wasm: boolean): number {
  const { byteLength, length } = block;
  // Most blocks give themselves away in their last row.
  const hasNumbers = block[length - 1] !== 0 || block[length - 2] !== 0 || block[length - 3] !== 0;
  if (byteLength < GROUP || hasNumbers || block.BYTES_PER_ELEMENT < 4) return padded(byteLength);
  // As floats, −0 would pass for 0.
  return areZeros(new Int32Array(block.buffer, block.byteOffset, byteLength >> 2), wasm) ? 0 : padded(byteLength);
}

/** A `spare` buffer that is too small is replaced by one with room for the next snapshots to be a little larger. */
function bufferFor(length: number, spare?: ArrayBuffer): ArrayBuffer {
  if (length > LARGEST_SNAPSHOT) throw new RangeError('The snapshot would be larger than the limit of 2 GiB.');
  return spare && spare.byteLength >= length ? spare : new ArrayBuffer(spare ? length + (length >> 3) : length);
}

export function seal({ defining, cache }: Sections, wasm: boolean, spare?: ArrayBuffer): Sealed {
  const blocks = defining.concat(cache);
  const sizes = blocks.map((block) => sizeOf(block, wasm));
  let at = 4 * (HEADER + ENTRY * blocks.length);
  let length = at;
  for (let i = 0; i < sizes.length; i++) length += sizes[i];
  const buffer = bufferFor(length, spare);
  const views = TYPES.map((Type) => new Type(buffer, 0, length / Type.BYTES_PER_ELEMENT));
  const [bytes, words] = views as [Uint8Array, Int32Array];
  for (let i = 0, entry = HEADER; i < blocks.length; i++, entry += ENTRY) {
    const block = blocks[i];
    const type = TYPES.indexOf(block.constructor as (typeof TYPES)[number]);
    words[entry + TYPE] = sizes[i] > 0 ? type : type + ZEROS;
    words[entry + COUNT] = block.length;
    if (sizes[i] === 0) continue;
    const end = at + sizes[i];
    words[(end >> 2) - 2] = words[(end >> 2) - 1] = 0;
    views[type].set(block, at / TYPES[type].BYTES_PER_ELEMENT);
    at = end;
  }
  words.set([MAGIC_WORD, FORMAT, at, 0, 0, 0, defining.length, cache.length]);
  const checksum = checksumOf(words, wasm);
  words.set(checksum, CHECKSUM);
  return { bytes, checksum: `${checksum[0]},${checksum[1]}` };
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
  if (words[VERSION] < 1 || words[LENGTH + 1] !== 0 || length % 4 !== 0) corrupt('its header is damaged');
}

/** What the blocks of zeros are views of. Nothing writes to it, so that it takes few pages however long it is. */
let zeros = new ArrayBuffer(0);

/** They are views of the snapshot. */
function blocksOf(words: Int32Array, count: number): NumberArray[] {
  const { buffer, byteOffset, byteLength } = words;
  const blocks: NumberArray[] = [];
  for (let entry = HEADER, at = 4 * (HEADER + ENTRY * count); blocks.length < count; entry += ENTRY) {
    const Type = TYPES[words[entry + TYPE] & ~ZEROS];
    const stored = !(words[entry + TYPE] & ZEROS);
    const length = words[entry + COUNT];
    const size = Type?.BYTES_PER_ELEMENT * length;
    if (!(size >= 0 && size <= (stored ? byteLength - at : MOST_ZEROS * byteLength)))
      corrupt('a block lies outside it');
    if (!stored && size > zeros.byteLength) zeros = new ArrayBuffer(size);
    blocks.push(stored ? new Type(buffer as ArrayBuffer, byteOffset + at, length) : new Type(zeros, 0, length));
    if (stored) at += padded(size);
  }
  return blocks;
}

export function unseal(value: unknown, wasm: boolean): Sections & Pick<Sealed, 'checksum'> {
  const bytes = aligned(value);
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, Math.floor(bytes.length / 4));
  checkHeader(words, bytes.length);
  const checksum = words[VERSION] === 1 ? checksumOfFormat1(words) : checksumOf(words, wasm);
  if (checksum[0] !== words[CHECKSUM] || checksum[1] !== words[CHECKSUM + 1]) corrupt('its checksum does not match');
  const count = (words[DEFINING_COUNT] >>> 0) + (words[CACHE_COUNT] >>> 0);
  const blocks = words[VERSION] === 2 ? blocksOfFormat2(words, count) : blocksOf(words, count);
  const cache = blocks.splice(words[DEFINING_COUNT]);
  return { defining: blocks, cache, checksum: `${checksum[0]},${checksum[1]}` };
}
