/** Faults that showed only where features met. */
import { describe, expect, test } from 'vitest';
import { solids } from '../shapes/catalogue.ts';
import { DIMENSIONS, kit, run } from '../support/fixture.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, box } = kit(dimensions);

  test.each(Object.entries(solids(dimensions, 0.3)))(
    'a %s that is pressed past the middle of a floor is not lost',
    (_, shape) => {
      const [js, wasm] = ['js', 'wasm'].map((backend) => {
        const world = new World({ backend });
        world.add({ type: 'static', shape: box(8, 0.05, 8), position: v(0, -0.025) });
        const body = world.add({ shape, position: v(0, 0.15), lockRotation: true });
        world.add({ type: 'kinematic', shape: box(3, 1, 3), position: v(0, 0.8), velocity: v(0, -0.4) });
        run(world, 1);
        expect(body.removed).toBe(false);
        return world.hash();
      });
      expect(js).toBe(wasm);
    },
  );
});
