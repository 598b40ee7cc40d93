import { describe, expect, test } from 'vitest';
import { quat, vec3 } from '../../../src/3d.ts';
import { DIMENSIONS, distance, G, kit, run, size, totalEnergy } from '../../support/fixture.ts';
import { expectNear, expectWithin } from '../../support/near.ts';

/** The mean time between the moments at which a reading rises through zero. */
function period(world, seconds, reading, afterEach) {
  const crossings = [];
  let last = reading();
  run(world, seconds, () => {
    const now = reading();
    if (last < 0 && now >= 0) crossings.push(world.time - (world.timeStep * now) / (now - last));
    last = now;
    afterEach?.();
  });
  return (crossings.at(-1) - crossings[0]) / (crossings.length - 1);
}

describe.each(DIMENSIONS)('joints in %iD', (dimensions) => {
  const { World, v, ball, box, spin, aboutZ, angleOf, turned, weightless, grounded } = kit(dimensions);
  const hinge = (anchor, rest) => ({ type: 'hinge', anchor, ...(dimensions === 3 && { axis: v(0, 0, 1) }), ...rest });
  const rod = (anchorA, b, rest) => ({ type: 'distance', anchorA, anchorB: b.position, b, ...rest });
  /** A bar of 2 m and 3 kg with its left end at the origin, and its inertia about that end. */
  const bar = (world) => world.add({ shape: box(2, 0.2, 0.2), mass: 3, position: v(1) });
  const BAR_INERTIA = (3 * (4 + 0.04)) / 12 + 3;

  test('a rod carries the weight that hangs on it, and breaks once if that is too much', () => {
    const world = new World();
    const body = world.add({ shape: ball(0.1), mass: 2, position: v(0, -1) });
    const joint = world.addJoint(rod(v(), body));
    const broken = [];
    world.on('jointBreak', (event) => broken.push(event.joint));
    run(world, 1);
    expectWithin(joint.force.y, 2 * G, 0.01);
    joint.breakForce = 15;
    run(world, 1);
    expect(broken).toHaveLength(1);
    expect(broken[0]).toBe(joint);
    expect([joint.removed, world.joints.length]).toEqual([true, 0]);
    expect(body.position.y).toBeLessThan(-5);
  });

  test.each([
    ['rod', (b) => rod(v(), b)],
    ['hinge', (b) => hinge(v(), { b })],
  ])('a pendulum on a %s keeps its period and its amplitude for a minute', (_, jointOn) => {
    const world = new World();
    const bob = world.add({ shape: ball(0.05), position: v(0.5, -Math.sqrt(0.75)) });
    world.addJoint(jointOn(bob));
    let amplitude = 0;
    const measured = period(
      world,
      60,
      () => bob.position.x,
      () => {
        if (world.time > 57) amplitude = Math.max(amplitude, Math.asin(bob.position.x));
      },
    );
    expectWithin(measured, 2.041, 0.005);
    expectNear((amplitude * 180) / Math.PI, 30, 1);
  });

  test.each([0, 30])('a chain of light links holds a heavy ball, swung from %i°', (degrees) => {
    const world = new World({ sleep: false });
    const angle = (degrees * Math.PI) / 180;
    const at = (along) => v(along * Math.sin(angle), -along * Math.cos(angle));
    const links = Array.from({ length: 20 }, (_, i) =>
      world.add({ shape: box(0.05, 0.25, 0.05), mass: 0.1, position: at(0.25 * i + 0.125), ...turned(angle) }),
    );
    const bodies = [...links, world.add({ shape: ball(0.2), mass: 100, position: at(5), mask: 0 })];
    const pivot = (anchor) => (dimensions === 2 ? hinge(anchor) : { type: 'ball', anchor });
    const joints = bodies.map((b, i) => world.addJoint({ ...pivot(at(0.25 * i)), a: bodies[i - 1], b }));
    const start = totalEnergy(world);
    run(world, 10, () => expectWithin(size(bodies[20].position), 5, 0.01));
    expectNear(totalEnergy(world), start, 0.03 * 100 * G * 5 * (1 - Math.cos(Math.PI / 6)));
    if (degrees === 0) expectWithin(joints[0].force.y, 102 * G, 0.02);
  });

  test('so does a chain of rods between beads', () => {
    const world = new World();
    const beads = Array.from({ length: 20 }, (_, i) =>
      world.add({
        shape: ball(0.02),
        mass: i < 19 ? 0.1 : 100,
        position: v(0.125 * (i + 1), -Math.sqrt(3) * 0.125 * (i + 1)),
      }),
    );
    beads.forEach((b, i) => void world.addJoint({ ...rod(beads[i - 1]?.position ?? v(), b), a: beads[i - 1] }));
    run(world, 8, () => expectWithin(size(beads[19].position), 5, 0.01));
  });

  test('a slow motor does not fall asleep', () => {
    const world = weightless();
    const joint = world.addJoint(
      hinge(v(), { b: world.add({ shape: ball(0.5) }), motor: { speed: 0.03, maxForce: 100 } }),
    );
    run(world, 5);
    expectWithin(joint.angle, 0.15, 0.001);
  });

  test('an undamped spring keeps its frequency and its amplitude', () => {
    const world = weightless();
    const [a, b] = [1, 3].map((mass, i) => world.add({ shape: ball(0.1), mass, position: v(1.2 * i) }));
    const joint = world.addJoint({ ...rod(a.position, b), a, length: 1, spring: { frequency: 2 } });
    let longest = 0;
    const measured = period(
      world,
      10,
      () => joint.currentLength - 1,
      () => {
        if (world.time > 9) longest = Math.max(longest, joint.currentLength);
      },
    );
    expectWithin(measured, 0.5, 0.002);
    expectNear(longest, 1.2, 0.004);
  });

  test.each([100, 1e5, 1e9])('a damped spring of %f N/m stretches by Hooke’s law', (stiffness) => {
    const world = new World();
    const body = world.add({ shape: ball(0.1), mass: 2, position: v(0, -1) });
    const joint = world.addJoint(rod(v(), body, { spring: { stiffness, damping: 30 } }));
    run(world, 4);
    expectNear(joint.currentLength, 1 + (2 * G) / stiffness, 0.001);
  });

  test('a rope lets a body fall until it is taut', () => {
    const world = new World();
    const body = world.add({ shape: ball(0.1), position: v(0, -1) });
    const joint = world.addJoint(rod(v(), body, { limits: { min: 0, max: 3 } }));
    run(world, 0.5);
    expectNear(joint.currentLength, 1 + G / 8, 1e-4);
    run(world, 2, () => expect(joint.currentLength).toBeLessThan(3.002));
    expectNear(joint.currentLength, 3, 0.002);
  });

  test('a hinge stops at its limit, with the torque that holds the bar there', () => {
    const world = new World();
    const joint = world.addJoint(hinge(v(), { b: bar(world), limits: { min: -0.5, max: 0.2 } }));
    run(world, 3, () => expect(joint.angle).toBeGreaterThan(-0.52));
    expectNear(joint.angle, -0.5, 0.003);
    expectWithin(aboutZ(joint.torque), 3 * G * Math.cos(0.5), 0.01);
    expectWithin(joint.force.y, 3 * G, 0.01);
  });

  test('a hinge with limits counts no turn too many when it ends a step far faster than it began', () => {
    const world = weightless();
    const wheel = world.add({ shape: ball(1), mass: 1, inertia: dimensions === 2 ? 1 : [1, 0, 0, 0, 1, 0, 0, 0, 1] });
    const joint = world.addJoint(hinge(v(), { b: wheel, limits: { min: 0, max: 5 } }));
    wheel.applyTorque(spin((2 * 4) / world.timeStep ** 2));
    world.step();
    expectWithin(joint.angle, 4, 0.02);
  });

  test.each([{ limits: { min: 0, max: 2 } }, { spring: { stiffness: 1 } }])(
    'a limb that lay bent at any bearing is straight once both its bodies are placed so: %j',
    (setting) => {
      for (let bearing = 0; bearing < 6.3; bearing += 0.3) {
        const world = weightless();
        const [a, b] = [0, 1].map(() => world.add({ shape: ball(0.1), ...turned(bearing) }));
        const knee = world.addJoint(hinge(v(), { a, b, ...setting }));
        Object.assign(b, turned(bearing + 1.5));
        world.step();
        for (const body of [a, b]) Object.assign(body, { ...turned(0), angularVelocity: spin(0) });
        run(world, 0.1);
        expectNear(knee.angle, 0, 1e-6);
      }
    },
  );

  test('a hinge’s motor speeds up at its torque, holds its speed, and counts whole turns', () => {
    const world = weightless();
    const body = bar(world);
    const joint = world.addJoint(hinge(v(), { b: body, motor: { speed: 4, maxForce: 8 } }));
    const acceleration = 8 / BAR_INERTIA;
    run(world, 1);
    expectWithin(aboutZ(body.angularVelocity), acceleration, 0.005);
    run(world, 9);
    expectWithin(aboutZ(body.angularVelocity), 4, 0.001);
    expectWithin(joint.angle, 4 * 10 - (4 * 4) / (2 * acceleration), 0.002);
  });

  test.each([
    [{ stiffness: 50, target: 0.3 }, 2 * Math.PI * Math.sqrt(BAR_INERTIA / 50)],
    [{ frequency: 1.5, target: 0.3 }, 1 / 1.5],
  ])('a hinge’s spring %o swings about its target', (spring, expected) => {
    const world = weightless();
    const joint = world.addJoint(hinge(v(), { b: bar(world), spring }));
    expectWithin(
      period(world, 8, () => joint.angle - 0.3),
      expected,
      0.005,
    );
  });

  test('a slider runs down its axis, stops at its limit, and is driven back by its motor', () => {
    const world = new World({ sleep: false });
    const body = world.add({ shape: box(1), mass: 2, position: v(0.3, 0.4) });
    const joint = world.addJoint({ type: 'slider', b: body, anchor: v(), axis: v(3, -4), limits: { min: -9, max: 2 } });
    run(world, 0.5);
    expectWithin(joint.translation, (0.8 * G) / 8, 0.01);
    run(world, 1.5);
    expectNear(joint.translation, 2, 0.002);
    expectNear(angleOf(body), 0, 0.002);
    joint.motor = { speed: -100, maxForce: 20 };
    run(world, 1);
    expectWithin(size(body.velocity), 10 - 0.8 * G, 0.01);
    Object.assign(joint, { motor: null, spring: { stiffness: 40, damping: 15 } });
    run(world, 5);
    expectNear(joint.translation, (2 * 0.8 * G) / 40, 0.005);
  });

  test('welded bodies move as one, and keep their momentum', () => {
    const world = weightless();
    const [a, b] = [0, 1].map((x) => world.add({ shape: box(1), mass: 1, position: v(x) }));
    world.addJoint({ type: 'weld', a, b, anchor: v(0.5) });
    b.applyImpulse(v(0, 1));
    run(world, 5);
    expectNear(distance(a.toLocal(b.position), v(1)), 0, 1e-4);
    expectWithin(aboutZ(a.angularVelocity), 0.5 / (2 / 6 + 0.5), 0.005);
    expectWithin(world.momentum().linear.y, 1, 1e-4);
  });

  test('a car sinks on its springs and drives at its wheels’ speed', () => {
    const world = grounded({}, { friction: 1 });
    const chassis = world.add({ shape: box(3, 0.4, 1.4), mass: 400, position: v(0, 1) });
    const places = [-1, 1].flatMap((x) => (dimensions === 2 ? [0] : [-1, 1]).map((z) => v(x, 0.4, z)));
    const joints = places.map((anchor) => {
      const b = world.add({ shape: ball(0.4), mass: 15, position: anchor, friction: 1 });
      const axle = dimensions === 3 ? { axle: v(0, 0, 1) } : {};
      return world.addJoint({
        type: 'wheel',
        a: chassis,
        b,
        anchor,
        axis: v(0, 1),
        ...axle,
        spring: { stiffness: 15_000, damping: 1500 },
      });
    });
    run(world, 3);
    expectWithin(joints[0].translation, (400 * G) / places.length / 15_000, 0.01);
    for (const joint of joints) joint.motor = { speed: -20, maxForce: 200 };
    run(world, 6);
    expectWithin(chassis.velocity.x, 8, 0.005);
    if (dimensions === 2) return;
    for (const joint of joints) joint.motor = { speed: -4, maxForce: 200 };
    for (const joint of joints.slice(2)) joint.steer = 0.2;
    run(world, 5);
    expectWithin(chassis.angularVelocity.y, (size(chassis.velocity) * Math.tan(0.2)) / 2, 0.35);
  });

  test('a drag joint brings a body to its target, with no more than its force', () => {
    const world = weightless();
    const body = world.add({ shape: box(1), mass: 2 });
    const joint = world.addJoint({ type: 'drag', b: body, anchor: v(), maxForce: 10 });
    joint.target = v(100);
    run(world, 1);
    expectWithin(body.velocity.x, 5, 0.001);
    Object.assign(joint, { target: v(3, 2), maxForce: null });
    run(world, 1);
    expectNear(distance(body.position, v(3, 2)), 0, 1e-3);
  });

  test('joined bodies collide only if asked to, and sleep and wake together', () => {
    const world = grounded();
    const [a, b] = [0, 0.5].map((x) => world.add({ shape: box(1), position: v(x, 0.5) }));
    const joint = world.addJoint({ ...rod(a.position, b), a, limits: { max: 5 } });
    run(world, 2);
    expect([a.sleeping, b.sleeping]).toEqual([true, true]);
    expectNear(joint.currentLength, 0.5, 1e-3);
    joint.collide = true;
    run(world, 2);
    expectNear(joint.currentLength, 1, 0.01);
    a.wake();
    expect(b.sleeping).toBe(false);
    world.remove(a);
    expect([joint.removed, world.joints.length]).toEqual([true, 0]);
  });

  test('a kinematic body takes along what hangs asleep on it', () => {
    const world = new World();
    const hook = world.add({ type: 'kinematic', shape: ball(0.1) });
    const load = world.add({ shape: ball(0.1), position: v(0, -1) });
    world.addJoint({ ...rod(v(), load), a: hook });
    run(world, 1);
    expect(load.sleeping).toBe(true);
    hook.velocity = v(0, 1);
    run(world, 2);
    expectNear(load.position.y, 1, 0.002);
  });

  test('a bent joint is made again from its definition', () => {
    const world = weightless();
    const body = bar(world);
    const joint = world.addJoint(hinge(v(), { b: body, motor: { speed: 3, maxForce: 1000 } }));
    run(world, 3);
    const again = weightless();
    const copy = again.addJoint({ ...JSON.parse(JSON.stringify(joint.definition)), b: again.add(body.definition) });
    expectNear(copy.angle, joint.angle, 1e-9);
    expect(copy.angle).toBeGreaterThan(8);
    expectNear(distance(copy.anchorB, v()), 0, 1e-3);
  });

  test('bad joints are refused, and the world stays as it was', () => {
    const world = new World();
    const [a, b, gone] = [0, 1, 2].map((x) => world.add({ shape: ball(0.1), position: v(x) }));
    world.remove(gone);
    const refused = (rest) => expect(() => world.addJoint(hinge(v(), { a, b, ...rest })));
    refused({ b: new World().add({ shape: ball(1) }) }).toThrow(/joint\.b must be a body of this world/);
    refused({ a: gone }).toThrow(/joint\.a .* was removed/);
    refused({ a: b }).toThrow(/must be two bodies/);
    refused({ limits: { min: 1, max: -1 } }).toThrow(/joint\.limits\.min must be at most .* Swap them/);
    refused({ spring: { stiffness: 1, frequency: 1 } }).toThrow(/unknown key "stiffness"/);
    refused({ anchor: undefined }).toThrow(/joint\.anchor must be given/);
    refused({ type: 'hing' }).toThrow(/joint\.type must be one of 'hinge'/);
    expect(world.joints).toHaveLength(0);
    const weld = world.addJoint({ type: 'weld', a, b, anchor: v() });
    expect(() => Object.assign(weld, { motor: { speed: 1, maxForce: 1 } })).toThrow(
      /joint\.motor cannot be set on a weld/,
    );
    b.angularVelocity = spin(1);
    world.step();
  });
});

describe('joints that only 3D has', () => {
  const { World, v, box, weightless } = kit(3);

  test('a ball joint keeps within its cone and its twist', () => {
    const world = new World();
    const limb = world.add({ shape: box(1, 0.2, 0.2), position: v(0.5), angularVelocity: v(6, 2, 0) });
    const joint = world.addJoint({
      type: 'ball',
      b: limb,
      anchor: v(),
      axis: v(1),
      swing: 0.6,
      twist: { min: -0.2, max: 0.4 },
    });
    let twisted = 0;
    run(world, 5, () => {
      expect(vec3.angleBetween(limb.position, v(1))).toBeLessThan(0.62);
      expect(joint.angle).toBeGreaterThan(-0.22);
      twisted = Math.max(twisted, joint.angle);
    });
    expectNear(twisted, 0.4, 0.02);
    expectNear(vec3.angleBetween(limb.position, v(1)), 0.6, 0.01);
  });

  test('a door stays on its upright hinge, and keeps turning', () => {
    const world = new World();
    const door = world.add({
      shape: box(1, 2, 0.05),
      position: v(0.5),
      velocity: v(0, 0, -1),
      angularVelocity: v(0, 2),
    });
    const joint = world.addJoint({ type: 'hinge', b: door, anchor: v(), axis: v(0, 1) });
    run(world, 10, () => expectNear(door.position.y, 0, 0.002));
    expectWithin(joint.angle, 20, 0.01);
    expect(quat.angleBetween(door.rotation, quat.fromAxisAngle(v(0, 1), joint.angle))).toBeLessThan(0.003);
  });

  test.each([0.1, 1, 100])('a chain of hinges with a load of %f kg, let go level, stays in its plane', (load) => {
    const world = new World();
    const masses = [...new Array(10).fill(0.1), load];
    const links = masses.map((mass, i) =>
      world.add({ shape: box(0.25, 0.05, 0.05), mass, position: v(0.25 * i + 0.125), mask: 0 }),
    );
    links.forEach(
      (b, i) => void world.addJoint({ type: 'hinge', a: links[i - 1], b, anchor: v(0.25 * i), axis: v(0, 0, 1) }),
    );
    run(world, 4, () => {
      expectNear(links[10].position.z, 0, 1e-4);
      expect(size(links[10].position)).toBeLessThan(2.625 * 1.02);
    });
  });

  test('a hinged pair that tumbles freely keeps its angular momentum', () => {
    const world = weightless();
    const a = world.add({ shape: box(1, 0.3, 0.5), angularVelocity: v(1, 2, 3) });
    world.addJoint({
      type: 'hinge',
      a,
      b: world.add({ shape: box(1, 0.4, 0.2), position: v(1.2) }),
      anchor: v(0.6),
      axis: v(0, 1, 1),
    });
    const start = world.momentum().angular;
    run(world, 10);
    expect(distance(world.momentum().angular, start) / size(start)).toBeLessThan(0.03);
  });
});
