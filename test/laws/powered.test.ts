/** Springs, motors and damping keep to mechanics where they are iterated, as in an island with too many loops for the direct solver. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, distance, G, kit, run, totalEnergy } from '../support/fixture.ts';
import { chance, SEEDS } from '../support/seeds.ts';
import { times } from './algebra.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, box, ball, weightless } = kit(dimensions);
  const aboutZ = dimensions === 3 && { axis: v(0, 0, 1) };

  /** Balls of 1 kg, each tied to its neighbours, with those at x = 0 held still. */
  function softBody(world, spacing, spring) {
    const [side, count] = dimensions === 2 ? [9, 81] : [4, 64];
    const balls = times(count, (i) => {
      const [x, y, z] = [1, side, side * side].map((stride) => spacing * (Math.floor(i / stride) % side));
      const kind = x === 0 ? { type: 'static' } : { mass: 1 };
      return world.add({ shape: ball(0.3 * spacing), position: v(x, y, z), mask: 0, ...kind });
    });
    for (const [i, b] of balls.entries()) {
      for (const a of balls.slice(0, i)) {
        if (distance(a.position, b.position) > 1.5 * spacing || (a.type === 'static' && b.type === 'static')) continue;
        world.addJoint({ type: 'distance', a, b, anchorA: a.position, anchorB: b.position, spring });
      }
    }
    return balls;
  }

  test.each(SEEDS(6))('a soft body of any stiffness is stable: %i', (seed) => {
    const [draw, world] = [chance(101 * seed), new World()];
    const spacing = draw(0.1, 1);
    const balls = softBody(world, spacing, { frequency: draw(50, 50_000), dampingRatio: draw(0.001, 1) });
    const most = totalEnergy(world) + 0.05 * balls.length * G * spacing;
    // It is lifted a little when its load is known and it gets more substeps.
    run(world, 1);
    run(world, 0.5, () => expect(totalEnergy(world)).toBeLessThan(most));
  });

  test.each(SEEDS(6))('a motor of any strength on a soft body stops at its limit: %i', (seed) => {
    const [draw, world] = [chance(101 * seed), weightless()];
    const spacing = draw(0.1, 1);
    const a = softBody(world, spacing, { frequency: 10, dampingRatio: 1 }).at(-1);
    const b = world.add({ shape: box(0.3 * spacing), position: a.position, mass: 0.1, mask: 0 });
    const motor = { speed: draw(1, 10), maxForce: draw(10, 1e9) };
    const limits = { min: 0, max: 0.4 * spacing };
    const hinge = world.addJoint({ type: 'hinge', a, b, anchor: a.position, ...aboutZ, motor, limits });
    run(world, 1.2);
    expect(hinge.angle).toBeCloseTo(limits.max, 2);
  });

  test.each(SEEDS(6))('a damped body coasts v/c, and falls at g/c: %i', (seed) => {
    const [draw, world] = [chance(101 * seed), new World({ sleep: false })];
    const [linearDamping, speed] = [draw(10, 30), draw(1, 10)];
    const body = world.add({ shape: ball(draw(0.02, 2)), velocity: v(speed), linearDamping });
    run(world, 2);
    expect((body.position.x * linearDamping) / speed).toBeCloseTo(1, 2);
    expect((-body.position.y * linearDamping) / G / (2 - 1 / linearDamping)).toBeCloseTo(1, 2);
  });
});
