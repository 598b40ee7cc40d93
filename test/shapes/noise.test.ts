import { describe, expect, test } from 'vitest';
import { DIMENSIONS, distance, kit, run, seeded } from '../support/fixture.ts';
import { expectNear } from '../support/near.ts';

describe.each(DIMENSIONS)('in %iD a cube whose points are 0.01% off', (dimensions) => {
  const { World, v } = kit(dimensions);
  const type = dimensions === 2 ? 'polygon' : 'hull';
  const square = [-0.5, 0, 0.5, 0.5, 0.5, 0, -0.5, -0.5].map((x, i, all) => [x, all.at(i - 2), 0]);
  const lattice = dimensions === 2 ? square : [-0.5, 0, 0.5].flatMap((z) => square.map(([x, y]) => [x, y, z]));
  const exported = (random) => ({
    type,
    points: lattice.flatMap((point) => [0, 1].map(() => v(...point.map((x) => x + 1e-4 * (random() - 0.5))))),
  });
  const onGround = (options) => {
    const world = new World(options);
    world.add({ type: 'static', shape: { type: 'plane', normal: v(0, 1) } });
    return world;
  };

  test.each([1, 2, 3])('stands in a column of six, which sleeps (seed %i)', (seed) => {
    const [world, random] = [onGround(), seeded(seed)];
    const column = [0.5, 1.5, 2.5, 3.5, 4.5, 5.5].map((y) => world.add({ shape: exported(random), position: v(0, y) }));
    run(world, 2);
    expect(distance(column[5].position, v(0, 5.5))).toBeLessThan(0.02);
    expect(column[5].sleeping).toBe(true);
  });

  test.each([1, 2, 3])('bounces flat by its restitution, in one impact (seed %i)', (seed) => {
    const world = onGround({ gravity: v() });
    const cube = world.add({ shape: exported(seeded(seed)), position: v(0, 1), velocity: v(0, -5), restitution: 0.6 });
    let impacts = 0;
    world.on('impact', () => impacts++);
    run(world, 0.5);
    expectNear(cube.velocity.y, 3, 0.01);
    expect(impacts).toBe(1);
  });
});

test('a fine curve and a small step are not taken for noise', () => {
  const { World, v } = kit(2);
  const world = new World();
  const points = Array.from({ length: 2000 }, (_, i) =>
    v(Math.cos((i * Math.PI) / 1000), Math.sin((i * Math.PI) / 1000)),
  );
  expectNear(world.add({ shape: { type: 'polygon', points } }).mass, 1000 * Math.sin(Math.PI / 1000), 1e-9);
  const level = [v(0, 0), v(1000, 0), v(1000, 10), v(500, 10), v(500, 10.1), v(1, 10.1), v(1, 11), v(0, 11)];
  expectNear(world.add({ shape: { type: 'polygon', points: level } }).mass, 10_050.9, 1e-6);
});

test('a disc whose points are nearly repeated is not refused for crossing itself', () => {
  const { World, v } = kit(2);
  const random = seeded(4);
  const off = (x) => x + 1e-4 * (random() - 0.5);
  const angles = Array.from({ length: 200 }, (_, i) => ((i >> 1) * Math.PI) / 50);
  const points = angles.map((angle) => v(off(Math.cos(angle)), off(Math.sin(angle))));
  expectNear(new World().add({ shape: { type: 'polygon', points } }).mass, Math.PI, 0.01);
});

test('a blade keeps its blunt edge', () => {
  const { World, v } = kit(3);
  const world = new World();
  const points = [-1, 1].flatMap((z) => [-1, 1].flatMap((side) => [v(0, 0.01 * side, z), v(1, 2e-4 * side, z)]));
  world.add({ type: 'static', shape: { type: 'hull', points } });
  expectNear(world.castRay({ origin: v(2), direction: v(-1) }).distance, 1, 1e-9);
});
