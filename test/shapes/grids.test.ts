import { describe, expect, test } from 'vitest';
import { kit, run, seeded } from '../support/fixture.ts';
import { SETUPS } from '../support/menagerie.ts';
import { expectNear } from '../support/near.ts';
import { SEEDS } from '../support/seeds.ts';
import { slab } from './catalogue.ts';

const EVENTS = ['contactBegin', 'contactEnd', 'sensorEnter', 'sensorExit'];

describe.each(SETUPS)('in $dimensions D under the $solver solver', ({ dimensions, solver }) => {
  const { World, v, box, ball } = kit(dimensions);

  /** Two crates at rest on a floor, the far one in a sensor of the floor's, and the events from then on. */
  function level(shape) {
    const world = new World({ solver });
    const floor = world.add({ type: 'static', shape: [...shape, { ...box(2), offset: v(8.5, 1), sensor: true }] });
    const [near, far] = [0.5, 8.5].map((x) => world.add({ shape: box(0.6), position: v(x, 0.3, 0.5) }));
    run(world, 2);
    const events = [];
    for (const name of EVENTS) world.on(name, (event) => Object.values(event).includes(far) && events.push(name));
    return { world, floor, near, far, events };
  }

  test('what stands on a cell falls when it is dug out, and nothing else stirs', () => {
    const { world, floor, near, far, events } = level([slab(dimensions, 1, 20)]);
    const { sleeping } = far;
    floor.setCell(v(10, 1, 10), 0);
    run(world, 1.5, () => expect(far.sleeping).toBe(sleeping));
    expectNear(near.position.y, -0.7, 0.01);
    expect(events).toEqual([]);
    expect([floor.getCell(v(10, 1, 10)), floor.getCell(v(9, 1, 10))]).toEqual([0, 1]);
  });

  test('a tile that is taken from a list of shapes leaves the others alone', () => {
    const tiles = Array.from({ length: 12 }, (_, i) => ({ ...box(1), offset: v(i + 0.5, -0.5, 0.5) }));
    const { world, floor, near, far, events } = level(tiles);
    const { sleeping } = far;
    floor.shape = floor.shapes.slice(1);
    run(world, 1, () => expect(far.sleeping).toBe(sleeping));
    expect(near.position.y).toBeLessThan(-3);
    expect(events).toEqual([]);
  });

  test('a body of many shapes is as a new one would be, through any changes to them and to its settings', () => {
    const random = seeded(3);
    const tile = () => ({ ...box(0.2 + random()), offset: v(9 * random(), 9 * random(), random()) });
    const body = new World({ solver }).add({ shape: Array.from({ length: 24 }, tile) });
    const settings = {};
    for (let i = 0; i < 20; i++) {
      if (i % 5 === 4) Object.assign(body, Object.assign(settings, { density: 1 + random() }));
      const shape = body.shapes.filter(() => random() < 0.9).toSpliced(i, 0, tile(), body.shapes[0]);
      if (i % 3 === 0) shape.reverse();
      body.shape = i % 2 ? shape : structuredClone(shape);
      const fresh = new World().add({ shape, ...settings });
      for (const key of ['shapes', 'mass', 'localCenterOfMass', 'inertia']) expect(body[key]).toEqual(fresh[key]);
    }
  });

  test('a new cell stops what comes, and snapshots, saved games and definitions keep each state', () => {
    const world = new World({ solver });
    const wall = world.add({ type: 'static', shape: slab(dimensions, 1, 4), position: v(0, 0) });
    for (const y of [0, 1]) wall.setCell(v(2, y, 2), 0);
    const marble = world.add({ shape: ball(0.2), position: v(0.5, 0, 0.5), restitution: 0 });
    const [open, hash] = [world.snapshot(), world.hash()];
    wall.setCell(v(2, 0, 2), 9);
    expect(world.hash()).not.toBe(hash);
    const copy = World.fromSnapshot(world.snapshot());
    for (const each of [world, copy]) run(each, 1);
    expectNear(marble.position.y, -0.8, 0.01);
    expect(copy.hash()).toBe(world.hash());
    expect(wall.definition.shape.cells).toContain(9);
    world.restore(open);
    run(world, 1);
    expect(marble.position.y).toBeLessThan(-4);
  });

  test('a ball rests between two cells that touch only at a corner', () => {
    const world = new World({ solver });
    const shape = {
      ...slab(dimensions, 1, 2),
      offset: v(),
      ...(dimensions === 3 && { layers: 1 }),
      cells: [1, 0, 0, 1],
    };
    world.add({ type: 'static', shape });
    const marble = world.add({ shape: ball(0.05), position: v(0.5, 1.5, 0.5), velocity: v(30, -30), restitution: 0 });
    run(world, 0.1);
    expect(marble.position.x).toBeLessThan(0.96);
    expect(marble.position.y).toBeGreaterThan(1.04);
  });

  test('a body with no shape falls, hangs from a joint and meets nothing', () => {
    const { world } = level([slab(dimensions, 1, 20)]);
    const [free, hung] = [0, 1].map(() => world.add({ shape: [], mass: 2, position: v(3, 1) }));
    const rod = world.addJoint({ type: 'distance', b: hung, anchorA: v(3, 2), anchorB: v(3, 1) });
    run(world, 1);
    expectNear(free.position.y, 1 - 9.81 / 2, 0.03);
    expectNear(Math.abs(rod.force.y), 2 * 9.81, 0.01);
    expect(world.bodiesAt(hung.position)).toEqual([]);
    expect(() => world.castShape({ shape: [], position: v(), direction: v(1) })).toThrow(/shape/);
  });

  test.each([ball(0.3), box(0.6)])('a $type that lands where cells meet makes one impact', (shape) => {
    const world = new World({ solver });
    world.add({ type: 'static', shape: slab(dimensions, 1, 4) });
    world.add({ shape, position: v(0, 1.3), mass: 1 });
    const impulses = [];
    world.on('impact', ({ impulse }) => impulses.push(impulse));
    run(world, 1);
    expect(impulses).toEqual([expect.closeTo(Math.sqrt(2 * 9.81), solver === 'exact' ? 7 : 0)]);
  });

  test('a ray along a boundary meets the cells on either side, but not those that it starts on', () => {
    const world = new World({ solver });
    world.add({
      type: 'static',
      shape: {
        ...slab(dimensions, 1, 4),
        offset: v(),
        ...(dimensions === 3 && { layers: 1 }),
        cells: [0, 1, 1, 0, 0, 0, 1, 0],
      },
    });
    const down = [0, 1, 2, 3, 4].map((x) => world.castRay({ origin: v(x, 5, 1), direction: v(0, -1) })?.distance);
    expect(down).toEqual([undefined, 4, 3, 3, undefined]);
    expect(world.castRay({ origin: v(1.5, 1, 0.5), direction: v(1) })).toMatchObject({ distance: 0.5, part: 6 });
  });

  test('bad grids and cells are refused by name', () => {
    const world = new World({ solver });
    const shape = slab(dimensions, 1, 2);
    const add =
      (fields, type = 'static') =>
      () =>
        world.add({ type, shape: { ...shape, ...fields } });
    expect(add({}, 'dynamic')).toThrow(/grid/);
    expect(add({ columns: 3 })).toThrow(/body.shape.cells must be an array of columns × rows/);
    expect(add({ cells: shape.cells.with(1, -1) })).toThrow(/cells\[1\]/);
    expect(add({ cells: new Uint8Array(2 ** 24 + 1) })).toThrow(/at most 16777216/);
    expect(() => add({})().setCell(v(2, 0, 0), 1)).toThrow(/cell.x/);
    expect(() => world.add({ shape: box(1) }).setCell(v(), 1)).toThrow(/grid/);
    expect(() => world.overlap({ shape, position: v() })).toThrow(/grid/);
  });
});

test.each(SEEDS(30))(
  'a polygon whose holes touch at corners has the area and the inside of its cells, seed %i',
  (seed) => {
    const { weightless, v } = kit(2);
    const random = seeded(seed * 7919 + 1);
    const square = (x, y, side) => [v(x, y), v(x + side, y), v(x + side, y + side), v(x, y + side)];
    const cells = Array.from({ length: 36 }, (_, i) => [i % 6, Math.floor(i / 6)]);
    const holes = cells.filter(([x, y]) => (x + y) % 2 === 0 && random() < 0.7);
    const world = weightless();
    const shape = { type: 'polygon', points: square(-1, -1, 8), holes: holes.map(([x, y]) => square(x, y, 1)) };
    expectNear(world.add({ shape }).volume, 64 - holes.length, 1e-9);
    for (const cell of cells)
      expect(world.bodiesAt(v(cell[0] + 0.43, cell[1] + 0.61)).length).toBe(holes.includes(cell) ? 0 : 1);
  },
);
