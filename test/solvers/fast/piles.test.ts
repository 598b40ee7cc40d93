import { describe, expect, test } from 'vitest';
import { pyramid } from '../../../scenes/stacks.ts';
import { DIMENSIONS, G, kit, run, seeded, size, totalEnergy } from '../../support/fixture.ts';
import { expectNear, expectWithin } from '../../support/near.ts';

describe.each(DIMENSIONS)('piles in %iD', (dimensions) => {
  const { World, v, ball, box, turned, grounded } = kit(dimensions);

  function bin(half) {
    const world = grounded();
    for (const side of [-1, 1]) {
      world.add({ type: 'static', shape: box(1, 40, 20), position: v(side * (half + 0.5), 20) });
      if (dimensions === 3)
        world.add({ type: 'static', shape: box(20, 40, 1), position: v(0, 20, side * (half + 0.5)) });
    }
    return world;
  }

  test.each([1, 2, 3])('balls and boxes that rain into a bin lose energy and fall asleep (seed %i)', (seed) => {
    const random = seeded(seed);
    const world = bin(dimensions === 2 ? 4 : 1.8);
    for (let i = 0; i < 55; i++) {
      // Each comes in a lane of its own, so that it does not start inside the last.
      const lane = dimensions === 2 ? v(1.5 * (i % 5) - 3) : v(i % 2 ? -0.9 : 0.9, 0, i % 4 < 2 ? -0.9 : 0.9);
      const position = v(lane.x + 0.2 * random(), 9, lane.z + 0.2 * random());
      // Nothing else would stop a loose ball from turning on the spot, or from rolling to and fro in a hollow.
      const resistance = { spinResistance: 0.01, rollingResistance: 0.01 };
      world.add({ shape: i % 2 ? ball(0.4) : box(0.8), mass: 1, position, ...turned(random()), ...resistance });
      const before = totalEnergy(world);
      run(world, 10 / 60, () => expect(totalEnergy(world)).toBeLessThan(before * 1.001));
    }
    run(world, 10);
    expect(world.stats.awake).toBe(0);
    expect(Math.max(...world.contacts().map(({ depth }) => depth))).toBeLessThan(0.008);
  });

  test('when the lowest of three sleeping boxes is removed, the others wake and fall', () => {
    const world = grounded();
    const [lowest, ...others] = [0.5, 1.5, 2.5].map((y) => world.add({ shape: box(1), position: v(0, y) }));
    run(world, 2);
    expect(others.map((body) => body.sleeping)).toEqual([true, true]);
    world.remove(lowest);
    expect(others.map((body) => body.sleeping)).toEqual([false, false]);
    run(world, 3);
    expectNear(others[0].position.y, 0.5, 0.02);
    expectNear(others[1].position.y, 1.5, 0.02);
  });

  test('each contact of a column carries the weight above it', () => {
    const world = grounded();
    const column = [0, 1, 2, 3].map((i) => world.add({ shape: box(1), mass: 2, position: v(0, i + 0.5) }));
    run(world, 3);
    column.forEach((body, i) => {
      const below = body.contacts().filter(({ normal }) => normal.y < 0);
      expectWithin(
        below.reduce((total, { force }) => total + force, 0),
        2 * G * (4 - i),
        0.01,
      );
    });
    expect(world.stats.contacts).toBe(world.contacts().length);
  });

  test('a column of ten small marbles keeps its height', () => {
    const world = grounded({ sleep: false });
    const column = Array.from({ length: 10 }, (_, i) =>
      world.add({ shape: ball(0.01), position: v(0, 0.01 + 0.02 * i) }),
    );
    run(world, 10);
    expectNear(column[9].position.y, 0.19, 0.002);
  });

  test.each([0, 0.5])('a box rests on one of a thousandth of its mass, also when dropped %f m', (drop) => {
    const world = grounded({ sleep: false });
    world.add({ shape: box(1), mass: 1, position: v(0, 0.5) });
    const heavy = world.add({ shape: box(1), mass: 1000, position: v(0, 1.5 + drop) });
    run(world, 10);
    expectNear(heavy.position.y, 1.5, 0.02);
    expect(size(heavy.velocity)).toBeLessThan(0.01);
  });

  test('a kinematic lift carries a sleeping box, and a pusher wakes one', () => {
    const world = grounded();
    const lift = world.add({ type: 'kinematic', shape: box(3, 1), position: v(0, 0.5) });
    const pusher = world.add({ type: 'kinematic', shape: box(1), position: v(7, 0.5) });
    const [rider, pushed] = [v(0, 1.5), v(10, 0.5)].map((position) => world.add({ shape: box(1), position }));
    run(world, 2);
    expect(world.stats.awake).toBe(0);
    lift.velocity = v(0.2, 0.01);
    pusher.velocity = v(1);
    run(world, 5);
    expectNear(rider.position.x, 1, 0.01);
    expectNear(rider.position.y, 1.55, 0.002);
    expectNear(pushed.position.x, 13, 0.01);
  });

  test('a table of several shapes stands on its legs', () => {
    const world = grounded();
    const leg = (x) => ({ ...box(0.1, 1, 1), offset: v(x, -0.55) });
    const table = world.add({ shape: [box(2, 0.1, 1), leg(-0.9), leg(0.9)], position: v(0, 1.5), ...turned(0.1) });
    run(world, 4);
    expectNear(table.position.y, 1.05, 0.002);
    expect(table.sleeping).toBe(true);
    expect(new Set(table.contacts().map(({ shapeA }) => shapeA))).toEqual(new Set([1, 2]));
  });

  test('bodies made at one spot come apart without flying off', () => {
    const world = new World({ gravity: v() });
    const bodies = Array.from({ length: 60 }, (_, i) => world.add({ shape: i % 2 ? ball(0.5) : box(1) }));
    run(world, 8, () => expect(Math.max(...bodies.map((body) => size(body.velocity)))).toBeLessThan(10));
    expect(Math.max(0, ...world.contacts().map(({ depth }) => depth))).toBeLessThan(0.05);
  });
});

test.each([0, 0.1, 0.5, 0.9])(
  'a box and a ball fall through obstacles at restitution %f and gain no energy',
  (restitution) => {
    const { v, ball, box, grounded } = kit(2);
    const world = grounded();
    const obstacle = (shape, x, y, angle = 0) => world.add({ type: 'static', shape, position: v(x, y), angle });
    obstacle(ball(0.6), 0.2, 8);
    obstacle(ball(0.5), 4.3, 8);
    obstacle(box(3, 0.4), -1.5, 5.5, -0.7);
    obstacle(box(1), 3, 5, Math.PI / 4);
    obstacle({ type: 'segment', from: v(1, 3.5), to: v(3.5, 1.5) }, 0, 0);
    for (const x of [-12, 12]) obstacle({ type: 'segment', from: v(0, 0), to: v(0, 20) }, x, 0);
    const crate = world.add({ shape: box(0.8), mass: 1, position: v(0, 11), angle: 0.3, restitution });
    world.add({ shape: ball(0.3), mass: 1, position: v(4, 11), restitution, rollingResistance: 0.05 });
    const start = totalEnergy(world);
    let least = start;
    run(world, 40, () => {
      expect(totalEnergy(world)).toBeLessThan(least + 0.001 * start);
      least = Math.min(least, totalEnergy(world));
    });
    expect(crate.sleeping).toBe(true);
    expectNear(Math.sin(2 * crate.angle), 0, 0.005);
    expectNear(crate.position.y, 0.4, 0.002);
  },
);

test('gravel that lies on a boulder is not crushed by a cobble, however many grains there are', () => {
  const { v, box, grounded } = kit(3);
  const world = grounded({ sleep: false });
  world.add({ shape: box(10), position: v(0, 5) });
  // The cobble weighs as much as 2,000 grains, and is borne by four of them.
  const grains = Array.from({ length: 1024 }, (_, i) =>
    world.add({ shape: box(0.1), position: v(0.25 * (i % 32) - 4, 10.05, 0.25 * (i >> 5) - 4) }),
  );
  const cobble = world.add({ shape: box(0.35, 1, 0.35), mass: 2, position: v(0.125, 10.6, 0.125) });
  run(world, 1.5);
  expect(Math.min(...grains.map(({ position }) => position.y))).toBeGreaterThan(10.05 - 0.015);
  expect(cobble.position.y).toBeGreaterThan(10.6 - 0.03);
});

test('a tall pyramid keeps its bodies while its load, at first very slight, spreads upwards', () => {
  const scene = pyramid(2, 100);
  const world = new (kit(2).World)(scene.world);
  for (const body of scene.bodies) world.add(body);
  run(world, 0.1);
  expect(world.bodies).toHaveLength(scene.bodies.length);
});
