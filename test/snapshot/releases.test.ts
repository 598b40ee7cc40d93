import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { coreOf } from '../../src/api/world/world.ts';
import { FORMAT } from '../../src/snapshot/container.ts';
import { membersOf } from '../../src/snapshot/state-members.ts';
import { DIMENSIONS, distance, G, kit, run } from '../support/fixture.ts';
import { menagerie, named, play, readAll, SETUPS } from '../support/menagerie.ts';
import { expectNear, expectWithin } from '../support/near.ts';
import { fromAnotherRelease, resealed } from './tamper.ts';

const FIXTURES = DIMENSIONS.flatMap((dimensions) => Array.from({ length: FORMAT }, (_, i) => [dimensions, i + 1]));
const fixture = (dimensions, format) =>
  readFileSync(new URL(`../fixtures/snapshot-v${format}-${dimensions}d.bin`, import.meta.url));

test.each(SETUPS)(
  "another build's caches are not read, though they are laid out alike: $dimensions D, $solver",
  (setup) => {
    const { World } = kit(setup.dimensions);
    const bytes = play(menagerie(setup.dimensions, { solver: setup.solver }), 20).snapshot();
    const foreign = resealed(bytes, ({ cache: [fingerprint, ...rest] }) => {
      fingerprint[0] ^= 1;
      for (const block of rest) block.fill(7);
    });
    const [first, second] = [foreign, fromAnotherRelease(bytes)].map((each) => play(World.fromSnapshot(each), 5));
    expect(readAll(first)).toEqual(readAll(second));
  },
);

test('a snapshot knows of every member of the state that it cannot find by its type', () => {
  const { state } = coreOf(new (kit(3).World)({ solver: 'exact' }));
  const { tables, sets } = membersOf(state);
  const found = new Set([...tables, ...sets]);
  const others = Object.keys(state).filter((key) => typeof state[key] !== 'number' && !found.has(state[key]));
  const objectColumns = tables.flatMap((table) =>
    Object.keys(table.columns).filter((key) => Array.isArray(table[key])),
  );
  // Whoever adds to these lists must save or rebuild the newcomer in src/snapshot.
  expect(objectColumns.sort()).toEqual(['geometry', 'spec', 'spec', 'surface', 'target']);
  expect(others.sort().join(' ')).toBe(
    'contactLayout events fields gravity heard ignored mirror movedShapes movingTree pairFilter pairIndex settings solverTables space staticTree waypoints',
  );
});

describe.each(SETUPS)('without its caches, $dimensions D, $solver', ({ dimensions, solver }) => {
  const { World, v, box, grounded } = kit(dimensions);

  test('a snapshot rebuilds the same world, which goes on much as it would have', () => {
    // By then the heaps have landed. In the middle of a tumble, the order of a body's contacts is worth centimetres.
    const world = play(menagerie(dimensions, { solver }), 66);
    named(world, 'jumper').applyForce(v(1));
    named(world, 'lift').moveTo({ position: v(17, 0.12) });
    const copy = World.fromSnapshot(fromAnotherRelease(world.snapshot()));
    expect(readAll(copy)).toEqual(readAll(world));
    expect(copy.hash()).toBe(world.hash());
    for (const each of [world, copy]) play(each, 3);
    for (const body of world.bodies) expectNear(distance(copy.body(body.id).position, body.position), 0, 0.02);
  });

  test.each(['static', 'dynamic'])('a %s body that was saved out of range is still set aside', (type) => {
    const world = grounded({ solver });
    const body = world.add({ type, shape: box(1), position: v(1e300) });
    world.restore(fromAnotherRelease(world.snapshot()));
    expect(body.removed).toBe(false);
    world.step();
    expect(body.removed).toBe(true);
  });

  test('a sleeping stack sleeps on as one island, and its contacts do not begin again', () => {
    const world = grounded({ solver });
    const [low, high] = [0.5, 1.5].map((y) => world.add({ shape: box(1), position: v(0, y) }));
    run(world, 1.5);
    const points = world.stats.contacts;
    const heard = [];
    for (const name of ['contactBegin', 'contactEnd', 'impact']) world.on(name, () => heard.push(name));
    world.restore(fromAnotherRelease(world.snapshot()));
    world.step();
    expect([low.sleeping, high.sleeping, world.contacts().length]).toEqual([true, true, points]);
    high.wake();
    expect(low.sleeping).toBe(false);
    run(world, 1);
    expect(heard).toEqual([]);
    expectNear(high.position.y, 1.5, 0.01);
  });
});

// The fixtures are the menagerie after 60 steps, with a push and a move pending, as builds of each format saved it.
// Never write them again: they stand for people's saved games.
test.each(FIXTURES)('a %i D snapshot of format %i opens and runs', (dimensions, format) => {
  const { World, v } = kit(dimensions);
  const world = World.fromSnapshot(fixture(dimensions, format));
  expect(fixture(dimensions, format)[4]).toBe(format);
  const types = (items) => [...new Set(items.map(({ type }) => type))].sort().join(' ');
  expect(types(world.bodies.flatMap((body) => body.shapes))).toBe(
    dimensions === 2
      ? 'box capsule chain circle plane polygon segment'
      : 'box capsule cylinder heightfield hull mesh plane sphere',
  );
  expect(types(world.joints)).toBe(`${dimensions === 3 ? 'ball ' : ''}distance drag hinge slider weld wheel`);
  expect(world.options.pairs).toEqual([{ materials: ['ice', 'ice'], friction: 0.01 }]);
  expect([world.time, named(world, 'päärynä 🍐').rollingResistance]).toEqual([expect.closeTo(1, 12), 0.1]);
  expect([world.bodies[3].ignored[0].id, world.characters.length]).toEqual([world.bodies[4].id, 1]);
  expect(named(world, 'sleeper').sleeping).toBe(true);
  expect(named(world, 'jumper').force).toEqual(v(1));
  expect(world.joints.some((joint) => Math.abs(joint.angle) > Math.PI)).toBe(true);
  // It left y = −0.7 at 6 m/s, and has since met nothing but gravity.
  const thrown = named(world, 'thrown');
  expectWithin(thrown.velocity.y, 6 - G, 1e-4);
  expectNear(thrown.position.y, 5.3 - G / 2, 0.025);
  run(world, 0.5);
  expect(named(world, 'lift').position).toEqual(v(17, 0.12));
  for (const body of world.bodies) expect(body.position.y).toBeGreaterThan(-1.01);
});

test.each(FIXTURES)(
  'a %i D snapshot of format %i loses nothing when saved again, and its checksum still guards it',
  (...which) => {
    const { World } = kit(which[0]);
    const bytes = new Uint8Array(fixture(...which));
    const world = World.fromSnapshot(bytes);
    const again = World.fromSnapshot(fromAnotherRelease(world.snapshot()));
    expect([again.hash(), readAll(again)]).toEqual([world.hash(), readAll(world)]);
    for (const at of [3000, bytes.length - 1])
      expect(() => world.restore(bytes.with(at, ~bytes[at]))).toThrow(/checksum/);
  },
);
