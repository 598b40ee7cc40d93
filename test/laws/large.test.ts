/** Stacks and nets that are past the counts at which methods change. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, kit, run } from '../support/fixture.ts';
import { times } from './algebra.ts';
import { ownEngine } from './engine.ts';
import { broken } from './hold.ts';
import { judge, lawsFor, seededTrial } from './judge.ts';

test.each([
  ['a pyramid that is dropped does not rebound', 'slams', 2, 10, [3, 7, 29]],
  ['nor does one that a heavy crate falls on', 'slams', 2, 10, [12, 27]],
  ['nor one in space', 'slams', 3, 5, [4, 17]],
  ['a pyramid stands under 500 times the mass of a crate', 'pyramids', 2, 10, [19, 27]],
  ['so does a wall', 'walls', 2, 10, [3, 25]],
  ['and a pyramid of balls', 'cannonballs', 2, 10, [2, 22]],
])('%s', (_, family, dimensions, more, seeds) => {
  const missesOf = (seed) => judge(ownEngine, seededTrial(family, dimensions, seed, more), lawsFor(seed, 0));
  expect(seeds.flatMap((seed) => broken(missesOf(seed)))).toEqual([]);
});

test.each([
  [10, 18],
  [10, 29],
  [30, 2],
  [30, 6],
])('a net with %i more knots across gains no energy as it snaps taut (%i)', (more, seed) => {
  const trial = { ...seededTrial('nets', 2, seed, more), seconds: 2 };
  expect(broken(judge(ownEngine, trial, (law) => law === 'energy'))).toEqual([]);
});

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, box, ball } = kit(dimensions);
  const pyramid = (world, rows, lift = 0) =>
    times(rows, (row) =>
      times(rows - row, (i) =>
        world.add({ shape: box(0.5), position: v(0.25 * (2 * i + 1 + row - rows), 0.5 * row + 0.25 + lift), mass: 1 }),
      ),
    ).flat();

  function reboundOf(world, rows, gap, mass) {
    const position = v(0, 0.5 * rows + 0.2 + gap);
    const thrown = world.add({ shape: ball(0.2), position, velocity: v(0, -6), mass, restitution: 0.8 });
    let rebound = 0;
    run(world, 0.2, () => {
      rebound = Math.max(rebound, thrown.velocity.y);
    });
    return rebound / Math.sqrt(36 + 2 * 9.81 * gap);
  }

  test.each([
    [0.3, 5],
    [3, 5],
    [30, 5],
    [0.3, 12],
    [3, 12],
  ])('a ball of %f times the mass of a crate bounces off a pyramid of %i rows', (mass, rows) => {
    const world = new World();
    world.add({ type: 'static', shape: box(20, 1, 20), position: v(0, -0.5) });
    pyramid(world, rows);
    run(world, 1);
    expect(Math.abs(reboundOf(world, rows, 0.33, mass) - 0.8)).toBeLessThan(0.05);
  });

  test.each([4, 7, 12])('a ball bounces as well off %i rows of crates that are bouncy themselves', (rows) => {
    const world = new World();
    world.add({ type: 'static', shape: box(20, 1, 20), position: v(0, -0.5), restitution: 0.3 });
    for (const crate of pyramid(world, rows)) crate.restitution = 0.3;
    run(world, 1);
    expect(Math.abs(reboundOf(world, rows, 0.33, 3) - 0.8)).toBeLessThan(0.05);
  });

  test('a ball bounces off a pyramid of 66 in the step in which that lands', () => {
    const rebounds = times(6, (i) => {
      const world = new World();
      world.add({ type: 'static', shape: box(20, 1, 20), position: v(0, -0.5) });
      pyramid(world, 11, 0.01);
      return reboundOf(world, 11, 0.2 + 0.03 * i, 0.02);
    });
    expect(Math.min(...rebounds)).toBeGreaterThan(0.6);
  });

  test.each([5, 9])('a pyramid of %i rows does not rebound when its lift stops', (rows) => {
    const world = new World();
    const lift = world.add({ type: 'kinematic', shape: box(20, 1, 20), position: v(0, -0.5) });
    const crates = pyramid(world, rows);
    run(world, 2, () => {
      lift.velocity = v(0, -Math.min(2 * world.time, 3));
    });
    lift.velocity = v(0, 0);
    run(world, 0.5, () => expect(Math.max(...crates.map(({ velocity }) => velocity.y))).toBeLessThan(0.05 * 3));
  });
});
