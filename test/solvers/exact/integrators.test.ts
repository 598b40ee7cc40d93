import { describe, expect, test } from 'vitest';
import { DIMENSIONS, size } from '../../support/fixture.ts';
import { expectNear, expectWithin } from '../../support/near.ts';
import { G, lab } from './lab.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  function oscillate(options) {
    const { world, addBall, v, runTo } = lab(dimensions, { gravity: 0, ...options });
    const ball = addBall(0.1, v(1));
    world.addField(({ position }) => v(-position.x));
    runTo(1);
    return ball.position.x;
  }

  test.each([
    ['euler', 0.5707904499, 1],
    ['midpoint', 0.538970697569, 2],
    ['rk4', 0.540302967117, 4],
  ])('%s gives its own answer for an oscillator, %f, and is of order %i', (integrator, answer, order) => {
    expectWithin(oscillate({ integrator, timeStep: 0.1 }), answer, 1e-11);
    expectWithin(oscillate({ integrator, timeStep: 0.5, substeps: 5 }), answer, 1e-11);
    const [coarse, fine] = [0.02, 0.01].map((timeStep) => oscillate({ integrator, timeStep }) - Math.cos(1));
    expectNear(Math.log2(coarse / fine), order, 0.05);
  });

  test("Euler's method falls short by g·t·h/2", () => {
    const { addBall, v, runTo } = lab(dimensions, { integrator: 'euler', timeStep: 0.2, substeps: 2 });
    const ball = addBall(0.1, v());
    runTo(1);
    expectWithin(ball.position.y, (-G * 0.9) / 2, 1e-12);
  });

  test('a field between two bodies sees both at each stage, also after an impact', () => {
    const { world, addBall, v, runTo, impacts } = lab(dimensions, { gravity: 0 });
    const balls = [addBall(0.1, v(-1)), addBall(0.1, v(1))];
    addBall(0.1, v(0, 5), { velocity: v(1) });
    addBall(0.1, v(0.51, 5));
    world.addField(({ body, position, positionOf }) => {
      if (balls.includes(body)) return v((positionOf(balls[1 - balls.indexOf(body)]).x - position.x) / 2);
    });
    runTo(2);
    const meeting = Math.acos(0.1);
    expectWithin(impacts[1].time, meeting, 1e-10);
    expectWithin(balls[1].position.x, Math.cos(2 * meeting - 2), 1e-10);
  });

  test('damping, a force, a torque and a share of gravity follow their equations', () => {
    const { world, add, addBall, box, v, spin, aboutZ, angleOf, runTo } = lab(dimensions);
    const damped = addBall(0.1, v(), { angularVelocity: spin(3), linearDamping: 0.5, angularDamping: 2 });
    const driven = add(box(1), { position: v(5), gravityScale: 0.5, acceleration: v(1), mass: 6 });
    world.on('beforeStep', () => driven.applyForce(v(6), v(driven.position.x, driven.position.y - 0.1)));
    runTo(1);
    expectWithin(damped.velocity.y, -2 * G * (1 - Math.exp(-0.5)), 1e-10);
    expectWithin(aboutZ(damped.angularVelocity), 3 * Math.exp(-2), 1e-9);
    expectWithin(driven.position.x, 6, 1e-12);
    expectWithin(driven.position.y, -G / 4, 1e-12);
    expectWithin(angleOf(driven), 0.3, 1e-12);
  });
});

test('a box spun about its middle axis flips on time, and keeps its angular momentum', () => {
  const { world, add, box, v, runTo } = lab(3, { gravity: 0 });
  const body = add(box(3, 2, 1), { mass: 12, angularVelocity: v(0.01, 2) });
  const before = size(world.momentum().angular);
  const ownSpin = (time) => {
    runTo(time);
    return body.toLocal(body.angularVelocity).y;
  };
  expect(ownSpin(6.80780192174 * (1 - 1e-8))).toBeGreaterThan(0);
  expect(ownSpin(6.80780192174 * (1 + 1e-8))).toBeLessThan(0);
  expectWithin(size(world.momentum().angular), before, 1e-12);
});
