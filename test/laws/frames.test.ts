// What stands in statics stands whatever the lengths of the steps, as when a game steps by each frame's time.
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, G, kit, run, seeded } from '../support/fixture.ts';

const CLOCKS = {
  'from 30 to 144 a second': (_, random) => 1 / (30 + 114 * random()),
  'with a hitch of 0.1 s, and then one of 1 ms': (frame) => ({ 10: 0.1, 11: 0.001 })[frame % 50] ?? 1 / 60,
  'in slow motion': (frame) => (frame % 150 < 50 ? 1 / 60 : 1 / 600),
  'in turns at 30 and 240 a second': (frame) => (frame % 100 < 20 ? 1 / 30 : 1 / 240),
};

describe.each(DIMENSIONS)('in %iD, steps', (dimensions) => {
  const { grounded, weightless, box, ball, v } = kit(dimensions);

  test.each(Object.keys(CLOCKS))('%s leave a pyramid at rest', (name) => {
    for (const side of [0.25, 1]) {
      const [world, random, crates] = [grounded({ sleep: false }), seeded(3), []];
      for (let row = 0; row < 10; row++)
        for (let i = 0; i < 10 - row; i++)
          crates.push(world.add({ shape: box(side), position: v(1.05 * side * (i + row / 2), side * (row + 0.5)) }));
      run(world, 1.5);
      let rise = 0;
      for (let frame = 0; frame < 200; frame++) {
        world.step(CLOCKS[name](frame, random));
        rise = Math.max(rise, ...crates.map(({ velocity }) => velocity.y));
      }
      // It would lift a crate by a thousandth of its side.
      expect(rise).toBeLessThan(Math.sqrt(2 * G * 0.001 * side));
      expect(crates.at(-1).position.y / side).toBeCloseTo(9.5, 0);
    }
  });

  test.each(Object.keys(CLOCKS))('%s keep a thrown ball on its parabola', (name) => {
    const [world, random] = [weightless({ gravity: v(0, -G) }), seeded(4)];
    const stone = world.add({ shape: ball(0.1), velocity: v(1, 5) });
    for (let frame = 0; frame < 120; frame++) world.step(CLOCKS[name](frame, random));
    expect(stone.velocity.y).toBeCloseTo(5 - G * world.time, 3);
    expect(stone.position.y).toBeCloseTo(5 * world.time - 0.5 * G * world.time ** 2, 3);
  });

  test('of a minute or a microsecond at the start leave no lasting softness', () => {
    for (const first of [60, 1e-6]) {
      const world = grounded({ sleep: false });
      world.step(first);
      const stack = [0, 1, 2, 3].map((i) => world.add({ shape: box(0.5), position: v(0, 0.25 + 0.5 * i) }));
      run(world, 1);
      expect(stack[3].position.y).toBeCloseTo(1.75, 2);
    }
  });
});
