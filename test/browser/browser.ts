/** Runs tests in Chromium. Each gets a page of its own, and fails if the page logs an error or leaves its server. */
import type { Browser } from 'playwright-core';
import { afterAll, test as base, beforeAll, expect } from 'vitest';
import { chromiumPath, launchChromium } from '../../scripts/chromium.ts';

/** In milliseconds. Tests wait for conditions, so this matters only on a machine that is very slow. */
const PATIENCE = 60_000;

export const SMALL = { viewport: { width: 800, height: 560 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE, interval: 100 });

/** Gives the function that declares a test: `test(name, async (page) => {}, pageOptions?)`. */
export function browserTests(subject) {
  if (!chromiumPath) {
    process.stderr.write(
      `\nSKIPPED the browser tests of ${subject}: no Chromium was found. Install it, or set CHROMIUM to its path.\n`,
    );
    return (name) => base.skip(name);
  }
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  }, PATIENCE);
  afterAll(() => browser?.close(), PATIENCE);
  return (name, run, options = SMALL) =>
    base(name, async ({ onTestFinished }) => {
      const page = await browser.newPage(options);
      onTestFinished(() => page.context().close(), PATIENCE);
      page.setDefaultTimeout(PATIENCE);
      const problems = [];
      page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
      page.on('pageerror', (error) => problems.push(error.message));
      page.on(
        'request',
        (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && problems.push(request.url()),
      );
      await run(page);
      expect(problems).toEqual([]);
    });
}

export async function drag(page, from, to, beforeRelease) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await beforeRelease?.();
  await page.mouse.up();
}

/** Puts fingers on the screen, moves them through each list of places, and lifts them. */
export async function swipe(page, places, beforeRelease) {
  const session = await page.context().newCDPSession(page);
  for (const [index, fingers] of places.entries()) {
    const touchPoints = fingers.map(({ x, y }, id) => ({ x, y, id }));
    await session.send('Input.dispatchTouchEvent', { type: index === 0 ? 'touchStart' : 'touchMove', touchPoints });
  }
  await beforeRelease?.();
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}
