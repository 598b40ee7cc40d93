import { describe, expect, test } from 'vitest';
import { quat } from '../../src/3d.ts';
import { loadScene, saveScene } from '../../src/scene/index.ts';
import * as floating from '../laws/families/floating.ts';
import { testFamilies } from '../laws/hold.ts';
import { DIMENSIONS, G, kit, run, seeded, size } from '../support/fixture.ts';
import { expectNear, expectWithin } from '../support/near.ts';
import { SEEDS } from '../support/seeds.ts';

const WATER = 1000;

/** The root of a rising function. */
function solve(rising, low, high) {
  for (let i = 0; i < 60; i++)
    [low, high] = rising((low + high) / 2) < 0 ? [(low + high) / 2, high] : [low, (low + high) / 2];
  return low;
}

const discShare = (share) =>
  (Math.acos(1 - 2 * share) - (1 - 2 * share) * 2 * Math.sqrt(share * (1 - share))) / Math.PI;

describe.for(DIMENSIONS)('in %i D', (dimensions) => {
  const { World, v, box, ball, turned, angleOf } = kit(dimensions);

  /** Its surface is at y = 0. */
  function pool(fluid = {}, options = {}, side = 100) {
    const world = new World(options);
    const water = world.add({
      type: 'static',
      shape: box(side),
      position: v(0, -side / 2),
      sensor: true,
      fluid: { density: WATER, ...fluid },
    });
    return { world, water };
  }

  const cases = [0.05, 1, 8].flatMap((width) => [1, 50, 500, 950].map((density) => ({ width, density })));

  test.for(cases)('a raft of $width m and density $density floats at its draught, and sleeps', ({ width, density }) => {
    const { world } = pool();
    const raft = world.add({ shape: box(width, width / 4), density, position: v(0, width), ...turned(0.2) });
    run(world, 25);
    expectWithin(width / 8 - raft.position.y, ((width / 4) * density) / WATER, 0.01);
    expect(raft.sleeping).toBe(true);
  });

  test.for([20, 300, 800])('a ball of density %i floats on the cap that displaces it', (density) => {
    const { world } = pool();
    const body = world.add({ shape: ball(0.5), density, position: v(0, 1) });
    run(world, 15);
    const share = dimensions === 2 ? discShare : (draught) => draught * draught * (3 - 2 * draught);
    expectWithin(
      0.5 - body.position.y,
      solve((draught) => share(draught) - density / WATER, 0, 1),
      0.01,
    );
    expect(body.sleeping).toBe(true);
  });

  test.for(['fast', 'exact'])('a plank rights itself under the %s solver', (solver) => {
    const { world } = pool({}, { solver });
    const plank = world.add({ shape: box(2, 0.2, 1), density: 600, ...turned(1.4) });
    run(world, 30);
    expectNear(Math.sin(angleOf(plank)), 0, 0.005);
    expectWithin(0.1 - plank.position.y, 0.12, 0.01);
    expect([plank.sleeping, world.stats.fallbacks]).toEqual([true, 0]);
  });

  test('a stone sinks at the speed at which drag carries what buoyancy does not', () => {
    const { world } = pool({ drag: 5 });
    const stone = world.add({ shape: ball(0.1), density: 2500, position: v(0, -1) });
    run(world, 5);
    expectWithin(stone.velocity.y, (-1.5 * G) / 5, 0.002);
  });

  test('without drag a crate bobs with the period 2π√(draught / g)', () => {
    const { world } = pool({ drag: 0 });
    const crate = world.add({ shape: box(4, 1), density: 500, position: v(0, 0.2) });
    const rises = [];
    run(world, 8, () => {
      const [{ y }, speed] = [crate.position, crate.velocity.y];
      if (y > 0 && y < speed * world.timeStep) rises.push(world.time - y / speed);
    });
    expectWithin((rises[4] - rises[0]) / 4, 2 * Math.PI * Math.sqrt(0.5 / G), 0.002);
  });

  test.for([0.02, 3])('a stream of %f m/s carries what floats in it', (speed) => {
    const { world } = pool({ flow: v(speed) });
    const crate = world.add({ shape: box(1, 0.4), density: 400 });
    run(world, 10);
    expectWithin(crate.velocity.x, speed, 0.001);
  });

  test('a ball that is partly in a round drop is buoyed by the lens that they share', () => {
    const world = new World();
    world.add({ type: 'static', shape: ball(1), sensor: true, fluid: { density: 1, drag: 0 } });
    const body = world.add({ shape: ball(1), position: v(0.6, 0.8), mass: 1 });
    world.step(1e-4);
    const lens = dimensions === 2 ? (2 * Math.PI) / 3 - Math.sqrt(3) / 2 : (5 * Math.PI) / 12;
    expectWithin(body.lastAcceleration.y / G + 1, lens, 0.02);
  });

  test('two pools that meet under a raft carry it as one does', () => {
    const world = new World();
    for (const x of [-5, 5])
      world.add({ type: 'static', shape: box(10), position: v(x, -5), sensor: true, fluid: { density: WATER } });
    const raft = world.add({ shape: box(2, 0.5), density: 400, position: v(0.3, 0.2) });
    run(world, 10);
    expectWithin(0.25 - raft.position.y, 0.2, 0.01);
  });

  test('a raft of foam sinks by what its load displaces, and both sleep', () => {
    const { world } = pool();
    const raft = world.add({ shape: box(3, 0.5), density: 10, position: v(0, 0.25) });
    const crate = world.add({ shape: box(0.5), mass: 20 * raft.mass, position: v(0, 0.75) });
    run(world, 15);
    expectWithin(0.25 - raft.position.y, 0.5 * 0.21, 0.01);
    expect([raft.sleeping, crate.sleeping]).toEqual([true, true]);
  });

  test('a crate that slides on a raft of foam shares its momentum with it', () => {
    const { world } = pool({ drag: 0 });
    const raft = world.add({ shape: box(6, 0.5), density: 10, position: v(0, 0.235) });
    const crate = world.add({ shape: box(0.5), mass: 2 * raft.mass, position: v(0, 0.735), velocity: v(1.5) });
    run(world, 2);
    expectWithin(crate.velocity.x, 1, 0.03);
  });

  test('what sleeps in water follows when the water rises, thickens or goes', () => {
    const { world, water } = pool();
    const raft = world.add({ shape: box(2, 0.5), density: 500 });
    const settled = (change) => {
      expect(raft.sleeping).toBe(true);
      change();
      run(world, 12);
      return raft.position.y;
    };
    run(world, 2);
    expectNear(
      settled(() => Object.assign(water, { position: v(0, -49) })),
      1,
      0.003,
    );
    expectNear(
      settled(() => Object.assign(water, { fluid: { density: 2 * WATER } })),
      1.125,
      0.003,
    );
    expect(settled(() => world.remove(water))).toBeLessThan(-100);
  });

  test.for(SEEDS(12))('random shape %i, thrown into an ocean, comes to rest with its weight displaced', (seed) => {
    const random = seeded(seed * 7919 + 1);
    random();
    const scale = 0.03 * 100 ** random();
    const length = () => scale * (0.3 + random());
    const cloud = () => Array.from({ length: 12 }, () => v(length(), length(), length()));
    const kinds = [
      () => box(length(), length(), length()),
      () => ball(length()),
      () => ({ type: 'capsule', radius: scale / 2, height: scale + length() }),
      () => (dimensions === 3 ? { type: 'cylinder', radius: length(), height: length() } : ball(length())),
      () => (dimensions === 3 ? { type: 'hull', points: cloud() } : box(length(), length())),
    ];
    const count = 1 + Math.floor(3 * random());
    const shape = Array.from({ length: count }, (_, i) => ({
      ...kinds[Math.floor(random() * kinds.length)](),
      offset: v(3 * scale * i, length()),
    }));
    const world = new World();
    world.add({ type: 'static', shape: { type: 'plane', normal: v(0, 1) }, sensor: true, fluid: { density: WATER } });
    const density = 900 ** random();
    const body = world.add({ shape, density, position: v(0, 8 * scale), velocity: v(2, -3), ...turned(6 * random()) });
    for (let second = 0; second < 60 && !body.sleeping; second++) run(world, 1);
    expect(body.sleeping).toBe(true);
    // Counted by rays that go up through each shape, on a grid.
    const { min, max } = body.bounds;
    const [columns, rows] = dimensions === 2 ? [4000, 1] : [300, 60];
    const spans = [];
    for (let i = 0; i < columns * rows; i++) {
      const [x, z] = [((i % columns) + 0.5) / columns, (Math.floor(i / columns) + 0.5) / rows];
      const at = (y) => v(min.x + x * (max.x - min.x), y, min.z + z * (max.z - min.z));
      const tops = world.castRayAll({ origin: at(max.y + 1), direction: v(0, -1) });
      for (const { point, shape } of world.castRayAll({ origin: at(min.y - 1), direction: v(0, 1) }))
        spans.push([point.y, tops.find((top) => top.shape === shape).point.y]);
    }
    const area = ((max.x - min.x) * (dimensions === 2 ? 1 : max.z - min.z)) / (columns * rows);
    const under = (level) =>
      spans.reduce((sum, [low, high]) => sum + area * Math.max(Math.min(high, level) - low, 0), 0);
    // A hundredth of the draught, and the depth of a round shape's facets.
    expectNear(
      solve((level) => under(level) * WATER - body.mass, min.y, max.y),
      0,
      0.01 * -min.y + 0.004 * scale,
    );
  });

  test('it rolls back to the bit, and is saved in a scene', () => {
    const { world } = pool({ flow: v(0.5), drag: 1 });
    for (let i = 0; i < 5; i++) world.add({ shape: box(0.5), density: 3 + 200 * i, position: v(0.1 * i, i) });
    run(world, 1);
    const snapshot = world.snapshot();
    const copy = World.fromSnapshot(snapshot);
    for (const each of [world, copy]) run(each, 1);
    expect(copy.hash()).toBe(world.hash());
    expect(loadScene(saveScene(world)).bodies[0].fluid).toEqual({ density: WATER, drag: 1, flow: v(0.5) });
  });

  test('a plank lies between oil and water, also in a world that is restored at each step', () => {
    const { world } = pool();
    world.add({ type: 'static', shape: box(100), position: v(0, 50), sensor: true, fluid: { density: 600 } });
    const plank = world.add({ shape: box(1, 0.2), density: 700, ...turned(0.3) });
    const restored = new World();
    for (let step = 0; step < 900 && !plank.sleeping; step++) {
      restored.restore(world.snapshot());
      for (const each of [world, restored]) each.step();
      expect(restored.hash()).toBe(world.hash());
    }
    expectWithin(0.1 - plank.position.y, (0.2 * (700 - 600)) / (WATER - 600), 0.02);
    expect(plank.sleeping).toBe(true);
  });

  test('a fluid needs a sensor with an inside', () => {
    const world = new World();
    const fluid = { density: WATER };
    const sheet =
      dimensions === 2
        ? { type: 'segment', from: v(), to: v(1) }
        : { type: 'mesh', vertices: [0, 0, 0, 1, 0, 0, 0, 0, 1] };
    expect(() => world.add({ shape: box(1), fluid })).toThrow('body.fluid is only for a sensor');
    expect(() => world.add({ type: 'static', shape: sheet, sensor: true, fluid })).toThrow('cannot hold a fluid');
    expect(() => world.add({ shape: box(1), sensor: true, fluid: { density: 0 } })).toThrow('body.fluid.density');
    expect(world.bodies).toEqual([]);
  });
});

test('a log lies at the draught of its segment, and does not roll', () => {
  const { World, v } = kit(3);
  const world = new World();
  const tub = { type: 'cylinder', radius: 6, height: 4 };
  world.add({ type: 'static', shape: tub, position: v(0, -2), sensor: true, fluid: { density: WATER } });
  const rotation = quat.multiply(quat.fromAxisAngle(v(1, 0, 2), Math.PI / 2), quat.fromAxisAngle(v(0, 1), 0.37));
  const log = world.add({ shape: { type: 'cylinder', radius: 0.25, height: 3 }, density: 300, rotation });
  let fastest = 0;
  run(world, 10, () => (fastest = Math.max(fastest, size(log.angularVelocity))));
  expectWithin(0.25 - log.position.y, 0.5 * solve((draught) => discShare(draught) - 0.3, 0, 1), 0.01);
  expect(fastest).toBeLessThan(1e-3);
});

testFamilies(floating, 3);
