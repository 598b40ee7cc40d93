import { describe, expect, test } from 'vitest';
import { DIMENSIONS, distance, G, kit, run, size } from '../../support/fixture.ts';
import { expectNear, expectWithin } from '../../support/near.ts';

describe.each(DIMENSIONS)('free flight in %iD', (dimensions) => {
  const { World, v, ball, box, spin, aboutZ, angleOf, weightless } = kit(dimensions);

  test('a thrown body follows the parabola', () => {
    const world = new World();
    const body = world.add({ shape: ball(0.1), velocity: v(3, 10), gravityScale: 2, acceleration: v(1) });
    run(world, 2);
    expectNear(distance(body.position, v(3 * 2 + 2, 10 * 2 - G * 4)), 0, 1e-3);
    expectNear(distance(body.lastAcceleration, v(1, -2 * G)), 0, 1e-3);
  });

  test('a force that cancels its weight holds a body still', () => {
    const world = new World();
    const body = world.add({ shape: ball(0.1), mass: 2 });
    world.on('beforeStep', () => body.applyForce(v(0, 2 * G)));
    run(world, 5);
    expectNear(body.position.y, 0, 1e-6);
  });

  test('damping decays exponentially', () => {
    const world = weightless();
    const body = world.add({
      shape: box(1),
      velocity: v(4),
      angularVelocity: spin(3),
      linearDamping: 2,
      angularDamping: 0.5,
    });
    run(world, 1);
    expectWithin(body.velocity.x, 4 * Math.exp(-2), 1e-4);
    expectWithin(aboutZ(body.angularVelocity), 3 * Math.exp(-0.5), 1e-4);
  });

  test('a fast spin turns a body by the right angle', () => {
    const world = weightless();
    const body = world.add({ shape: box(1), angularVelocity: spin(100) });
    run(world, 1);
    expectNear(Math.sin(angleOf(body) - 100), 0, 1e-4);
  });

  test('a body that drifts slowly through empty space does not sleep', () => {
    const world = weightless();
    const body = world.add({ shape: ball(1), velocity: v(0.001) });
    run(world, 10);
    expectWithin(body.position.x, 0.01, 1e-5);
  });

  test('an orbit in a field keeps its radius and its energy', () => {
    const world = weightless();
    const body = world.add({ shape: ball(0.1), mass: 1, position: v(1), velocity: v(0, 1) });
    const pull = ({ position: { x, y } }) => v(-x / Math.hypot(x, y) ** 3, -y / Math.hypot(x, y) ** 3);
    world.addField(pull, { potential: ({ position }) => -1 / size(position) });
    run(world, 60, () => expectNear(size(body.position), 1, 0.003));
    const { kinetic, potential } = world.energy();
    expectNear(kinetic + potential, -0.5, 1e-3);
  });
});

test('a box spun about its middle axis flips, and keeps its angular momentum and energy', () => {
  const { v, box, weightless } = kit(3);
  const world = weightless();
  const body = world.add({ shape: box(3, 2, 1), angularVelocity: v(0.01, 2, 0) });
  const [momentum, energy] = [world.momentum().angular, world.energy().kinetic];
  let lowest = 1;
  run(world, 60, () => {
    lowest = Math.min(lowest, body.toWorld(v(0, 1)).y);
    expect(distance(world.momentum().angular, momentum) / size(momentum)).toBeLessThan(0.02);
    expectWithin(world.energy().kinetic, energy, 0.02);
  });
  expect(lowest).toBeLessThan(-0.9);
});
