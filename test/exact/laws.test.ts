import { expect, test } from 'vitest';
import { ownEngine } from '../laws/engine.ts';
import { FAMILIES } from '../laws/families/index.ts';
import { seededTrial } from '../laws/judge.ts';
import { run } from '../laws/run.ts';
import { watch } from '../laws/watching.ts';
import { DIMENSIONS } from '../support/fixture.ts';
import { LONG } from '../support/long.ts';

/** These laws hold at a thousandth of the tolerances that the fast solver has. */
const [LAWS, SHARE] = [['finite', 'energy', 'regain', 'momentum', 'angular', 'gap', 'limits'], 1e-3];
const QUICK = ['doors', 'tumblers', 'rockers', 'frames', 'rubble'];

const cases = (LONG ? Object.keys(FAMILIES) : QUICK).flatMap((name) => DIMENSIONS.map((each) => [name, each]));

test.each(cases)(
  '%s in %iD keep the laws closely, or say that they fell back',
  { timeout: 600_000 },
  (name, dimensions) => {
    for (let seed = 0; seed < (LONG ? 3 : 1); seed++) {
      const record = run(ownEngine, { ...seededTrial(name, dimensions, seed), seconds: 1 }, { solver: 'exact' });
      if (QUICK.includes(name)) expect(record.fallbacks).toBe(0);
      if (record.fallbacks > 0) continue;
      for (const [law, { ratio, text }] of Object.entries(watch(record, (law) => LAWS.includes(law))))
        expect(ratio, `seed ${seed}, ${law}: ${text}`).toBeLessThan(SHARE);
    }
  },
);
