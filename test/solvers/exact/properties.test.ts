import { describe, expect, test } from 'vitest';
import { Complementarity } from '../../../src/solvers/exact/algebra/dantzig.ts';
import { DIMENSIONS, distance, seeded, totalEnergy } from '../../support/fixture.ts';
import { expectNear, expectWithin } from '../../support/near.ts';
import { gas, lab } from './lab.ts';

const seeds = (count) => Array.from({ length: count }, (_, i) => 7919 * (i + 1));
const product = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);

describe("Dantzig's pivoting", () => {
  function solve(jacobian, offsets, bilateral = 0) {
    const problem = new Complementarity();
    problem.resize(offsets.length);
    problem.matrix.set(jacobian.flatMap((row) => jacobian.map((other) => product(row, other))));
    problem.offsets.set(offsets);
    problem.bilateral.fill(0).fill(1, 0, bilateral);
    return problem.solve({ work: 0, limit: 1e6 }) ? [...problem.forces.subarray(0, offsets.length)] : null;
  }

  test('meets the complementarity conditions on problems of any rank', () => {
    for (const seed of seeds(300)) {
      const random = seeded(seed);
      const [size, rank, bilateral] = [2 + (seed % 23), 1 + (seed % 13), seed % 3];
      const vector = () => Array.from({ length: rank }, () => 2 * random() - 1);
      const jacobian = Array.from({ length: size }, vector);
      if (size > 4) jacobian[4] = jacobian[3];
      // Offsets that some motion could cancel, as those of contacts are.
      const motion = vector();
      const offsets = jacobian.map(
        (row, i) => product(row, motion) + (i >= bilateral && random() < 0.3 ? random() : 0),
      );
      const forces = solve(jacobian, offsets, bilateral);
      const pushed = motion.map((_, k) =>
        product(
          jacobian.map((row) => row[k]),
          forces,
        ),
      );
      const tolerance = 1e-11 * Math.max(1, ...forces.map(Math.abs));
      for (const [i, row] of jacobian.entries()) {
        const rate = product(row, pushed) + offsets[i];
        expectNear(i < bilateral ? rate : Math.min(rate, forces[i]), 0, tolerance);
      }
    }
  });

  test('says so when a body is crushed', () => {
    expect(solve([[1], [-1]], [-1, -1])).toBeNull();
  });
});

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  /** Balls and boxes of many sizes, thrown at each other. */
  function melee(seed, options) {
    const random = seeded(seed);
    const around = (size) => size * (2 * random() - 1);
    const { world, add, ball, box, v } = lab(dimensions, { gravity: 0, timeStep: 1 / 120, ...options });
    for (let i = 0; i < 6; i++) {
      const [x, y] = [Math.cos(i), Math.sin(i)];
      add(i % 2 ? ball(0.2 + around(0.1)) : box(0.4 + around(0.1), 0.4 + around(0.1), 0.4 + around(0.1)), {
        position: v(x, y, around(0.1)),
        velocity: v(-2 * x + around(0.3), -2 * y + around(0.3), around(0.1)),
        angularVelocity: dimensions === 2 ? around(3) : v(around(3), around(3), around(3)),
        mass: 10 ** around(1),
      });
    }
    return world;
  }

  test.each([
    [0, 1],
    [0.5, 1],
    [1, 0.6],
    [0.3, 0],
  ])('collisions with friction %f and restitution %f keep the momenta and gain no energy', (friction, restitution) => {
    for (const seed of seeds(2)) {
      const world = melee(seed, { friction, restitution });
      const [before, start] = [world.momentum(), totalEnergy(world)];
      let energy = start;
      for (let step = 0; step < 100; step++) {
        world.step();
        // Turning bodies carry RK4's error, of the order of the fifth power of their 0.04 rad a piece.
        expect(totalEnergy(world)).toBeLessThan(energy * (1 + 0.04 ** 5));
        energy = totalEnergy(world);
      }
      const after = world.momentum();
      expect(world.stats.impacts).toBeGreaterThan(2);
      expectNear(distance(after.linear, before.linear), 0, 1e-10);
      expectNear(dimensions === 2 ? after.angular - before.angular : distance(after.angular, before.angular), 0, 1e-7);
      if (friction === 0) expectWithin(energy, start, 1e-8);
    }
  });

  test('both searches find the same impacts', () => {
    const [first, second] = ['roots', 'bisection'].map((impactSearch) => melee(5, { impactSearch }));
    for (let step = 0; step < 60; step++) for (const world of [first, second]) world.step();
    expect(second.stats.impacts).toBe(first.stats.impacts);
    for (const [i, body] of first.bodies.entries())
      expectNear(distance(body.position, second.bodies[i].position), 0, 1e-9);
  });

  test.each([
    ['a melee', () => melee(1, { friction: 0.5, restitution: 0.2 })],
    [
      'a gas that settles',
      () =>
        gas(dimensions, 64, { gravity: 30, friction: 0.3, restitution: 0.3, strict: false, timeStep: 1 / 100 }).world,
    ],
  ])('a snapshot of %s goes on to the bit, whether or not its contacts are read', (_name, build) => {
    const world = build();
    for (let step = 0; step < 25; step++) world.step();
    const copy = world.constructor.fromSnapshot(world.snapshot());
    for (let step = 0; step < 25; step++) {
      world.step();
      world.contacts();
      copy.step();
    }
    expect(copy.hash()).toBe(world.hash());
    expect(copy.contacts().map(({ force }) => force)).toEqual(world.contacts().map(({ force }) => force));
  });

  test('the two solvers agree on a ball that bounces and rolls, and a box that slides', () => {
    const [exact, fast] = ['exact', 'fast'].map((solver) => {
      const { wall, add, addBall, box, v, runTo } = lab(dimensions, { solver, friction: 0.3, restitution: 0.5 });
      wall();
      const bodies = [addBall(0.2, v(0, 1), { velocity: v(-2) }), add(box(1), { position: v(2, 0.5), velocity: v(3) })];
      runTo(2);
      return bodies;
    });
    for (const [i, body] of exact.entries()) expectNear(distance(body.position, fast[i].position), 0, 0.02);
  });
});
