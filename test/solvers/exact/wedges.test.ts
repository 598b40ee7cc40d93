import { describe, expect, test } from 'vitest';
import { DIMENSIONS, seeded, totalEnergy } from '../../support/fixture.ts';
import { expectNear } from '../../support/near.ts';
import { lab } from './lab.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  /** Very rough balls and boxes, spinning, dropped into a shaft so narrow that they jam. */
  function shaft(seed) {
    const random = seeded(7919 * seed);
    const around = (size) => size * (2 * random() - 1);
    const options = { strict: false, sleep: true, timeStep: 1 / 60, friction: 1 + 2 * random(), restitution: 0 };
    const { world, wall, add, ball, box, turned, v } = lab(dimensions, options);
    wall();
    for (const { x, z } of [
      { x: 1, z: 0 },
      { x: 0, z: 1 },
    ].slice(0, dimensions - 1))
      for (const sign of [-1, 1]) wall(v(sign * x, 0, sign * z), v(-0.4 * sign * x, 0, -0.4 * sign * z));
    for (let i = 0; i < 5; i++) {
      add(random() < 0.3 ? box(0.3 + around(0.1), 0.2 + around(0.1)) : ball(0.175 + around(0.075)), {
        position: v(around(0.1), 0.3 + 0.55 * i, around(0.1)),
        angularVelocity: dimensions === 2 ? around(15) : v(around(15), around(15), around(15)),
        mass: 10 ** around(1),
        ...turned(around(3)),
      });
    }
    return world;
  }

  test.each([17, 48, 136])(
    'bodies that friction wedges in a shaft gain no energy in any exact step (seed %i)',
    (seed) => {
      const world = shaft(seed);
      for (let step = 0; step < 90; step++) {
        const [energy, { fallbacks }] = [totalEnergy(world), world.stats];
        world.step();
        if (world.stats.fallbacks === fallbacks) expect(totalEnergy(world)).toBeLessThan(energy * (1 + 1e-6));
      }
    },
  );
});

test('rough dominoes topple and come to rest without falling back', () => {
  const { world, wall, add, box, v, angleOf, runTo } = lab(2, {
    friction: 0.4,
    restitution: 0,
    timeStep: 1 / 60,
    sleep: true,
  });
  wall();
  const dominoes = Array.from({ length: 8 }, (_, i) => add(box(0.1, 1), { position: v(0.6 * i, 0.5) }));
  Object.assign(dominoes[0], { velocity: v(1), angularVelocity: -2 });
  runTo(3.5);
  expect(world.stats.awake).toBe(0);
  expectNear(angleOf(dominoes[7]), -Math.PI / 2, 1e-8);
  for (const domino of dominoes) expect(angleOf(domino)).toBeLessThan(-1.2);
});
