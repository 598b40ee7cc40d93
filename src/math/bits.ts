import type { int } from './int.ts';

export function countBits(bits: int): int {
  const pairs = bits - ((bits >> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >> 2) & 0x33333333);
  const bytes = (nibbles + (nibbles >> 4)) & 0x0f0f0f0f;
  return (bytes + (bytes >> 8) + (bytes >> 16) + (bytes >> 24)) & 0xff;
}

/** The place of the lowest bit that is set. */
export const lowestBit = (bits: int): int => 31 - Math.clz32(bits & -bits);
