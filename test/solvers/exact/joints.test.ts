import { describe, expect, test } from 'vitest';
import { DIMENSIONS, distance, size, totalEnergy } from '../../support/fixture.ts';
import { expectNear, expectWithin } from '../../support/near.ts';
import { G, lab } from './lab.ts';

/** The period of a pendulum of unit frequency, by the arithmetic-geometric mean. */
function period(amplitude) {
  let [a, b] = [1, Math.cos(amplitude / 2)];
  for (let i = 0; i < 8; i++) [a, b] = [(a + b) / 2, Math.sqrt(a * b)];
  return (2 * Math.PI) / a;
}

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const hinge = (more) => ({ type: 'hinge', ...(dimensions === 3 && { axis: { x: 0, y: 0, z: 1 } }), ...more });

  test('a pendulum on a rod has the period of its amplitude, and pulls 3mg at the bottom', () => {
    const { world, addBall, v, runTo } = lab(dimensions);
    const bob = addBall(0.05, v(1));
    const rod = world.addJoint({ type: 'distance', b: bob, anchorA: v(), anchorB: v(1) });
    const quarter = period(Math.PI / 2) / Math.sqrt(G) / 4;
    runTo(5 * quarter);
    expectNear(bob.position.x, 0, 1e-7);
    expectWithin(rod.force.y, 3 * G, 1e-8);
  });

  test('a hinged plank swings as a compound pendulum', () => {
    const { world, add, box, v, runTo } = lab(dimensions);
    const plank = add(box(1, 0.1, 0.3), { position: v(0.5) });
    const joint = world.addJoint(hinge({ b: plank, anchor: v() }));
    runTo(period(Math.PI / 2) / Math.sqrt((G * 0.5) / (1.01 / 12 + 0.25)) / 4);
    expectWithin(joint.angle, -Math.PI / 2, 1e-8);
  });

  test.each(['distance', 'hinge'])('a double pendulum of %s joints keeps its energy', (type) => {
    const { world, addBall, v, runTo } = lab(dimensions, { timeStep: 1 / 1000 });
    const bobs = [addBall(0.05, v(1)), addBall(0.05, v(2))];
    for (const [i, b] of bobs.entries()) {
      const ends = { b, ...(i > 0 && { a: bobs[0] }) };
      world.addJoint(
        type === 'hinge' ? hinge({ ...ends, anchor: v(i) }) : { type, ...ends, anchorA: v(i), anchorB: v(i + 1) },
      );
    }
    runTo(2);
    expectNear(totalEnergy(world), 0, 1e-7 * 2 * G * 2);
    expectNear(distance(bobs[0].position, bobs[1].position), 1, 1e-11);
  });

  test('a slack rope stops the part of a fall that is along it', () => {
    const { world, addBall, v, runTo } = lab(dimensions);
    const bob = addBall(0.05, v(0.6));
    world.addJoint({ type: 'distance', b: bob, anchorA: v(), anchorB: v(0.6), limits: { min: 0, max: 1 } });
    runTo(1);
    expectWithin(totalEnergy(world), -G * 0.8 * 0.8 ** 2, 1e-8);
    expectNear(size(bob.position), 1, 1e-11);
  });

  test('a rope goes slack where its pull ends', () => {
    const { world, addBall, v, runTo } = lab(dimensions);
    const bob = addBall(0.05, v(0, -1), { velocity: v(Math.sqrt(3.5 * G)) });
    world.addJoint({ type: 'distance', b: bob, anchorA: v(), anchorB: v(0, -1), limits: { max: 1 } });
    runTo(0.8);
    expect(size(bob.position)).toBeLessThan(0.99);
    expectWithin(bob.velocity.x, -Math.sqrt(G / 2) / 2, 1e-7);
  });

  test('a damped spring follows its equation', () => {
    const { world, addBall, v, runTo } = lab(dimensions, { gravity: 0 });
    const bob = addBall(0.05, v(1.2));
    const spring = { stiffness: 26, damping: 2 };
    world.addJoint({ type: 'distance', b: bob, anchorA: v(), anchorB: v(1.2), length: 1, spring });
    runTo(2);
    expectNear(bob.position.x, 1 + 0.2 * Math.exp(-2) * (Math.cos(10) + Math.sin(10) / 5), 1e-9);
  });

  test('a motor brings a wheel up to speed, and a limit stops it', () => {
    const { world, addBall, v, aboutZ, ballInertia, runTo } = lab(dimensions);
    const wheel = addBall(1, v());
    const drive = { motor: { speed: 4, maxForce: 8 * ballInertia }, limits: { min: -1, max: 7 } };
    const joint = world.addJoint(hinge({ b: wheel, anchor: v(), ...drive }));
    runTo(1.5);
    expectWithin(joint.angle, 1 + 4, 1e-10);
    runTo(3);
    expectWithin(joint.angle, 7, 1e-10);
    expectNear(aboutZ(wheel.angularVelocity), 0, 1e-10);
  });

  test('a slider on a slope, with a weight welded to it, falls at g·sin θ', () => {
    const { world, add, box, v, runTo } = lab(dimensions);
    const [cart, weight] = [add(box(0.2)), add(box(0.2), { position: v(1, 1) })];
    world.addJoint({ type: 'slider', b: cart, anchor: v(), axis: v(0.8, -0.6) });
    world.addJoint({ type: 'weld', a: cart, b: weight, anchor: v(0.5, 0.5) });
    runTo(1);
    expectWithin(size(weight.velocity), 0.6 * G, 1e-10);
  });

  test('a cradle on ropes passes its swing through', () => {
    const { world, addBall, v, runTo } = lab(dimensions);
    const balls = [0, 1, 2, 3].map((i) => addBall(0.1, i === 0 ? v(-0.6, -0.8) : v(0.2 * i, -1)));
    for (const [i, b] of balls.entries())
      world.addJoint({ type: 'distance', b, anchorA: v(0.2 * i), anchorB: b.position, limits: { max: 1 } });
    runTo(period(Math.asin(0.6)) / Math.sqrt(G) / 2);
    expectNear(balls[3].position.x, 1.2, 1e-7);
    for (const ball of balls.slice(0, 3)) expectNear(size(ball.velocity), 0, 1e-7);
  });

  test('a hanging body sleeps with its weight on the joint, and a weak joint breaks', () => {
    const { world, addBall, v, runTo } = lab(dimensions, { sleep: true });
    const [strong, weak] = [30, 15].map((breakForce, x) => {
      const b = addBall(0.1, v(x, -1), { mass: 2 });
      return world.addJoint({ type: 'distance', b, anchorA: v(x), anchorB: v(x, -1), breakForce });
    });
    runTo(1);
    expect([strong.b.sleeping, weak.removed]).toEqual([true, true]);
    expectWithin(strong.force.y, 2 * G, 1e-12);
  });
});

test('a heavy top on a ball joint keeps its energy and its angular momentum about the vertical', () => {
  const { world, add, box, v, runTo } = lab(3);
  const top = add(box(0.1, 0.4, 0.3), { position: v(0.3), angularVelocity: v(30) });
  world.addJoint({ type: 'ball', b: top, anchor: v() });
  const energy = totalEnergy(world);
  runTo(1);
  expectWithin(totalEnergy(world), energy, 1e-7);
  expectNear(world.momentum().angular.y, 0, 1e-7);
});
