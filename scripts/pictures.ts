/**
 * Photographs the built playground: the gallery's thumbnails and the README's picture.
 * `npm run pictures` takes them all, and `npm run pictures -- NAME…` some.
 */
import type { AddressInfo } from 'node:net';
import type { Page } from 'playwright-core';
import { serve } from '../src/cli/server.ts';
import { launchChromium } from './chromium.ts';

/** The moment of each picture, in seconds. */
const MOMENTS = {
  playground: 0.35,
  'marble-run': 5,
  lakeside: 2,
  dancer: 0.4,
  clockwork: 1,
  digging: 2,
  pinball: 1.1,
  heap: 4,
  billiards: 0.7,
  ragdolls: 1.1,
  pyramid: 2.4,
  galton: 17,
  cradle: 0.1,
  bridge: 0.8,
  car: 0.5,
  platformer: 0.5,
  rain: 7,
  wheels: 1.5,
  obstacles: 1.5,
};
const STAGE_ONLY =
  'header, .panel, .charts, .bar, .pad, .readouts, .hint { display: none } .stage { position: fixed; inset: 0; height: auto }';

/** Single steps reach the same moment on any machine. */
async function stepTo(page: Page, seconds: number): Promise<void> {
  await page.locator('.readouts dd').first().waitFor({ state: 'attached' });
  const press = (key: string, count: number): Promise<void> =>
    page.evaluate(`for (let i = 0; i < ${count}; i++) dispatchEvent(new KeyboardEvent('keydown', { key: '${key}' }))`);
  const time = "parseFloat(document.querySelector('.readouts dd').textContent)";
  await press('.', 1);
  await press('r', 1);
  await page.waitForFunction(`${time} === 0`);
  await press('.', 1);
  await page.waitForFunction(`${time} > 0`);
  const rate = 60 * Math.round(1 / 60 / (await page.evaluate<number>(time)));
  await press('.', Math.round(seconds * rate) - 1);
  await page.waitForFunction(`${time} > ${seconds - 1 / rate}`);
}

const wanted = process.argv.slice(2);
const server = await serve('examples/bounce-2d.json');
const browser = await launchChromium();
try {
  for (const [name, seconds] of Object.entries(MOMENTS)) {
    if (wanted.length > 0 && !wanted.includes(name)) continue;
    const isWhole = name === 'playground';
    const page = await browser.newPage(
      isWhole
        ? { viewport: { width: 1280, height: 780 }, deviceScaleFactor: 1.25 }
        : { viewport: { width: 560, height: 350 } },
    );
    await page.goto(
      `http://127.0.0.1:${(server.address() as AddressInfo).port}/#${isWhole ? 'marbles' : `gallery/${name}`}`,
    );
    if (!isWhole) await page.addStyleTag({ content: STAGE_ONLY });
    // A first run lets the compiler warm up, so that the step times that are shown are typical.
    if (isWhole) await stepTo(page, 2);
    await stepTo(page, seconds);
    await page.screenshot(
      isWhole ? { path: 'docs/images/playground.png' } : { path: `playground/thumbnails/${name}.jpg`, quality: 82 },
    );
    await page.close();
  }
} finally {
  await browser.close();
  server.close();
}
