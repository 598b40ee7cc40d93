/** The limits of one shape are tested with the shapes, and those of a scene file with its other errors. */
import { describe, expect, test } from 'vitest';
import { coreOf } from '../../src/api/world/world.ts';
import { GREATEST_ID } from '../../src/edits/limits.ts';
import { seal } from '../../src/snapshot/container.ts';
import { DIMENSIONS, kit } from '../support/fixture.ts';

describe.each(DIMENSIONS)('limits, %i D', (dimensions) => {
  const { v, ball, weightless } = kit(dimensions);

  test('too many bodies at one spot are refused before their pairs are made, until some are removed', () => {
    const world = weightless();
    for (let i = 0; i < 3000; i++) world.add({ shape: ball(1) });
    const hash = world.hash();
    expect(() => world.step()).toThrow(/at most 4000000 pairs/);
    expect(world.hash()).toBe(hash);
    for (const body of world.bodies.slice(10)) world.remove(body);
    world.step();
    expect(world.time).toBe(1 / 60);
  });

  // To fill a world for real would take too long here, so it is made to count so many more than it has.
  test.each([
    ['bodies', (world) => world.add({ shape: ball(1) })],
    ['joints', (world) => world.addJoint({ type: 'weld', b: world.bodies[0], anchor: v() })],
  ])('the millionth of its %s is the last that a world takes', (things, add) => {
    const world = weightless();
    world.add({ shape: ball(1) });
    const { links } = coreOf(world)[things];
    const absent = 999_999 - links.size;
    Object.defineProperty(links, 'size', { get: () => absent + [...links].length });
    add(world);
    const hash = world.hash();
    expect(() => add(world)).toThrow(`at most 1000000 ${things}, and this would make 1000001`);
    expect(world.hash()).toBe(hash);
  });

  test('parts past the limit are refused, whether they are added or assigned', () => {
    const world = weightless();
    const body = world.add({ shape: ball(1) });
    const { free } = coreOf(world).state.shapes;
    const hash = world.hash();
    free.count = 1 - 3_999_999;
    expect(() => world.add({ shape: [ball(1), ball(2)] })).toThrow(/at most 4000000 convex parts.* make 4000001/);
    expect(() => Object.assign(body, { shape: [1, 2, 3].map(ball) })).toThrow(/convex parts.* make 4000001/);
    free.count = 0;
    expect(world.hash()).toBe(hash);
  });

  test('the last id is not followed by a wrong one', () => {
    const world = weightless();
    coreOf(world).state.nextId = GREATEST_ID;
    expect(world.add({ shape: ball(1) }).id).toBe(GREATEST_ID);
    expect(() => world.add({ shape: ball(1) })).toThrow(/at most 2147483647 bodies and joints in its life/);
  });
});

test('a snapshot past 2 GiB is refused before any of it is written', () => {
  const defining = new Array(2048).fill(new Uint8Array(2 ** 20));
  expect(() => seal({ defining, cache: [] }, true)).toThrow(/larger than the limit of 2 GiB/);
});
