import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { coreOf } from '../../src/api/world/world.ts';
import { browserTests } from '../browser/browser.ts';
import { bundle } from '../support/bundle.ts';
import { kit } from '../support/fixture.ts';
import { menagerie, play, SETUPS } from '../support/menagerie.ts';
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

function memoryOfDroppedWorld(dimensions, solver) {
  const { v, ball } = kit(dimensions);
  const world = menagerie(dimensions, { solver });
  for (let i = 0; i < 5000; i++) world.add({ shape: ball(0.5), position: v(100 + 2 * i, 100) });
  return new WeakRef(coreOf(play(world, 6)).state.bodies.center.buffer);
}

test.each(SETUPS)('a large world that is dropped leaves no memory behind: $dimensions D, $solver', async (setup) => {
  const memory = memoryOfDroppedWorld(setup.dimensions, setup.solver);
  // A weak reference holds on until the task that made it is over.
  await setTimeout();
  setFlagsFromString('--expose-gc');
  const bytesLeft = () => {
    runInNewContext('gc')();
    return memory.deref()?.byteLength;
  };
  // So may V8, while it compiles in the background. A leak would stay for good.
  await expect.poll(bytesLeft, { timeout: 3000 }).toBeUndefined();
});
