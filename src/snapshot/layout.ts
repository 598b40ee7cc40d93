/** Where things are in a snapshot's bytes. All numbers are little-endian, and a word has 32 bits. */

/** The header's words. The checksum takes two, and counts itself as zero. */
export const [MAGIC, VERSION, LENGTH, CHECKSUM, DEFINING_COUNT, CACHE_COUNT, HEADER] = [0, 1, 2, 4, 6, 7, 8];
/** In the list after the header, the words for each block. */
export const [TYPE, COUNT, ENTRY] = [0, 1, 2];

/** A block's type is its index here, plus `ZEROS` if it is all zeros and so takes no bytes. */
export const TYPES = [Uint8Array, Int32Array, Float32Array, Float64Array];
export const ZEROS = 4;

/** The checksum keeps a sum for each of the 32 words in so many bytes. */
export const GROUP = 128;
/** Its factor is odd, so that multiplying by it loses nothing. */
export const MIXER = 0x2545f491;

export const roundUp = (bytes: number, unit: number): number => unit * Math.ceil(bytes / unit);
