/** The example scenes give the results that their descriptions name. They are strict, so a fallback would throw. */
import { expect, test } from 'vitest';
import { loadScene } from '../../src/scene/index.ts';
import { G, run } from '../support/fixture.ts';
import { expectNear, expectWithin } from '../support/near.ts';
import { example, named } from './samples.ts';

const speedOf = ({ velocity }) => Math.hypot(velocity.x, velocity.y);

test('a sphere, a cylinder and a hoop gain speed at g·sin θ / (1 + k)', () => {
  const world = loadScene(example('race-2d.json'));
  run(world, 2);
  for (const [name, k] of Object.entries({ sphere: 2 / 5, cylinder: 1 / 2, hoop: 1 })) {
    expectWithin(speedOf(named(world, name)) / 2, (G * 0.28) / (1 + k), 1e-9);
  }
});

test('a double pendulum has modes at ω² = (2 ∓ √2)·g / l, and keeps its energy when it is chaotic', () => {
  const world = loadScene(example('double-pendulum-2d.json'));
  const energy = () => world.energy().kinetic + world.energy().potential;
  const modes = Object.entries({ slow: 2 - Math.SQRT2, fast: 2 + Math.SQRT2 }).map(([name, factor]) => ({
    bob: named(world, `${name} upper`),
    period: (2 * Math.PI) / Math.sqrt(factor * G),
    turns: [],
  }));
  const start = energy();
  while (world.time < 6) {
    const before = modes.map(({ bob }) => bob.velocity.x);
    world.step();
    modes.forEach(({ bob, turns }, index) => {
      const [was, is] = [before[index], bob.velocity.x];
      if (was > 0 && is <= 0) turns.push(world.time - (world.timeStep * is) / (is - was));
    });
  }
  // The formula is for small swings, and errs by about the square of the 0.12 rad between the fast mode's rods.
  for (const { period, turns } of modes) expectWithin(turns.at(-1) / turns.length, period, 0.005);
  expectNear(energy(), start, 1e-4);
});

test('a gyroscope stays level, and precesses at m·g·d / (I·ω)', () => {
  const world = loadScene(example('gyroscope-3d.json'));
  run(world, 1.5);
  const { x, y, z } = named(world, 'wheel').position;
  expectWithin(Math.atan2(-z, x) / 1.5, (1 * G * 0.1) / (0.005 * 100), 1e-6);
  expectNear(y, 0, 1e-7);
});

test("a gas that starts at one speed reaches Maxwell's distribution", () => {
  const world = loadScene(example('gas-2d.json'));
  const discs = world.bodies.filter(({ type }) => type === 'dynamic');
  for (const disc of discs) expectNear(speedOf(disc), 1, 1e-12);
  run(world, 3);
  const speeds = Array.from({ length: 40 }, () => {
    run(world, 0.5);
    return discs.map(speedOf);
  }).flat();
  // A share of 2,560 independent speeds has a standard error of at most 0.01.
  for (const v of [0.25, 0.5, 0.75, 1, 1.25, 1.5, 2]) {
    expectNear(speeds.filter((speed) => speed < v).length / speeds.length, 1 - Math.exp(-v * v), 0.03);
  }
});

test("an Atwood machine's masses gain speed at g(m₁ − m₂) / (m₁ + m₂)", () => {
  const world = loadScene(example('atwood-2d.json'));
  for (let step = 0; step < 90; step++) world.step();
  expect(world.bodies.slice(0, 2).map(({ velocity }) => velocity.y)).toEqual(
    [-1, 1].map((sense) => expect.closeTo((sense * 1.5 * G) / 5, 9)),
  );
  expect(world.joints[0].force.y).toBeCloseTo((2 * G * 6) / 5, 8);
});
