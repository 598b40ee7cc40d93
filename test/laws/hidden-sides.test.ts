/** The side of a floor tile that another tile hides stops nothing, whatever else the body touches or has touched. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, G, kit, run, seeded } from '../support/fixture.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, box } = kit(dimensions);
  const grid = (size, columns, cells) => ({
    type: 'grid',
    size,
    columns,
    rows: cells.length / columns,
    ...(dimensions === 3 && { layers: 1 }),
    cells,
  });

  test('a queue of crates on a tiled belt moves off when its gate goes', () => {
    const random = seeded(1);
    for (let scene = 0; scene < 16; scene++) {
      const [world, speed, side] = [new World(), 0.3 + 1.7 * random(), 0.2 + 0.8 * random()];
      world.add({
        type: 'static',
        shape: grid(2, 20, Array(20).fill(1)),
        position: v(-19.7, -2, -1),
        surfaceVelocity: v(speed),
      });
      const gate = world.add({ type: 'static', shape: box(0.2, 5, 5), position: v(0.1, 2.51) });
      const crates = Array.from({ length: 12 }, (_, i) =>
        world.add({ shape: box(side, side / 2, side), position: v(-side * (0.6 + 1.05 * i), side / 4) }),
      );
      run(world, 3);
      world.remove(gate);
      run(world, 3);
      for (const crate of crates) expect(crate.velocity.x / speed).toBeCloseTo(1, 1);
    }
  });

  test('a box that leans on a wall slides on when that is dug away', () => {
    const random = seeded(2);
    for (let scene = 0; scene < 16; scene++) {
      const [world, side] = [new World({ gravity: v(2, -G) }), 0.2 + 0.7 * random()];
      const level = world.add({
        type: 'static',
        shape: grid(1, 4, [1, 1, 1, 1, 0, 0, 1, 0]),
        position: v(0, -1, -0.5),
      });
      const b = world.add({
        shape: box(side),
        position: v(1, side / 2),
        friction: 0,
        lockPosition: dimensions === 3 && { z: true },
      });
      if (dimensions === 2)
        world.addJoint({ type: 'distance', b, anchorA: v(0, 5), anchorB: b.position, limits: { max: 50 } });
      run(world, 1.5);
      level.setCell(v(2, 1), 0);
      run(world, 0.5);
      expect(b.velocity.x).toBeCloseTo(2 * 0.5, 1);
    }
  });
});
