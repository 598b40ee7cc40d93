import { describe, expect, test } from 'vitest';
import { DIMENSIONS } from '../../support/fixture.ts';
import { expectNear, expectWithin } from '../../support/near.ts';
import { G, lab } from './lab.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  /** A plate of 10 g that slides along x on a spring. */
  function plateOn(spring, more, options) {
    const tools = lab(dimensions, { gravity: 0, timeStep: 1 / 60, ...options });
    const { world, add, box, v } = tools;
    const plate = add(box(0.02, 0.5, 0.5), { mass: 0.01, ...more?.(v) });
    world.addJoint({ type: 'slider', b: plate, anchor: v(), axis: v(1), spring });
    return { ...tools, plate };
  }

  test.each([3, 200, 1e5])('a kicked plate on a damper of %d N·s/m travels m·v/c', (damping) => {
    const { plate, runTo } = plateOn({ stiffness: 0, damping }, (v) => ({ velocity: v(3) }));
    runTo(0.1);
    expectWithin(plate.position.x, (0.01 * 3) / damping, 1e-4);
  });

  test.each([
    [150, 0.8],
    [1e5, 0.5],
    [1e5, 0],
  ])(
    'a buffer of %d N·s/m with restitution %d stops a ball in M·v/c, and stays exact at rest',
    (damping, restitution) => {
      const { plate, addBall, v, runTo } = plateOn({ stiffness: 0, damping }, undefined, { restitution });
      const ball = addBall(0.1, v(-0.2), { velocity: v(2) });
      runTo(0.7);
      expectNear(ball.velocity.x, 0, 1e-6);
      expectWithin(plate.position.x, 2 / damping, 3e-4);
    },
  );

  test('an overdamped spring creeps back at its slower rate', () => {
    const [m, c, k] = [0.01, 500, 2000];
    const { plate, runTo } = plateOn({ stiffness: k, damping: c, target: 1 });
    runTo(0.25);
    const [slow, quick] = [-1, 1].map((sign) => (c + sign * Math.sqrt(c * c - 4 * m * k)) / (2 * m));
    expectWithin(1 - plate.position.x, (quick / (quick - slow)) * Math.exp(-slow * 0.25), 1e-6);
  });

  test('a quick damper brakes with no more than its maxForce', () => {
    const [m, c, most] = [0.01, 1e4, 0.5];
    const { plate, runTo } = plateOn({ stiffness: 0, damping: c, maxForce: most }, (v) => ({ velocity: v(3) }));
    runTo(0.1);
    expectWithin(plate.position.x, (m * (9 + (most / c) ** 2)) / (2 * most), 1e-5);
  });

  test('two bodies with a damper between them fall as one', () => {
    const { world, add, box, v, runTo } = lab(dimensions, { timeStep: 1 / 60 });
    const [a, b] = [0, 1].map((y) => add(box(0.1), { position: v(0, y) }));
    world.addJoint({ type: 'slider', a, b, anchor: v(), axis: v(0, 1), spring: { stiffness: 0, damping: 200 } });
    runTo(0.5);
    expectWithin(a.position.y, -G / 8, 1e-10);
  });

  test('a weight on a quick damper sinks at m·g/c, and is all carried by it', () => {
    const { world, add, box, v, runTo } = lab(dimensions, { timeStep: 1 / 60 });
    const weight = add(box(0.1));
    const spring = { stiffness: 0, damping: 1e6 };
    const joint = world.addJoint({ type: 'slider', b: weight, anchor: v(), axis: v(0, 1), spring });
    runTo(0.1);
    expectWithin(weight.velocity.y, -G / 1e6, 1e-4);
    expectWithin(joint.force.y, G, 1e-4);
    expect(world.stats.creeps).toBe(0);
  });
});
