import { describe, expect, test } from 'vitest';
import { Grid } from '../../../src/solvers/exact/grid.ts';
import { DIMENSIONS, distance, seeded, totalEnergy } from '../../support/fixture.ts';
import { expectNear, expectWithin } from '../../support/near.ts';
import { G, gas, lab, totalForce } from './lab.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  test.each([0, -3e7])(
    'the grid finds every box that overlaps, of any size and however often moved, around %d',
    (middle) => {
      const random = seeded(5);
      const grid = new Grid();
      const boxes = [];
      const axes = [0, 1, 2].slice(0, dimensions);
      let [overlaps, found] = [0, 0];
      grid.reset(dimensions, 1, 200);
      for (let turn = 0; turn < 1000; turn++) {
        const low = [0, 1, 2].map(() => middle + 12 * random() - 6);
        const box = new Float64Array([...low, ...low.map((x) => x + (turn % 100 === 99 ? 30 : 2) * random())]);
        const item = turn % 200;
        boxes[item] = box;
        if (!grid.enter(item, box)) continue;
        const listed = new Set(grid.found.items.subarray(0, grid.found.count));
        const meets = (other) => axes.every((k) => other[k] <= box[k + 3] && box[k] <= other[k + 3]);
        const rivals = [...boxes.keys()].filter((other) => other !== item && meets(boxes[other]));
        expect(rivals.filter((other) => !listed.has(other))).toEqual([]);
        overlaps += rivals.length;
        found += listed.size;
      }
      expect(overlaps).toBeGreaterThan(500);
      expect(found).toBeLessThan(40 * 1000);
    },
  );

  test.each([0, 9])('a gas under gravity %i keeps its energy and its balls, and none overlap', (gravity) => {
    const { world, balls, side } = gas(dimensions, 64, { gravity });
    const energy = totalEnergy(world);
    balls[0].velocity = { ...balls[0].velocity, x: -balls[0].velocity.x };
    for (let step = 0; step < 150; step++) {
      world.step();
      const places = balls.map(({ position, shapes }) => ({ ...position, radius: shapes[0].radius }));
      const gaps = places.flatMap((a, i) => [
        ...[a.x, a.y, a.z ?? 1].map((x) => Math.min(x, side - x) - a.radius),
        ...places.slice(0, i).map((b) => distance(a, b) - a.radius - b.radius),
      ]);
      expect(Math.min(...gaps)).toBeGreaterThan(-1e-9);
    }
    expect(world.stats.impacts).toBeGreaterThan(500);
    expectWithin(totalEnergy(world), energy, 1e-12);
  });

  test.each([
    ['plain', () => {}],
    ['with a bullet', ({ balls, v }) => Object.assign(balls[9], { velocity: v(300, 200, 100) })],
    [
      'with shares of gravity',
      ({ balls }) => balls.map((ball, i) => Object.assign(ball, { gravityScale: (i % 9) - 4 })),
    ],
    ['damped', ({ balls }) => balls.map((ball, i) => Object.assign(ball, { linearDamping: i % 2 }))],
  ])("a gas, %s, moves alike with the crowd's grid and with the shared tree, which a sensor calls for", (_, change) => {
    const [grid, tree] = [gas(dimensions, 64, { gravity: 9 }), gas(dimensions, 64, { gravity: 9 })];
    for (const each of [grid, tree]) change(each);
    tree.addSensor();
    for (let step = 0; step < 15; step++) {
      if (step === 12) grid.addSensor();
      for (const { world } of [grid, tree]) world.step();
    }
    expect(grid.world.stats.impacts).toBeGreaterThan(50);
    expect(grid.world.stats.impacts).toBe(tree.world.stats.impacts);
    for (const [i, ball] of grid.balls.entries()) expectNear(distance(ball.position, tree.balls[i].position), 0, 1e-8);
  });

  test('a wall that is put against a sleeping ball of a crowd wakes it', () => {
    const { world, addBall, fix, box, v, runTo } = lab(dimensions, { gravity: 0, sleep: true });
    for (let i = 0; i < 60; i++) addBall(0.1, v(i, 5), { velocity: v(0, 1) });
    const sleeper = addBall(0.1, v());
    runTo(0.6);
    expect(sleeper.sleeping).toBe(true);
    fix(box(1), { position: v(0.6) });
    world.step();
    expect(sleeper.sleeping).toBe(false);
  });

  test('a ball that was left a little way into the floor rolls on at that depth, carried by its weight', () => {
    const { world, wall, addBall, spin, v, runTo } = lab(dimensions, { friction: 0.5 });
    wall();
    const ball = addBall(0.1, v(0, 0.099), { velocity: v(1), angularVelocity: spin(-10) });
    runTo(0.5);
    expectNear(distance(ball.position, v(0.5, 0.099)), 0, 1e-12);
    expectWithin(world.contacts()[0].depth, 0.001, 1e-9);
    expectWithin(totalForce(world.contacts()), G, 1e-12);
  });
});
