import { readFileSync } from 'node:fs';
import { build } from 'rolldown';
import { beforeAll, expect } from 'vitest';
import { browserTests, drag, eventually, PHONE, SMALL, swipe } from '../browser/browser.ts';

const test = browserTests('kuula/canvas');
const RED = [255, 0, 0, 255];
const CLEAR = [0, 0, 0, 0];
let library: string;

beforeAll(async () => {
  const { output } = await build({
    input: 'test/canvas/page.ts',
    write: false,
    output: { format: 'iife', name: 'kuula' },
  });
  library = `${output[0].code}; Object.assign(window, kuula);`;
});

async function load(page, canvas) {
  await page.setContent(`<meta name="viewport" content="width=device-width"><body style="margin: 0">${canvas}</body>`);
  await page.addScriptTag({ content: library });
}

/** A weightless world of red bodies, on a canvas of 300 by 200 pixels with 20 to the metre and the origin in the middle. */
async function show(page, bodies, options = {}, style = '') {
  await load(page, `<canvas width="300" height="200" style="${style}"></canvas>`);
  await page.evaluate(
    ([bodies, { gravity = { x: 0, y: 0 }, ...options }]) => {
      window.world = new World({ gravity });
      for (const body of bodies) world.add(body);
      const camera = { center: { x: 0, y: 0 }, width: 10, height: 10 };
      window.view = new CanvasView(document.querySelector('canvas'), world, { camera, color: () => 'red', ...options });
      view.draw();
    },
    [bodies, options],
  );
}

const pixel = (page, x, y) =>
  page.evaluate(([x, y]) => [...view.canvas.getContext('2d').getImageData(x, y, 1, 1).data], [x, y]);
const colorAt = (page, x, y) => pixel(page, 150 + 20 * x, 100 - 20 * y);
const square = (half) =>
  [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x, y]) => ({ x: x * half, y: y * half }));
const box = { shape: { type: 'box', width: 2, height: 2 } };

test('the example in the manual is at most ten lines, and its box falls and can be dragged', async (page) => {
  const [, example] = /```ts\n(.*?)```/s.exec(readFileSync('docs/drawing.md', 'utf8'));
  expect(example.trim().split('\n').length).toBeLessThanOrEqual(10);
  await page.setViewportSize({ width: 800, height: 600 });
  await load(page, '');
  await page.addScriptTag({ content: example.replace(/^import .*/gm, '') });
  const position = () => page.evaluate('world.bodies[1].position');
  await eventually(() => page.evaluate('world.bodies[1].sleeping')).toBe(true);
  expect((await position()).y).toBeCloseTo(0.5, 1);
  const [from, to] = await page.evaluate(
    '[world.bodies[1].position, { x: 1, y: 3 }].map((point) => view.toCanvas(point))',
  );
  await drag(page, from, to, () => eventually(position).toEqual({ x: expect.closeTo(1, 0), y: expect.closeTo(3, 0) }));
  expect(await page.evaluate('world.joints.length')).toBe(0);
});

test('each shape is painted where it is, and nowhere else', async (page) => {
  const [from, to] = [
    { x: -3, y: -3 },
    { x: 3, y: 3 },
  ];
  const cases = [
    [{ type: 'circle', radius: 1, offset: { x: 2, y: 1 } }, [2, 1.5], [2, -1]],
    [{ type: 'box', width: 6, height: 1, angle: Math.PI / 4 }, [2, 2], [2, -2]],
    [{ type: 'capsule', radius: 1, height: 6 }, [0, 2.8], [0.9, 2.9]],
    [{ type: 'polygon', points: square(3), holes: [square(1)] }, [2, 0], [0, 0]],
    [{ type: 'plane', normal: { x: 1, y: 1 } }, [-7, -4], [1, 1]],
    [{ type: 'segment', from, to }, [1, 1], [1, -1]],
    [{ type: 'chain', points: square(2), loop: true }, [-2, 0], [0, 0]],
  ];
  await show(page, [{ type: 'static', ...box }]);
  for (const [shape, inside, outside] of cases) {
    await page.evaluate((shape) => {
      world.bodies[0].shape = shape;
      view.draw();
    }, shape);
    expect([await colorAt(page, ...inside), await colorAt(page, ...outside)], shape.type).toEqual([RED, CLEAR]);
  }
});

test('a disabled body is not painted, and has no marks', async (page) => {
  const bodies = [box, { ...box, position: { x: 3, y: 0 }, enabled: false }];
  await show(page, bodies, { show: { centersOfMass: true } });
  expect([await colorAt(page, 0.6, 0.6), await colorAt(page, 3, 0)]).toEqual([RED, CLEAR]);
});

test('y is down where gravity points that way', async (page) => {
  await show(page, [{ ...box, position: { x: 0, y: 3 } }], { gravity: { x: 0, y: 10 } });
  expect([await pixel(page, 150, 160), await pixel(page, 150, 40)]).toEqual([RED, CLEAR]);
});

test(
  'on a dense screen it gains pixels, keeps its size, and follows its style',
  async (page) => {
    const sizes = () =>
      page.evaluate(
        'view.draw(), view.draw(), [view.canvas.width, view.canvas.height, view.canvas.clientWidth, view.canvas.clientHeight]',
      );
    await show(page, [box]);
    expect(await sizes()).toEqual([600, 400, 300, 200]);
    expect([await pixel(page, 337, 200), await pixel(page, 343, 200)]).toEqual([RED, CLEAR]);
    await page.evaluate('view.canvas.style.width = "75%"');
    expect(await sizes()).toEqual([1200, 800, 600, 400]);
  },
  { ...SMALL, deviceScaleFactor: 2 },
);

test(
  'on a dense screen it takes the size that is assigned, and the last view to go leaves it as it was given',
  async (page) => {
    const after = (code) =>
      page.evaluate(`${code}; view.draw(); [canvas.width, canvas.height, canvas.clientWidth, canvas.clientHeight]`);
    await show(page, [box], {}, 'opacity: 0.5;');
    await page.evaluate('window.canvas = view.canvas');
    expect(await after('canvas.width = 250')).toEqual([500, 400, 250, 200]);
    expect(await after('canvas.height = 400')).toEqual([500, 800, 250, 400]);
    expect(await after('old = view; view = new CanvasView(canvas, world); old.dispose()')).toEqual([
      500, 800, 250, 400,
    ]);
    expect(await after('view.dispose()')).toEqual([250, 400, 250, 400]);
    expect(await page.getAttribute('canvas', 'style')).toBe('opacity: 0.5;');
  },
  { ...SMALL, deviceScaleFactor: 2 },
);

test('a pointer finds its place through any CSS transform, on a scrolled page', async (page) => {
  await show(page, [], {}, 'position: absolute; left: 50px; top: 900px; border: 7px solid; padding: 13px');
  const transforms = [
    'scale(0.5, 2)',
    'rotate(30deg)',
    'scaleX(-1)',
    'skewX(20deg)',
    'perspective(400px) rotateY(40deg)',
  ];
  for (const transform of transforms) {
    const point = await page.evaluate((transform) => {
      // A mark lies on the point (2, 1), and the two are transformed together.
      const mark = document.body.appendChild(document.createElement('div'));
      mark.style.cssText = 'position: absolute; left: 260px; top: 1000px';
      document.body.style.cssText = `margin: 0; height: 2000px; transform: ${transform}`;
      scrollTo(0, 700);
      const { x, y } = mark.getBoundingClientRect();
      return view.toWorld({ clientX: x, clientY: y });
    }, transform);
    expect(point, transform).toEqual({ x: expect.closeTo(2, 3), y: expect.closeTo(1, 3) });
  }
});

test('a drag ends when its canvas is moved or leaves the page, and no snapshot brings it back', async (page) => {
  await show(page, [box]);
  const joints = (code) => page.evaluate(`${code}; world.joints.length`);
  const hold = (meanwhile) => drag(page, { x: 150, y: 100 }, { x: 151, y: 100 }, meanwhile);
  await hold(async () => {
    expect(await joints('saved = world.snapshot(); document.body.append(view.canvas)')).toBe(1);
    await page.mouse.move(500, 400);
  });
  expect(await joints('')).toBe(0);
  expect(await joints('world.restore(saved); world.step()')).toBe(0);
  expect(await page.evaluate('world.bodies[0].velocity.x')).toBe(0);
  await hold(async () => {
    expect(await joints('world.step()')).toBe(1);
    expect(await joints('view.canvas.remove(); world.step()')).toBe(0);
  });
  expect(await joints('world = World.fromSnapshot(saved); new CanvasView(view.canvas, world).draw()')).toBe(0);
});

test('a press under pointer lock holds nothing', async (page) => {
  await show(page, [box]);
  await page.mouse.click(150, 100);
  await page.evaluate('view.canvas.requestPointerLock()');
  await eventually(() => page.evaluate('document.pointerLockElement === view.canvas')).toBe(true);
  await page.mouse.down();
  expect(await page.evaluate('world.joints.length')).toBe(0);
});

test('a type of shape that has no drawing code is painted from its nearest points', async (page) => {
  await show(page, []);
  await page.evaluate(`world = new WorldWithEllipses();
    world.add({ shape: { type: 'ellipse', a: 4, b: 2, offset: { x: 1, y: 0 }, angle: Math.PI / 2 } });
    view = new CanvasView(view.canvas, world, { camera: view.camera, color: () => 'red' });
    view.draw()`);
  for (let angle = 0; angle < 6; angle += 0.7) {
    const at = (share) => colorAt(page, 1 + 2 * share * Math.cos(angle), 4 * share * Math.sin(angle));
    expect([await at(0.9), await at(1.1)]).toEqual([RED, CLEAR]);
  }
});

test('a slider on the world is drawn as rails, with no line to where it started', async (page) => {
  await show(page, [{ shape: { type: 'circle', radius: 0.1 }, velocity: { x: 0, y: 3 } }]);
  await page.evaluate(`world.addJoint({ type: 'slider', b: world.bodies[0], anchor: { x: 0, y: 0 }, axis: { x: 0, y: 1 } });
    for (let i = 0; i < 60; i++) world.step();
    view.draw()`);
  expect([await colorAt(page, 0, 0), await colorAt(page, 0, 1.5)]).toEqual([CLEAR, CLEAR]);
  expect(await colorAt(page, 0.25, 3.5)).not.toEqual(CLEAR);
});

test('an OffscreenCanvas is drawn on', async (page) => {
  await show(page, [box]);
  await page.evaluate(`view = new CanvasView(new OffscreenCanvas(300, 200), world, { camera: view.camera, color: () => 'red' });
    view.draw()`);
  expect([await colorAt(page, 0.5, 0), await colorAt(page, 1.2, 0)]).toEqual([RED, CLEAR]);
  expect(await page.evaluate('view.bodyAt({ clientX: 160, clientY: 100 }) === world.bodies[0]')).toBe(true);
  await page.evaluate('view.dispose()');
});

test('each toggle changes the picture', async (page) => {
  await show(
    page,
    [
      { type: 'static', shape: { type: 'plane', normal: { x: 0, y: 1 } } },
      { ...box, position: { x: 0, y: 1 } },
    ],
    { gravity: { x: 0, y: -10 } },
  );
  const pictures = await page.evaluate(() => {
    world.addJoint({ type: 'distance', b: world.bodies[1], anchorA: { x: 4, y: 1 }, anchorB: { x: 1, y: 1 } });
    for (let step = 0; step < 120; step++) world.step();
    return [undefined, ...Object.keys(view.show)].map((shown) => {
      for (const name of Object.keys(view.show)) view.show[name] = name === shown;
      view.draw();
      return view.canvas.toDataURL();
    });
  });
  expect(new Set(pictures).size).toBe(7);
});

test('pointers find their place through borders and padding, pan, and zoom about themselves', async (page) => {
  await show(page, [], { pan: true, zoom: true }, 'border: 7px solid; padding: 13px');
  const under = (clientX, clientY) => page.evaluate((pointer) => view.toWorld(pointer), { clientX, clientY });
  expect(await under(210, 100)).toEqual({ x: 2, y: 1 });
  await drag(page, { x: 210, y: 100 }, { x: 110, y: 60 });
  await page.mouse.wheel(0, -300);
  await eventually(() => page.evaluate('view.scale')).toBeGreaterThan(25);
  expect(await under(110, 60)).toEqual({ x: expect.closeTo(2), y: expect.closeTo(1) });
});

test(
  'two fingers pinch, and one throws a body',
  async (page) => {
    await show(page, [box], { zoom: true });
    await swipe(page, [
      [
        { x: 100, y: 30 },
        { x: 200, y: 30 },
      ],
      [
        { x: 100, y: 30 },
        { x: 250, y: 30 },
      ],
    ]);
    await eventually(() => page.evaluate('view.scale')).toBeCloseTo(30);
    const start = await page.evaluate('view.toCanvas({ x: 0, y: 0 })');
    await swipe(page, [[start], [{ x: start.x + 60, y: start.y }]], async () => {
      await eventually(() => page.evaluate('world.joints[0]?.target.x')).toBeCloseTo(2, 1);
      await page.evaluate('world.step()');
    });
    await eventually(() => page.evaluate('world.joints.length')).toBe(0);
    expect(await page.evaluate('world.bodies[0].velocity.x')).toBeGreaterThan(1);
  },
  PHONE,
);

test('removing a dragged body is harmless, and a disposed view drags no more', async (page) => {
  await show(page, [box, { ...box, position: { x: 4, y: 0 } }]);
  await drag(page, { x: 150, y: 100 }, { x: 160, y: 100 }, async () => {
    await page.evaluate('world.remove(world.joints[0].b), view.draw()');
    await page.mouse.move(170, 100);
  });
  await page.evaluate('view.dispose()');
  await drag(page, { x: 230, y: 100 }, { x: 240, y: 100 }, async () =>
    expect(await page.evaluate('world.joints.length')).toBe(0),
  );
});

test('bad arguments are named', async (page) => {
  await show(page, []);
  await expect(page.evaluate('new CanvasView(null, world)')).rejects.toThrow('canvas must be');
  await expect(page.evaluate('new CanvasView(view.canvas, {})')).rejects.toThrow('world must be');
  await expect(page.evaluate('new CanvasView(view.canvas, world, { show: { contact: true } })')).rejects.toThrow(
    /options\.show.*contact/,
  );
  await expect(page.evaluate('view.camera = { ...view.camera, width: 0 }')).rejects.toThrow(
    'view.camera.width must be',
  );
});
