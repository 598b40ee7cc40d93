import { expect } from 'vitest';
import { drag, eventually } from './browser.ts';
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

const test = playgroundTests('the sandbox');
const EMPTY = '#sandbox?furnished=false&gravity=0';

const expectBodies = (page, count) => eventually(() => figure(page, 'Bodies')).toBe(count);

/** The pointer is heard of at these places only. */
async function stroke(page, tool, ...places) {
  await press(page, tool);
  for (const [index, place] of places.entries()) {
    const { x, y } = await inSandbox(page, ...place);
    await page.mouse.move(x, y);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

test('work outlasts the starting bodies, leaving, a reload and Reset, and can be undone and redone', async (page) => {
  const STARTING = 15;
  await visit(page, '#sandbox');
  await stroke(page, 'Box', [-6, 1]);
  await page.getByLabel('Starting bodies').uncheck();
  await expectBodies(page, 1);
  await page.getByRole('link', { name: 'Timing' }).click();
  await page.goBack();
  await expectBodies(page, 1);
  await page.reload();
  await expectBodies(page, 1);
  await press(page, 'Reset');
  await expectBodies(page, 0);
  for (const count of [1, STARTING + 1, STARTING]) {
    await page.keyboard.press('Control+z');
    await expectBodies(page, count);
  }
  expect([await page.getByLabel('Starting bodies').isChecked(), await page.getByLabel('Undo').isEnabled()]).toEqual([
    true,
    false,
  ]);
  for (const count of [STARTING + 1, 1]) {
    await press(page, 'Redo');
    await expectBodies(page, count);
  }
  // This is what a new tab has.
  await page.addInitScript('sessionStorage.clear()');
  await page.reload();
  await page.getByLabel('Starting bodies').check();
  await expectBodies(page, STARTING + 1);
  expect((await saved(page)).joints).toHaveLength(2);
});

test('a saved room opens as it was, whatever has left it, and Reset brings it back into view', async (page) => {
  const picture = () => page.evaluate('document.querySelector(".stage > canvas").toDataURL()');
  await visit(page, EMPTY);
  for (const x of [-4, 0, 4]) await stroke(page, 'Box', [x, 2]);
  await stroke(page, 'Erase', [-4, 2]);
  const scene = JSON.parse(await downloaded(page, 'Save scene'));
  scene.bodies.push({ shape: { type: 'circle', radius: 1 }, position: { x: 500, y: 1 } });
  // Files have charts below the stage, which would make it another size.
  const hideCharts = () => page.addStyleTag({ content: '.charts { display: none !important }' });
  const room = await picture();
  await choose(page, 'room.json', JSON.stringify(scene));
  await page.getByRole('heading', { name: 'room.json' }).waitFor();
  await page.reload();
  await hideCharts();
  await expectBodies(page, 3);
  await eventually(async () => (await picture()) === room).toBe(true);

  await drag(page, await inSandbox(page, -6, 6), await inSandbox(page, 8, 1));
  await eventually(async () => (await picture()) === room).toBe(false);
  await press(page, 'Reset');
  await eventually(async () => (await picture()) === room).toBe(true);
  await type(page, 'Gravity (m/s²)', '3');
  expect((await saved(page)).world.gravity).toEqual({ x: 0, y: -3 });
});

test('a T is made as drawn, a quick sweep erases all in its way, and the floor stays', async (page) => {
  await visit(page, EMPTY);
  await step(page, 1);
  await stroke(page, 'Polygon', [0, 1], [4, 5], [4, 1], [0, 5], [0, 1]);
  expect(await page.getByRole('alert').textContent()).toContain('That outline crosses itself.');
  const corners = [
    [0.2, 5],
    [3, 5],
    [3, 6],
    [-3, 6],
    [-3, 5],
    [-0.2, 5],
    [-0.2, 1],
    [0.2, 1],
    [0.2, 4.9],
  ];
  await stroke(page, 'Polygon', ...corners);
  expect(await page.getByRole('alert').isVisible()).toBe(false);
  const heights = (await saved(page)).bodies.at(-1).shape.points.map(({ y }) => y);
  expect([Math.min(...heights), Math.max(...heights)]).toEqual([expect.closeTo(-4, 0), expect.closeTo(1, 0)]);

  await stroke(page, 'Move', [2, 5.5], [3, 5.5]);
  await eventually(async () => (await saved(page)).bodies.at(-1).position.x).toBeCloseTo(1.2, 1);
  for (const x of [-5, 5]) await stroke(page, 'Circle', [x, 3]);
  await stroke(page, 'Erase', [-8, 3], [8, 3]);
  await stroke(page, 'Move', [-7, -1]);
  await page.keyboard.press('Backspace');
  expect((await saved(page)).bodies.map(({ shape }) => shape.type)).toEqual(['plane', 'box', 'box']);
  await press(page, 'Undo');
  await expectBodies(page, 3);
});

test('the tools join bodies, a chosen one has its motor and a plot, and a joint can be erased', async (page) => {
  const jointsOf = async () =>
    (await saved(page)).joints.map(({ type, motor, spring }) => [type, motor?.speed, spring?.frequency]);
  await visit(page, EMPTY);
  for (const x of [-6, -2, 2]) await stroke(page, 'Box', [x, 3]);
  await stroke(page, 'Hinge', [6, 3]);
  await eventually(() => page.textContent('#notice')).toContain('no body to pin');
  await stroke(page, 'Motor', [-6, 3]);
  await stroke(page, 'Rod', [-2, 3], [2, 3]);
  await stroke(page, 'Spring', [2, 3], [6, 3]);
  await stroke(page, 'Move', [-6, 3]);
  await type(page, 'Motor (rad/s)', '3');
  await page.getByLabel('Plot').selectOption('Turning');
  await eventually(() => page.textContent('.motion .caption')).toMatch(/Spin 3(\.0+)?$/);
  const all = [
    ['hinge', 3, undefined],
    ['distance', undefined, undefined],
    ['distance', undefined, 1],
  ];
  expect(await jointsOf()).toEqual(all);
  await stroke(page, 'Erase', [0, 4.5], [0, 1.5]);
  expect(await jointsOf()).toEqual([all[0], all[2]]);
  await expectBodies(page, 3);
});

test('a Tiled map plays when its tileset comes with it, and else says what it lacks', async (page) => {
  const files = Object.entries({
    't.tsx': '<tileset tilewidth="8" tileheight="8"/>',
    'level.tmx': `<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="art/t.tsx"/><objectgroup>
      <object width="4" height="4"><properties><property name="type" value="dynamic"/></properties></object></objectgroup></map>`,
  }).map(([name, text]) => ({ name, mimeType: 'text/xml', buffer: Buffer.from(text) }));
  await visit(page, EMPTY);
  await page.setInputFiles('#chooser', files[1]);
  await eventually(() => page.textContent('#notice')).toContain('Cannot read "art/t.tsx": choose or drop it together');
  // The importer is held back, so that the import is slow.
  const held = page.waitForEvent('request', (request) => request.url().includes('import-worker'));
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('**/import-worker*', (route) => released.then(() => route.continue()));
  await page.setInputFiles('#chooser', files);
  await held;
  expect(await page.evaluate('getComputedStyle(document.body, "::before").content')).toContain('Loading');
  release();
  await expectBodies(page, 1);
  expect(await page.locator('[aria-busy]').count()).toBe(0);
});

test('undo leaves the body chosen, a motor is drawn unlike a hinge, and no tool covers the scene', async (page) => {
  // An edit is drawn in the next frame.
  const picture = async () => {
    await page.evaluate('new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))');
    return page.evaluate('document.querySelector(".stage > canvas").toDataURL()');
  };
  await visit(page, EMPTY);
  await press(page, 'Pause');
  await stroke(page, 'Box', [0, 3]);
  const pictures = [];
  for (const tool of ['Hinge', 'Motor']) {
    const bare = await picture();
    await stroke(page, tool, [0, 3]);
    await eventually(async () => (await picture()) === bare).toBe(false);
    pictures.push(await picture());
    await press(page, 'Undo');
    await eventually(async () => (await picture()) === bare).toBe(true);
  }
  expect(pictures[0] === pictures[1]).toBe(false);

  await stroke(page, 'Move', [0, 3]);
  await type(page, 'Friction', '0.9');
  await press(page, 'Undo');
  expect(await page.getByLabel('Friction').inputValue()).toBe('0.5');

  for (const [width, height] of [
    [800, 560],
    [360, 640],
    [640, 360],
  ]) {
    await page.setViewportSize({ width, height });
    const [tools, canvas] = await Promise.all(
      ['.tools', '.stage > canvas'].map((it) => page.locator(it).boundingBox()),
    );
    expect(tools.y + tools.height <= canvas.y || tools.x + tools.width <= canvas.x, `${width} wide`).toBe(true);
  }
});
