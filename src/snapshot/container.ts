/**
 * The bytes of a snapshot: a header, the type and length of each block, and the blocks, each filled up with zeros to
 * whole groups and packed. The blocks form two sections: what defines the world, and the caches. All numbers are
 * little-endian. Format 1 differs in that its blocks are not packed, and in its checksum.
 */
import { wrongType } from '../checks/checks.ts';
import type { NumberArray } from '../math/int-list.ts';
import { Digest } from './digest.ts';
import { FREE, type Scratch, scratchFor } from './packing.ts';
import { GROUP, MIXER, SUMS } from './packing-format.ts';

/** It rises only when a release can no longer write what the last one reads. Every release reads all earlier formats. */
export const FORMAT = 2;
/** In bytes, both packed and unpacked. */
export const LARGEST_SNAPSHOT = 2 ** 31 - 8;

/** The header's 32-bit words. The checksum takes two, and counts itself as zero. */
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

const roundUp = (bytes: number, unit: number): number => unit * Math.ceil(bytes / unit);
/** The room that packing may take for so many bytes: a mask more for each group, and the group that it touches after. */
const packedRoom = (bytes: number): number => roundUp(bytes + (4 * bytes) / GROUP, GROUP) + GROUP;

/** Of a snapshot that is at `FREE`. */
function checksumOf({ buffer, loops }: Scratch, length: number): number[] {
  const end = FREE + roundUp(length, GROUP);
  new Int32Array(buffer, FREE, (end - FREE) / 4).fill(0, CHECKSUM, DEFINING_COUNT).fill(0, length / 4);
  loops.sum(FREE, end);
  const [sums, digest] = [new Int32Array(buffer, SUMS, GROUP / 4), new Digest()];
  for (let k = 0; k < sums.length; k += 2) digest.addWords(sums[k], sums[k + 1]);
  return [digest.low, digest.high];
}

/** Four sums side by side of all that follows the checksum. */
function checksumOfFormat1(words: Int32Array): number[] {
  const sums = [1, 2, 3, 4];
  const tail = words.length - ((words.length - DEFINING_COUNT) % 4);
  for (let at = DEFINING_COUNT; at < words.length; at++) {
    const k = at < tail ? (at - DEFINING_COUNT) % 4 : 0;
    sums[k] = Math.imul(((sums[k] << 13) | (sums[k] >>> 19)) ^ words[at], MIXER);
  }
  return [0, 1].map((k) => sums[k] ^ Math.imul((sums[k + 2] << 16) | (sums[k + 2] >>> 16), 0x1b873593));
}

/** A `spare` buffer that is too small is replaced by one with room for the next snapshots to be a little larger. */
function copyOut(bytes: Uint8Array, spare?: ArrayBuffer): Uint8Array {
  if (!spare) return new Uint8Array(bytes);
  const { length } = bytes;
  const copy = new Uint8Array(spare.byteLength < length ? new ArrayBuffer(length + (length >> 3)) : spare, 0, length);
  copy.set(bytes);
  return copy;
}

export function seal({ defining, cache }: Sections, wasm: boolean, spare?: ArrayBuffer): Sealed {
  const blocks = [...defining, ...cache];
  const start = 4 * (HEADER + 2 * blocks.length);
  let [room, largest] = [start, 0];
  for (const { byteLength } of blocks) {
    room += roundUp(byteLength, GROUP);
    largest = Math.max(largest, byteLength);
  }
  room = packedRoom(room);
  if (room > LARGEST_SNAPSHOT) throw new RangeError('The snapshot would be larger than the limit of 2 GiB.');
  // Each block is copied to the stage, and packed from there while it is in the processor's cache.
  const stage = FREE + room;
  const scratch = scratchFor(stage + largest + GROUP, wasm);
  const { buffer, loops } = scratch;
  const stages = TYPES.map((Type) => new Type(buffer, stage));
  const words = new Int32Array(buffer, FREE);
  let at = FREE + start;
  for (let i = 0; i < blocks.length; i++) {
    const block = blocks[i];
    const type = TYPES.findIndex((Type) => block instanceof Type);
    words[HEADER + 2 * i] = type;
    words[HEADER + 2 * i + 1] = block.length;
    if (block.length === 0) continue;
    const size = roundUp(block.byteLength, GROUP);
    stages[type].set(block);
    stages[0].fill(0, block.byteLength, size);
    at = loops.pack(stage, stage + size, at) >>> 0;
  }
  const length = at - FREE;
  words.set([MAGIC_WORD, FORMAT, length, 0, 0, 0, defining.length, cache.length]);
  const checksum = checksumOf(scratch, length);
  words.set(checksum, CHECKSUM);
  return { bytes: copyOut(new Uint8Array(buffer, FREE, length), spare), checksum: checksum.join() };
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

/** Where each block starts if they follow one another from 0 at multiples of `unit`, and then where they end. */
function offsetsOf(words: Int32Array, unit: number): number[] {
  const offsets = [0];
  for (let i = 0; i < (words[DEFINING_COUNT] >>> 0) + (words[CACHE_COUNT] >>> 0); i++) {
    const [Type, items] = [TYPES[words[HEADER + 2 * i]], words[HEADER + 2 * i + 1]];
    if (!Type || !(items >= 0)) corrupt('its list of blocks is damaged');
    offsets.push(offsets[i] + roundUp(items * Type.BYTES_PER_ELEMENT, unit));
  }
  return offsets;
}

function checkSum(words: Int32Array, checksum: readonly number[]): void {
  if (checksum.some((word, k) => word !== words[CHECKSUM + k])) corrupt('its checksum does not match');
}

/** These two check the snapshot, whose blocks are stored from `start`, and return a view of the `size` bytes that they take up. */
function openFormat1(words: Int32Array, start: number, size: number): Uint8Array {
  checkSum(words, checksumOfFormat1(words));
  if (start + size !== words.byteLength) corrupt('its blocks do not fill it');
  return new Uint8Array(words.buffer, words.byteOffset + start, size);
}

function openPacked(words: Int32Array, start: number, size: number, wasm: boolean): Uint8Array {
  const length = words.byteLength;
  // Each group takes a mask at least.
  if (size > LARGEST_SNAPSHOT || 4 * size > GROUP * (length - start)) corrupt('its blocks do not fill it');
  const image = FREE + roundUp(length, GROUP);
  // Wrong masks could lead the unpacking past the snapshot's end, but no further than this.
  const scratch = scratchFor(image + packedRoom(size), wasm);
  new Int32Array(scratch.buffer, FREE).set(words);
  checkSum(words, checksumOf(scratch, length));
  const end = scratch.loops.unpack(image, image + size, FREE + start);
  if (end >>> 0 !== FREE + length) corrupt('its blocks do not fill it');
  return new Uint8Array(scratch.buffer, image, size);
}

/** The blocks are views, which last until the next call of `seal` or `unseal`. */
export function unseal(value: unknown, wasm: boolean): Sections & Pick<Sealed, 'checksum'> {
  const bytes = aligned(value);
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, Math.floor(bytes.length / 4));
  checkHeader(words, bytes.length);
  const packed = words[VERSION] > 1;
  const offsets = offsetsOf(words, packed ? GROUP : 8);
  const size = offsets.pop() as number;
  const start = 4 * (HEADER + 2 * offsets.length);
  const { buffer, byteOffset } = packed ? openPacked(words, start, size, wasm) : openFormat1(words, start, size);
  const blocks = offsets.map(
    (offset, i) =>
      new TYPES[words[HEADER + 2 * i]](buffer as ArrayBuffer, byteOffset + offset, words[HEADER + 2 * i + 1]),
  );
  const cache = blocks.splice(words[DEFINING_COUNT]);
  return { defining: blocks, cache, checksum: words.subarray(CHECKSUM, DEFINING_COUNT).join() };
}
