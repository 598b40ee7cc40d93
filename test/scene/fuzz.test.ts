/** Damaged scenes either load to a world that steps and saves, or are refused in words of our own. */
import { expect, test } from 'vitest';
import { loadScene, saveScene } from '../../src/scene/index.ts';
import { DIMENSIONS, seeded } from '../support/fixture.ts';
import { FIRST_SEED, LONG } from '../support/long.ts';
import { fixture } from './samples.ts';

const RUNS = LONG ? 20_000 : 250;
const TIMEOUT = LONG ? 3_600_000 : undefined;

const REFUSAL = /^(Line \d+[:,] |The (scene|file|text) |A scene )[^\n]+\.$/;
/** How the messages of JavaScript's own errors sound. */
const ACCIDENT = /Cannot read|Cannot convert|is not a function|is not iterable|call stack|Invalid (typed )?array/;

const ODD_VALUES = [null, true, 0, -1, 0.5, 3, 1e-9, 1e9, 1e-320, 1e308, '', 'twin', 'length', 'static', [], [[]], {}];
const ODD_KEYS = ['constructor', 'toString', 'length', 'type', 'x', 'a', '', 'a.b\n'];
const ODD_TEXT = [...'{}[],:"\\/*-.e0\n\0\uFEFF'];

/** Every [parent, key] in the data. */
const slots = (data) =>
  typeof data === 'object' && data ? Object.keys(data).flatMap((key) => [[data, key], ...slots(data[key])]) : [];

function damageData(text, pick) {
  const data = JSON.parse(text);
  const all = slots(data);
  for (let count = pick([1, 1, 2, 3]); count > 0; count--) {
    const [[parent, key], [donor, donorKey]] = [pick(all), pick(all)];
    const value = structuredClone(pick([pick(ODD_VALUES), pick(ODD_VALUES), donor[donorKey]]));
    const target = pick([key, key, key, null, pick([donorKey, pick(ODD_KEYS)])]);
    if (target === null) delete parent[key];
    else parent[Array.isArray(parent) ? key : target] = value;
  }
  return JSON.stringify(data, null, 1);
}

function damageBytes(text, pick, random) {
  const bytes = Buffer.from(text, pick(['utf8', 'utf8', 'utf16le']));
  const at = Math.floor(random() * bytes.length);
  const inserted = pick([Buffer.from(pick(ODD_TEXT)), Buffer.of(random() * 256), Buffer.of()]);
  return Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + pick([0, 1, 1, 2, 40, bytes.length]))]);
}

/** Only a scene with a number at the end of float64's range may be refused, for what has overflowed from it. */
function expectSavable(world, source, label) {
  try {
    loadScene(saveScene(world));
  } catch ({ message }) {
    expect(message, label).toContain('has overflowed');
    expect(source.includes('1e+308'), `${label}: ${message}`).toBe(true);
  }
}

function loads(source, label) {
  let world = null;
  try {
    world = loadScene(source);
  } catch (error) {
    expect([SyntaxError, TypeError, RangeError], `${label}: ${error.stack}`).toContain(error.constructor);
    expect(error.message, label).toMatch(REFUSAL);
    expect(error.message, label).not.toMatch(ACCIDENT);
    return false;
  }
  expectSavable(world, source, label);
  expect(() => world.step(), label).not.toThrow();
  expectSavable(world, source, `${label}, after a step`);
  return true;
}

for (const damage of [damageData, damageBytes]) {
  test.each(DIMENSIONS)(
    `${damage.name} in %iD gives a working world or a clear refusal`,
    (dimensions) => {
      const text = fixture(dimensions);
      const random = seeded(2 * FIRST_SEED + dimensions);
      const pick = (choices) => choices[Math.floor(random() * choices.length)];
      const outcomes = Array.from({ length: RUNS }, (_, run) => loads(damage(text, pick, random), `run ${run}`));
      expect(new Set(outcomes)).toEqual(new Set([true, false]));
    },
    TIMEOUT,
  );
}
