import { describe, expect, test } from 'vitest';
import { distance, G, kit, run, size } from '../support/fixture.ts';
import { SETUPS } from '../support/menagerie.ts';
import { expectNear, expectWithin } from '../support/near.ts';

const expectAt = (actual, expected, tolerance = 1e-9) => expectNear(distance(actual, expected), 0, tolerance);

describe.each(SETUPS)('$dimensions D, $solver', ({ dimensions, solver }) => {
  const { World, v, ball, box, turned, spin, aboutZ, angleOf, grounded, weightless } = kit(dimensions);
  const flat = dimensions === 2;
  const alone = (definition, options) => {
    const world = weightless({ solver, ...options });
    return { world, body: world.add({ shape: box(1), ...definition }) };
  };
  const momentOf = (body) => (flat ? body.inertia : body.inertia[8]);
  const inertia = (moment) => (flat ? moment : [moment, 0, 0, 0, moment, 0, 0, 0, moment]);

  const SETTINGS = {
    type: ['dynamic', 'kinematic'],
    name: [null, 'crate'],
    position: [v(), v(1, 2, 3)],
    velocity: [v(), v(1, 2, 3)],
    angularVelocity: [spin(0), spin(2)],
    density: [1, 3],
    mass: [1, 5],
    localCenterOfMass: [v(), v(0.25)],
    friction: [0.5, 0.9],
    restitution: [0, 0.4],
    rollingResistance: [0, 0.1],
    spinResistance: [0, 0.1],
    material: [null, 'ice'],
    surfaceVelocity: [null, v(2)],
    linearDamping: [0, 2],
    angularDamping: [0, 2],
    gravityScale: [1, -1],
    acceleration: [v(), v(0, 3)],
    lockRotation: [false, true],
    bullet: [false, true],
    sensor: [false, true],
    category: [1, 0x80000000],
    mask: [0xffffffff, 6],
    oneWay: [null, v(0, 1)],
    ...(flat ? { angle: [0, 0.3] } : { rotation: [turned(0).rotation, turned(0.3).rotation] }),
  };

  test('each field has its default, can be given or assigned, and counts in the hash', () => {
    for (const [key, [initial, other]] of Object.entries(SETTINGS)) {
      const { world, body } = alone();
      const hash = world.hash();
      expect(body[key], key).toEqual(initial);
      body[key] = other;
      expect(body[key], key).toEqual(other);
      expect(world.hash(), key).not.toBe(hash);
      expect(alone({ [key]: other }).body[key], key).toEqual(other);
      expect(World.fromSnapshot(world.snapshot()).bodies[0][key], key).toEqual(other);
      if (initial !== null) continue;
      body[key] = null;
      expect(body[key], key).toBeNull();
    }
  });

  test('assigning any field but the name wakes the body', () => {
    const { world, body } = alone();
    run(world, 1);
    const asleep = world.snapshot();
    for (const [key, [, other]] of Object.entries(SETTINGS)) {
      world.restore(asleep);
      expect(body.sleeping).toBe(true);
      body[key] = other;
      expect(body.sleeping, key).toBe(key === 'name');
    }
  });

  test('values are copied on the way in, and frozen on the way out, but userData is neither', () => {
    const [position, shape, userData] = [{ ...v(1), extra: true }, box(1), {}];
    const { world, body } = alone({ position, shape, userData });
    position.x = shape.width = 7;
    expect([body.position, body.shapes]).toEqual([v(1), [box(1)]]);
    expect(body.userData).toBe(userData);
    expect(Object.isFrozen(userData)).toBe(false);
    const { velocity, centerOfMass, bounds, force, shapes, renderPosition } = body;
    for (const read of [body.position, velocity, centerOfMass, bounds, bounds.min, force, shapes, shapes[0]])
      expect(Object.isFrozen(read)).toBe(true);
    for (const read of [renderPosition, world.bodies, world.gravity, world.stats, world.options])
      expect(Object.isFrozen(read)).toBe(true);
    for (const key of ['id', 'shapes', 'inverseMass', 'centerOfMass', 'bounds', 'force', 'sleeping', 'removed'])
      expect(() => Object.assign(body, { [key]: 1 }), key).toThrow(TypeError);
  });

  test('mass, centre and inertia add up over shapes, and the origin stays where it was put', () => {
    const shape = [box(1), { ...box(1), offset: v(2), density: 3 }, { ...ball(9), sensor: true }];
    const { body } = alone({ shape, position: v(1, 1), ...turned(Math.PI / 2) });
    expect([body.mass, body.inverseMass]).toEqual([4, 0.25]);
    expectAt(body.localCenterOfMass, v(1.5));
    expectAt(body.position, v(1, 1));
    expectAt(body.centerOfMass, v(1, 2.5));
    expectNear(momentOf(body), 4 / 6 + 1.5 ** 2 + 3 * 0.5 ** 2, 1e-12);
  });

  test('of mass and density, the one given last holds when the shapes change', () => {
    const { body } = alone({ mass: 6 });
    const volume = 2 ** dimensions;
    body.shape = box(2);
    expect([body.mass, body.density]).toEqual([6, 6 / volume]);
    body.density = 2;
    body.shape = [box(2), box(1)];
    expect(body.mass).toBe(2 * (volume + 1));
  });

  test('a given inertia holds until it is cleared', () => {
    const { body } = alone({ inertia: inertia(4) });
    body.applyAngularImpulse(spin(2));
    expect(aboutZ(body.angularVelocity)).toBe(0.5);
    body.inertia = null;
    expectNear(momentOf(body), 1 / 6, 1e-15);
  });

  test('moving the centre of mass leaves each point of the body where it is and moving as it did', () => {
    const { body } = alone({ velocity: v(1), angularVelocity: spin(2), position: v(3) });
    body.localCenterOfMass = v(0.5);
    expectAt(body.position, v(3));
    expectAt(body.velocityAt(v(3)), v(1));
    expectAt(body.velocity, v(1, 1));
  });

  test('a force and a torque last for one step', () => {
    const { world, body } = alone({ mass: 2, inertia: inertia(4) });
    body.applyForce(v(0, 3), v(2));
    body.applyForce(v(0, 1));
    body.applyTorque(spin(2));
    expect([body.force, body.torque]).toEqual([v(0, 4), spin(8)]);
    world.step(0.1);
    expectAt(body.lastAcceleration, v(0, 2), 1e-5);
    expect([body.force, body.torque]).toEqual([v(), spin(0)]);
    world.step(0.1);
    expectAt(body.velocity, v(0, 0.2), 1e-6);
    expectNear(aboutZ(body.angularVelocity), 0.2, 1e-6);
  });

  test('a local force turns with the body, and clearForces takes it back', () => {
    const { world, body } = alone({ position: v(5), ...turned(Math.PI / 2) });
    body.applyLocalForce(v(2), v(0, 1));
    expectAt(body.force, v(0, 2));
    expectNear(aboutZ(body.torque), -2, 1e-12);
    body.clearForces();
    world.step();
    expect(body.velocity).toEqual(v());
  });

  test('an impulse at a point changes both velocities at once', () => {
    const { body } = alone({ mass: 2 });
    body.applyImpulse(v(0, 4), v(0.5));
    expectAt(body.velocity, v(0, 2));
    expectNear(aboutZ(body.angularVelocity), 2 / (2 / 6), 1e-12);
    expectAt(body.velocityAt(v(-1 / 3)), v());
  });

  test('toWorld, toLocal and bounds follow the pose', () => {
    const { body } = alone({ shape: box(2, 1, 3), position: v(1, 2, 3), ...turned(Math.PI / 2) });
    expectAt(body.toWorld(v(1, 0, 1)), v(1, 3, 4));
    expectAt(body.toLocal(v(1, 3, 4)), v(1, 0, 1));
    expectAt(body.bounds.min, v(0.5, 1, 1.5));
    expectAt(body.bounds.max, v(1.5, 3, 4.5));
  });

  test('damping is exponential', () => {
    const { world, body } = alone({ velocity: v(9), angularVelocity: spin(9), linearDamping: 1, angularDamping: 2 });
    run(world, 1);
    expectWithin(body.velocity.x, 9 * Math.exp(-1), 0.005);
    expectWithin(aboutZ(body.angularVelocity), 9 * Math.exp(-2), 0.01);
  });

  test('gravityScale and acceleration add up', () => {
    const { world, body } = alone({ gravityScale: 0.5, acceleration: v(2, 1) }, { gravity: v(0, -G) });
    run(world, 1);
    expectAt(body.velocity, v(2, 1 - G / 2), 1e-4);
  });

  test('a body whose rotation is locked does not turn', () => {
    const { world, body } = alone({ lockRotation: true });
    body.applyImpulse(v(0, 1), v(0.5));
    body.applyTorque(spin(5));
    run(world, 0.2);
    expect(angleOf(body)).toBe(0);
    if (flat) return;
    body.lockRotation = { x: true, z: true };
    body.applyAngularImpulse(v(1, 1, 1));
    world.step();
    expectAt(body.angularVelocity, v(0, 6, 0), 1e-5);
  });

  test.runIf(flat)('an angle reads within half a turn', () => {
    const { body } = alone({ angle: 7 });
    expectNear(body.angle, 7 - 2 * Math.PI, 1e-14);
    body.angle = Math.PI;
    expect(body.angle).toBe(Math.PI);
    body.angle = -Math.PI;
    expectNear(body.angle, Math.PI, 1e-14);
  });

  test('a kinematic body moves at its velocity and yields to nothing', () => {
    const { world, body } = alone({ type: 'kinematic', velocity: v(1), angularVelocity: spin(0) });
    const heavy = world.add({ shape: ball(0.5), position: v(1.5), mass: 1000 });
    body.applyImpulse(v(0, 9));
    run(world, 1);
    expectAt(body.position, v(1));
    expect(body.inverseMass).toBe(0);
    expectNear(heavy.position.x, 2, 0.02);
  });

  test('moveTo takes a kinematic body there in one step, and any other at once', () => {
    const { world, body } = alone({ type: 'kinematic' });
    body.moveTo({ position: v(0.1), ...turned(0.2) });
    expect(body.position).toEqual(v());
    run(world, 0.1);
    expect([body.position, body.velocity]).toEqual([v(0.1), v()]);
    expectNear(angleOf(body), 0.2, 1e-15);
    body.type = 'dynamic';
    body.moveTo({ position: v(4) });
    expect(body.position).toEqual(v(4));
  });

  test('a body can be made static and dynamic again, and what lay on it follows', () => {
    const world = grounded({ solver });
    const shelf = world.add({ type: 'static', shape: box(1), position: v(0, 2) });
    const load = world.add({ shape: box(1), position: v(0, 3) });
    run(world, 1);
    expect(load.sleeping).toBe(true);
    shelf.type = 'dynamic';
    run(world, 2);
    expectNear(load.position.y, 1.5, 0.02);
    load.velocity = v(0, 5);
    load.type = 'static';
    expect(size(load.velocity)).toBe(0);
  });

  test('replacing the shapes of the ground wakes what lies on it', () => {
    const world = new World({ solver });
    const table = world.add({ type: 'static', shape: box(4, 2, 4) });
    const body = world.add({ shape: ball(0.5), position: v(0, 1.5) });
    run(world, 1);
    table.shape = box(4, 1, 4);
    run(world, 1.5);
    expectNear(body.position.y, 1, 0.01);
    body.shape = [box(0.5), { ...box(0.2), offset: v(0, 0.35) }];
    run(world, 1.5);
    expectNear(body.position.y, 0.75, 0.01);
  });

  test('wake wakes the whole island, and only that', () => {
    const world = grounded({ solver });
    const bodies = [v(0, 0.5), v(0, 1.5), v(5, 0.5)].map((position) => world.add({ shape: box(1), position }));
    run(world, 1.5);
    bodies[0].wake();
    expect(bodies.map((body) => body.sleeping)).toEqual([false, false, true]);
  });

  test('a removed body keeps its id, name and userData, and says clearly that the rest is gone', () => {
    const { world, body } = alone({ name: 'crate', userData: 5 });
    world.remove(body);
    world.remove(body);
    const successor = world.add({ shape: ball(1) });
    expect([body.id, body.name, body.userData, body.removed]).toEqual([1, 'crate', 5, true]);
    expect(world.body(1)).toBeUndefined();
    const uses = [
      ...Object.keys(SETTINGS).map((key) => () => Object.assign(body, { [key]: SETTINGS[key][1] })),
      () => body.position,
      () => body.mass,
      () => body.contacts(),
      () => body.applyForce(v(1)),
      () => body.wake(),
      () => body.on('sleep', () => {}),
      () => body.ignore(successor),
      () => successor.ignore(body),
      () => world.readTransforms(new Float32Array(7), [body]),
    ];
    for (const use of uses) expect(use).toThrow(/Body 1 \("crate"\) was removed/);
  });
});
