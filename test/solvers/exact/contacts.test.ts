import { describe, expect, test } from 'vitest';
import { DIMENSIONS, size, totalEnergy } from '../../support/fixture.ts';
import { expectNear, expectWithin } from '../../support/near.ts';
import { G, lab, totalForce } from './lab.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  test('a sliding ball starts to roll on time', () => {
    const { world, wall, addBall, v, aboutZ, ballInertia, runTo, impacts } = lab(dimensions, { friction: 0.2 });
    wall();
    const ball = addBall(0.01, v(0, 0.01), { velocity: v(2) });
    world.on('afterStep', () => expectWithin(totalForce(world.contacts()), G, 1e-11));
    runTo(1);
    const speed = 2 / (1 + ballInertia);
    const time = (2 - speed) / (0.2 * G);
    expectWithin(ball.velocity.x, speed, 1e-11);
    expectWithin(aboutZ(ball.angularVelocity), -speed / 0.01, 1e-11);
    expectWithin(ball.position.x, ((2 + speed) / 2) * time + speed * (1 - time), 1e-11);
    expect(impacts).toEqual([]);
  });

  test.each([0.5, 0.1])('a ball on a slope with friction %f rolls, or else slips', (friction) => {
    const { wall, addBall, v, ballInertia, runTo } = lab(dimensions, { friction });
    const [sine, cosine] = [0.5, Math.sqrt(3) / 2];
    wall(v(sine, cosine));
    const ball = addBall(0.1, v(0.1 * sine, 0.1 * cosine));
    runTo(2);
    expectWithin(size(ball.velocity), 2 * G * Math.max(sine / (1 + ballInertia), sine - friction * cosine), 1e-11);
  });

  test('a ball slides off a fixed one at the angle where its support ends', () => {
    const { world, fix, ball, addBall, v, runTo, impacts } = lab(dimensions);
    fix(ball(0.6));
    const rider = addBall(0.4, v(0, 1), { velocity: v(0.5) });
    const [time, cosine] = [0.75432556395, (2 + 0.25 / G) / 3];
    runTo(time - 1e-3);
    expectWithin(totalForce(world.contacts()), 3 * G * (rider.position.y - cosine), 1e-6);
    runTo(1);
    const speed = Math.sqrt(G * cosine);
    expectWithin(rider.velocity.x, speed * cosine, 1e-8);
    expectWithin(rider.velocity.y, -speed * Math.sqrt(1 - cosine ** 2) - G * (1 - time), 1e-8);
    expect(world.contacts()).toEqual([]);
    expect(impacts).toEqual([]);
  });

  test.each([0, 0.5])('in a column with friction %f, each contact carries the balls above it', (friction) => {
    const { world, wall, addBall, v, runTo } = lab(dimensions, { friction });
    wall();
    for (let i = 0; i < 6; i++) addBall(0.01, v(0, 0.01 + 0.02 * i));
    runTo(1);
    const contacts = world.contacts().sort((a, b) => b.point.y - a.point.y);
    expect(contacts).toHaveLength(6);
    for (const [k, { force }] of contacts.entries()) expectWithin(force, (k + 1) * G, 1e-11);
  });

  test('a sliding cube leans on its front edge, stops and stays', () => {
    const { world, wall, add, box, v, runTo } = lab(dimensions, { friction: 0.4 });
    wall();
    const cube = add(box(1), { position: v(0, 0.5), velocity: v(2) });
    runTo(0.25);
    const front = world.contacts().filter(({ point }) => point.x > cube.position.x);
    expectWithin(totalForce(front), (G * 1.4) / 2, 1e-10);
    runTo(2);
    expectWithin(cube.position.x, 4 / (2 * 0.4 * G), 1e-10);
    expect(size(cube.velocity)).toBe(0);
    for (const { force } of world.contacts()) expectWithin(force, G / (2 * dimensions - 2), 1e-7);
  });

  test('rolling resistance stops a ball', () => {
    const { wall, addBall, v, spin, ballInertia, runTo } = lab(dimensions, { friction: 0.5 });
    wall();
    const ball = addBall(0.1, v(0, 0.1), { velocity: v(2), angularVelocity: spin(-20), rollingResistance: 0.05 });
    runTo(7);
    expectWithin(ball.position.x, (4 * (1 + ballInertia)) / (2 * 0.05 * G), 1e-10);
    expect(size(ball.velocity)).toBe(0);
  });

  test.each(['conveyor', 'kinematic'])('a %s floor brings a box up to its speed', (kind) => {
    const { add, fix, box, v, runTo } = lab(dimensions, { friction: 0.3 });
    const motion = kind === 'conveyor' ? { surfaceVelocity: v(1.5) } : { type: 'kinematic', velocity: v(1.5) };
    fix(box(20, 1, 20), { position: v(0, -0.5), ...motion });
    const crate = add(box(0.5), { position: v(0, 0.25) });
    runTo(2);
    expectWithin(crate.position.x, 3 - 1.5 ** 2 / (2 * 0.3 * G), 1e-10);
  });

  test('a box on a box is dragged along until both move alike', () => {
    const { wall, add, box, v, runTo } = lab(dimensions, { friction: 0.3 });
    wall(v(0, 1), v(), { friction: 0 });
    const sled = add(box(3, 0.2, 1), { position: v(0, 0.1), mass: 3 });
    const crate = add(box(0.4), { position: v(-1, 0.4), velocity: v(2) });
    runTo(1);
    expectWithin(sled.velocity.x, 0.5, 1e-10);
    expectWithin(crate.position.x - sled.position.x + 1, 4 / (2 * 0.3 * G * (4 / 3)), 1e-10);
  });

  test('a box slides over the seams of a tiled floor', () => {
    const { add, fix, box, v, runTo, impacts } = lab(dimensions);
    for (let i = 0; i < 12; i++) fix(box(1), { position: v(i, -0.5) });
    const crates = [add(box(1), { position: v(0, 0.5), velocity: v(5) })];
    crates.push(add(box(0.9), { position: v(1.2, 0.45), velocity: v(5) }));
    runTo(1.9);
    for (const crate of crates) expectWithin(crate.velocity.x, 5, 1e-12);
    expect(impacts).toEqual([]);
  });

  test('a ball and a plank slide off a smooth table with their energy', () => {
    const { world, add, addBall, fix, box, v, runTo } = lab(dimensions);
    fix(box(2, 1, 2), { position: v(0, -0.5) });
    const bodies = [addBall(0.1, v(0.8, 0.1), { velocity: v(0.3) })];
    bodies.push(add(box(1, 0.1, 0.5), { position: v(-0.7, 0.05), velocity: v(-0.4) }));
    const energy = totalEnergy(world);
    runTo(2);
    for (const body of bodies) expect(body.position.y).toBeLessThan(-2);
    expectNear(totalEnergy(world), energy, 1e-7);
  });

  test("a rough rod pushed along on its tip jams, as in Painlevé's paradox, and gains no energy", () => {
    const { world, wall, add, box, v, turned, runTo } = lab(dimensions, { friction: 2, restitution: 0 });
    const angle = 1.1;
    wall();
    const position = v(0, 0.5 * Math.sin(angle) + 0.005 * Math.cos(angle));
    const rod = add(box(1, 0.01, 0.1), { position, velocity: v(-2), ...turned(angle) });
    let energy = totalEnergy(world);
    world.on('afterStep', () => {
      expect(totalEnergy(world)).toBeLessThan(energy + 1e-7);
      energy = totalEnergy(world);
    });
    runTo(2);
    expectNear(rod.position.y, 0.005, 1e-9);
  });

  test('a tower of boxes stands, sleeps, and still tells its forces', () => {
    const { world, wall, add, box, v, runTo } = lab(dimensions, { friction: 0.5, restitution: 0, sleep: true });
    const floor = wall();
    const boxes = [0, 0, 0.1, -0.05, 0].map((x, i) => add(box(1), { position: v(x, 0.5 + i, x / 2) }));
    runTo(1);
    expect(world.stats.awake).toBe(0);
    expect(boxes[4].position.y).toBe(4.5);
    expectWithin(totalForce(floor.contacts()), 5 * G, 1e-11);
    world.remove(boxes[0]);
    runTo(3);
    expectNear(boxes[4].position.y, 3.5, 1e-9);
  });
});

test.each([0, 0.5])('a cube of 216 marbles with friction %f rests in a tight box', (friction) => {
  const { world, wall, addBall, v } = lab(3, { friction });
  const floor = wall();
  for (const normal of [v(1), v(0, 0, 1)]) {
    wall(normal);
    wall(v(-normal.x, 0, -normal.z), v(0.12, 0, 0.12));
  }
  const at = (i) => 0.01 + 0.02 * (Math.floor(i) % 6);
  for (let i = 0; i < 216; i++) addBall(0.01, v(at(i), at(i / 6), at(i / 36)));
  for (let i = 0; i < 5; i++) world.step();
  expectWithin(totalForce(floor.contacts()), 216 * G, 1e-11);
  expect(world.energy().kinetic).toBe(0);
});

describe('one ball on three', () => {
  function pyramid(friction, floorFriction) {
    const pairs = [{ materials: ['ball', 'floor'], friction: floorFriction }];
    const { wall, addBall, v, runTo } = lab(3, { friction, pairs });
    wall(v(0, 1), v(), { material: 'floor' });
    const spoke = 0.2 / Math.sqrt(3);
    for (const angle of [0, 1, 2].map((i) => (2 * Math.PI * i) / 3))
      addBall(0.1, v(spoke * Math.cos(angle), 0.1, spoke * Math.sin(angle)), { material: 'ball' });
    return { top: addBall(0.1, v(0, 0.1 + 0.2 * Math.sqrt(2 / 3)), { material: 'ball' }), runTo };
  }

  test.each([1e-6, -1e-6, 0.2, -0.2])('stands only with friction above √3 − √2 (by %f)', (excess) => {
    const { top, runTo } = pyramid(Math.sqrt(3) - Math.sqrt(2) + excess, 1);
    runTo(0.05);
    expect(top.velocity.y < 0).toBe(excess < 0);
  });

  test('starts down at g/7 when all is smooth', () => {
    const { top, runTo } = pyramid(0, 0);
    runTo(1e-6);
    expectWithin(top.lastAcceleration.y, -G / 7, 1e-9);
  });
});

test('a ball slipping across its spin follows a parabola, and then rolls', () => {
  const { wall, addBall, v, runTo } = lab(3, { friction: 0.2 });
  wall();
  const ball = addBall(0.1, v(0, 0.1), { velocity: v(2), angularVelocity: v(30, 5, 0) });
  runTo(2);
  expectWithin(ball.velocity.x, (5 / 7) * 2, 1e-11);
  expectWithin(ball.velocity.z, (2 / 7) * 3, 1e-11);
});

test('spin resistance stops a ball that turns on the spot', () => {
  const { wall, addBall, v, runTo } = lab(3, { friction: 0.5 });
  wall();
  const ball = addBall(0.1, v(0, 0.1), { angularVelocity: v(0, 10), spinResistance: 0.02 });
  runTo(1);
  expectWithin(ball.angularVelocity.y, 10 - (0.02 * G) / (0.4 * 0.1), 1e-11);
  runTo(3);
  expect(size(ball.angularVelocity)).toBe(0);
});

test('a ball on a turntable goes round at 2/7 of its rate', () => {
  const { fix, addBall, box, v, runTo } = lab(3, { friction: 1 });
  fix(box(10, 1, 10), { type: 'kinematic', position: v(0, -0.5), angularVelocity: v(0, 3.5) });
  // It rolls at 0.5 m/s over a surface that moves at 3.5 m/s the other way.
  const ball = addBall(0.1, v(1, 0.1), { velocity: v(0, 0, 0.5), angularVelocity: v(40) });
  runTo(2);
  expectNear(ball.velocity.x, 0.5 * Math.sin(2), 1e-9);
  expectNear(ball.velocity.z, 0.5 * Math.cos(2), 1e-9);
});
