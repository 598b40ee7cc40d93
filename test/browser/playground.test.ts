import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { drag, eventually, PHONE, swipe } from './browser.ts';
import {
  choose,
  downloaded,
  figure,
  inSandbox,
  playgroundTests,
  press,
  saved,
  step,
  type,
  visit,
} from './playground.ts';

const test = playgroundTests('the playground');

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
  await type(page, 'Mass (kg)', '0');
  expect(await page.getByRole('alert').textContent()).toContain('Mass (kg) must be a number above 0, but got "0".');
  for (const [label, text] of Object.entries({ 'Mass (kg)': '7', Friction: '0.004', Restitution: '0,75' })) {
    await type(page, label, text);
  }
  expect([await page.getByLabel('Friction').inputValue(), await page.getByRole('alert').isVisible()]).toEqual([
    '0.004',
    false,
  ]);
  const { bodies, joints = [] } = await saved(page);
  expect(joints).toEqual([]);
  expect(bodies.at(-1)).toMatchObject({
    shape: { type: 'box', width: expect.closeTo(2, 0), height: expect.closeTo(1, 0) },
    position: { x: expect.closeTo(5, 0), y: expect.closeTo(6, 0) },
    mass: 7,
    friction: 0.004,
    restitution: 0.75,
  });
  await type(page, 'Gravity (m/s²)', '3');
  expect(await saved(page)).toMatchObject({ world: { gravity: { y: -3 } }, bodies });
  await press(page, 'Delete');
  await eventually(() => figure(page, 'Bodies')).toBe(0);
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
    await eventually(() => figure(page, 'Bodies')).toBe(2);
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
  expect(await page.locator('.card').count()).toBe(18);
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

test(
  'a finger catches a small ball that it just misses, and moves it while paused',
  async (page) => {
    await visit(page, '#file');
    const ball = {
      shape: { type: 'sphere', radius: 0.01 },
      userData: { view: { center: { x: 0, y: 0 }, width: 4, height: 4 } },
    };
    await choose(
      page,
      'ball.json',
      JSON.stringify({ dimensions: 3, world: { gravity: { x: 0, y: 0, z: 0 } }, bodies: [ball] }),
    );
    await eventually(() => figure(page, 'Time')).toBeGreaterThan(0);
    await press(page, 'Pause');
    const { x, y, width, height } = await page.locator('.stage').boundingBox();
    const beside = { x: x + width / 2 + 15, y: y + height / 2 };
    await swipe(page, [[beside], [{ ...beside, y: beside.y - height / 4 }]], () =>
      eventually(async () => (await saved(page)).bodies[0].position.y).toBeGreaterThan(0.8),
    );
  },
  PHONE,
);

test('the file that kuula view serves is played', async (page) => {
  await visit(page, '#view?name=pendulum-2d.json');
  await eventually(() => figure(page, 'Time')).toBeGreaterThan(0);
  expect((await saved(page)).joints).toHaveLength(
    JSON.parse(readFileSync('examples/pendulum-2d.json', 'utf8')).joints.length,
  );
});

test('an address sets a scene, and a bad setting in it is named', async (page) => {
  await visit(page, '#gallery/pyramid?rows=4&ball=maybe');
  await eventually(() => figure(page, 'Bodies')).toBe((4 * 5) / 2 + 1);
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

  // Euler's spring grows by √(1 + (ω·dt)²) in each step, so a thousandfold in under a minute.
  await page.getByLabel('Time step').selectOption('1/10 s');
  await step(page, 3400);
  await eventually(() => figure(page, 'Time')).toBeGreaterThan(333);
  expect(await page.locator('.trio p').first().textContent()).toMatch(/^Diverged: 1000 m off after [56]\d s$/);
  expect(await page.getByRole('alert').isVisible()).toBe(false);
});

test('the timing page measures each cube under each integrator, and offers CSV', async (page) => {
  await visit(page, '#timing?side=2&seconds=1');
  await press(page, 'Measure');
  await page.getByText('Done.').waitFor();
  const [head, ...rows] = (await downloaded(page, 'Download CSV')).trim().split('\n');
  expect(head).toBe('side,marbles,integrator,mean_ms,worst_ms,no_fallback_share,impacts');
  expect(rows.map((row) => row.split(',', 3).join())).toEqual(
    ['1,1', '2,8'].flatMap((size) => ['euler', 'midpoint', 'rk4'].map((name) => `${size},${name}`)),
  );
  await page.reload();
  await eventually(() => page.locator('tbody tr').count()).toBe(6);
});

test('the keys run the player into a coin, whichever control was last clicked', async (page) => {
  await visit(page, '#gallery/platformer');
  await eventually(() => figure(page, 'Coins')).toBe(0);
  await page.getByLabel('Speed').focus();
  await page.keyboard.down('ArrowRight');
  await eventually(() => figure(page, 'Coins')).toBeGreaterThan(0);
  await page.keyboard.up('ArrowRight');
  expect(await page.getByLabel('Speed').inputValue()).toBe('1');

  await visit(page, '#gallery/car');
  await page.locator('[type=range]').first().click();
  const address = page.url();
  expect(address).toContain('springs=');
  await page.keyboard.down('ArrowRight');
  await eventually(() => figure(page, 'Distance')).toBeGreaterThan(0);
  await page.keyboard.press('p');
  await page.getByRole('button', { name: 'Start' }).waitFor();
  await page.keyboard.press('r');
  await eventually(() => figure(page, 'Time')).toBe(0);
  expect(page.url()).toBe(address);
});

test('a tap that ends before the next step still counts', async (page) => {
  await visit(page, '#gallery/pinball');
  await press(page, 'Pause');
  const flipper = async () => (await saved(page)).joints.find(({ name }) => name === 'left').motor.speed;
  await page.keyboard.press('ArrowLeft');
  await step(page, 1);
  expect(await flipper()).toBeGreaterThan(0);
  await step(page, 1);
  expect(await flipper()).toBeLessThan(0);
});

test('contact forces come and go among sleeping marbles', async (page) => {
  await visit(page, '#marbles?side=1&height=0&solver=fast&rate=30');
  await eventually(() => figure(page, 'Awake')).toBe(1);
  await step(page, 60);
  await eventually(() => figure(page, 'Awake')).toBe(0);
  await press(page, 'Start');
  await eventually(() => figure(page, 'Time')).toBeGreaterThan(2.2);
  const { x, y, width, height } = await page.locator('.stage').boundingBox();
  const picture = () => page.screenshot({ clip: { x: x + width / 2 - 20, y, width: 40, height: height - 100 } });
  const bare = await picture();
  for (const isShown of [true, false]) {
    await page.getByLabel('Contact forces').setChecked(isShown);
    await eventually(async () => (await picture()).equals(bare)).toBe(!isShown);
  }
});

test(
  'on a phone a card leads to its stage, which stays in sight while a swipe from a slider scrolls',
  async (page) => {
    const scrolled = () => page.evaluate('document.querySelector("main").scrollTop');
    const path = (along) => [0, 1, 2, 3, 4].map((index) => [along(index)]);
    const slider = page.locator('[type=range]').first();
    await visit(page, '#gallery/pyramid');
    await page.getByLabel('Rows').waitFor();
    const rows = await slider.boundingBox();
    await swipe(
      page,
      path((index) => ({ x: rows.x + 40 - 15 * index, y: rows.y + 15 })),
    );
    await eventually(() => page.url()).toContain('rows=2');

    await visit(page, '#gallery');
    await page.getByRole('link', { name: /^Car/ }).tap();
    const { x, y, width } = await slider.boundingBox();
    expect(await scrolled()).toBe(0);
    await swipe(
      page,
      path((index) => ({ x: x + 0.9 * width, y: y + 15 - 20 * index })),
    );
    await eventually(scrolled).toBeGreaterThan(20);
    expect([new URL(page.url()).hash, await slider.inputValue()]).toEqual(['#gallery/car', '4']);
    expect((await page.locator('.stage').boundingBox()).y).toBeCloseTo((await page.locator('main').boundingBox()).y, 0);
  },
  PHONE,
);

test('the hill can be dug, and the car by the lake driven', async (page) => {
  await visit(page, '#gallery/digging');
  await eventually(() => figure(page, 'Dug')).toBe(0);
  const { x, y, width, height } = await page.locator('.stage > canvas').boundingBox();
  await drag(page, { x: x + width / 3, y: y + height / 2 }, { x: x + width / 2, y: y + height / 2 });
  await eventually(() => figure(page, 'Dug')).toBeGreaterThan(50);
  await visit(page, '#gallery/lakeside');
  await page.getByLabel('forward').waitFor();
  await page.keyboard.down('ArrowUp');
  await eventually(() => figure(page, 'Speed')).toBeGreaterThan(15);
});
