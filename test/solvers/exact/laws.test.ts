import { expect, test } from 'vitest';
import { ownEngine } from '../../laws/engine.ts';
import { FAMILIES } from '../../laws/families/index.ts';
import { seededTrial } from '../../laws/judge.ts';
import { energies, stakeOf } from '../../laws/mechanics.ts';
import { run } from '../../laws/run.ts';
import { WATCHING, watch } from '../../laws/watching.ts';
import { DIMENSIONS } from '../../support/fixture.ts';
import { LONG } from '../../support/long.ts';

/** These laws hold at a thousandth of the tolerances that the fast solver has. */
const [LAWS, SHARE] = [['finite', 'energy', 'regain', 'momentum', 'angular', 'gap', 'limits'], 1e-3];
const QUICK = ['doors', 'tumblers', 'rockers', 'frames', 'rubble'];

const cases = (LONG ? Object.keys(FAMILIES) : QUICK).flatMap((name) => DIMENSIONS.map((each) => [name, each]));

const recordOf = (name, dimensions, seed, seconds) =>
  run(ownEngine, { ...seededTrial(name, dimensions, seed), seconds }, { solver: 'exact' });

/** The laws hold up to the first fallback, and after it no step that counts none gains energy. */
function expectLawful(record) {
  const { frames, stepped, key } = record;
  const exact = { ...record, frames: frames.filter((_, i) => stepped[i] === 0) };
  const misses = watch(exact, (law) => LAWS.includes(law));
  for (const [law, { ratio, text }] of Object.entries(exact.frames.length > 1 ? misses : {}))
    expect(ratio, `${key}, ${law}: ${text}`).toBeLessThan(SHARE);
  if (!WATCHING.regain(record)) return;
  const energy = energies(record);
  const gains = energy.map((after, i) => (stepped[i] === stepped[i - 1] ? after - energy[i - 1] : 0));
  expect(Math.max(...gains) / stakeOf(record), key).toBeLessThan(0.01 * SHARE);
}

test.each(cases)(
  '%s in %iD keep the laws closely, or say that they fell back',
  { timeout: 600_000 },
  (name, dimensions) => {
    for (let seed = 0; seed < (LONG ? 3 : 1); seed++) {
      const record = recordOf(name, dimensions, seed, 1);
      if (QUICK.includes(name)) expect(record.fallbacks).toBe(0);
      expectLawful(record);
    }
  },
);

test('a bridge that comes back from time-stepping gains no energy unreported as its joints are closed', () => {
  const record = recordOf('bridges', 3, 100, 2);
  expect(record.fallbacks).toBeGreaterThan(0);
  expectLawful(record);
});
