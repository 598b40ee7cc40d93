import { describe, expect, test } from 'vitest';
import { DIMENSIONS, distance, G, kit, run, seeded, size } from '../../support/fixture.ts';
import { expectNear, expectWithin } from '../../support/near.ts';

const SLOPE = (20 * Math.PI) / 180;
const [SIN, COS] = [Math.sin(SLOPE), Math.cos(SLOPE)];

describe.each(DIMENSIONS)('friction in %iD', (dimensions) => {
  const { World, v, ball, box, turned, spin, aboutZ, ballInertia, grounded } = kit(dimensions);

  test.each([1, 2, 4])('a driven wheel of mass %i climbs a slope as its torque says, without slipping', (mass) => {
    const [radius, torque] = [0.5, 2 * G * 0.5 * SIN];
    const world = new World();
    world.add({ type: 'static', shape: { type: 'plane', normal: v(-SIN, COS) }, friction: 0.9 });
    const wheel = world.add({ shape: ball(radius), mass, friction: 0.9, position: v(-SIN * radius, COS * radius) });
    world.on('beforeStep', () => wheel.applyTorque(spin(-torque)));
    run(world, 2);
    const speed = wheel.velocity.x * COS + wheel.velocity.y * SIN;
    expectNear(speed / 2, (torque / radius - mass * G * SIN) / ((1 + ballInertia) * mass), 0.02);
    expectNear(speed + aboutZ(wheel.angularVelocity) * radius, 0, 0.001);
  });

  // Metres at the origin, metres 1,000 km from it, and pixels with y down.
  describe.each([
    ['at the origin', 1, 1, 0],
    ['1,000 km away', 1, 1, 1e6],
    ['in pixels', 50, -1, 0],
  ])('%s', (_, unit, up, far) => {
    const at = (x, y, z = 0) => v(far + unit * x, far + up * unit * y, far + unit * z);
    const create = () => new World({ sleep: false, unitsPerMeter: unit, gravity: v(0, -up * unit * G) });

    function boxOnSlope(friction) {
      const world = create();
      const lying = { ...turned(up * SLOPE), friction };
      world.add({ type: 'static', shape: box(60 * unit, unit), position: at(SIN / 2, -COS / 2), ...lying });
      return { world, body: world.add({ shape: box(unit, unit / 2), position: at(-SIN / 4, COS / 4), ...lying }) };
    }

    test('a box holds on a slope that friction can bear', () => {
      const { world, body } = boxOnSlope(0.5);
      const start = body.position;
      run(world, 10);
      expect(distance(body.position, start) / unit).toBeLessThan(0.001);
    });

    test('a box slides down a steeper one at g·(sin θ − μ cos θ)', () => {
      const { world, body } = boxOnSlope(0.2);
      run(world, 2);
      expectWithin(size(body.velocity) / unit, 2 * G * (SIN - 0.2 * COS), 0.01);
    });

    test('a sliding ball ends up rolling, at the speed that its angular momentum allows', () => {
      const world = create();
      world.add({ type: 'static', shape: { type: 'plane', normal: v(0, up) }, position: at(0, 0) });
      const body = world.add({ shape: ball(0.1 * unit), position: at(0, 0.1), velocity: v(3.5 * unit) });
      run(world, 1);
      expectWithin(body.velocity.x / unit, 3.5 / (1 + ballInertia), 0.01);
      expectWithin(-up * aboutZ(body.angularVelocity) * 0.1, body.velocity.x / unit, 0.001);
    });

    test.each([12, 30])('a tower of %i boxes stands for a minute', (count) => {
      const world = create();
      world.add({ type: 'static', shape: box(20 * unit, unit), position: at(0, -0.5) });
      const top = Array.from({ length: count }, (_, i) =>
        world.add({ shape: box(unit), position: at(0.001 * Math.sin(i * i), i + 0.5, 0.001 * Math.cos(3 * i)) }),
      ).at(-1);
      const start = top.position;
      let drift = 0;
      run(world, 60, () => {
        drift = Math.max(drift, distance({ ...top.position, y: start.y }, start) / unit);
      });
      expect(drift).toBeLessThan(0.01);
      expectWithin((up * (top.position.y - far)) / unit, count - 0.5, 0.005);
    });
  });

  test('rolling resistance stops a ball at the distance that its torque gives', () => {
    const world = grounded();
    const body = world.add({
      shape: ball(0.1),
      position: v(0, 0.1),
      velocity: v(2),
      angularVelocity: spin(-20),
      rollingResistance: 0.05,
    });
    run(world, 8);
    expectWithin(body.position.x, (2 * 2 * (1 + ballInertia)) / (2 * 0.05 * G), 0.03);
    expect(body.sleeping).toBe(true);
  });

  test('a ball sets off down the gentlest slope', () => {
    const world = grounded({ gravity: v(0.05, -G) });
    const body = world.add({ shape: ball(0.5), position: v(0, 0.5) });
    run(world, 10);
    expectWithin(body.position.x, (0.05 * 50) / (1 + ballInertia), 0.01);
  });

  test('a box slides straight to a stop, whichever way it is thrown', () => {
    const world = grounded();
    const velocity = v(3, 0, 1.7);
    const body = world.add({ shape: box(2, 0.5, 0.7), position: v(0, 0.25), velocity });
    run(world, 2);
    const time = size(velocity) / (0.5 * G);
    expectNear(distance(body.position, v((3 * time) / 2, 0.25, (1.7 * time) / 2)), 0, 0.015);
  });

  test('a conveyor brings a box to its speed at μ·g, and holds it there', () => {
    const world = grounded({}, { surfaceVelocity: v(2) });
    const body = world.add({ shape: box(1, 0.5), position: v(0, 0.25) });
    run(world, 0.25);
    expectWithin(body.velocity.x, 0.5 * G * 0.25, 0.02);
    run(world, 2);
    expectWithin(body.velocity.x, 2, 1e-4);
  });

  test.each([0.04, 0.002])('a conveyor at %f m/s carries a box up to a wall, where it sleeps', (speed) => {
    const world = grounded({}, { surfaceVelocity: v(speed) });
    world.add({ type: 'static', shape: box(1), position: v(1 + 4 * speed, 0.6) });
    const body = world.add({ shape: box(1, 0.5), position: v(0, 0.25) });
    run(world, 3);
    expectWithin(body.position.x, 3 * speed, 0.02);
    run(world, 3);
    expect(body.sleeping).toBe(true);
  });

  test.each([0.05, 5])('a box at %f m/s does not trip on the seams between tiles', (speed) => {
    const world = new World();
    for (let i = 0; i < 40; i++) world.add({ type: 'static', shape: box(1), position: v(i, -0.5), friction: 0 });
    const slider = world.add({ shape: box(0.9), position: v(0, 0.45), velocity: v(speed), friction: 0 });
    run(world, 6, () => expect(Math.abs(slider.velocity.y)).toBeLessThan(0.02));
    expectWithin(slider.position.x, 6 * speed, 0.001);
  });

  test.each([0.5, 5, 20])('nor does a ball at %f m/s', (speed) => {
    const world = new World();
    for (let i = 0; i < 45; i++) world.add({ type: 'static', shape: box(1), position: v(i, -0.5), friction: 0 });
    const slider = world.add({ shape: ball(0.3), position: v(0, 0.3), velocity: v(speed), friction: 0 });
    run(world, 2, () => expect(Math.abs(slider.velocity.y)).toBeLessThan(0.02));
    expectWithin(slider.position.x, 2 * speed, 0.001);
  });
});

test('spin resistance stops a ball that turns on the spot, in the time that its torque gives', () => {
  const { v, ball, grounded } = kit(3);
  const world = grounded();
  const body = world.add({ shape: ball(0.1), position: v(0, 0.1), angularVelocity: v(0, 10), spinResistance: 0.02 });
  run(world, 1);
  expectWithin(body.angularVelocity.y, 10 - (0.02 * G) / (0.4 * 0.1), 0.01);
  run(world, 2);
  expect(body.angularVelocity.y).toBeCloseTo(0, 5);
});

test('rolling resistance stops a cylinder too', () => {
  const { v, grounded } = kit(3);
  const world = grounded();
  const wheel = world.add({
    shape: { type: 'cylinder', radius: 0.2, height: 0.3, rotation: { x: 1, y: 0, z: 0, w: 1 } },
    position: v(0, 0.2),
    velocity: v(2),
    angularVelocity: v(0, 0, -10),
    rollingResistance: 0.05,
  });
  run(world, 8);
  expectWithin(wheel.position.x, (2 * 2 * 1.5) / (2 * 0.05 * G), 0.03);
});

test('a box that turns on the spot is stopped by friction at the mean distance of its face', () => {
  const { v, box, grounded } = kit(3);
  const world = grounded();
  const body = world.add({ shape: box(1), position: v(0, 0.5), angularVelocity: v(0, 10) });
  run(world, 0.25);
  const arm = (Math.SQRT2 + Math.asinh(1)) / 6;
  expectWithin(body.angularVelocity.y, 10 - 0.25 * 0.5 * G * arm * 6, 0.02);
});

test('a box whose weight is to one side slides straight', () => {
  const { v, box, grounded } = kit(3);
  const world = grounded();
  const body = world.add({ shape: box(1, 0.2, 1), position: v(0, 0.1), localCenterOfMass: v(0, 0, 0.3) });
  run(world, 0.2);
  body.velocity = v(6);
  run(world, 2);
  expectWithin(body.position.x, 36 / G, 0.02);
  expect(Math.abs(body.rotation.y)).toBeLessThan(0.01);
});

test.each(DIMENSIONS)('a loaded crutch that drags its foot turns as the exact solver has it, in %iD', (dimensions) => {
  const { v, ball, turned, angleOf, grounded } = kit(dimensions);
  const random = seeded(5);
  for (let trial = 0; trial < 12; trial++) {
    // Friction lifts such a foot by up to eight times itself, so its bound cannot be found by plain iteration.
    const [lean, friction, speed, mass] = [
      0.15 + 0.6 * random(),
      0.3 + 0.9 * random(),
      2 + 3 * random(),
      3 * 30 ** random(),
    ];
    const [fast, exact] = ['fast', 'exact'].map((solver) => {
      const world = grounded({ solver }, { friction });
      const along = (way) => v(way * Math.sin(lean), 0.03 + way * Math.cos(lean));
      const shape = { type: 'capsule', radius: 0.03, height: 1.06 };
      const crutch = world.add({
        shape,
        ...turned(-lean),
        position: along(0.5),
        mass: 1,
        friction,
        velocity: v(speed),
      });
      const load = world.add({ shape: ball(0.1), position: along(1), mass, velocity: v(speed) });
      world.addJoint({
        type: 'hinge',
        a: crutch,
        b: load,
        anchor: along(1),
        ...(dimensions === 3 && { axis: v(0, 0, 1) }),
      });
      run(world, 0.15);
      return angleOf(crutch) + lean;
    });
    expectWithin(fast, exact, 0.03);
  }
});
