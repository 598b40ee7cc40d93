import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { WORLD_EVENTS } from '../../src/api/events/listeners.ts';
import { kit } from '../support/fixture.ts';
import { menagerie, play, SETUPS } from '../support/menagerie.ts';
import { readEverything } from '../survival/calls.ts';

const STEPS = 40;

test('other worlds, reads, queries, listeners, snapshots and userData change no hash', () => {
  const alone = SETUPS.map(({ dimensions, solver }) => play(menagerie(dimensions, { solver }), STEPS).hash());
  const worlds = SETUPS.map(({ dimensions, solver }) => menagerie(dimensions, { solver }));
  for (const world of worlds) {
    for (const name of WORLD_EVENTS) world.on(name, () => world.energy());
    for (const body of world.bodies) body.userData = body;
  }
  for (let step = 0; step < STEPS; step++) {
    for (const world of worlds) {
      play(world, 1);
      if (step % 4 === 0) readEverything(world);
    }
  }
  expect(worlds.map((world) => world.hash())).toEqual(alone);
});

test.each(SETUPS)('nor do reads and other worlds inside a field: $dimensions D, $solver', ({ dimensions, solver }) => {
  const { v, ball, box, grounded } = kit(dimensions);
  const heap = () => {
    const world = grounded({ solver, sleep: false });
    for (const i of [0, 1, 2]) world.add({ shape: i === 1 ? ball(0.5) : box(1), position: v(0.1 * i, 0.6 + 1.1 * i) });
    return world;
  };
  const hashWith = (distraction) => {
    const world = heap();
    world.addField(({ body, position }) => {
      distraction(world, body);
      return v(-0.1 * position.y);
    });
    for (let step = 0; step < 20; step++) world.step();
    return world.hash();
  };
  const plain = hashWith(() => {});
  const other = heap();
  expect(hashWith((world, body) => [body.bounds, world.castRay({ origin: v(0, 9), direction: v(0, -1) })])).toBe(plain);
  expect(hashWith(() => other.step(1 / 500))).toBe(plain);
});

test('the order of keys in a definition is not in the hash', () => {
  const { World, ball } = kit(2);
  const hashes = [
    { shape: ball(1), mass: 2, friction: 1 },
    { friction: 1, mass: 2, shape: { radius: 1, type: 'circle' } },
  ].map((definition) => {
    const world = new World();
    world.add(definition);
    return world.hash();
  });
  expect(hashes[0]).toBe(hashes[1]);
});

test('the two peers of the rollback example end with equal hashes', () => {
  const output = execFileSync(process.execPath, ['examples/rollback/main.mjs'], { encoding: 'utf8' });
  const peers = [...output.matchAll(/(\d+) rollbacks.* hash (\w{16})/g)];
  expect(peers.map(([, rollbacks]) => rollbacks > 0)).toEqual([true, true]);
  expect(peers[0][2]).toBe(peers[1][2]);
});
