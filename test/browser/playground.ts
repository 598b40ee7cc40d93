/** What a user does in the playground, and sees of it. */
import { readFileSync } from 'node:fs';
import type { Server } from 'node:http';
import { afterAll, beforeAll } from 'vitest';
import { sandbox } from '../../scenes/gallery/structures.ts';
import { serve } from '../../src/cli/server.ts';
import { browserTests } from './browser.ts';

let server: Server;

/** Serves the built playground, and gives the function that declares a test. */
export function playgroundTests(subject) {
  beforeAll(async () => {
    server = await serve('examples/pendulum-2d.json');
  });
  afterAll(() => server?.close());
  return browserTests(subject);
}

export const visit = (page, hash) => page.goto(`http://127.0.0.1:${server.address().port}/${hash}`);
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const figure = async (page, name) =>
  Number.parseFloat((await page.locator(`dt:text-is("${name}") + dd`).textContent()).replaceAll(',', ''));
export const choose = (page, name, text) =>
  page.setInputFiles('#chooser', { name, mimeType: 'application/json', buffer: Buffer.from(text) });

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return readFileSync(await download.path(), 'utf8');
}

export const saved = async (page) => JSON.parse(await downloaded(page, 'Save scene'));

/** Where a point of the sandbox is on the page. */
export async function inSandbox(page, x, y) {
  const { center, width, height } = sandbox.framing();
  const box = await page.locator('.stage > canvas').boundingBox();
  const scale = Math.min(box.width / width, box.height / height);
  return { x: box.x + box.width / 2 + (x - center.x) * scale, y: box.y + box.height / 2 - (y - center.y) * scale };
}

export async function type(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.keyboard.press('Enter');
}

/** Takes single steps, which are as many on any machine. */
export const step = (page, count) =>
  page.evaluate(`for (let i = 0; i < ${count}; i++) dispatchEvent(new KeyboardEvent('keydown', { key: '.' }))`);
