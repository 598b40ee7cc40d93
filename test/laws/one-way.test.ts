/** A one-way surface, however it is cut up, is solid to what comes from above and is not there for anything else. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, G, kit, run, seeded } from '../support/fixture.ts';
import { faultsIn, SEEDS } from '../support/seeds.ts';
import { times } from './algebra.ts';
import { faultIn } from './one-way-scenes.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, box, ball } = kit(dimensions);
  const faults = (family, seeds, options) => faultsIn(faultIn, family, dimensions, seeds, options);

  test.each([
    ['what is thrown onto it stays above it', 'throw', 24],
    ['nothing is knocked through it in a pile', 'pile', 2],
    ['a character walks on it', 'walk', 8],
  ])('%s', (_, family, count) => expect(faults(family, SEEDS(count))).toEqual([]));

  test('a box that is pressed past the middle of it comes back on top', () => {
    const world = new World();
    world.add({ type: 'static', shape: box(8, 0.05, 8), position: v(0, -0.025), oneWay: v(0, 1) });
    const body = world.add({ shape: box(0.3), position: v(0, 0.15) });
    const press = world.add({ type: 'kinematic', shape: box(3, 1, 3), position: v(0, 0.8), velocity: v(0, -0.4) });
    run(world, 1);
    press.velocity = v(0, 1);
    run(world, 2);
    expect(body.position.y).toBeCloseTo(0.15, 2);
  });

  describe.each(['fast', 'exact'])('under the %s solver', (solver) => {
    test.each([
      ['a jump from below is free until it is clear, and then lands', 'jump', 18],
      ['what comes in by an end is not felt', 'end', 6],
    ])('%s', (_, family, count) => expect(faults(family, SEEDS(count), { solver })).toEqual([]));

    /** A floor of flush tiles, with its face at y = 0. */
    function tiled(options) {
      const world = new World({ solver, ...options });
      const shape = times(8, (i) => ({ ...box(1, 0.1, 8), offset: v(i - 3.5, -0.05) }));
      return { world, floor: world.add({ type: 'static', shape, oneWay: v(0, 1) }) };
    }

    test('a body that ignores it for a moment drops through in free fall', () => {
      const { world, floor } = tiled();
      const body = world.add({ shape: box(0.5), position: v(0, 0.25) });
      run(world, 0.2);
      const heed = body.ignore(floor);
      run(world, 0.1);
      heed();
      run(world, 0.4);
      expect(body.velocity.y).toBeCloseTo(-G * 0.5, 3);
    });

    test('a body that is put part of the way through it falls freely', () => {
      const { world } = tiled();
      const body = world.add({ shape: ball(0.25), position: v(0, 0.25) });
      run(world, 0.2);
      body.position = v(2, 0.15);
      run(world, 0.5);
      expect(body.velocity.y).toBeCloseTo(-G * 0.5, 3);
    });

    /** Bodies cross the floor both ways. */
    function busy(options) {
      const { world } = tiled(options);
      const random = seeded(7);
      for (let i = 0; i < 8; i++) {
        const velocity = v(4 * random() - 2, i % 2 ? 4 + 2 * random() : -12 * random());
        world.add({ shape: i % 3 ? box(0.4) : ball(0.2), position: v(0.7 * i - 2.5, i % 2 ? -1 : 1), velocity });
      }
      return world;
    }

    test('both back ends give the same bits, and so does a world that is restored at each step', () => {
      const [world, plain, restored] = [busy(), busy({ backend: 'js' }), new World()];
      for (let step = 0; step < 50; step++) {
        restored.restore(world.snapshot());
        for (const each of [world, plain, restored]) each.step();
        expect([plain.hash(), restored.hash()]).toEqual([world.hash(), world.hash()]);
      }
    });
  });
});

test.each([
  ['throw', 236],
  ['throw', 826],
  ['jump', 159],
  ['jump', 681],
  ['jump', 1607],
])('the cuts inside a concave polygon are not felt: %s %i', (family, seed) =>
  expect(faultIn(family, 2, seed)).toBeNull(),
);

test.each([
  ['the steep sides of a gorge hold', 35],
  ['a slight overlap in a valley is no way in', 156],
])('under the exact solver, %s', (_, seed) => expect(faultIn('throw', 2, seed, { solver: 'exact' })).toBeNull());
