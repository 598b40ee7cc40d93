import { expect, test } from 'vitest';
import { browserTests } from '../browser/browser.ts';
import { bundle } from '../support/bundle.ts';
import { outcomesOfWorlds } from './crowd-of-worlds.ts';

test('1,000 worlds live at once, and each runs as it would alone', () => {
  const alone = outcomesOfWorlds(4);
  for (const [outcome] of alone) expect(outcome).toMatch(/^wasm 2 /);
  expect(outcomesOfWorlds(1000)).toEqual(alone);
});

browserTests('many worlds')('so they do in Chromium', async (page) => {
  await page.addScriptTag({ content: await bundle(new URL('crowd-of-worlds.ts', import.meta.url)) });
  expect(await page.evaluate('program.outcomesOfWorlds(1000)')).toEqual(outcomesOfWorlds(4));
});
