import { describe, expect, test } from 'vitest';
import { G, kit, run, size } from '../support/fixture.ts';
import { SETUPS } from '../support/menagerie.ts';
import { expectNear, expectWithin } from '../support/near.ts';

describe.each(SETUPS)('in $dimensions D under the $solver solver', ({ dimensions, solver }) => {
  const { v, box, ball, grounded, ballInertia } = kit(dimensions);
  const surface = { friction: 0.3, staticFriction: 0.6, rollingResistance: 0 };
  const share = solver === 'exact' ? 1e-8 : 0.02;

  /** On a slope of this tangent, made by leaning gravity. */
  function slope(tangent, fields) {
    const down = G / Math.hypot(1, tangent);
    const options = { solver, gravity: v(down * tangent, -down), ...(solver === 'exact' && { strict: true }) };
    const world = grounded(options, surface);
    return { world, down, body: world.add({ shape: box(1, 0.2, 1), position: v(0, 0.1), ...surface, ...fields }) };
  }

  test('a block stays on a slope that only static friction can hold it on', () => {
    const { world, body } = slope(0.55);
    run(world, 2);
    expectNear(body.position.x, 0, share / 10);
  });

  test('a fresh stack stays when its lowest block is pulled with less than holds it', () => {
    const grippy = { friction: 0.3, staticFriction: 0.8 };
    const world = grounded({ solver }, grippy);
    const [lowest] = [0.1, 0.3, 0.5].map((y) => world.add({ shape: box(1, 0.2, 1), position: v(0, y), ...grippy }));
    world.on('beforeStep', () => lowest.applyForce(v(0.5 * 3 * lowest.mass * G)));
    run(world, 0.5);
    expectNear(lowest.position.x, 0, share / 10);
  });

  test.each([0.79, 0.81, 1.05])('a fresh stack that is pulled by its lowest block with %f of its weight', (pull) => {
    const grippy = { friction: 0.3, staticFriction: 0.8 };
    const world = grounded({ solver }, grippy);
    const stack = [0.1, 0.3, 0.5].map((y) => world.add({ shape: box(2, 0.2, 2), position: v(0, y), ...grippy }));
    world.on('beforeStep', () => stack[0].applyForce(v(pull * 3 * stack[0].mass * G)));
    run(world, 0.5);
    for (const block of stack) expectNear(block.velocity.x, pull < 0.8 ? 0 : 0.5 * (pull - 0.3) * G, share);
  });

  test('it has only sliding friction from the moment at which it breaks loose', () => {
    const { world, body, down } = slope(0.65);
    run(world, 0.1);
    expectWithin(body.velocity.x, 0.1 * down * 0.35, share);
  });

  test('once it is pushed, it gathers speed against sliding friction', () => {
    const { world, body, down } = slope(0.55, { velocity: v(0.5) });
    run(world, 1);
    expectWithin(body.velocity.x, 0.5 + down * 0.25, share);
  });

  test('it breaks loose on a steeper one', () => {
    const { world, body, down } = slope(0.65);
    run(world, 2);
    expectWithin(body.velocity.x, 2 * down * 0.35, 2 * share);
  });

  test('a block that is sent uphill stops, and stays', () => {
    const { world, body, down } = slope(0.5, { velocity: v(-3) });
    run(world, 2);
    expectWithin(body.position.x, -9 / (2 * down * 0.8), share);
    expect(size(body.velocity)).toBeLessThan(1e-3);
  });

  test('a ball rolls where sliding friction alone would let it slip', () => {
    const tangent = (0.5 * (1 + ballInertia)) / ballInertia;
    const { world, body, down } = slope(tangent, { shape: ball(0.1) });
    run(world, 0.5);
    expectWithin(body.velocity.x, (0.5 * down * tangent) / (1 + ballInertia), share);
  });
});

test('a block that is twisted loose turns against sliding friction', () => {
  const { v, box, grounded } = kit(3);
  const surface = { friction: 0.3, staticFriction: 0.8 };
  const world = grounded({}, surface);
  const block = world.add({ shape: box(1, 0.2, 1), position: v(0, 0.1), mass: 1, ...surface });
  // The mean distance of its face from the middle. Its inertia is 1/6.
  const arm = (Math.SQRT2 + Math.asinh(1)) / 6;
  world.on('beforeStep', () => block.applyTorque(v(0, 0.81 * G * arm)));
  run(world, 0.5);
  expectWithin(block.angularVelocity.y, 0.5 * 6 * 0.51 * G * arm, 0.1);
});
