import { describe, expect, test } from 'vitest';
import { DIMENSIONS, size, totalEnergy } from '../../support/fixture.ts';
import { expectNear, expectWithin } from '../../support/near.ts';
import { G, lab, totalForce } from './lab.ts';

/** A chain through these points, or the mesh that it sweeps along z. */
function track(dimensions, points) {
  if (dimensions === 2) return { type: 'chain', points: points.map(([x, y]) => ({ x, y })) };
  const vertices = points.flatMap(([x, y]) => [x, y, -2, x, y, 3]);
  const indices = points.slice(1).flatMap((_, i) => [0, 1, 2, 2, 1, 3].map((corner) => 2 * i + corner));
  return { type: 'mesh', vertices, indices };
}

/** A convex polygon, or the hull that it sweeps along z. */
function prism(dimensions, points) {
  if (dimensions === 2) return { type: 'polygon', points: points.map(([x, y]) => ({ x, y })) };
  return { type: 'hull', points: points.flatMap(([x, y]) => [-0.4, 0.4].map((z) => ({ x, y, z }))) };
}

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  test('a ball rolls down a slope of many facets as down a plane, in one contact', () => {
    const { world, fix, addBall, v, ballInertia, runTo, impacts } = lab(dimensions, { friction: 0.5 });
    fix(
      track(
        dimensions,
        Array.from({ length: 20 }, (_, i) => [0.4 * (i - 1), -0.3 * (i - 1)]),
      ),
    );
    const ball = addBall(0.1, v(0.06, 0.08));
    const events = [];
    for (const name of ['contactBegin', 'contactEnd']) world.on(name, () => events.push(name));
    runTo(1.5);
    expectWithin(size(ball.velocity), (1.5 * 0.6 * G) / (1 + ballInertia), 1e-10);
    expect(impacts).toEqual([]);
    expect(events).toEqual(['contactBegin']);
  });

  test('a smooth ball keeps the part of its speed that is along each new facet', () => {
    const { world, fix, addBall, v, runTo } = lab(dimensions, { restitution: 0 });
    fix(
      track(dimensions, [
        [-4, 3],
        [0, 0],
        [9, 0],
      ]),
    );
    const ball = addBall(0.1, v(-0.8 + 0.06, 0.6 + 0.08));
    runTo(1.5);
    expectWithin(ball.velocity.x, 0.8 * Math.sqrt(2 * G * 0.58), 1e-11);
    expectWithin(totalForce(world.contacts()), G, 1e-11);
  });

  test('a block slides down a wedge that is free to move', () => {
    const { wall, add, box, v, turned, runTo } = lab(dimensions);
    wall();
    const wedge = add(
      prism(dimensions, [
        [0, 0],
        [4, 0],
        [0, 3],
      ]),
      { mass: 3 },
    );
    add(box(0.2), { position: v(0.8 + 0.06, 2.4 + 0.08), ...turned(-Math.atan2(3, 4)) });
    runTo(0.6);
    expectWithin(wedge.velocity.x, (-0.6 * G * 0.6 * 0.8) / (3 + 0.6 ** 2), 1e-10);
  });

  test('a ladder leaves a smooth wall at two thirds of its height', () => {
    const { world, wall, add, v, turned, runTo } = lab(dimensions);
    wall();
    wall(v(1));
    const ladder = add(
      { type: 'capsule', radius: 0.05, height: 2.1 },
      {
        position: v(0.05 + 0.6, 0.05 + 0.8),
        inertia: dimensions === 2 ? 1 / 3 : [1 / 3, 0, 0, 0, 0.01, 0, 0, 0, 1 / 3],
        ...turned(Math.asin(0.6)),
      },
    );
    const energy = totalEnergy(world);
    runTo(0.5);
    expectWithin(ladder.velocity.x, Math.sqrt(2 * G * 0.8 ** 3) / 3, 1e-8);
    expectNear(totalEnergy(world), energy, 1e-8);
  });

  test.each(['plane', 'box', 'prism', 'track'])('a ball, a box and a prism come to rest on a %s', (kind) => {
    const options = { friction: 0.5, restitution: 0.3, sleep: true, timeStep: 1 / 60 };
    const { world, fix, add, ball, box, v, turned, runTo } = lab(dimensions, options);
    const slab = [
      [-3, -1],
      [3, -1],
      [3, 0],
      [-3, 0],
    ];
    const floors = {
      plane: { type: 'plane', normal: v(0, 1) },
      box: { ...box(6, 1, 2), offset: v(0, -0.5) },
      prism: prism(dimensions, slab),
      track: track(dimensions, [
        [-3, 0],
        [0, 0],
        [1.05, 0],
        [3, 0],
      ]),
    };
    fix(floors[kind]);
    const square = [
      [-0.1, -0.1],
      [0.1, -0.1],
      [0.1, 0.1],
      [-0.1, 0.1],
    ];
    const shapes = [ball(0.1), box(0.2), prism(dimensions, square)];
    const bodies = shapes.map((shape, i) => add(shape, { position: v(i - 1, 0.5), ...turned(0.3) }));
    runTo(3);
    for (const body of bodies) expectNear(body.position.y, 0.1, 1e-10);
    expect(world.stats.awake).toBe(0);
    expectWithin(totalForce(world.contacts()), 3 * G, 1e-10);
  });

  test('a ball jumps up through a one-way platform and a sensor, and lands on time', () => {
    const { world, fix, addBall, box, v, runTo, impacts } = lab(dimensions, { restitution: 0 });
    fix(box(2, 0.1, 2), { position: v(0, 0.95), oneWay: v(0, 1) });
    fix(box(2, 0.01, 2), { position: v(0, 0.5), sensor: true });
    const ball = addBall(0.1, v(0, 0.1), { velocity: v(0, 6) });
    const events = [];
    for (const name of ['sensorEnter', 'sensorExit', 'contactBegin']) world.on(name, () => events.push(name));
    runTo(2);
    expectWithin(impacts[0].time, (6 + Math.sqrt(36 - 2 * G)) / G, 1e-11);
    expectNear(ball.position.y, 1.1, 1e-12);
    expect(events).toEqual(['sensorEnter', 'sensorExit', 'contactBegin']);
  });

  test('a ball that crosses a sensor and bounces back within one step is seen both times', () => {
    const { world, wall, fix, addBall, box, v } = lab(dimensions, { gravity: 0 });
    wall(v(-1), v(2));
    fix(box(0.01, 1, 1), { position: v(1), sensor: true });
    const ball = addBall(0.1, v(), { velocity: v(900) });
    const events = [];
    for (const name of ['sensorEnter', 'sensorExit']) world.on(name, () => events.push(name));
    world.step();
    expectNear(ball.position.x, 3.8 - 900 / 240, 1e-12);
    expect(events).toEqual(['sensorEnter', 'sensorExit', 'sensorEnter', 'sensorExit']);
  });

  test.each([
    ['1,000 km away', 1, 1e6, 1e-7],
    ['in pixels', 50, 0, 1e-10],
  ])('a box bounces, slides and stops alike %s', (_name, unit, far, tolerance) => {
    const options = { gravity: G * unit, unitsPerMeter: unit, friction: 0.4, restitution: 0.5 };
    const { wall, add, addBall, box, v, runTo } = lab(dimensions, options);
    wall(v(0, 1), v(far, far));
    const crate = add(box(unit), { position: v(far, far + unit / 2), velocity: v(2 * unit) });
    const ball = addBall(0.1 * unit, v(far + 5 * unit, far + unit));
    runTo(2);
    expectNear((crate.position.x - far) / unit, 4 / (2 * 0.4 * G), tolerance);
    expectNear((ball.position.y - far) / unit, 0.1, tolerance);
    expect(size(ball.velocity)).toBe(0);
  });
});
