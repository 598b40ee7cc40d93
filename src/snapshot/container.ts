/**
 * The bytes of a snapshot: a header, a list of the blocks, and the blocks, each filled up with zeros to
 * whole groups and packed. The blocks form two sections: what defines the world, and the caches. All numbers are
 * little-endian. Format 1 differs in that its blocks are not packed, and in its checksum.
 */
import { wrongType } from '../checks/checks.ts';
import type { NumberArray } from '../math/int-list.ts';
import { type Block, type BlockType, PackedBlock, plainBlock, roundUp } from './block.ts';
import { corrupt } from './corrupt.ts';
import { Digest } from './digest.ts';
import { FREE, type Scratch, scratchFor, TYPES } from './packing.ts';
import { GROUP, MIXER, SUMS } from './packing-format.ts';

/** It rises only when a release can no longer write what the last one reads. Every release reads all earlier formats. */
export const FORMAT = 2;
/** In bytes, both packed and unpacked. */
export const LARGEST_SNAPSHOT = 2 ** 31 - 8;

/** The header's 32-bit words. The checksum takes two, and counts itself as zero. */
const [MAGIC, VERSION, LENGTH, CHECKSUM, DEFINING_COUNT, CACHE_COUNT, HEADER] = [0, 1, 2, 4, 6, 7, 8];
/** "KUUL". */
const MAGIC_WORD = 0x4c55554b;
/** In the list after the header, the words for each block. The last says where its bytes end, and format 1 lacks it. */
const [TYPE, COUNT, END, ENTRY] = [0, 1, 2, 3];

export interface Sections<B = Block> {
  readonly defining: readonly B[];
  readonly cache: readonly B[];
}

export interface Sealed {
  readonly bytes: Uint8Array;
  readonly checksum: string;
}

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

/** Returns where the packed bytes end. */
function pack({ loops, stages }: Scratch, block: NumberArray, type: number, from: number): number {
  const stage = stages[type];
  const { byteOffset } = stage;
  let at = from;
  for (let done = 0; done < block.length; done += stage.length) {
    const part = block.length > stage.length ? block.subarray(done, done + stage.length) : block;
    const size = roundUp(part.byteLength, GROUP);
    stage.set(part);
    stages[0].fill(0, part.byteLength, size);
    at = loops.pack(byteOffset, byteOffset + size, at) >>> 0;
  }
  return at;
}

export function seal({ defining, cache }: Sections<NumberArray>, wasm: boolean, spare?: ArrayBuffer): Sealed {
  const blocks = [...defining, ...cache];
  const start = 4 * (HEADER + ENTRY * blocks.length);
  const room = packedRoom(blocks.reduce((total, block) => total + roundUp(block.byteLength, GROUP), start));
  if (room > LARGEST_SNAPSHOT) throw new RangeError('The snapshot would be larger than the limit of 2 GiB.');
  const scratch = scratchFor(room, wasm);
  const { buffer } = scratch;
  const words = new Int32Array(buffer, FREE);
  let at = FREE + start;
  for (let i = 0, entry = HEADER; i < blocks.length; i++, entry += ENTRY) {
    const type = TYPES.indexOf(blocks[i].constructor as BlockType);
    at = pack(scratch, blocks[i], type, at);
    words[entry + TYPE] = type;
    words[entry + COUNT] = blocks[i].length;
    words[entry + END] = at - FREE;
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

function checkSum(words: Int32Array, checksum: readonly number[]): void {
  if (checksum.some((word, k) => word !== words[CHECKSUM + k])) corrupt('its checksum does not match');
}

/** Of the block whose entry is at this word, filled up to a multiple of `unit`. */
function sizeOf(words: Int32Array, entry: number, unit: number): number {
  const size = TYPES[words[entry + TYPE]]?.BYTES_PER_ELEMENT * words[entry + COUNT];
  return size >= 0 ? roundUp(size, unit) : corrupt('its list of blocks is damaged');
}

function openFormat1(words: Int32Array, count: number): Block[] {
  checkSum(words, checksumOfFormat1(words));
  const blocks: Block[] = [];
  for (let entry = HEADER, at = 4 * (HEADER + END * count); blocks.length < count; entry += END) {
    const end = at + sizeOf(words, entry, 8);
    if (end > words.byteLength) corrupt('a block lies outside it');
    const Type = TYPES[words[entry + TYPE]];
    blocks.push(plainBlock(new Type(words.buffer as ArrayBuffer, words.byteOffset + at, words[entry + COUNT])));
    at = end;
  }
  return blocks;
}

function openPacked(words: Int32Array, count: number, wasm: boolean): Block[] {
  const [length, listEnd] = [words.byteLength, HEADER + ENTRY * count];
  let size = 0;
  for (let entry = HEADER; entry < listEnd; entry += ENTRY) size += sizeOf(words, entry, GROUP);
  // Each group takes a mask at least.
  if (size > LARGEST_SNAPSHOT || 4 * size > GROUP * length) corrupt('its list of blocks is damaged');
  let room = FREE + roundUp(length, GROUP);
  // Wrong masks could lead the unpacking past the snapshot's end, but no further than this.
  const scratch = scratchFor(roundUp(length, GROUP) + packedRoom(size), wasm);
  new Int32Array(scratch.buffer, FREE).set(words);
  checkSum(words, checksumOf(scratch, length));
  const blocks: Block[] = [];
  for (let entry = HEADER, at = 4 * listEnd; entry < listEnd; entry += ENTRY) {
    const end = words[entry + END];
    if (!(at <= end && end <= length && end % 4 === 0)) corrupt('a block lies outside it');
    blocks.push(
      new PackedBlock(TYPES[words[entry + TYPE]], words[entry + COUNT], scratch, FREE + at, FREE + end, room),
    );
    room += sizeOf(words, entry, GROUP);
    at = end;
  }
  return blocks;
}

export function unseal(value: unknown, wasm: boolean): Sections & Pick<Sealed, 'checksum'> {
  const bytes = aligned(value);
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, Math.floor(bytes.length / 4));
  checkHeader(words, bytes.length);
  const count = (words[DEFINING_COUNT] >>> 0) + (words[CACHE_COUNT] >>> 0);
  const blocks = words[VERSION] === 1 ? openFormat1(words, count) : openPacked(words, count, wasm);
  const cache = blocks.splice(words[DEFINING_COUNT]);
  return { defining: blocks, cache, checksum: `${words[CHECKSUM]},${words[CHECKSUM + 1]}` };
}
