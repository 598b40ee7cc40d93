import { seal, unseal } from '../../src/snapshot/container.ts';
import { decode, encode } from '../../src/snapshot/text.ts';

/** A snapshot with its blocks changed and its checksum made right again. */
export function resealed(bytes, change) {
  const { defining, cache } = unseal(bytes.slice());
  const sections = { defining: [...defining], cache: [...cache] };
  change(sections);
  return seal(sections).bytes;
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
