import { seal, unseal } from '../../src/snapshot/container.ts';
import { Digest } from '../../src/snapshot/digest.ts';
import { decode, encode } from '../../src/snapshot/text.ts';

/** A snapshot with its blocks changed and its checksum made right again. */
export function resealed(bytes, change) {
  const { defining, cache } = unseal(bytes, true);
  const sections = {
    defining: defining.map((block) => block.slice()),
    cache: cache.map((block) => block.slice()),
  };
  change(sections);
  return seal(sections, true).bytes;
}

/** The snapshot as it would look to a later release, whose caches are laid out otherwise. */
export const fromAnotherRelease = (bytes) =>
  resealed(bytes, (sections) => {
    sections.cache = [encode('another layout'), new Float64Array([1, 2, 3])];
  });

export const withText = (bytes, index, change) =>
  resealed(bytes, ({ defining }) => {
    defining[index] = encode(change(decode(defining[index])));
  });

/** Puts the checksum, worked out the plain way, into a snapshot's words. Returns its bytes. */
export function withRightChecksum(words) {
  words.fill(0, 4, 6);
  const sums = new Array(32).fill(0);
  for (let i = 0; i < 32 * Math.ceil(words.length / 32); i++) {
    const product = Math.imul(sums[i % 32] + (words[i] ?? 0), 0x2545f491);
    sums[i % 32] = product ^ (product >>> 15);
  }
  const digest = new Digest();
  for (let k = 0; k < 32; k += 2) digest.addWords(sums[k], sums[k + 1]);
  words.set([digest.low, digest.high], 4);
  return new Uint8Array(words.buffer);
}
