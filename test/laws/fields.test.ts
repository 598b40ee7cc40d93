/** Fields and damping under the fast solver, each held to mechanics. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, G, kit, run, seeded, size } from '../support/fixture.ts';

const SEEDS = [1, 2, 3];

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { v, ball, spin, weightless, grounded, ballInertia } = kit(dimensions);

  /** A slack rope, which gives a body to the direct solver. */
  const tether = (world, b) =>
    world.addJoint({ type: 'distance', b, anchorA: v(0, 50), anchorB: b.position, limits: { max: 1000 } });

  const lying = { height: 100, rotation: { x: Math.SQRT1_2, y: 0, z: 0, w: Math.SQRT1_2 } };
  /** Each gives a body, and half the length of its straight sides. */
  const planets = {
    'a fixed ball': (radius) => [{ type: 'static', shape: ball(radius) }, 0],
    'a heavy ball': (radius) => [{ shape: ball(radius), mass: 1e6 }, 0],
    'a capsule': (radius) => [{ type: 'static', shape: { type: 'capsule', radius, height: 2 * radius + 2 } }, 1],
    ...(dimensions === 3 && {
      'a cylinder': (radius) => [{ type: 'static', shape: { type: 'cylinder', radius, ...lying } }, 0],
    }),
  };

  describe.each(Object.entries(planets))('a ball that a field holds to %s', (_, planetOf) => {
    test.each(SEEDS)('rolls round it at an even speed (seed %i)', (seed) => {
      const [world, random] = [weightless(), seeded(1000 * seed)];
      const [radius, own] = [2 + 4 * random(), 0.1 + 0.4 * random()];
      const speed = (0.2 + 0.7 * random()) * Math.sqrt(G * radius);
      const [planet, half] = planetOf(radius);
      world.add(planet);
      const b = world.add({
        shape: ball(own),
        mass: 1,
        position: v(0, half + radius + own),
        velocity: v(speed),
        angularVelocity: spin(-speed / own),
      });
      world.addField(({ body, position: { x, y } }) => {
        const up = v(x, y - Math.min(Math.max(y, -half), half));
        return body === b ? v((-G * up.x) / size(up), (-G * up.y) / size(up)) : v();
      });
      run(world, 10);
      expect(Math.abs(size(b.velocity) / speed - 1)).toBeLessThan(0.01);
    });
  });

  describe.each([false, true])('with a joint: %s', (jointed) => {
    test.each(SEEDS)('a magnetic field turns a body, and does no work (seed %i)', (seed) => {
      const [world, rate] = [weightless(), 2 + 6 * seeded(1000 * seed)()];
      const b = world.add({ shape: ball(0.2), mass: 1, velocity: v(1) });
      if (jointed) tether(world, b);
      world.addField(({ velocity: { x, y } }) => v(-rate * y, rate * x));
      run(world, 10);
      expect(Math.abs(size(b.velocity) - 1)).toBeLessThan(0.005);
      expect(b.velocity.x * Math.cos(10 * rate) + b.velocity.y * Math.sin(10 * rate)).toBeGreaterThan(0.99);
    });

    test('a drag that stops a body within a substep is stable', () => {
      const world = weightless({ sleep: false });
      const b = world.add({ shape: ball(0.2), mass: 1, velocity: v(1) });
      if (jointed) tether(world, b);
      world.addField(({ velocity: { x, y } }) => v(-300 * x, -300 * y));
      run(world, 1);
      expect(size(b.velocity)).toBeLessThan(1e-6);
    });
  });

  test.each(SEEDS)('a damped ball rolls at the speed at which its damping takes all the work (seed %i)', (seed) => {
    const random = seeded(1000 * seed);
    const [radius, linearDamping, angularDamping] = [0.1 + 0.4 * random(), 10 * random(), 30 + 70 * random()];
    const world = grounded({ gravity: v(4, -G), sleep: false }, { friction: 1 });
    const b = world.add({ shape: ball(radius), position: v(0, radius), friction: 1, linearDamping, angularDamping });
    run(world, 2);
    expect((b.velocity.x * (linearDamping + ballInertia * angularDamping)) / 4).toBeCloseTo(1, 2);
  });

  test('damping makes a ball no heavier to a blow', () => {
    const [world, smooth] = [weightless(), { shape: ball(0.2), mass: 1, friction: 0, restitution: 1 }];
    world.add({ ...smooth, linearDamping: 100 });
    const striker = world.add({ ...smooth, position: v(-1), velocity: v(5) });
    run(world, 0.5);
    expect(striker.velocity.x).toBeCloseTo(0, 2);
  });
});
