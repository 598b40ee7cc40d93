import { readFileSync } from 'node:fs';
import type { Server } from 'node:http';
import { afterAll, beforeAll, expect } from 'vitest';
import { sandbox } from '../../scenes/gallery/structures.ts';
import { serve } from '../../src/cli/server.ts';
import { browserTests, drag, eventually, PHONE, swipe } from './browser.ts';

const test = browserTests('the playground');
let server: Server;

beforeAll(async () => {
  server = await serve('examples/pendulum-2d.json');
});
afterAll(() => server?.close());

const visit = (page, hash) => page.goto(`http://127.0.0.1:${server.address().port}/${hash}`);
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const figure = async (page, name) =>
  Number.parseFloat((await page.locator(`dt:text-is("${name}") + dd`).textContent()).replaceAll(',', ''));
const choose = (page, name, text) =>
  page.setInputFiles('#chooser', { name, mimeType: 'application/json', buffer: Buffer.from(text) });

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return readFileSync(await download.path(), 'utf8');
}

const saved = async (page) => JSON.parse(await downloaded(page, 'Save scene'));

/** Where a point of the sandbox is on the page. */
async function inSandbox(page, x, y) {
  const { center, width, height } = sandbox.framing();
  const box = await page.locator('.stage > canvas').boundingBox();
  const scale = Math.min(box.width / width, box.height / height);
  return { x: box.x + box.width / 2 + (x - center.x) * scale, y: box.y + box.height / 2 - (y - center.y) * scale };
}

test('the drop starts, can be orbited while it runs, and takes another integrator', async (page) => {
  await visit(page, '#marbles?side=2');
  await eventually(() => figure(page, 'Awake')).toBe(8);
  await press(page, 'Step');
  await eventually(() => figure(page, 'Time')).toBeCloseTo(1 / 120, 3);
  await press(page, 'Reset');
  await eventually(() => figure(page, 'Time')).toBe(0);

  // The floor in this corner changes only if the camera moves.
  const stage = await page.locator('.stage').boundingBox();
  const corner = () => page.screenshot({ clip: { x: stage.x, y: stage.y + stage.height - 90, width: 70, height: 80 } });
  await press(page, 'Start');
  await eventually(() => figure(page, 'Impacts')).toBeGreaterThan(0);
  let before = await corner();
  // The first frames after a reset may still be on their way.
  await eventually(async () => {
    const last = before;
    before = await corner();
    return before.equals(last);
  }).toBe(true);
  await drag(page, { x: 300, y: 150 }, { x: 330, y: 180 });
  await eventually(async () => (await corner()).equals(before)).toBe(false);
  const time = await figure(page, 'Time');
  await eventually(() => figure(page, 'Time')).toBeGreaterThan(time);

  await page.getByLabel('Integrator').selectOption('Euler');
  await press(page, 'Pause');
  expect(page.url()).toContain('#marbles?side=2&integrator=euler');
  expect((await saved(page)).world).toMatchObject({ solver: 'exact', integrator: 'euler' });
});

test('a body is added, dragged, edited and deleted in the sandbox', async (page) => {
  await visit(page, '#sandbox?furnished=false&gravity=0');
  await press(page, 'Box');
  await drag(page, await inSandbox(page, -1, 3), await inSandbox(page, 1, 4));
  await press(page, 'Move');
  await drag(page, await inSandbox(page, 0, 3.5), await inSandbox(page, 5, 6), async () => {
    const time = await figure(page, 'Time');
    await eventually(() => figure(page, 'Time')).toBeGreaterThan(time + 1);
    await page.keyboard.press('p');
  });
  for (const [label, value] of Object.entries({ 'Mass (kg)': '7', Friction: '0.25', Restitution: '0.75' })) {
    await page.getByLabel(label).fill(value);
    await page.keyboard.press('Enter');
  }
  const { bodies, joints = [] } = await saved(page);
  expect(joints).toEqual([]);
  expect(bodies.at(-1)).toMatchObject({
    shape: { type: 'box', width: expect.closeTo(2, 0), height: expect.closeTo(1, 0) },
    position: { x: expect.closeTo(5, 0), y: expect.closeTo(6, 0) },
    mass: 7,
    friction: 0.25,
    restitution: 0.75,
  });
  await page.getByLabel('Gravity (m/s²)').fill('3');
  await page.keyboard.press('Enter');
  expect(await saved(page)).toMatchObject({ world: { gravity: { y: -3 } }, bodies });
  await press(page, 'Delete');
  await eventually(() => figure(page, 'Bodies')).toBe(bodies.length - 1);
});

test(
  'on a phone each tool works by touch, and nothing is wider than the screen',
  async (page) => {
    await visit(page, '#sandbox?furnished=false&gravity=0');
    const strokes = {
      Circle: [[-6, 2]],
      Polygon: [
        [0, 1],
        [5, 1],
        [5, 5],
        [3, 3],
        [0, 5],
      ],
      Line: [
        [-7, 5],
        [-4, 6],
        [-2, 6],
      ],
    };
    for (const [name, points] of Object.entries(strokes)) {
      await page.getByRole('button', { name }).tap();
      await swipe(page, await Promise.all(points.map(async ([x, y]) => [await inSandbox(page, x, y)])));
    }
    await eventually(() => figure(page, 'Bodies')).toBe(6);
    expect((await saved(page)).bodies.slice(-3).map(({ shape }) => shape.type)).toEqual([
      'circle',
      'polygon',
      'segment',
    ]);
    for (const hash of ['#gallery', '#timing', '#integrators', '#gallery/car']) {
      await visit(page, hash);
      await page.locator(`nav a[aria-current][href="${hash.split('/')[0]}"]`).waitFor();
      await page.locator('main h1').waitFor();
      const widths = await page.evaluate(() =>
        [document.documentElement, document.querySelector('main')].map((each) => each.scrollWidth),
      );
      expect(widths, hash).toEqual([360, 360]);
    }
  },
  PHONE,
);

test('a broken file is reported as text and leaves the screen alone; a dropped one opens', async (page) => {
  await visit(page, '#gallery');
  await choose(page, '<b>bad</b>.json', '{ "dimensions": 2,\n"bodies": [{ "shape": { "type": "<img src=x>" } }] }');
  await eventually(() => page.getByRole('alert').textContent()).toMatch(
    /^<b>bad<\/b>\.json: Line 2: bodies\[0\]\.shape.*<img src=x>/,
  );
  expect(await page.locator('#notice img, #notice b').count()).toBe(0);
  expect(await page.locator('.card').count()).toBe(12);
  await eventually(() => page.locator('.card img').evaluateAll((all) => all.every((img) => img.naturalWidth > 0))).toBe(
    true,
  );

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(
      new File(['{ "dimensions": 2, "bodies": [{ "shape": { "type": "circle", "radius": 1 } }] }'], 'one.json'),
    );
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  });
  await eventually(() => figure(page, 'Bodies')).toBe(1);
  expect(await page.locator('h1').textContent()).toBe('one.json');
  expect(await page.getByRole('alert').isVisible()).toBe(false);
});

test('a body of a 3D file is dragged', async (page) => {
  await visit(page, '#file');
  const ball = { shape: { type: 'sphere', radius: 1 }, lockRotation: true };
  await choose(
    page,
    'ball.json',
    JSON.stringify({ dimensions: 3, world: { gravity: { x: 0, y: 0, z: 0 } }, bodies: [ball] }),
  );
  await eventually(() => figure(page, 'Time')).toBeGreaterThan(0);
  const { x, y, width, height } = await page.locator('.stage').boundingBox();
  const middle = { x: x + width / 2, y: y + height / 2 };
  await drag(page, middle, { ...middle, y: middle.y - height / 4 }, async () => {
    const time = await figure(page, 'Time');
    await eventually(() => figure(page, 'Time')).toBeGreaterThan(time + 0.5);
  });
  const { bodies, joints = [] } = await saved(page);
  // The stage shows 3.4 m at the ball's centre and 5/6 of that at its near side, and looks down by 20°.
  expect(bodies[0].position.y).toBeCloseTo((3.4 / 4) * (5 / 6) * Math.cos(Math.PI / 9), 1);
  expect(joints).toEqual([]);
});

test('the file that kuula view serves is played', async (page) => {
  await visit(page, '#view?name=pendulum-2d.json');
  await eventually(() => figure(page, 'Time')).toBeGreaterThan(0);
  expect((await saved(page)).joints).toHaveLength(
    JSON.parse(readFileSync('examples/pendulum-2d.json', 'utf8')).joints.length,
  );
});

test('an address sets a scene, and a bad setting in it is named', async (page) => {
  await visit(page, '#gallery/pyramid?rows=4&ball=maybe');
  await eventually(() => figure(page, 'Bodies')).toBe(1 + (4 * 5) / 2 + 1);
  expect(await page.getByRole('alert').textContent()).toContain('ball must be one of true, false, but is "maybe"');
});

test('the integrators come out in the order of their accuracy', async (page) => {
  await visit(page, '#integrators?motion=spring');
  await eventually(() => figure(page, 'Time')).toBeGreaterThan(0.5);
  const [euler, midpoint, rk4] = (await page.locator('.trio p').allTextContents()).map((text) =>
    Number(text.split(' ')[1]),
  );
  expect(euler).toBeGreaterThan(10 * midpoint);
  expect(midpoint).toBeGreaterThan(100 * rk4);
});

test('the timing page measures each cube under each integrator, and offers CSV', async (page) => {
  await visit(page, '#timing?side=2&seconds=1');
  await press(page, 'Measure');
  await page.getByText('Done.').waitFor();
  const [head, ...rows] = (await downloaded(page, 'Download CSV')).trim().split('\n');
  expect(head).toBe('side,marbles,integrator,mean_ms,worst_ms,no_fallback_share');
  expect(rows.map((row) => row.split(',', 3).join())).toEqual(
    ['1,1', '2,8'].flatMap((size) => ['euler', 'midpoint', 'rk4'].map((name) => `${size},${name}`)),
  );
  expect(await page.locator('tbody tr').count()).toBe(6);
});

test('the keys run the player into a coin', async (page) => {
  await visit(page, '#gallery/platformer');
  await eventually(() => figure(page, 'Coins')).toBe(0);
  await page.keyboard.down('ArrowRight');
  await eventually(() => figure(page, 'Coins')).toBeGreaterThan(0);
});
