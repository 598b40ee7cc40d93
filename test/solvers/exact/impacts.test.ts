import { describe, expect, test } from 'vitest';
import { DIMENSIONS, size, totalEnergy } from '../../support/fixture.ts';
import { expectNear, expectWithin } from '../../support/near.ts';
import { G, lab, totalForce } from './lab.ts';

const SEARCHES = ['roots', 'bisection'];

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  test.each([
    [1 / 240, 0.1, 'roots'],
    [1 / 30, 0.5, 'roots'],
    [1 / 30, 0.01, 'bisection'],
  ])('a dropped ball bounces on time and comes to rest (step %f, radius %f, %s)', (timeStep, radius, impactSearch) => {
    const e = 0.8;
    const { world, wall, addBall, v, impacts, runTo } = lab(dimensions, { restitution: e, timeStep, impactSearch });
    wall();
    const ball = addBall(radius, v(0, 1 + radius));
    runTo(4.5);
    const fall = Math.sqrt(2 / G);
    expect(impacts).toHaveLength(Math.ceil(Math.log(1e-4 / (G * fall)) / Math.log(e)) + 1);
    let time = fall;
    impacts.forEach((impact, k) => {
      expectWithin(impact.time, time, 1e-11);
      time += 2 * e ** (k + 1) * fall;
    });
    expectWithin(impacts.at(-1).time, (fall * (1 + e)) / (1 - e), 1e-3);
    expect(size(ball.velocity)).toBe(0);
    expectWithin(totalForce(world.contacts()), G, 1e-11);
  });

  test.each(SEARCHES)('%s finds a graze of 20 nm, and lets a miss of as much pass', (impactSearch) => {
    const pass = (height) => {
      const { addBall, v, impacts, runTo } = lab(dimensions, { gravity: 0, impactSearch });
      addBall(0.01, v());
      addBall(0.01, v(-0.5, height), { velocity: v(10) });
      runTo(0.1);
      return impacts;
    };
    const [graze, ...more] = pass(0.01999998);
    expectWithin(graze.time, (0.5 - Math.sqrt(0.02 ** 2 - 0.01999998 ** 2)) / 10, 1e-11);
    expect(more).toEqual([]);
    expect(pass(0.02000002)).toEqual([]);
  });

  test.each(SEARCHES)('%s stops a fast ball and a fast box at a thin wall', (impactSearch) => {
    const { add, addBall, fix, box, v, impacts, world } = lab(dimensions, { gravity: 0, impactSearch });
    fix(dimensions === 2 ? { type: 'segment', from: v(0, -5), to: v(0, 5) } : box(1e-9, 10, 10), { position: v(5) });
    const bodies = [addBall(0.01, v(0, 1), { velocity: v(4000) }), add(box(0.02), { velocity: v(2000) })];
    world.step();
    expectWithin(impacts[0].time, 4.99 / 4000, 1e-9);
    expectWithin(impacts[1].time, 4.99 / 2000, 1e-9);
    expect(bodies.map((body) => Math.round(body.velocity.x))).toEqual([-4000, -2000]);
  });

  test.each(SEARCHES)('%s: a tilted square that strikes with a corner starts to spin', (impactSearch) => {
    const options = { gravity: 0, restitution: 0.5, impactSearch };
    const { wall, add, box, v, turned, aboutZ, impacts, runTo } = lab(dimensions, options);
    const angle = Math.PI / 6;
    const [depth, arm] = [(Math.cos(angle) + Math.sin(angle)) / 2, (Math.cos(angle) - Math.sin(angle)) / 2];
    wall();
    const square = add(box(1), { position: v(0, 1), velocity: v(0, -1), ...turned(angle) });
    runTo(1 - depth + 0.01);
    const impulse = 1.5 / (1 + 6 * arm * arm);
    expect(impacts).toHaveLength(1);
    expectWithin(impacts[0].time, 1 - depth, 1e-11);
    expectWithin(impacts[0].impulse, impulse, 1e-11);
    expectWithin(aboutZ(square.angularVelocity), -6 * arm * impulse, 1e-11);
  });

  test.each([3, 31, 314, 3141, 31415].map((count, k) => [100 ** k, count]))(
    'a ball of mass %i drives a light one at a wall, in %i impacts',
    (mass, count) => {
      const { world, wall, addBall, v, runTo } = lab(dimensions, { gravity: 0, restSpeed: 0 });
      wall(v(1));
      addBall(0.1, v(0.5));
      addBall(0.1, v(1), { mass, velocity: v(-1) });
      runTo(8);
      expect(world.stats.impacts).toBe(count);
      expectWithin(totalEnergy(world), mass / 2, 1e-11);
    },
  );

  test.each([
    [1, 1, [0, 0, 0, 0, 1]],
    [2, 1, [0, 0, 0, 1, 1]],
    [1, 0.9, [0.02, 0.02, 0.02, 0.02, 0.92]],
  ])('in a cradle, %i balls strike with restitution %f', (moving, restitution, speeds) => {
    const { addBall, v, runTo } = lab(dimensions, { gravity: 0, restitution });
    const balls = speeds.map((_, i) =>
      addBall(0.1, v(0.2 * i - (i < moving ? 0.31 : 0)), { velocity: v(+(i < moving)) }),
    );
    runTo(1);
    for (const [i, ball] of balls.entries()) expectNear(ball.velocity.x, speeds[i], 1e-12);
  });

  test.each(['012', '021', '102', '120', '201', '210'])('a ball parts two others evenly (order %s)', (order) => {
    const { addBall, v, runTo } = lab(dimensions, { gravity: 0 });
    const starts = [
      [v(-1), v(1)],
      [v(0, 0.1), v()],
      [v(0, -0.1), v()],
    ];
    const balls = [];
    for (const i of order) balls[i] = addBall(0.1, starts[i][0], { velocity: starts[i][1] });
    runTo(1);
    const sideways = Math.sqrt(3) / 5;
    for (const [i, [x, y]] of [
      [-0.2, 0],
      [0.6, sideways],
      [0.6, -sideways],
    ].entries()) {
      expectNear(balls[i].velocity.x, x, 1e-12);
      expectNear(balls[i].velocity.y, y, 1e-12);
    }
  });

  test('a dropped stack of masses 6, 2 and 1 gives all its energy to the top ball', () => {
    const { wall, addBall, v, runTo } = lab(dimensions);
    wall();
    const balls = [6, 2, 1].map((mass, i) => addBall(0.1, v(0, 1.1 + 0.2 * i), { mass }));
    const fall = Math.sqrt(2 / G);
    runTo(fall + 0.1);
    expectNear(balls[0].velocity.y, 0, 1e-11);
    expectNear(balls[1].velocity.y, 0, 1e-11);
    expectWithin(balls[2].velocity.y + 0.1 * G, 3 * Math.sqrt(2 * G), 1e-11);
  });

  test.each([0.02, 1])('friction %f in an impact slows the slip, or stops it', (friction) => {
    const { wall, addBall, v, aboutZ, ballInertia, runTo } = lab(dimensions, {
      gravity: 0,
      restitution: 0.5,
      friction,
    });
    wall();
    const ball = addBall(0.1, v(0, 0.5), { velocity: v(3, -2) });
    runTo(0.5);
    const impulse = Math.min(friction * 3, (3 * ballInertia) / (1 + ballInertia));
    expectWithin(ball.velocity.x, 3 - impulse, 1e-12);
    expectWithin(aboutZ(ball.angularVelocity), -impulse / (0.1 * ballInertia), 1e-12);
  });

  test('a kinematic bat returns a ball at twice its own speed', () => {
    const { world, addBall, box, v, impacts, runTo } = lab(dimensions, { gravity: 0, sleep: true });
    world.add({ type: 'kinematic', shape: box(0.2, 1, 1), position: v(-2), velocity: v(2), friction: 0 });
    const ball = addBall(0.1, v());
    runTo(0.8);
    expect(ball.sleeping).toBe(true);
    runTo(1);
    expectWithin(impacts[0].time, 0.9, 1e-12);
    expectWithin(ball.position.x, 0.4, 1e-11);
  });
});
