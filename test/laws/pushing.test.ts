/** What the user hurls, or pushes in every step, goes neither into nor through anything. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, kit, run } from '../support/fixture.ts';
import { chance, SEEDS } from '../support/seeds.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, box, spin, turned } = kit(dimensions);

  test.each(SEEDS(6))(
    'a capsule that is hurled along a floor into a wall at its edge stays on the floor (%i)',
    (seed) => {
      const spread = chance(seed);
      const world = new World();
      world.add({ type: 'static', shape: box(4, 0.1, 4), position: v(0, -0.05) });
      world.add({ type: 'static', shape: box(0.1, 4, 4), position: v(1.95, 2) });
      const shape = { type: 'capsule', radius: 0.12, height: 0.4 };
      const body = world.add({ shape, position: v(spread(1.2, 1.7), 0.2), ...turned(0.01) });
      run(world, 0.1);
      Object.assign(body, { velocity: v(spread(100, 300)), angularVelocity: spin(spread(0.1, 1)) });
      run(world, 1);
      expect(body.position.y).toBeGreaterThan(0.11);
    },
  );
});
