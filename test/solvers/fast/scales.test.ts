/** The cases that engines get wrong, at any size, mass ratio, time step and order of creation. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, G, kit, run, seeded, totalEnergy } from '../../support/fixture.ts';
import { expectNear, expectWithin } from '../../support/near.ts';

/** Evenly spread on a logarithmic scale. */
const between = (least, most) => fc.integer({ min: 0, max: 1000 }).map((n) => least * (most / least) ** (n / 1000));
const sizes = between(0.005, 50);
const steps = between(1 / 240, 1 / 30);
const ratios = between(1, 1000);
const numRuns = process.env.KUULA_LONG ? 200 : 12;
const holds = (...given) => fc.assert(fc.property(...given), { seed: 6, numRuns, endOnFailure: true });
const inAnyOrder = (definitions, reversed, world) => {
  const bodies = (reversed ? definitions.toReversed() : definitions).map((definition) => world.add(definition));
  return reversed ? bodies.reverse() : bodies;
};

describe.each(DIMENSIONS)('at any scale in %iD', (dimensions) => {
  const { World, v, ball, box, turned, grounded, weightless } = kit(dimensions);

  test('a ball bounces to e² of its height', () => {
    holds(sizes, steps, between(0.5, 20), between(0.3, 1), (size, timeStep, height, restitution) => {
      const world = grounded({ timeStep });
      const body = world.add({ shape: ball(size / 2), position: v(0, size / 2 + height), restitution });
      while (world.stats.impacts === 0) world.step();
      expectWithin(body.position.y - size / 2 + body.velocity.y ** 2 / (2 * G), restitution ** 2 * height, 0.01);
    });
  });

  test('two balls part as Newton says, at any speed and mass ratio', () => {
    holds(sizes, steps, ratios, between(0.05, 500), between(0.1, 1), (size, timeStep, ratio, pace, restitution) => {
      const world = weightless({ timeStep });
      const speed = pace * size;
      const common = { shape: ball(size / 2), restitution };
      world.add({ ...common, mass: ratio, position: v(-size - 0.13 * speed), velocity: v(speed) });
      const struck = world.add({ ...common, mass: 1 });
      run(world, 0.3);
      expectWithin(struck.velocity.x, ((1 + restitution) * speed * ratio) / (ratio + 1), 0.01);
    });
  });

  test('a cradle passes the blow to its last ball', () => {
    holds(
      sizes,
      steps,
      between(0.5, 1000),
      fc.integer({ min: 2, max: 12 }),
      fc.boolean(),
      (size, timeStep, pace, count, reversed) => {
        const world = weightless({ timeStep });
        const speed = pace * size;
        const places = [-size - 0.11 * speed, ...Array.from({ length: count }, (_, i) => i * size)];
        const definitions = places.map((x, i) => ({
          shape: ball(size / 2),
          position: v(x),
          velocity: v(i ? 0 : speed),
          restitution: 1,
        }));
        const balls = inAnyOrder(definitions, reversed, world);
        run(world, 0.3);
        balls.forEach((body, i) => void expectNear(body.velocity.x / speed, i === count ? 1 : 0, 0.02));
      },
    );
  });

  test('a box slides over tiles as over one floor', () => {
    holds(sizes, steps, between(0.2, 20), (size, timeStep, pace) => {
      const world = new World({ timeStep });
      for (let i = 0; i < 24; i++)
        world.add({ type: 'static', shape: box(size), position: v(i * size, -size / 2), friction: 0 });
      const slider = world.add({ shape: box(0.9 * size), position: v(0, 0.45 * size), velocity: v(pace * size) });
      run(world, Math.min(4, 20 / pace));
      expectWithin(slider.position.x, pace * size * world.time, 0.002);
    });
  });

  test('a column of ten balls keeps its height', () => {
    holds(sizes, steps, fc.boolean(), (size, timeStep, reversed) => {
      const world = grounded({ timeStep, sleep: false });
      const column = Array.from({ length: 10 }, (_, i) => ({
        shape: ball(size / 2),
        position: v(0, (i + 0.5) * size),
      }));
      const top = inAnyOrder(column, reversed, world)[9];
      run(world, 3);
      expectWithin(top.position.y, 9.5 * size, 0.01);
    });
  });

  test('light boxes carry a heavy one', () => {
    holds(
      sizes,
      steps,
      ratios,
      fc.integer({ min: 1, max: 3 }),
      fc.boolean(),
      (size, timeStep, ratio, lights, reversed) => {
        const world = grounded({ timeStep, sleep: false });
        const stack = Array.from({ length: lights + 1 }, (_, i) => ({
          shape: box(size),
          mass: i === lights ? ratio : 1,
          position: v(0.05 * size * (i % 2), (i + 0.5) * size),
        }));
        const heavy = inAnyOrder(stack, reversed, world)[lights];
        run(world, 3);
        expectNear(heavy.position.y / size, lights + 0.5, 0.02);
        expectNear(heavy.position.x / size, 0.05 * (lights % 2), 0.05);
      },
    );
  });

  test('a chain keeps its length under a swinging load, and gains no energy', () => {
    holds(between(0.05, 5), steps, ratios, between(0.1, 1.5), (link, timeStep, ratio, angle) => {
      const world = new World({ timeStep });
      const at = (links) => v(links * link * Math.sin(angle), -links * link * Math.cos(angle));
      const bodies = Array.from({ length: 9 }, (_, i) =>
        i < 8
          ? world.add({
              shape: box(link / 5, link, link / 5),
              mass: 1,
              position: at(i + 0.5),
              ...turned(angle),
              mask: 0,
            })
          : world.add({ shape: ball(link), mass: ratio, position: at(8) }),
      );
      const joints = bodies.map((b, i) =>
        world.addJoint({ type: dimensions === 2 ? 'hinge' : 'ball', a: bodies[i - 1], b, anchor: at(i) }),
      );
      const start = totalEnergy(world);
      run(world, 3, () => {
        expect(joints.reduce((total, joint) => total + joint.currentLength, 0) / (8 * link)).toBeLessThan(0.01);
        expect((totalEnergy(world) - start) / ((ratio + 4) * G * 8 * link)).toBeLessThan(0.01);
      });
    });
  });

  test('a pendulum keeps its amplitude', () => {
    holds(between(0.1, 50), steps, between(0.1, 2), (length, timeStep, angle) => {
      const world = new World({ timeStep });
      const bob = world.add({
        shape: ball(length / 20),
        position: v(length * Math.sin(angle), -length * Math.cos(angle)),
      });
      world.addJoint({ type: 'distance', b: bob, anchorA: v(), anchorB: bob.position });
      let amplitude = 0;
      run(world, 30, () => {
        if (world.time > 30 - 8 * Math.sqrt(length / G))
          amplitude = Math.max(amplitude, Math.atan2(Math.abs(bob.position.x), -bob.position.y));
      });
      expectWithin(amplitude, angle, 1 / 30);
    });
  });

  test('no heap of bodies left to itself gains energy', () => {
    holds(between(0.02, 50), steps, fc.integer(), (size, timeStep, seed) => {
      const random = seeded(seed);
      const world = grounded({ timeStep });
      for (let i = 0; i < 12; i++) {
        world.add({
          shape: random() < 0.5 ? ball(size / 2) : box(size, size * (0.3 + 0.7 * random())),
          position: v(size * random(), size * (1 + 2 * i), size * random()),
          ...turned(6 * random()),
          density: 1000 ** random(),
          friction: random(),
          restitution: random() < 0.5 ? 0 : random(),
        });
      }
      const start = totalEnergy(world);
      run(world, Math.min(12, 6 * Math.sqrt(size)), () => expect(totalEnergy(world) / start).toBeLessThan(1.001));
    });
  });
});
