/** Several collisions within one step, of which only the first can be foreseen. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, kit, run, size } from '../support/fixture.ts';
import { expectNear } from '../support/near.ts';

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
