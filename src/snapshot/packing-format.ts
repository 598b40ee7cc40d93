/** What the loops of `packing.ts` and their WebAssembly twins agree on. */

/** In bytes: the 32 words that one mask speaks for. The checksum has a sum for each of them. */
export const GROUP = 128;
/** The checksum's factor. It is odd, so that multiplying by it loses nothing. */
export const MIXER = 0x2545f491;
/** The address in the scratch memory at which the sums are left. */
export const SUMS = 512;
