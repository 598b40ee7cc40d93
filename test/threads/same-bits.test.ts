import { describe, expect, test } from 'vitest';
import { ragdolls } from '../../scenes/jointed.ts';
import { Governor } from '../../src/threads/governor.ts';
import { DIMENSIONS, kit } from '../support/fixture.ts';
import { FIRST_SEED, LONG } from '../support/long.ts';
import { machineWith, whenReady } from './machine.ts';
import { hashesOf, rattles, yard } from './yard.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { v } = kit(dimensions);

  test('nine threads, on however few cores, give the hashes and events of one', { timeout: 3_600_000 }, async () => {
    // A quick clock has them sleep and wake between most jobs. Every fourth step uses fewer of them.
    machineWith(9, 'const now = performance.now.bind(performance); performance.now = () => 50 * now()');
    let turn = 0;
    Governor.prototype.threads.mockImplementation(() => (++turn % 4 > 0 ? 9 : [1, 5, 2, 3][(turn / 4) % 4]));
    const steps = LONG ? 2000 : 20;
    const [alone, shared] = [1, 9].map((threads) => yard(dimensions, 3400, { threads }, FIRST_SEED));
    await whenReady(shared.world);
    const stir = (world) => (step) => world.bodies[1 + ((step * 997) % 3400)].applyImpulse(v(0, 4));
    expect(hashesOf(shared.world, steps, stir(shared.world))).toEqual(hashesOf(alone.world, steps, stir(alone.world)));
    expect(shared.events).toEqual(alone.events);
    expect(alone.events.length).toBeGreaterThan(1000);
  });

  test('islands that rattle, and one too large for a first heap, tell all that they do in JavaScript', async () => {
    machineWith(2);
    const [plain, ...compiled] = [{ backend: 'js' }, {}, { threads: 2 }].map((options) => rattles(dimensions, options));
    await whenReady(compiled[1].world);
    const expected = hashesOf(plain.world, 10);
    for (const { world, events } of compiled) expect([hashesOf(world, 10), events]).toEqual([expected, plain.events]);
  });

  test('the number of threads may change, and a field and a filter are asked in the same order', async () => {
    machineWith(3);
    const [alone, shared] = [1, 3].map((threads) => yard(dimensions, 1000, { threads }));
    await whenReady(shared.world);
    const [expected, hashes] = [alone, shared].map(({ world, events }) => {
      world.addPairFilter((a, b) => events.push([a.id, b.id]) > 0 && (a.id + b.id) % 50 > 0);
      return hashesOf(world, 30, (step) => {
        if (world === shared.world) world.threads = [3, 1, 2][Math.floor(step / 4) % 3];
        if (step === 27) world.addField((body) => v(events.push(body.id) % 2));
      });
    });
    expect(hashes).toEqual(expected);
    expect(shared.events).toEqual(alone.events);
  });
});

test('a heap of ragdolls whose joints are closed after the step has the same bits on each back end and on threads', async () => {
  machineWith(3);
  const { world: options, bodies, joints } = ragdolls(2, 16, 4);
  const worlds = [{ backend: 'js' }, {}, { threads: 3 }].map((more) => {
    const world = new (kit(2).World)({ ...options, ...more });
    const bones = bodies.map((body) => world.add(body));
    for (const joint of joints) world.addJoint({ ...joint, a: bones[joint.a], b: bones[joint.b] });
    return world;
  });
  await whenReady(worlds[2]);
  const [expected, ...others] = worlds.map((world) => hashesOf(world, 90));
  expect(others).toEqual([expected, expected]);
});

test('a snapshot has the same bytes, and a world that restores it keeps its own threads', async () => {
  machineWith(2);
  const [alone, shared] = [1, 2].map((threads) => yard(2, 600, { threads }).world);
  await whenReady(shared);
  for (const world of [alone, shared]) hashesOf(world, 10);
  const bytes = shared.snapshot();
  expect(Buffer.compare(bytes, alone.snapshot())).toBe(0);
  const expected = hashesOf(alone, 10);
  const other = new (kit(2).World)({ threads: 2 });
  for (const world of [alone, shared, other]) world.restore(bytes);
  expect([alone, shared, other].map((world) => world.stats.threads)).toEqual([1, 2, 2]);
  expect([hashesOf(shared, 10), hashesOf(other, 10)]).toEqual([expected, expected]);
  expect(kit(2).World.fromSnapshot(bytes).threads).toBe(1);
});
