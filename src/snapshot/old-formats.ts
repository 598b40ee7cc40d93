/** What reading formats 1 and 2 takes, beyond what the present format does. */
import type { NumberArray } from '../math/int-list.ts';
import { corrupt } from './corrupt.ts';
import { COUNT, DEFINING_COUNT, GROUP, HEADER, MIXER, roundUp, TYPE, TYPES } from './layout.ts';

/** Four sums side by side of all that follows the checksum. */
export function checksumOfFormat1(words: Int32Array): number[] {
  const sums = [1, 2, 3, 4];
  const tail = words.length - ((words.length - DEFINING_COUNT) % 4);
  for (let at = DEFINING_COUNT; at < words.length; at++) {
    const k = at < tail ? (at - DEFINING_COUNT) % 4 : 0;
    sums[k] = Math.imul(((sums[k] << 13) | (sums[k] >>> 19)) ^ words[at], MIXER);
  }
  return [0, 1].map((k) => sums[k] ^ Math.imul((sums[k + 2] << 16) | (sums[k + 2] >>> 16), 0x1b873593));
}

/** In format 2 an entry has a third word, which says where its block ends. */
const [END, ENTRY] = [2, 3];

/** A group of 32 words is stored as a mask, with a bit set for each word that is not zero, and then those words. */
export function blocksOfFormat2(words: Int32Array, count: number): NumberArray[] {
  const blocks: NumberArray[] = [];
  for (let entry = HEADER, at = HEADER + ENTRY * count; blocks.length < count; entry += ENTRY) {
    const Type = TYPES[words[entry + TYPE]];
    const size = roundUp(Type?.BYTES_PER_ELEMENT * words[entry + COUNT], GROUP);
    // Each group takes a mask at least.
    if (!(size >= 0 && size / GROUP <= words.length - at)) corrupt('a block lies outside it');
    const block = new Int32Array(size / 4);
    for (let group = 0; group < block.length; group += GROUP / 4) {
      for (let rest = words[at++] | 0; rest !== 0; rest &= rest - 1)
        block[group + 31 - Math.clz32(rest & -rest)] = words[at++];
    }
    if (4 * at !== words[entry + END] || at > words.length) corrupt('a block does not fill its place');
    blocks.push(new Type(block.buffer, 0, words[entry + COUNT]));
  }
  return blocks;
}
