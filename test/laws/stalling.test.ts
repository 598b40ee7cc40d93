/** A motor of any strength stalls against what is rigid. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, G, kit, run } from '../support/fixture.ts';
import { chance, SEEDS } from '../support/seeds.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, box, ball, grounded } = kit(dimensions);

  test.each(SEEDS(8))('a press stops on a crate: %i', (seed) => {
    const [draw, world] = [chance(101 * seed), grounded()];
    const size = draw(0.05, 5);
    world.add({ shape: box(size), position: v(0, size / 2), mass: draw(0.01, 10) });
    const b = world.add({ shape: box(2 * size, size / 2), position: v(0, 2.25 * size), mass: 1 });
    const motor = { speed: size * draw(1, 10), maxForce: G * draw(1e3, 1e9) };
    const slider = world.addJoint({ type: 'slider', b, anchor: b.position, axis: v(0, -1), motor });
    run(world, 2);
    expect(Math.abs(slider.translation / size - 1)).toBeLessThan(0.02);
  });

  test.each(SEEDS(8))('a gear does not force the limit of the wheel that it drives: %i', (seed) => {
    const [draw, world] = [chance(101 * seed), new World()];
    const size = draw(0.05, 5);
    const motor = { speed: draw(1, 10), maxForce: G * size * draw(1e3, 1e9) };
    const joints = [{ motor }, { limits: { max: 0.5 } }].map((settings, i) => {
      const b = world.add({ shape: ball(size / 2), position: v(2 * size * i), mass: 1 });
      const axis = dimensions === 3 && { axis: v(0, 0, 1) };
      return world.addJoint({ type: 'hinge', b, anchor: b.position, ...axis, ...settings });
    });
    world.addJoint({ type: 'gear', joints, ratio: -2 });
    run(world, 2);
    expect(Math.abs(joints[1].angle - 0.5)).toBeLessThan(0.02);
  });
});
