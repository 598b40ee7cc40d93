// A heap that sank as it fell is not thrown up again as it settles.
import { expect, test } from 'vitest';
import { DIMENSIONS, G, kit, run } from '../support/fixture.ts';
import { times } from './algebra.ts';
import { Draft } from './draft.ts';

test.each(DIMENSIONS)('a castle of wood and stone that is knocked down gets no energy back, in %iD', (dimensions) => {
  const { grounded, box, ball, v } = kit(dimensions);
  const lifts = times(12, (seed) => {
    const { range, within } = new Draft(dimensions, `castle ${seed}`);
    const world = grounded();
    const plank = (width, height, x, y) =>
      world.add({ shape: box(width, height, 0.5), density: within(1) < 0 ? 500 : 2500, position: v(x, y) });
    for (const y of [0, 1.1, 2.2, 3.3]) {
      for (const x of [0, 1.25]) {
        for (const side of [-0.5, 0.5]) plank(0.1, 1, x + side, y + 0.5);
        plank(1.2, 0.1, x, y + 1.05);
      }
    }
    world.add({ shape: ball(0.25), density: 2000, position: v(-4, range(1, 4)), velocity: v(range(10, 25), 1) });
    const weight = G * world.bodies.reduce((sum, { type, mass }) => sum + (type === 'dynamic' ? mass : 0), 0);
    const energy = () => world.energy().kinetic + world.energy().potential;
    let [before, most] = [energy(), 0];
    run(world, 4, () => {
      most = Math.max(most, energy() - before);
      before = energy();
    });
    return most / weight;
  });
  // Overlap that is undone lifts the heap, but in a step by no more than a contact may sink: 5% of a plank's thickness.
  expect(lifts.reduce((sum, lift) => sum + lift) / lifts.length).toBeLessThan(0.005);
});
