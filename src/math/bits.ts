import type { int } from './int.ts';

export function countBits(bits: int): int {
  const pairs = bits - ((bits >> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >> 2) & 0x33333333);
  const bytes = (nibbles + (nibbles >> 4)) & 0x0f0f0f0f;
  return (bytes + (bytes >> 8) + (bytes >> 16) + (bytes >> 24)) & 0xff;
}

/** The place of the lowest bit that is set. */
export const lowestBit = (bits: int): int => 31 - Math.clz32(bits & -bits);

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/** Of the nearest float32. */
export function bitsOfFloat(value: number): int {
  float[0] = value;
  return floatBits[0];
}
