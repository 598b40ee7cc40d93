import { expect, test } from 'vitest';
import { WorldWithEllipses } from '../../support/ellipse.ts';
import { G, kit, run } from '../../support/fixture.ts';
import { expectNear } from '../../support/near.ts';

const { v, ball, box } = kit(2);
const ellipse = { type: 'ellipse', a: 1, b: 0.5 };

test.each([
  ['an ellipse on a plane', { type: 'plane', normal: v(0, 1) }, ellipse, 0.5],
  ['an ellipse on a box', box(9, 2), ellipse, 1.5],
  ['a ball on an ellipse', ellipse, ball(0.2), 0.7],
])('a shape without exact formulas is time-stepped, and counted: %s', (_, below, shape, height) => {
  const [world, strict] = [false, true].map((strict) => {
    const world = new WorldWithEllipses({ solver: 'exact', strict });
    world.add({ type: 'static', shape: below });
    world.add({ shape, position: v(0, height + 0.3) });
    world.add({ shape: ball(0.1), position: v(20, 100) });
    return world;
  });
  run(world, 0.5);
  expectNear(world.bodies[1].position.y, height, 0.005);
  expectNear(world.bodies[2].position.y, 100 - G / 8, 1e-10);
  expect(world.stats.fallbacks).toBeGreaterThan(0);
  expect(() => run(strict, 0.5)).toThrow(/no exact treatment/);
});
