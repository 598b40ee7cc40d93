/** What a turning face carries goes round with it, and what a joint swings meets what lies on its arc. */
import { describe, expect, test } from 'vitest';
import { quat } from '../../src/3d.ts';
import { DIMENSIONS, G, kit, run, size } from '../support/fixture.ts';
import { expectWithin } from '../support/near.ts';
import { chance, SEEDS } from '../support/seeds.ts';
import { times } from './algebra.ts';

function countImpacts(world) {
  const counted = { impacts: 0 };
  world.on('impact', () => counted.impacts++);
  return counted;
}

describe.each(['kinematic', 'dynamic'])('a %s turntable', (type) => {
  const { World, v, box, ball } = kit(3);

  function turntable(radius, rate, shape) {
    const world = new World();
    const mass = type === 'dynamic' ? 1e5 : undefined;
    const table = world.add({ type, shape, mass, position: v(0, -0.1 * radius), angularVelocity: v(0, rate) });
    if (mass) world.addJoint({ type: 'hinge', b: table, anchor: v(), axis: v(0, 1) });
    return { world, table };
  }

  test.each(SEEDS(4))('carries a stack round at its radius (%i)', (seed) => {
    const spread = chance(seed);
    const [radius, count] = [spread(0.1, 5), 1 + (seed % 3)];
    const [width, rate] = [radius * spread(0.1, 0.3), Math.sqrt((G * spread(0.03, 0.25)) / radius)];
    const disc = { type: 'cylinder', radius: 1.5 * radius, height: 0.2 * radius };
    const { world } = turntable(radius, rate, seed & 1 ? disc : box(3 * radius, 0.2 * radius, 3 * radius));
    const riders = times(count, (i) =>
      world.add({
        shape: box(width, width / 2, width),
        position: v(radius, ((i + 0.5) * width) / 2),
        velocity: v(0, 0, -rate * radius),
        angularVelocity: v(0, rate),
        mass: 1,
      }),
    );
    run(world, 5);
    for (const { position } of riders) expectWithin(Math.hypot(position.x, position.z), radius, 0.003);
  });

  test('carries a hundred and forty-four crates that touch as well', () => {
    const [width, rate] = [0.1, 1];
    const { world } = turntable(1, rate, box(4, 0.2, 4));
    const starts = times(144, (i) => v((2 + (i % 12)) * width, width / 2, (Math.floor(i / 12) - 5.5) * width));
    const riders = starts.map((position) => {
      const motion = { velocity: v(rate * position.z, 0, -rate * position.x), angularVelocity: v(0, rate) };
      return world.add({ shape: box(width, width, width), position, mass: 1, ...motion });
    });
    run(world, 3);
    const radiusOf = ({ x, z }) => Math.hypot(x, z);
    for (const [i, { position }] of riders.entries()) expectWithin(radiusOf(position), radiusOf(starts[i]), 0.003);
  });

  test('carries a stack of a hundred-thousandth of its own mass as well', () => {
    const [radius, width, rate] = [0.325, 0.04, Math.sqrt((0.2 * G) / 0.325)];
    const { world } = turntable(radius, rate, box(3 * radius, 0.2 * radius, 3 * radius));
    const motion = { velocity: v(0, 0, -rate * radius), angularVelocity: v(0, rate) };
    const riders = times(3, (i) =>
      world.add({
        shape: box(width, width / 2, width),
        position: v(radius, ((i + 0.5) * width) / 2),
        mass: 1,
        ...motion,
      }),
    );
    run(world, 2);
    for (const { position } of riders) expectWithin(Math.hypot(position.x, position.z), radius, 0.003);
  });

  test('rolls a ball round a circle at 2/7 of its rate', () => {
    const { world } = turntable(1, 3.5, { type: 'cylinder', radius: 2, height: 0.2 });
    const rolling = { velocity: v(0.2), angularVelocity: v(0, 0, -4) };
    const body = world.add({ shape: ball(0.05), position: v(0, 0.05), mass: 1, ...rolling });
    run(world, Math.PI);
    expectWithin(Math.hypot(body.position.x, body.position.z), 0.4, 0.02);
    expectWithin(body.velocity.x, -0.2, 0.02);
  });
});

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, box, ball } = kit(dimensions);
  const about = (rate) => (dimensions === 2 ? rate : v(0, 0, rate));
  const turned = (angle) => (dimensions === 2 ? { angle } : { rotation: quat.fromAxisAngle(v(0, 0, 1), angle) });
  const pivot = (world, b) =>
    world.addJoint({ type: 'hinge', b, anchor: v(), ...(dimensions === 3 && { axis: v(0, 0, 1) }) });

  test.each(SEEDS(3))('a crate stays on the wall of a drum, and strikes nothing (%i)', (seed) => {
    const spread = chance(seed);
    const [radius, rate] = [spread(0.2, 5), spread(0.5, 4)];
    const world = new World({ gravity: v() });
    const walls = [-1, 1].map((side) => ({ ...box(radius, 0.1 * radius, radius), offset: v(0, 1.1 * side * radius) }));
    const drum = world.add({ type: 'kinematic', shape: walls, angularVelocity: about(rate) });
    const motion = { velocity: v(rate * radius), angularVelocity: about(rate) };
    const crate = world.add({
      shape: box(0.2 * radius, 0.1 * radius, 0.2 * radius),
      position: v(0, -radius),
      ...motion,
    });
    const counted = countImpacts(world);
    run(world, 5);
    expect([Math.abs(drum.toLocal(crate.position).x) < 0.01 * radius, counted.impacts]).toEqual([true, 0]);
  });

  test.each([1 / 60, 1 / 480])('a smooth ball slides out along an arm by cosh ωt, with steps of %f s', (timeStep) => {
    const world = new World({ gravity: v(), timeStep });
    const arm = world.add({ type: 'kinematic', shape: box(8, 0.1, 0.4), angularVelocity: about(2), friction: 0 });
    const body = world.add({ shape: ball(0.05), position: v(0.5, 0.1), velocity: v(-0.2, 1) });
    const counted = countImpacts(world);
    while (world.time < 1.25 - timeStep / 2) world.step();
    expectWithin(arm.toLocal(body.position).x, 0.5 * Math.cosh(2.5), 0.01);
    expect(counted.impacts).toBeLessThan(2);
  });

  test('without gravity, a row that a wall shoves has its speed', () => {
    const world = new World({ gravity: v() });
    const wall = world.add({ type: 'kinematic', shape: box(1, 4, 4), position: v(-0.5) });
    const row = times(20, (i) => world.add({ shape: ball(0.5), position: v(0.45 + i) }));
    run(world, 2, () => {
      wall.velocity = v(2 * world.time);
    });
    for (const { velocity } of row) expectWithin(velocity.x, 4, 0.05);
  });

  test.each(SEEDS(12))('a club that swings on a hinge hits its ball squarely (%i)', (seed) => {
    const spread = chance(seed);
    const [speed, angle] = [spread(10, 45), -spread(0.3, 1)];
    const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
    const world = new World({ gravity: v() });
    const body = world.add({ shape: ball(0.021), position: v(0, -1), mass: 0.046, restitution: 0.8, friction: 0 });
    const motion = { velocity: v(speed * cosine, speed * sine), angularVelocity: about(speed) };
    const head = { shape: box(0.02, 0.036, 0.1), mass: 0.3, position: v(sine, -cosine), ...turned(angle) };
    pivot(world, world.add({ ...head, ...motion }));
    run(world, 1.3 / speed + 0.03);
    expectWithin(body.velocity.x, (speed * 1.8 * 0.3) / 0.346, 0.05);
  });

  test.each(SEEDS(40))('a ball on a rod rebounds from a post on its circle (%i)', (seed) => {
    const spread = chance(seed);
    const [shape, speed, angle] = [ball(spread(0.01, 0.03)), spread(15, 30), spread(1, 5)];
    const world = new World({ gravity: v() });
    const b = world.add({ shape, position: v(1), velocity: v(0, speed), restitution: 0.8, friction: 0 });
    world.addJoint({ type: 'distance', b, anchorA: v(), anchorB: b.position });
    world.add({ type: 'static', shape, position: v(Math.cos(angle), Math.sin(angle)) });
    run(world, angle / speed + 0.03);
    expectWithin(b.position.y * b.velocity.x - b.position.x * b.velocity.y, 0.8 * speed, 0.05);
  });

  test.each([60, 140])('an unbalanced flywheel keeps its %i rad/s', (rate) => {
    const world = new World({ gravity: v() });
    const motion = { velocity: v(0, 0.05 * rate), angularVelocity: about(rate) };
    const wheel = world.add({ shape: ball(0.2), localCenterOfMass: v(0.05), ...motion });
    pivot(world, wheel);
    run(world, 3);
    expectWithin(size(wheel.velocity), 0.05 * rate, 0.005);
  });

  test.each(SEEDS(4))('a wheel that is slightly out of balance swings all the way (%i)', (seed) => {
    const spread = chance(seed);
    const radius = spread(0.2, 3);
    const world = new World();
    const joint = pivot(world, world.add({ shape: ball(radius), localCenterOfMass: v(radius * spread(0.001, 0.03)) }));
    let furthest = 0;
    run(world, 45, () => {
      furthest = Math.max(furthest, -joint.angle);
    });
    expectWithin(furthest, Math.PI, 0.02);
  });
});

test.each(['capsule', 'cylinder'])('a %s rolls straight over a flat heightfield', (type) => {
  const { World, v } = kit(3);
  const world = new World();
  const heights = new Array(61 * 61).fill(0);
  world.add({ type: 'static', shape: { type: 'heightfield', columns: 61, rows: 61, width: 7, depth: 7, heights } });
  const body = world.add({
    shape: { type, radius: 0.057, height: 0.136 },
    rotation: quat.fromAxisAngle(v(1), Math.PI / 2),
    position: v(-3, 0.057, 0.013),
    velocity: v(1),
    angularVelocity: v(0, 0, -1 / 0.057),
  });
  run(world, 5);
  expect(Math.abs(body.position.z - 0.013)).toBeLessThan(0.05);
});

test('boxes that settle on a wagon come to lie in the same places at 300 m/s as at rest', () => {
  const { World, v, box } = kit(3);
  const placesAt = (speed) => {
    const world = new World();
    const wagon = world.add({ shape: box(3, 0.2, 3), position: v(0, -0.1), velocity: v(speed), mass: 1000 });
    world.addJoint({ type: 'slider', b: wagon, anchor: v(), axis: v(1) });
    const boxes = times(3, (i) =>
      world.add({ shape: box(0.1, 0.05, 0.1), position: v(0, 0.025 + 0.052 * i), velocity: v(speed, 0, 0.1), mass: 1 }),
    );
    run(world, 1);
    return boxes.flatMap(({ position }) => [position.x - wagon.position.x, position.z]);
  };
  const still = placesAt(0);
  expect(Math.max(...placesAt(300).map((place, i) => Math.abs(place - still[i])))).toBeLessThan(1e-4);
});
