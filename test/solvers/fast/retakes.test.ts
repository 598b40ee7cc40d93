/** Several collisions within one step, of which only the first can be foreseen. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, kit, run, seeded, size, totalEnergy } from '../../support/fixture.ts';
import { expectNear } from '../../support/near.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { v, ball, box, spin, weightless, angleOf } = kit(dimensions);
  const elastic = { shape: ball(0.05), mass: 1, restitution: 1, friction: 0 };

  /** At 30 m/s, the blow crosses gaps of 0.1 m in 1/300 s each. */
  function shoot(world, count = 4) {
    return Array.from({ length: count }, (_, i) =>
      world.add({ ...elastic, position: v(0.2 * i), velocity: v(i === 0 ? 30 : 0) }),
    );
  }

  function listen(world, name) {
    const heard = [];
    world.on(name, (event) => heard.push(event));
    return heard;
  }

  test('a blow goes along a row of balls within one step, and each impact is reported once, at its time', () => {
    const world = weightless();
    const balls = shoot(world);
    const impacts = listen(world, 'impact');
    world.step();
    [0.1, 0.3, 0.5, 0.8].forEach((x, i) => void expectNear(balls[i].position.x, x, 0.003));
    expectNear(balls[3].velocity.x, 30, 0.01);
    expect([impacts.length, world.stats.impacts]).toEqual([3, 3]);
    impacts.forEach(({ time }, i) => void expectNear(time, (i + 1) / 300, 1e-4));
  });

  test('it wakes the balls that sleep, and they are drawn from where they were', () => {
    const world = weightless();
    const [cue, ...others] = shoot(world);
    cue.velocity = v();
    run(world, 1);
    expect(others.map(({ sleeping }) => sleeping)).toEqual([true, true, true]);
    cue.velocity = v(30);
    world.advance(1.5 * world.timeStep);
    expectNear(others[2].position.x, 0.8, 0.003);
    expectNear(others[2].renderPosition.x, 0.7, 0.003);
  });

  test('a ball that rattles between two walls makes all its bounces', () => {
    const world = weightless();
    for (const x of [-1.1, 1.1]) world.add({ type: 'static', shape: box(0.1, 4, 4), position: v(x) });
    world.add({ ...elastic, velocity: v(200) });
    const impacts = listen(world, 'impact');
    run(world, 1);
    expect(impacts.length).toBe(100);
  });

  test('a sensor on the way that a struck ball really took is crossed, and one beyond its end is not', () => {
    const world = weightless();
    const [, second] = shoot(world, 3);
    const [on, beyond] = [0.28, 0.37].map((x) =>
      world.add({ type: 'static', shape: box(0.005, 0.02, 0.02), position: v(x), sensor: true }),
    );
    const entries = listen(world, 'sensorEnter');
    world.step();
    const met = entries.filter(({ body }) => body === second).map(({ sensor }) => sensor);
    expect([met.includes(on), met.includes(beyond)]).toEqual([true, false]);
  });

  test('a field acts on the struck balls for the length of the step, and no longer', () => {
    const world = weightless();
    const balls = shoot(world);
    world.addField(() => v(0, 6));
    run(world, 2 / 60);
    for (const { velocity } of balls) expectNear(velocity.y, 0.2, 1e-4);
  });

  test('a kinematic body moves the same to the bit, whatever it strikes', () => {
    const [alone, striking] = [0, 3].map((count) => {
      const world = weightless();
      const motion = { velocity: v(30), angularVelocity: spin(0.7) };
      const paddle = world.add({ type: 'kinematic', shape: box(0.1, 0.4, 0.4), position: v(-0.2), ...motion });
      for (let i = 0; i < count; i++) world.add({ ...elastic, position: v(0.2 * i) });
      run(world, 0.1);
      return [paddle.position.x, angleOf(paddle)];
    });
    expect(striking).toEqual(alone);
  });

  test('a rod that stops a ball in the middle of a step reports the mean force of the step', () => {
    const world = weightless();
    shoot(world, 2);
    const held = world.add({ ...elastic, position: v(0.4), restitution: 0 });
    const rod = world.addJoint({ type: 'distance', b: held, anchorA: v(1.4), anchorB: v(0.4) });
    world.bodies[1].restitution = 0;
    world.step();
    expectNear(size(rod.force), 30 * 60, 0.05 * 30 * 60);
  });

  test.each([5, 20, 200])('a box that is stopped flat from %i m/s is not turned', (speed) => {
    for (const phase of [0.1, 0.5, 0.9]) {
      const world = weightless();
      world.add({ type: 'static', shape: box(1, 4, 4), position: v(0.55 + ((1 + phase / 4) * speed) / 60) });
      const body = world.add({ shape: box(0.1), velocity: v(speed) });
      run(world, 2 / 60);
      expect(dimensions === 2 ? Math.abs(body.angle) : 2 * size(body.rotation)).toBeLessThan(1e-3);
    }
  });
});

describe.each(DIMENSIONS)('blows in %iD', (dimensions) => {
  const { World, v, ball, box, spin, aboutZ, weightless } = kit(dimensions);

  test.each([0, 0.6])('a joint reports the whole impulse of a blow of restitution %f', (restitution) => {
    const world = weightless();
    const bar = world.add({ shape: box(0.1, 1, 0.2), mass: 1 });
    const weld = world.addJoint({ type: 'weld', b: bar, anchor: v() });
    world.add({ shape: ball(0.1), mass: 5, position: v(-0.48), velocity: v(12), restitution });
    let impulse = 0;
    run(world, 0.1, () => {
      impulse -= weld.force.x * world.timeStep;
    });
    expectNear(impulse, 5 * 12 * (1 + restitution), 0.6);
  });

  test('a bar that is knocked into another keeps their angular momentum', () => {
    const world = weightless();
    const bar = { shape: box(0.06, 0.8, 0.06), mass: 1.8 };
    world.add({ shape: ball(0.08), mass: 1.3, position: v(-0.42, 0.095), velocity: v(20.6) });
    world.add({ ...bar, restitution: 0.9, position: v(0.25, -0.074), angularVelocity: spin(-0.1) });
    world.add({ ...bar, restitution: 0.3, position: v(0.5, -0.19), angularVelocity: spin(-1.3) });
    const before = aboutZ(world.momentum().angular);
    run(world, 0.1);
    expectNear(aboutZ(world.momentum().angular), before, 0.02 * Math.abs(before));
  });

  test('a plank that turns as it falls lands on a one-way platform', () => {
    for (let trial = 0; trial < 30; trial++) {
      const world = new World();
      world.add({ type: 'static', shape: box(20, 0.2, 20), position: v(0, -0.1), oneWay: v(0, 1) });
      const fall = { position: v(0, 1 + trial / 10), angularVelocity: spin(0.6 * (trial % 7)) };
      const plank = world.add({ shape: box(0.6, 0.06, 0.2), ...fall });
      run(world, 1.5);
      expect(plank.position.y).toBeGreaterThan(0.025);
    }
  });

  /** Planks are thrown about a room, and at a chain. Others may do the same far away. */
  function riot(seed, others) {
    const random = seeded(seed);
    const world = new World();
    for (const x of others ? [0, 500] : [0]) {
      const plank = (fields) => world.add({ shape: box(0.6, 0.08, 0.3), restitution: 0.5 * random(), ...fields });
      for (const side of [-3, 3]) world.add({ type: 'static', shape: box(0.2, 20, 20), position: v(x + side) });
      world.add({ type: 'static', shape: box(6, 0.2, 20), position: v(x, -0.1) });
      const links = [0, 1].map((i) => plank({ position: v(x + 1.3 + 0.6 * i, 1) }));
      links.forEach((b, i) => void world.addJoint({ type: 'weld', a: links[i - 1], b, anchor: v(x + 1 + 0.6 * i, 1) }));
      for (let i = 0; i < 6; i++) {
        const motion = { velocity: v(25 * random(), -5 * random()), angularVelocity: spin(60 * random() - 30) };
        plank({ position: v(x - 2 + (i % 2), 0.5 + (i >> 1) * 0.8), ...motion });
      }
    }
    return world;
  }

  test('a riot goes the same to the bit beside another, and after a rollback', () => {
    for (let seed = 1; seed <= 8; seed++) {
      const [alone, beside] = [riot(seed, false), riot(seed, true)];
      for (let step = 0; step < 15; step++) {
        const saved = alone.snapshot();
        alone.step();
        const hash = alone.hash();
        run(alone, 3 / 60);
        alone.restore(saved);
        alone.step();
        expect(alone.hash()).toBe(hash);
        beside.step();
      }
      run(alone, 1, () => beside.step());
      const motions = (world) => world.bodies.slice(0, 11).map(({ position, velocity }) => [position, velocity]);
      expect(motions(beside)).toEqual(motions(alone));
    }
  });
});

test('a slender plank that tumbles onto the ground gains no energy', () => {
  const { v, box, grounded } = kit(3);
  const random = seeded(3);
  for (let trial = 0; trial < 100; trial++) {
    const world = grounded();
    const angularVelocity = v(50 * random() - 25, 50 * random() - 25, 50 * random() - 25);
    const motion = { position: v(0, 0.5 + random()), velocity: v(0, -17), angularVelocity };
    world.add({ shape: box(0.8, 0.04, 0.1), mass: 1, restitution: 0.39, ...motion });
    const before = totalEnergy(world);
    run(world, 0.2, () => expect(totalEnergy(world)).toBeLessThan(1.01 * before));
  }
});
