import { describe, expect, test } from 'vitest';
import { seal, unseal } from '../../src/snapshot/container.ts';
import { scratchFor } from '../../src/snapshot/packing.ts';
import { seeded } from '../support/fixture.ts';
import { withRightChecksum } from './tamper.ts';

const random = seeded(1);
const bytesOf = ({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength).toString('hex');
/** Of every type, and of lengths on both sides of a group's and the stage's, with no, some or only zero words. */
const blocks = [Uint8Array, Int32Array, Float32Array, Float64Array].flatMap((Type) =>
  [0, 1, 15, 32, 33, 127, 16_384, 33_000].flatMap((length) =>
    [0, 0.3, 0.7, 1].map((zeros) => {
      const words = Int32Array.from({ length: 2 * length }, () => (random() < zeros ? 0 : -1 << (32 * random())));
      return new Type(words.buffer, 0, length);
    }),
  ),
);

test('the two sets of loops are not the same ones, and write the same bytes', () => {
  expect([true, false].map((wasm) => String(scratchFor(1, wasm).loops.pack).includes('native'))).toEqual([true, false]);
  const [first, second] = [true, false].map((wasm) => seal({ defining: blocks, cache: [] }, wasm).bytes);
  expect(Buffer.compare(first, second)).toBe(0);
});

describe.each([
  ['WebAssembly', true],
  ['JavaScript', false],
])('in %s', (_, wasm) => {
  test('blocks come back to the bit', () => {
    const { defining, cache } = unseal(
      seal({ defining: blocks.slice(0, 9), cache: blocks.slice(9) }, wasm).bytes,
      wasm,
    );
    const summary = (block) => [block.constructor, bytesOf(block)];
    expect([defining.length, [...defining, ...cache].map((block) => summary(block.view()))]).toEqual([
      9,
      blocks.map(summary),
    ]);
    for (const [i, block] of [...defining, ...cache].entries()) {
      const copy = new block.Type(block.length);
      block.copyTo(copy);
      expect(summary(copy)).toEqual(summary(blocks[i]));
    }
  });

  test('a block is stored as masks and the words that are not zero', () => {
    const block = Object.assign(new Int32Array(70), { 0: 5, 2: -6, 69: 7 });
    const { bytes } = seal({ defining: [block], cache: [] }, wasm);
    expect([...new Int32Array(bytes.buffer, 32)]).toEqual([1, 70, 68, 0b101, 5, -6, 0, 1 << 5, 7]);
    expect(bytes).toEqual(withRightChecksum(new Int32Array(bytes.slice().buffer)));
  });

  test('the checksum tells apart worlds that differ only in signs, or in the order of their numbers', () => {
    const checksums = new Set();
    for (let signs = 0; signs < 256; signs++) {
      const block = new Float32Array(31 * 8).fill(1);
      // With its group's mask, each of these lands in the same one of the checksum's sums as the last.
      for (let k = 0; k < 8; k++) if (signs & (1 << k)) block[31 * k] = -1;
      checksums.add(seal({ defining: [block], cache: [] }, wasm).checksum);
    }
    expect(checksums.size).toBe(256);
  });
});
