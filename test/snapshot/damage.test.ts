import { afterEach, describe, expect, test } from 'vitest';
import { kit, seeded } from '../support/fixture.ts';
import { FIRST_SEED, LONG } from '../support/long.ts';
import { menagerie, play, SETUPS } from '../support/menagerie.ts';
import { fromAnotherRelease, resealed, withRightChecksum, withText } from './tamper.ts';

const ROUNDS = LONG ? 2500 : 50;

describe.each(SETUPS)('$dimensions D, $solver', LONG ? { timeout: 3_600_000 } : {}, ({ dimensions, solver }) => {
  const { World, v } = kit(dimensions);
  const good = play(menagerie(dimensions, { solver }), 60).snapshot();
  const world = play(menagerie(dimensions), 10);
  const home = world.snapshot();
  const random = seeded(Math.imul(2 * FIRST_SEED + dimensions, 0x9e3779b1));
  const below = (count) => Math.floor(random() * count);
  const pick = (items) => items[below(items.length)];
  const expectUntouched = () => expect(Buffer.compare(world.snapshot(), home)).toBe(0);

  afterEach(() => world.restore(home));

  function expectRefused(bytes, message) {
    expect(() => world.restore(bytes)).toThrow(message);
    expectUntouched();
  }

  /** Either it is refused clearly, or it gives a world that steps. */
  function expectRefusedOrSound(bytes) {
    try {
      world.restore(bytes);
    } catch (error) {
      expect(`${error.name}: ${error.message}`).toMatch(/^RangeError: The snapshot is /);
      expect(error.message).not.toMatch(/Cannot read|is not a function|is not iterable/);
      expectUntouched();
      return;
    }
    world.contacts();
    world.step();
    world.castRay({ origin: v(0, 9), direction: v(0, -1) });
    for (const body of world.bodies) if (random() < 0.2) world.remove(body);
    world.step();
    world.restore(home);
  }

  test('any view or buffer of the bytes will do', () => {
    const shifted = new Uint8Array(good.length + 3);
    shifted.set(good, 3);
    const forms = [good, good.buffer, shifted.subarray(3), Buffer.from(shifted.buffer, 3)];
    expect(new Set(forms.map((form) => World.fromSnapshot(form).hash())).size).toBe(1);
  });

  test('a restored world does not depend on the bytes afterwards', () => {
    const bytes = good.slice();
    const copy = World.fromSnapshot(bytes);
    bytes.fill(0);
    expect(Buffer.compare(copy.snapshot(), good)).toBe(0);
  });

  test('what is not a snapshot, is newer, or is of the other dimension says so', () => {
    expectRefused(new TextEncoder().encode('{ "format": 1, "dimensions": 2, "bodies": [] }'), /not a Kuula snapshot/);
    expectRefused(good.with(4, 4), /has format 4, but this release reads formats up to 3/);
    expectRefused(new (kit(5 - dimensions).World)().snapshot(), `Open it with kuula/${5 - dimensions}d`);
    expectRefused(
      withText(good, 1, (lines) => lines.replace('"capsule"', '"torus"')),
      /newer release: body.shape\[0\].type must be one of/,
    );
  });

  test('a snapshot that is cut short or runs on is refused', () => {
    const lengths = [0, 1, 4, 8, 31, 32, good.length - 1, ...Array.from({ length: 20 }, () => below(good.length))];
    for (const length of lengths) expectRefused(good.subarray(0, length), /truncated/);
    expectRefused(Buffer.concat([good, Buffer.alloc(8)]), /corrupt/);
  });

  test('so is one that was changed in place after it was taken', () => {
    const bytes = world.snapshot();
    bytes[bytes.length >> 1] ^= 1;
    expectRefused(bytes, /checksum does not match/);
  });

  test('a flipped bit anywhere is refused', () => {
    const places = [...Array(64).keys(), good.length - 1, ...Array.from({ length: ROUNDS }, () => below(good.length))];
    for (const at of places) expectRefused(good.with(at, good[at] ^ (1 << below(8))), /snapshot/);
  });

  test.each([
    ['with its caches', good],
    ['without', fromAnotherRelease(good)],
  ])('behind a right checksum, wrong numbers and blocks are refused or harmless, %s', (_, bytes) => {
    for (let round = 0; round < ROUNDS; round++) {
      const forged = resealed(bytes, ({ defining, cache }) => {
        const blocks = cache.length > 2 && random() < 0.7 ? cache : defining;
        const at = below(blocks.length);
        const block = blocks[at];
        const kind = random();
        if (kind < 0.05) blocks.splice(at, 1);
        else if (kind < 0.1) blocks[at] = pick(blocks);
        else if (kind < 0.15) blocks[at] = block.subarray(1);
        else block[below(block.length)] = pick([0, -1, 1, 255, 2 ** 30, 1e300, Number.NaN, pick(block), pick(block)]);
      });
      expectRefusedOrSound(forged);
    }
  });

  test('so are wrong types and lengths of blocks', () => {
    for (let round = 0; round < ROUNDS; round++) {
      const words = new Int32Array(good.slice().buffer);
      const at = 6 + below(pick([300, words.length - 6]));
      words[at] = pick([0, -1, 2 ** 30, words[at] + 1, words[at] ^ (1 << below(32))]);
      expectRefusedOrSound(withRightChecksum(words));
    }
  });

  test('so are wrong values in its text', () => {
    const values = ['null', '-1', '0', '1e300', '1e-300', '"x"', '[]', '{}', 'true', '99999'];
    for (let round = 0; round < ROUNDS; round++) {
      const forged = withText(pick([good, fromAnotherRelease(good)]), below(2), (text) => {
        const { 0: token, index } = pick([...text.matchAll(/-?\d[\d.e+-]*|"\w+"|\{[^{}]*\}/g)]);
        return text.slice(0, index) + pick(values) + text.slice(index + token.length);
      });
      expectRefusedOrSound(forged);
    }
  });
});
