// A body that has a level built over it comes out by a near free side, no faster than any overlap is undone.
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, distance, kit, run, seeded } from '../support/fixture.ts';
import { times } from './algebra.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, ball, box, v } = kit(dimensions);
  const LAYERS = dimensions === 3 ? 8 : 1;

  /** A floor of cells whose top is at y = 1. */
  function level() {
    const world = new World();
    const cells = times(32 * LAYERS, (i) => +(i % 32 < 8));
    const shape = { type: 'grid', size: 1, columns: 8, rows: 4, cells, ...(dimensions === 3 && { layers: LAYERS }) };
    const grid = world.add({ type: 'static', shape });
    const fill = (row) => times(8 * LAYERS, (i) => grid.setCell(v(i % 8, row, i >> 3), 1));
    return { world, fill };
  }

  function fastestIn(world, body, seconds) {
    let [fastest, last] = [0, body.position];
    run(world, seconds, () => {
      fastest = Math.max(fastest, distance(body.position, last) / world.timeStep);
      last = body.position;
    });
    return fastest;
  }

  test.each([1, 2])('a box or a ball rises to rest on %i layers of cells that are filled round it', (layers) => {
    const random = seeded(layers);
    for (let trial = 0; trial < 6; trial++) {
      const { world, fill } = level();
      const size = 1.3 + random();
      const position = v(3.5 + random(), 1 + size / 2, 3.5 + random());
      const body = world.add({ shape: trial % 2 ? box(size) : ball(size / 2), position });
      run(world, trial < 3 ? 0.1 : 1);
      times(layers, (i) => fill(1 + i));
      expect(fastestIn(world, body, 2.5)).toBeLessThan(2 * size);
      expect(body.position.y).toBeCloseTo(position.y + layers, 2);
      expect(Math.abs(body.position.x - position.x)).toBeLessThan(size / 4);
    }
  });

  test('a crate under a block leaves by the nearest side, and not through the thin floor', () => {
    const world = new World();
    const points = [v(-9, 0), v(9, 0)];
    const field = { type: 'heightfield', width: 18, depth: 18, columns: 2, rows: 2, heights: [0, 0, 0, 0] };
    world.add({ type: 'static', shape: dimensions === 2 ? { type: 'chain', points } : field });
    const crate = world.add({ shape: box(0.4), position: v(1, 0.2) });
    world.add({ type: 'static', shape: box(4), position: v(0, 2) });
    expect(fastestIn(world, crate, 2)).toBeLessThan(2);
    expect(distance(crate.position, v(2.2, 0.2))).toBeLessThan(0.02);
  });

  test('a copy that is made while it is buried goes on to the bit', () => {
    const [{ world, fill }, copy] = [level(), new World()];
    world.add({ shape: box(1.5), position: v(4.2, 1.75, 4.3) });
    fill(1);
    run(world, 0.1);
    copy.restore(world.snapshot());
    for (const each of [world, copy]) run(each, 1);
    expect(copy.hash()).toBe(world.hash());
  });
});
