import { describe, expect, test } from 'vitest';
import { DIMENSIONS, G, kit, run, size, totalEnergy } from '../../support/fixture.ts';
import { expectNear, expectWithin } from '../../support/near.ts';

describe.each(DIMENSIONS)('impacts in %iD', (dimensions) => {
  const { v, ball, box, aboutZ, ballInertia, grounded, weightless } = kit(dimensions);
  const elastic = { restitution: 1, friction: 0, mass: 1 };

  /** The height of the body's underside at the top of each bounce. */
  function apexes(world, body, below, seconds) {
    const heights = [];
    let rising = false;
    run(world, seconds, () => {
      const { y } = body.velocity;
      if (rising && y <= 0) heights.push(body.position.y - below + (y * y) / (2 * G));
      rising = y > 0;
    });
    return heights;
  }

  test.each([0, 0.5])(
    'a plank that lands flat on tiles with restitution %f strikes under its middle',
    (restitution) => {
      const capsule = { type: 'capsule', radius: 0.25, height: 3, ...kit(dimensions).turned(Math.PI / 2) };
      for (const shape of [box(3, 0.5, 1), capsule]) {
        for (const x of [0.1, 0.4, 0.7, 1.3]) {
          const world = weightless();
          for (const tile of [-2, 0, 2]) world.add({ type: 'static', shape: box(2), position: v(tile, -1) });
          world.add({ shape, restitution, position: v(x, 1), velocity: v(0, -10) });
          const points = [];
          world.on('impact', ({ point }) => points.push(point.x));
          run(world, 0.2);
          expect(points).toHaveLength(1);
          expectNear(points[0], x, 0.02);
        }
      }
    },
  );

  // A box that bounces flat is unstable: any tilt grows at each bounce.
  test.each([
    ['ball', 60, ball(0.25)],
    ['box', 8, box(0.5)],
  ])('an elastic %s returns to its height for %i s', (_, seconds, shape) => {
    const world = grounded();
    const heights = apexes(world, world.add({ shape, position: v(0, 2.25), ...elastic }), 0.25, seconds);
    expect(heights.length).toBe(Math.floor(seconds / (2 * Math.sqrt(4 / G))));
    for (const height of heights) expectNear(height, 2, 0.04);
  });

  test.each([0.3, 0.6, 0.95])(
    'at restitution %f a ball rises to e² of its height, and comes to rest',
    (restitution) => {
      const world = grounded();
      const body = world.add({ shape: ball(0.25), position: v(0, 2.25), restitution });
      expectNear(apexes(world, body, 0.25, 30)[0], 2 * restitution ** 2, 0.003);
      expect(body.sleeping).toBe(true);
    },
  );

  test.each([0.25, 1])('a slow ball of radius %f bounces off a wall', (radius) => {
    const world = weightless();
    world.add({ type: 'static', shape: box(1, 4, 4), position: v(radius + 0.75) });
    const body = world.add({ shape: ball(radius), velocity: v(0.05), restitution: 0.9 });
    run(world, 7);
    expectWithin(body.velocity.x, -0.045, 0.01);
  });

  test.each([0, 0.001, 0.02])('a blow passes along a row of balls %f apart', (gap) => {
    const world = weightless();
    const row = [3, 0, 2, 1].map((i) => world.add({ shape: ball(0.25), position: v(i * (0.5 + gap)), ...elastic }));
    const striker = world.add({ shape: ball(0.25), position: v(-1.013), velocity: v(2), ...elastic });
    run(world, 1);
    expectNear(row[0].velocity.x, 2, 0.001);
    for (const body of [striker, ...row.slice(1)]) expectNear(body.velocity.x, 0, 0.001);
  });

  test('a ball that strikes two at once sends them off alike', () => {
    const world = weightless();
    const [upper, lower] = [1, -1].map((side) =>
      world.add({ shape: ball(0.5), position: v(2, side * 0.5), ...elastic }),
    );
    const striker = world.add({ shape: ball(0.5), velocity: v(1), ...elastic });
    run(world, 2);
    expectNear(striker.velocity.x, -0.2, 0.002);
    expectNear(upper.velocity.y, 0.2 * Math.sqrt(3), 0.002);
    expectNear(lower.velocity.y, -upper.velocity.y, 1e-4);
  });

  test('a fast glancing blow sends a ball along the line of centres', () => {
    const world = weightless();
    const target = world.add({ shape: ball(0.03), ...elastic });
    world.add({ shape: ball(0.03), position: v(-1, -0.03), velocity: v(7), ...elastic });
    run(world, 0.5);
    expectNear(Math.atan2(target.velocity.y, target.velocity.x), Math.PI / 6, 0.002);
    expectWithin(size(target.velocity), 7 * Math.cos(Math.PI / 6), 0.002);
  });

  test('a fast ball that just misses a corner flies on', () => {
    const world = weightless();
    world.add({ type: 'static', shape: box(1), position: v(5, -0.61) });
    const body = world.add({ shape: ball(0.1), velocity: v(70) });
    run(world, 0.2);
    expect(body.velocity).toEqual(v(70));
  });

  test('friction in a bounce sets a ball rolling', () => {
    const world = grounded();
    const body = world.add({ shape: ball(0.1), position: v(0, 1), velocity: v(1), restitution: 0.8 });
    run(world, 0.6);
    expectWithin(body.velocity.x, 1 / (1 + ballInertia), 0.001);
    expectWithin(aboutZ(body.angularVelocity), -10 / (1 + ballInertia), 0.001);
  });

  test('a ball bounces off a light box that rests on the ground as off the ground', () => {
    const world = grounded();
    world.add({ shape: box(1), mass: 1, position: v(0, 0.5) });
    const body = world.add({ shape: ball(0.25), mass: 1, position: v(0, 3.25), restitution: 0.8 });
    expectNear(apexes(world, body, 1.25, 1.5)[0], 2 * 0.64, 0.03);
  });

  test.each([
    ['ball', ball(0.05)],
    ['box', box(0.1)],
  ])('a %s at 200 m/s stops at a thin wall', (_, shape) => {
    const world = weightless();
    world.add({ type: 'static', shape: box(0.02, 4, 4), position: v(5.01) });
    const body = world.add({ shape, velocity: v(200) });
    run(world, 1, () => expect(body.position.x).toBeLessThan(4.96));
    expectNear(body.position.x, 4.95, 0.01);
  });

  test('a ball that is struck within a step does not pass a wall either', () => {
    const world = weightless();
    world.add({ type: 'static', shape: box(0.02, 4, 4), position: v(1.01) });
    const body = world.add({ shape: ball(0.05), ...elastic });
    world.add({ shape: ball(0.05), position: v(-0.5), velocity: v(200), ...elastic });
    run(world, 0.5, () => expect(body.position.x).toBeLessThan(0.96));
  });

  test('a bullet hits a thin moving plate', () => {
    const world = weightless();
    const plate = world.add({ shape: box(0.02, 2, 2), mass: 3, position: v(5) });
    const bullet = world.add({ shape: ball(0.02), mass: 1, velocity: v(400), bullet: true });
    run(world, 0.1);
    expectWithin(plate.velocity.x, 100, 0.01);
    expect(bullet.position.x).toBeLessThan(plate.position.x);
  });

  test.each([0.5, 1, 2, 5])(
    'a box that lands flat from %f m is one impact, of its momentum, under its centre',
    (height) => {
      const world = grounded();
      world.add({ shape: box(1), mass: 2, position: v(0, 0.5 + height) });
      const impacts = [];
      world.on('impact', (impact) => impacts.push(impact));
      run(world, 2);
      expect(impacts).toHaveLength(1);
      expectWithin(impacts[0].impulse, 2 * Math.sqrt(2 * G * height), 0.01);
      expectWithin(impacts[0].time, Math.sqrt((2 * height) / G), 0.001);
      expectNear(size(impacts[0].point), 0, 0.005);
    },
  );

  test.each([0.05, 0.2, 0.4, 3])('a box that meets a wall at %f m/s and stays is one impact', (speed) => {
    const world = weightless();
    world.add({ type: 'static', shape: box(1, 4, 4), position: v(1 + 0.77 * speed) });
    world.add({ shape: box(0.8, 0.8), position: v(0.1), velocity: v(speed) });
    const speeds = [];
    world.on('impact', (impact) => speeds.push(impact.speed));
    run(world, 1.5);
    expect(speeds).toHaveLength(1);
    expectWithin(speeds[0], speed, 0.001);
  });

  test('no speed is capped', () => {
    const world = weightless();
    const body = world.add({ shape: ball(1), velocity: v(10_000) });
    world.step(0.001);
    expect(body.velocity.x).toBe(10_000);
    expectNear(body.position.x, 10, 1e-5);
  });

  test('a gas of elastic balls keeps its energy', () => {
    const world = weightless();
    for (const normal of [v(1), v(-1), v(0, 1), v(0, -1), ...(dimensions === 3 ? [v(0, 0, 1), v(0, 0, -1)] : [])]) {
      world.add({
        type: 'static',
        shape: { type: 'plane', normal },
        position: v(-3 * normal.x, -3 * normal.y, -3 * normal.z),
      });
    }
    for (let i = 0; i < 25; i++) {
      const velocity = v(3 * Math.sin(i * i), 3 * Math.cos(5 * i), 3 * Math.sin(7 * i));
      world.add({ shape: ball(0.3), position: v((i % 5) - 2, Math.floor(i / 5) - 2), velocity, ...elastic });
    }
    const start = totalEnergy(world);
    run(world, 20);
    expect(world.stats.impacts).toBeGreaterThan(200);
    expectWithin(totalEnergy(world), start, 0.01);
  });
});
