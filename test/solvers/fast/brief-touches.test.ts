import { describe, expect, test } from 'vitest';
import { DIMENSIONS, distance, kit, run, seeded } from '../../support/fixture.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { v, ball, box, turned, weightless } = kit(dimensions);

  test.each([0, 0.5])('whatever turns a shot aside with restitution %f is an impact and a contact', (restitution) => {
    const random = seeded(3);
    for (let shot = 0; shot < 150; shot++) {
      const [world, speed] = [weightless(), 30 + 300 * random()];
      world.add({ shape: box(1, 2, 1), ...turned(7 * random()) });
      const shape = shot % 2 ? ball(0.5) : box(1, 0.5, 0.5);
      const body = world.add({
        shape,
        restitution,
        friction: 0,
        position: v(-4, 3 * random() - 1.5),
        velocity: v(speed),
      });
      const heard = new Set();
      for (const name of ['impact', 'contactBegin']) world.on(name, () => heard.add(name));
      run(world, 0.2);
      if (distance(body.velocity, v(speed)) > 0.05 * speed) expect(heard.size, `shot ${shot}`).toBe(2);
    }
  });
});
