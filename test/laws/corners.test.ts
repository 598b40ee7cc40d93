/** An inner corner stops what slides into it, however sharp that is. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, kit, run } from '../support/fixture.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, box } = kit(dimensions);
  const flat = dimensions === 2;
  const drawnOut = (outline, depth) => outline.flatMap(([x, y]) => [-depth, depth].map((z) => v(x, y, z)));
  const solid = (...outline) =>
    flat
      ? { type: 'polygon', points: outline.map((at) => v(...at)) }
      : { type: 'hull', points: drawnOut(outline, 0.2) };
  const sheet = (...outline) =>
    flat
      ? { type: 'chain', points: outline.map((at) => v(...at)) }
      : {
          type: 'mesh',
          vertices: drawnOut(outline, 3).flatMap(Object.values),
          indices: outline.slice(1).flatMap((_, i) => [0, 1, 2, 1, 3, 2].map((k) => 2 * i + k)),
        };
  /** Each has its floor at y = 0 and its wall at x = 0. */
  const corners = {
    'one sheet': sheet([-5, 0], [0, 0], [0, 3]),
    'two boxes': [
      { ...box(6, 1, 6), offset: v(0, -0.5) },
      { ...box(1, 2, 6), offset: v(0.5, 1) },
    ],
    tiles: {
      type: 'grid',
      size: 1,
      columns: 3,
      rows: 2,
      ...(!flat && { layers: 1 }),
      cells: [1, 1, 1, 0, 0, 1],
      offset: v(-2, -1, -0.5),
    },
  };

  describe.each(Object.entries(corners))('a corner of %s', (_, shape) => {
    test.each([3, 10, 30])('stops a wedge that slides into it at %i m/s', (speed) => {
      const world = new World();
      world.add({ type: 'static', shape, friction: 0 });
      const wedge = world.add({ shape: solid([-0.8, 0], [0, 0], [-0.8, 0.3]), position: v(-0.33), velocity: v(speed) });
      run(world, 0.5, () => expect(wedge.position.x).toBeLessThan(0.02));
    });
  });
});
