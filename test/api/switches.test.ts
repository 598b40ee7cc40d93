import { describe, expect, test } from 'vitest';
import { loadScene, saveScene } from '../../src/scene/index.ts';
import { fromAnotherRelease } from '../snapshot/tamper.ts';
import { distance, G, kit, run } from '../support/fixture.ts';
import { SETUPS } from '../support/menagerie.ts';
import { expectNear, expectWithin } from '../support/near.ts';
import { checkInvariants } from '../survival/invariants.ts';

describe.each(SETUPS)('in $dimensions D under the $solver solver', ({ dimensions, solver }) => {
  const { World, v, ball, box, spin, aboutZ, grounded, weightless } = kit(dimensions);
  function listen(world, ...names) {
    const heard = [];
    for (const name of names) world.on(name, (event) => heard.push(`${name} ${(event.sensor ?? event.a).name}`));
    return heard;
  }

  test('a disabled body keeps its state, also in snapshots and scenes, and goes on from there', () => {
    const world = new World({ solver });
    const body = world.add({ shape: box(1), velocity: v(3), angularVelocity: spin(2) });
    body.enabled = false;
    body.applyForce(v(100));
    run(world, 0.5);
    expect([body.position, body.velocity, body.angularVelocity]).toEqual([v(), v(3), spin(2)]);
    expect([body.type, world.stats.awake, world.debugLines().vertices.length]).toEqual(['dynamic', 0, 0]);
    body.velocity = v(4);
    for (const each of [World.fromSnapshot(world.snapshot()), loadScene(saveScene(world)), world]) {
      expect(each.bodies[0].enabled).toBe(false);
      each.bodies[0].enabled = true;
      run(each, 1);
      expect(distance(each.bodies[0].position, v(4, -G / 2))).toBeLessThan(0.03);
    }
  });

  test.each(['static', 'kinematic', 'dynamic'])('a disabled %s body is not touched, sensed or found', (type) => {
    const world = grounded({ solver });
    const table = world.add({ name: 'table', type, shape: box(1), position: v(0, 0.5) });
    const top = world.add({ shape: box(1), position: v(0, 1.5) });
    world.add({ name: 'eye', type: 'kinematic', sensor: true, shape: ball(0.1), position: v(0, 0.5) });
    run(world, 1.5);
    const heard = listen(world, 'sensorExit', 'contactEnd');
    table.enabled = false;
    expect([world.bodiesAt(v(0, 0.2)), world.castRay({ origin: v(-5, 0.2), direction: v(1) })]).toEqual([[], null]);
    run(world, 1);
    expectNear(top.position.y, 0.5, 0.01);
    expect(heard).toEqual(expect.arrayContaining(['sensorExit eye', 'contactEnd table']));
    checkInvariants(world);
    table.position = v(5, 0.5);
    table.enabled = true;
    expect(world.bodiesAt(v(5, 0.2)).length).toBe(1);
  });

  test('a disabled plane lets things fall, and a disabled character stays put', () => {
    const world = grounded({ solver });
    const body = world.add({ shape: ball(0.5), position: v(0, 0.5) });
    const character = world.addCharacter({ radius: 0.3, height: 2, position: v(3, 1) });
    run(world, 1);
    world.bodies[0].enabled = character.body.enabled = false;
    run(world, 1);
    expectNear(body.position.y, 0.5 - G / 2, 0.03);
    expect(character.move(v(1)).moved).toEqual(v());
  });

  test('the joints of a disabled body hold nothing until it is enabled', () => {
    const world = new World({ solver, gravity: v() });
    const a = world.add({ shape: ball(0.1), mass: 1 });
    const b = world.add({ shape: ball(0.1), mass: 1, position: v(1), velocity: v(1) });
    world.addJoint({ type: 'distance', a, b, anchorA: v(), anchorB: v(1) });
    a.enabled = false;
    run(world, 0.5);
    expectNear(b.position.x, 1.5, 1e-5);
    b.position = v(1);
    a.enabled = true;
    run(world, 0.5);
    expectNear(a.velocity.x, 0.5, 1e-3);
  });

  test('a sensor with detectSensors reports sensors, and they do not report it', () => {
    const world = weightless({ solver });
    const heard = listen(world, 'sensorEnter', 'sensorExit');
    const [, blind] = [true, false].map((detectSensors) =>
      world.add({ name: `${detectSensors}`, sensor: true, detectSensors, shape: ball(1) }),
    );
    world.step();
    expect(heard.splice(0)).toEqual(['sensorEnter true']);
    blind.detectSensors = true;
    world.step();
    heard.length = 0;
    blind.position = v(9);
    world.step();
    expect(heard.sort()).toEqual(['sensorExit false', 'sensorExit true']);
  });

  test('a bumper returns a ball faster by its restitution, and momentum is kept', () => {
    for (const shape of [ball(0.5), box(1)]) {
      const world = weightless({ solver });
      const a = world.add({ shape, mass: 1, velocity: v(4) });
      const b = world.add({ shape: ball(0.5), mass: 3, position: v(2), restitution: 1.5 });
      run(world, 1);
      expectWithin(b.velocity.x - a.velocity.x, 1.5 * 4, 0.005);
      expectWithin(a.velocity.x + 3 * b.velocity.x, 4, 1e-5);
    }
  });

  test('a bumper also throws back a door on its hinge', () => {
    const world = weightless({ solver });
    const b = world.add({ shape: box(2, 0.1, 0.1), position: v(1), velocity: v(0, 1), angularVelocity: spin(1) });
    world.addJoint({ type: 'hinge', b, anchor: v(), ...(dimensions === 3 && { axis: v(0, 0, 1) }) });
    world.add({ type: 'static', shape: ball(0.1), position: v(1.5, 0.4), restitution: 1.5, friction: 0 });
    run(world, 0.5);
    expectWithin(aboutZ(b.angularVelocity), -1.5, 0.01);
  });

  test('what is set down on a bumper stays there', () => {
    const world = grounded({ solver }, { restitution: 2 });
    const bodies = [ball(0.5), box(1)].map((shape, i) => world.add({ shape, position: v(3 * i, 0.5) }));
    run(world, 2);
    expect(bodies.map((body) => body.sleeping)).toEqual([true, true]);
  });

  test('a body that is locked along x stands on a frictionless slope, and falls straight down', () => {
    const world = new World({ solver });
    world.add({ type: 'static', shape: { type: 'plane', normal: v(-0.6, 0.8) }, friction: 0 });
    const body = world.add({ shape: ball(0.4), position: v(0, 3), velocity: v(5), lockPosition: { x: true } });
    run(world, 0.5);
    expectNear(body.position.y, 3 - G / 8, 0.015);
    run(world, 2, () => expect([body.position.x, body.velocity.x]).toEqual([0, 0]));
    expectNear(body.position.y, 0.4 / 0.8, 0.005);
    expect([body.sleeping, world.joints]).toEqual([true, []]);
    body.lockPosition = false;
    run(world, 1);
    expectWithin(body.velocity.x, -G * 0.6 * 0.8, 0.02);
  });

  test('a locked body takes a blow by turning, with the angular momentum about it kept', () => {
    const world = weightless({ solver });
    const bar = world.add({ shape: box(0.2, 4, 1), mass: 1, lockPosition: true, friction: 0 });
    const body = world.add({ shape: ball(0.2), mass: 1, position: v(-1, 1), velocity: v(2) });
    run(world, 0.4);
    // A plastic blow at an arm of 1 m.
    expectWithin(aboutZ(bar.angularVelocity), -2 / (1 + (16 + 0.04) / 12), 0.03);
    expectWithin(body.velocity.x, 2 / (1 + (16 + 0.04) / 12), 0.03);
    expect(bar.position).toEqual(v());
  });

  test('a lock follows an assigned position, and is kept by snapshots and scenes', () => {
    const world = new World({ solver });
    const body = world.add({ shape: box(1), lockPosition: { y: true }, velocity: v(1) });
    body.position = v(0, 7);
    const bytes = world.snapshot();
    const copies = [
      World.fromSnapshot(bytes),
      World.fromSnapshot(fromAnotherRelease(bytes)),
      loadScene(saveScene(world)),
    ];
    for (const each of [world, ...copies]) {
      run(each, 1);
      expect(each.bodies[0].position.y).toBe(7);
      expectNear(each.bodies[0].position.x, 1, 1e-5);
    }
    expect(copies[0].hash()).toBe(world.hash());
  });

  test('volume is that of the solid shapes', () => {
    const shape = [box(2), { ...ball(1), offset: v(3) }, { ...ball(9), sensor: true }];
    const { volume } = weightless({ solver }).add({ shape, mass: 1 });
    expectWithin(volume, dimensions === 2 ? 4 + Math.PI : 8 + (4 * Math.PI) / 3, 1e-12);
  });

  test.each([3, 90])('a pair filter is asked once for each meeting, and lets a ball at %i m/s through', (speed) => {
    const world = weightless({ solver });
    const shape = [-0.01, 0.01].map((x) => ({ ...box(0.1, 4, 4), offset: v(x) }));
    world.add({ name: 'wall', type: 'static', shape, position: v(2) });
    const body = world.add({ name: 'ball', shape: ball(0.2), velocity: v(speed), restitution: 1 });
    const asked = [];
    world.addPairFilter((a, b) => asked.push(`${a.name} ${b.name}`) > 1);
    const heard = listen(world, 'contactBegin', 'sensorEnter');
    run(world, 2);
    expectWithin(body.position.x, 2 * speed, 1e-6);
    expect([asked, heard]).toEqual([['wall ball'], []]);
    body.velocity = v(-speed);
    run(world, 2);
    expectWithin(body.velocity.x, speed, 0.01);
    expect(asked.length).toBe(2);
  });

  test('a new filter is asked about what already touches, and its answers roll back', () => {
    const world = grounded({ solver });
    const [low, high] = [0.5, 1.5].map((y) => world.add({ shape: box(1), position: v(0, y) }));
    run(world, 1.5);
    const filter = (a, b) => a.id !== low.id || b.id !== high.id;
    const remove = world.addPairFilter(filter);
    run(world, 0.2);
    const copy = World.fromSnapshot(world.snapshot());
    copy.addPairFilter(filter);
    remove();
    for (const each of [world, copy]) run(each, 1);
    expectNear(high.position.y, 0.5, 0.01);
    expect(copy.hash()).toBe(world.hash());
    checkInvariants(world);
  });

  test('a filter that fails is reported after a whole step, and its changes wait for that', () => {
    const world = grounded({ solver });
    const body = world.add({ shape: box(1), position: v(0, 0.5) });
    expect(() => world.addPairFilter(1)).toThrow(/filter must be a function/);
    world.addPairFilter((_, b) => world.remove(b));
    expect(() => world.step()).toThrow(/pair filter's result must be true or false/);
    expect([body.removed, world.time]).toEqual([true, 1 / 60]);
    checkInvariants(world);
  });
});
