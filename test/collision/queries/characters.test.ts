import { describe, expect, test } from 'vitest';
import { radians } from '../../../src/3d.ts';
import { grounds } from '../../shapes/catalogue.ts';
import { oracle, randomShapes, randomTurn } from '../../shapes/oracle.ts';
import { DIMENSIONS, distance, G, kit, run, seeded } from '../../support/fixture.ts';
import { expectNear } from '../../support/near.ts';

/** It keeps a hundredth of its radius from what it stands on. */
const SKIN = 0.006;

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, box, grounded, turned } = kit(dimensions);
  const person = { radius: 0.3, height: 1.8, position: v(0, 0.9), stepHeight: 0.3, maxSlope: radians(45) };
  const block = (from, width, height, fields) => ({
    type: 'static',
    shape: box(width, height, 20),
    position: v(from + width / 2, height / 2),
    ...fields,
  });
  /** Rises from x = 1. */
  const ramp = (angle) => ({
    type: 'static',
    shape: { ...box(20, 2, 20), offset: v(10, -1) },
    position: v(1),
    ...turned(angle),
  });

  function setUp(bodies, definition, world = grounded()) {
    const added = bodies.map((body) => world.add(body));
    const character = world.addCharacter({ ...person, ...definition });
    const walk = (seconds, { x, y, z = 0 }, afterEach) => {
      const stop = world.on('beforeStep', ({ dt }) => character.move(v(x * dt, y * dt, z * dt)));
      run(world, seconds, afterEach);
      stop();
    };
    return { world, character, walk, added };
  }

  describe.each([0.2, 0.3, 0.5])('with a radius of %s', (radius) => {
    test.each([0.3, 2, 12])('at %s m/s it climbs a low step and stops at a high one', (speed) => {
      const { character, walk } = setUp([block(1, 9, 0.25), block(3, 7, 0.75)], { radius });
      walk(4 / speed, v(speed, -1));
      expectNear(character.position.x, 3 - radius, 2 * SKIN);
      expectNear(character.position.y, 1.15, SKIN);
      expect(character.grounded).toBe(true);
    });

    test('it walks up and down stairs without leaving the ground', () => {
      const stairs = [0, 1, 2, 3, 4].map((i) => block(1 + 0.3 * i, 9, 0.2 * (i + 1)));
      const { character, walk } = setUp(stairs, { radius });
      walk(2, v(2, -1), () => expect(character.grounded).toBe(true));
      expect(distance(character.position, v(4, 1.9))).toBeLessThan(0.02);
      walk(2, v(-2, 0), () => expect(character.grounded).toBe(true));
      expect(distance(character.position, v(0, 0.9))).toBeLessThan(0.02);
    });
  });

  test('it climbs a slope of 30°, stands still on it, and keeps to it going down', () => {
    const { character, walk } = setUp([ramp(radians(30))]);
    walk(3, v(2, -1));
    expectNear(character.position.x, 6, 0.01);
    expectNear(character.position.y, 5 * Math.tan(radians(30)) + 0.6 + 0.3 / Math.cos(radians(30)), 0.01);
    expectNear(character.groundNormal.x, -0.5, 1e-6);
    const { position } = character;
    walk(1, v(0, -5));
    expect(distance(character.position, position)).toBeLessThan(1e-6);
    walk(1, v(-6, 0), () => expect(character.grounded).toBe(true));
    expectNear(character.position.y, 0.9, SKIN);
  });

  test('it cannot climb a slope of 60°, and slides off it', () => {
    const { character, walk } = setUp([ramp(radians(60))]);
    walk(3, v(2, 0));
    expectNear(character.position.x, 1 - 0.3 * Math.tan(radians(30)), 0.01);
    expectNear(character.position.y, 0.9, SKIN);
    character.position = v(2, 4);
    walk(0.5, v(0, -3));
    expect(character.grounded).toBe(false);
    walk(2, v(0, -3));
    expectNear(character.position.y, 0.9, SKIN);
  });

  test('one long move does what many short ones do, and says what it hit', () => {
    const { character, added } = setUp([block(1, 9, 0.25), block(5, 0.01, 3)]);
    const { moved, hits } = character.move(v(30));
    expect(distance(moved, v(4.7, 0.25))).toBeLessThan(2 * SKIN);
    expect(hits.at(-1).body.id).toBe(added[1].id);
    expectNear(hits.at(-1).normal.x, -1, 1e-6);
  });

  test('it adds no gravity, jumps, and stops at a ceiling', () => {
    const { world, character } = setUp([block(-5, 10, 1, { position: v(0, 3.5) })]);
    character.move(v(0, 0.5));
    run(world, 0.5);
    expectNear(character.position.y, 1.4, SKIN);
    expect([character.grounded, character.groundNormal]).toEqual([false, null]);
    character.move(v(1, 5));
    expect(distance(character.position, v(1, 2.1))).toBeLessThan(SKIN);
  });

  test.each(Object.entries(grounds(dimensions)))('it crosses a %s at full speed', (_, shape) => {
    const { character, walk } = setUp([{ type: 'static', shape }], {}, new World());
    walk(3, v(3, -1, 1), () => expectNear(character.position.y, 0.9, SKIN));
    expect(distance(character.position, v(9, 0.9, 3))).toBeLessThan(SKIN);
  });

  describe.each(['fast', 'exact'])('under the %s solver', (solver) => {
    test.each([v(0, 2), v(0, -4), v(3, 1, 1)])('it rides a lift that moves at %o', (velocity) => {
      const lift = { type: 'kinematic', shape: box(2, 1, 2), position: v(0, -0.5), velocity };
      const { character, walk, added } = setUp([lift], {}, new World({ solver }));
      walk(2, v(0, -0.1), () => expect(character.grounded).toBe(true));
      const { x, y, z } = added[0].position;
      expect(distance(character.position, v(x, y + 1.4, z))).toBeLessThan(SKIN);
    });
  });

  test('it rides a platform that moveTo swings, and a conveyor, without being moved', () => {
    const { world, character, added } = setUp(
      [block(-2, 4, 1, { type: 'kinematic', position: v(0, -0.5) })],
      {},
      new World(),
    );
    world.on('beforeStep', () =>
      added[0].moveTo({ position: v(Math.sin(3 * world.time), Math.sin(5 * world.time) - 0.5) }),
    );
    run(world, 2);
    expect(distance(character.position, v(added[0].position.x, added[0].position.y + 1.4))).toBeLessThan(SKIN);
    const belt = setUp([], {}, grounded({}, { surfaceVelocity: v(2) }));
    run(belt.world, 1);
    expectNear(belt.character.position.x, 2, 1e-6);
  });

  test('a moving wall shoves it along', () => {
    const { world, character } = setUp([block(-2, 1, 3, { type: 'kinematic', velocity: v(2) })]);
    run(world, 2);
    expectNear(character.position.x, 3.3, SKIN);
  });

  test.each([
    [undefined, true],
    [400, true],
    [100, false],
  ])('with a maxForce of %s, its pushing a crate is %s', (maxForce, moves) => {
    // Friction holds the crate with 196 N.
    const { character, walk, added } = setUp([{ shape: box(1.5, 1, 1.5), position: v(1.5, 0.5), mass: 40 }], {
      maxForce,
    });
    walk(3, v(1, -1));
    expectNear(character.position.x, moves ? 3 : 0.45, moves ? 0.4 : 0.1);
    expectNear(added[0].position.x - character.position.x, 1.05, 0.05);
  });

  test('it jumps up through a one-way platform and lands on it', () => {
    const { character, walk } = setUp([block(-2, 4, 0.2, { position: v(0, 2.4), oneWay: v(0, 1) })]);
    walk(0.5, v(0, 3));
    walk(1, v(0, -3));
    expectNear(character.position.y, 0.9, SKIN);
    walk(1, v(0, 3));
    walk(1, v(0, -3));
    expectNear(character.position.y, 3.4, SKIN);
  });

  test('it passes what filters leave out, trips sensors, and is stopped by another character', () => {
    const walls = [{ category: 2 }, { mask: 2 }, { sensor: true }, {}].map((fields, i) => block(1 + i, 0.5, 3, fields));
    const { world, character, walk, added } = setUp(walls, { mask: 1 });
    const events = [];
    for (const name of ['sensorEnter', 'sensorExit']) world.on(name, ({ body }) => events.push([name, body.id]));
    character.body.ignore(added[3]);
    world.addCharacter({ ...person, position: v(7, 0.9) });
    walk(3, v(3, -1));
    expectNear(character.position.x, 6.4, SKIN);
    expect(events).toEqual([
      ['sensorEnter', character.body.id],
      ['sensorExit', character.body.id],
    ]);
  });

  describe.each(['fast', 'exact'])('under the %s solver', (solver) => {
    function amongSensors(sensors, ...others) {
      const bodies = [...sensors.map((fields) => ({ ...fields, sensor: true })), ...others];
      const { world, character } = setUp(bodies, {}, grounded({ solver }));
      const events = [];
      world.on('sensorEnter', ({ sensor }) => events.push(`in ${sensor.name}`));
      world.on('sensorExit', ({ sensor }) => events.push(`out ${sensor.name}`));
      const stepAfter = (...moves) => {
        for (const move of moves) character.move(move);
        world.step();
        return events.splice(0).join(', ');
      };
      return stepAfter;
    }
    const gate = (name, x, fields) => block(x, 0.1, 3, { name, ...fields });

    test('it trips each sensor that one move takes it across, once and in order', () => {
      const stepAfter = amongSensors([gate('far', 4), gate('near', 2), gate('deaf', 3, { mask: 2 }), gate('end', 6)]);
      expect(stepAfter(v(6))).toBe('in near, out near, in far, out far, in end');
      expect(stepAfter(v(2))).toBe('out end');
      expect(stepAfter(v(-2), v(-1))).toBe('in end, out end');
      expect(stepAfter()).toBe('');
    });

    test('it trips the sensors on its way over a hill, and not those on the straight line under it', () => {
      const spot = (name, y) => ({ type: 'static', name, shape: box(0.1), position: v(5, y) });
      const hill = { type: 'static', shape: box(8, 8, 20), position: v(5, -3.2), ...turned(Math.PI / 4) };
      const stepAfter = amongSensors([spot('top', 3.5), spot('buried', 1)], hill);
      expect(stepAfter(v(10))).toBe('in top, out top');
    });

    test('its weight bends a spring by m·g/k, and without a mass it has none', () => {
      const sags = [80, undefined].map((mass) => {
        const tray = { shape: box(2, 0.2, 2), position: v(0, -0.1), mass: 20, gravityScale: 0 };
        const { world, character, added } = setUp([tray], { mass }, new World({ solver }));
        const spring = { stiffness: 8000, damping: 800 };
        world.addJoint({ type: 'slider', b: added[0], anchor: v(0, -0.1), axis: v(0, 1), spring });
        run(world, 2);
        expect([character.grounded, character.definition.mass]).toEqual([true, mass]);
        return -0.1 - added[0].position.y;
      });
      expectNear(sags[0], (80 * G) / 8000, 1e-3);
      expectNear(sags[1], 0, 1e-6);
    });

    test('its weight does not fling a light body', () => {
      const crate = { shape: box(1), position: v(0, -0.5), mass: 0.1 };
      const { world, added } = setUp([crate], { mass: 80 }, new World({ solver }));
      run(world, 0.5);
      // A free fall, and at most that through the character's radius.
      expect(-added[0].velocity.y).toBeLessThan(0.5 * G + Math.sqrt(2 * G * 0.3) + 1e-3);
    });
  });

  test('its render position moves evenly at 144 Hz, also on a lift', () => {
    const lift = { type: 'kinematic', shape: box(20, 1, 20), position: v(0, -0.503), velocity: v(0, 1) };
    const { world, character } = setUp([lift], {}, new World());
    world.on('beforeStep', ({ dt }) => character.move(v(3 * dt, -dt)));
    world.advance(0.05);
    for (let frame = 0; frame < 50; frame++) {
      const { x, y, z } = character.renderPosition;
      world.advance(1 / 144);
      expect(distance(character.renderPosition, v(x + 3 / 144, y + 1 / 144, z))).toBeLessThan(1e-7);
      expect(character.body.renderPosition).toEqual(character.renderPosition);
    }
    expect(distance(character.velocity, v(3, 1))).toBeLessThan(1e-6);
  });

  test('moves that are made once a frame are drawn at once', () => {
    const { world, character } = setUp([]);
    for (let frame = 1; frame < 20; frame++) {
      character.move(v(0.02));
      world.advance(1 / 144);
      expectNear(character.renderPosition.x, 0.02 * frame, 1e-9);
    }
  });

  const slope = (degrees, side) => ({
    type: 'static',
    shape: { type: 'plane', normal: v(-side * Math.sin(radians(degrees)), Math.cos(radians(degrees))) },
  });

  test.each([
    [50, 50],
    [80, 55],
    [60, 90],
  ])('it stands in a V of %i° and %i°, and jumps out', (left, right) => {
    const { world, character } = setUp([slope(left, -1), slope(right, 1)], { position: v(-0.4, 5) }, new World());
    let [rise, jump] = [0, 0];
    world.on('beforeStep', ({ dt }) => {
      if (character.grounded) rise = jump;
      rise -= G * dt;
      character.move(v(0, rise * dt));
    });
    run(world, 2);
    expect([character.grounded, rise]).toEqual([true, -G / 60]);
    expect(distance(character.groundNormal, v(0, 1))).toBeLessThan(1e-6);
    const { y } = character.position;
    jump = 5;
    run(world, 0.5);
    expectNear(character.position.y - y, 25 / 2 / G, 0.05);
  });

  test('it slides on where one steep slope runs into another', () => {
    const { character, walk } = setUp([slope(70, 1), slope(50, 1)], { position: v(0, 3) }, new World());
    walk(3, v(0, -3), () => expect(character.grounded).toBe(false));
    expect(character.position.y).toBeLessThan(-1);
  });

  test.each(Object.entries(grounds(dimensions)))('a lift crushes it, but not through a %s', (_, shape) => {
    const lift = { type: 'kinematic', shape: box(4, 3, 4), position: v(0, 3.5), velocity: v(0, -1) };
    const { world, character, added } = setUp([{ type: 'static', shape }, lift], {}, new World());
    expect(character.crushed).toBe(false);
    run(world, 1.6, () => expect(character.position.y).toBeGreaterThan(0.9 - SKIN));
    expect(character.crushed).toBe(true);
    added[1].velocity = v(0, 2);
    run(world, 1);
    expect([character.crushed, character.grounded]).toEqual([false, true]);
  });

  test('a slanted lid squeezes it out sideways', () => {
    const lid = {
      type: 'kinematic',
      shape: { type: 'plane', normal: v(1, -2) },
      position: v(0, 2),
      velocity: v(0, -1),
    };
    const { world, character } = setUp([lid]);
    run(world, 1, () => expect(character.crushed).toBe(false));
    // The centre of its upper cap is a radius from the lid.
    expectNear((character.position.x - 2 * 0.5) / Math.sqrt(5), 0.3, 2 * SKIN);
  });

  test('it crouches under a beam, and stands up only where there is room', () => {
    const beam = block(1, 2, 0.01, { position: v(2, 1.3) });
    const { world, character, walk } = setUp([beam, block(-9, 20, 1, { sensor: true })]);
    world.step();
    const heard = [];
    for (const name of ['sensorEnter', 'sensorExit']) world.on(name, () => heard.push(name));
    expect(character.resize({ height: 1 })).toBe(true);
    expectNear(character.position.y, 0.5, SKIN);
    expectNear(character.body.bounds.max.y, 1, SKIN);
    walk(1, v(2, -1));
    const hash = world.hash();
    expect([character.resize({ height: 1.8 }), character.height, world.hash()]).toEqual([false, 1, hash]);
    walk(1, v(2, -1));
    expect([character.resize({ height: 1.8 }), character.grounded, heard]).toEqual([true, true, []]);
    expect(distance(character.position, v(4, 0.9))).toBeLessThan(SKIN);
  });

  test('what is assigned to it takes effect, or is refused by name', () => {
    const { world, character, walk } = setUp([ramp(radians(50))]);
    const fields = { radius: 0.4, height: 1, maxSlope: 1, stepHeight: 0, mass: 70, maxForce: 9, up: v(0, 1) };
    Object.assign(character, fields);
    expect(character.definition).toMatchObject(fields);
    walk(2, v(2, -1));
    expectNear(character.position.x, 4, 0.01);
    const hash = world.hash();
    const bad = { radius: -1, height: 0.5, maxSlope: 2, stepHeight: null, mass: 0, maxForce: '1', up: v() };
    for (const [key, value] of Object.entries(bad))
      expect(() => Object.assign(character, { [key]: value })).toThrow(`character.${key} must`);
    expect(() => character.resize({ width: 1 })).toThrow(/size has an unknown key "width"/);
    expect(world.hash()).toBe(hash);
    const joint = world.addJoint({ type: 'weld', b: character.body, anchor: v() });
    for (const handle of [character, character.body, joint])
      expect(() => Object.assign(handle, { heigth: 1 })).toThrow(/heigth/);
  });

  test.each([
    [100, true],
    [200, false],
    [5000, false],
  ])('at 80 kg, its pushing %i kg at a friction of 0.5 is %s', (mass, moves) => {
    const { added, walk } = setUp([{ shape: box(2, 1, 2), position: v(1.4, 0.5), mass }], { mass: 80 });
    walk(2, v(1, -1));
    expectNear(added[0].position.x, moves ? 3.2 : 1.4, moves ? 0.3 : 0.05);
  });

  test.each([
    ['its velocity', { velocity: v(2) }],
    ['a belt', { surfaceVelocity: v(2) }],
    ['moveTo', {}],
  ])('it reads the speed of a platform that is driven by %s', (name, fields) => {
    const platform = { type: 'kinematic', shape: box(9, 1, 9), position: v(0, -0.5), ...fields };
    const { world, character, added } = setUp([platform], {}, new World());
    if (name === 'moveTo')
      world.on('beforeStep', ({ dt }) => added[0].moveTo({ position: v(2 * (world.time + dt), -0.5) }));
    run(world, 0.5);
    expect(character.ground === added[0]).toBe(true);
    for (const velocity of [character.groundVelocity, character.velocity])
      expect(distance(velocity, v(2))).toBeLessThan(1e-6);
    character.move(v(0, 1));
    expect([character.ground, character.groundVelocity]).toEqual([null, v()]);
  });

  test('it walks round a small planet by its up', () => {
    const { ball, weightless } = kit(dimensions);
    const { world, character } = setUp([{ type: 'static', shape: ball(3) }], { position: v(0, 3.9) }, weightless());
    world.on('beforeStep', ({ dt }) => {
      character.up = character.position;
      const { x, y } = character.up;
      character.move(v((4 * y - x) * dt, (-4 * x - y) * dt));
    });
    run(world, (2 * Math.PI * 3.9) / 4, () => expect(character.grounded).toBe(true));
    expect(distance(character.position, v(0, 3.9))).toBeLessThan(0.15);
  });

  test('up is against gravity', () => {
    const { character } = setUp([block(2, 1, 20, { position: v(2.5) })], {}, new World({ gravity: v(9.81) }));
    character.move(v(5));
    expectNear(character.position.x, 1.1, SKIN);
    expectNear(character.groundNormal.x, -1, 1e-6);
  });

  test('it never gets into anything on a random walk through clutter', () => {
    const random = seeded(9);
    const makers = Object.values(randomShapes(dimensions, random).convex);
    const clutter = Array.from({ length: 25 }, (_, i) => ({
      type: 'static',
      shape: makers[i % makers.length](),
      position: v(8 * random() - 4, 2 * random() ** 3, 4 * random() - 2),
      ...randomTurn(dimensions, random),
    }));
    const { character } = setUp(clutter, { position: v(0, 5) });
    const oracles = clutter.map(oracle);
    for (let i = 0; i < 300; i++) {
      const from = character.position;
      character.move(v(random() - 0.5 - from.x / 20, i % 9 ? -0.3 : 1, random() - 0.5 - from.z / 10));
      const { x, y, z } = character.position;
      for (const shape of oracles)
        for (const up of [-0.6, 0, 0.6]) expect(shape.distance(v(x, y + up, z))).toBeGreaterThan(0.2999);
    }
  });

  test('it is listed, made again from its definition, and removed like a body', () => {
    const { world, character } = setUp([], { name: 'Aino', mask: 5 });
    const twin = world.addCharacter(character.definition);
    expect(twin.definition).toEqual({ ...person, name: 'Aino', mask: 5 });
    character.body.friction = 0;
    expect(world.characters.map((each) => each === character)).toEqual([true, false]);
    world.remove(character);
    world.remove(twin.body);
    expect([world.characters.length, world.bodies.length, twin.removed]).toEqual([0, 1, true]);
    expect(() => character.move(v(1))).toThrow(/removed/);
  });

  test('it comes back with a snapshot, and walks on as it would have', () => {
    const { world, character, walk } = setUp([block(1, 9, 0.25)]);
    const saved = world.snapshot();
    walk(1, v(2, -1));
    const { position } = character;
    world.remove(character);
    world.restore(saved);
    expect(world.characters[0] === character).toBe(true);
    walk(1, v(2, -1));
    expect(character.position).toEqual(position);
    expect(World.fromSnapshot(world.snapshot()).characters[0].definition).toEqual(character.definition);
  });

  test('bad definitions are named, and add nothing', () => {
    const world = new World();
    expect(() => world.addCharacter({ ...person, height: 0.5 })).toThrow(
      /character\.height must be at least twice the radius/,
    );
    expect(() => world.addCharacter({ ...person, maxSlope: 45 })).toThrow(
      /character\.maxSlope must be an angle in radians/,
    );
    expect(() => world.addCharacter({ ...person, position: [0, 1] })).toThrow(/character\.position/);
    expect(world.bodies).toEqual([]);
    expect(() => world.addCharacter(person).move(v(Number.NaN))).toThrow(/displacement\.x/);
  });
});

test('a character slides along a wall, and stops in a corner', () => {
  const { v, grounded } = kit(3);
  const world = grounded();
  world.add({ type: 'static', shape: { type: 'plane', normal: v(-1) }, position: v(1) });
  world.add({ type: 'static', shape: { type: 'plane', normal: v(0, 0, -1) }, position: v(0, 0, 5) });
  const character = world.addCharacter({ radius: 0.3, height: 1.8, position: v(0, 0.9) });
  character.move(v(3, 0, 3));
  expect(distance(character.position, v(0.7, 0.9, 3))).toBeLessThan(SKIN);
  character.move(v(3, 0, 3));
  expect(distance(character.position, v(0.7, 0.9, 4.7))).toBeLessThan(SKIN);
});

test('a character stands in a pit of three steep faces, and slides down a steep gully', () => {
  const { v, World } = kit(3);
  const [world, gully] = [new World(), new World()];
  for (const turn of [0, 2, 4])
    world.add({ type: 'static', shape: { type: 'plane', normal: v(Math.cos(turn), 0.3, Math.sin(turn)) } });
  for (const side of [-1, 1]) gully.add({ type: 'static', shape: { type: 'plane', normal: v(side, 1, 1.5) } });
  const grounded = [world, gully].map((each) => {
    const character = each.addCharacter({ radius: 0.3, height: 1.8, position: v(0.1, 5) });
    for (let i = 0; i < 100; i++) character.move(v(0, -0.1));
    return character.grounded;
  });
  expect(grounded).toEqual([true, false]);
});

test.each([0, 0.002, 0.005, 0.02, 0.05])(
  'a character that leans %f m a step into a wall climbs the stair beside it',
  (lean) => {
    const { v, box, grounded } = kit(3);
    for (const rise of [0.1, 0.25]) {
      const world = grounded();
      world.add({ type: 'static', shape: box(14, rise, 4), position: v(13, rise / 2) });
      world.add({ type: 'static', shape: box(40, 5, 1), position: v(10, 2.5, -0.5) });
      const walker = world.addCharacter({ radius: 0.3, height: 1.8, position: v(1, 0.91, 0.31) });
      for (let step = 0; step < 200; step++) walker.move(v(0.05, -0.02, -lean));
      expect(walker.position).toEqual(v(expect.closeTo(11, 0), expect.closeTo(0.9 + rise, 1), expect.closeTo(0.3, 1)));
    }
  },
);

test('the lower edge of a hollow mesh is no ledge', () => {
  const { World, v } = kit(3);
  const world = new World();
  // A floor at y = 0, and from its edge a wall that leans back by 6°.
  const vertices = [0, 0, -2, 0, 0, 2, 2, 0, 0, 0.1, 1, 0];
  world.add({ type: 'static', shape: { type: 'mesh', vertices, indices: [0, 1, 2, 0, 1, 3] } });
  const character = world.addCharacter({ radius: 0.3, height: 1.8, position: v(-0.303, 0.66) });
  for (let i = 0; i < 30; i++) {
    character.move(v(0.01, -0.002));
    expect(character.grounded).toBe(false);
  }
});

test('where a ledge ends its slide down a steep face, it is grounded', () => {
  const { World, v, box, turned } = kit(3);
  const world = new World();
  world.add({ type: 'static', shape: { ...box(20, 2, 20), offset: v(0, -1) }, ...turned(radians(55)) });
  world.add({ type: 'static', shape: box(20, 2, 2), position: v(0, 0, -1.28) });
  const character = world.addCharacter({ radius: 0.3, height: 1.8, position: v(1, 2.6) });
  for (let i = 0; i < 60; i++) character.move(v(0, -0.1));
  expect([character.move(v(0, -0.1)).moved.y > -1e-6, character.grounded]).toEqual([true, true]);
});

test('a capsule that is cast towards a corner stops on that corner', () => {
  const { World, v, box } = kit(2);
  const world = new World();
  const [angle, half, radius] = [radians(44), v(0.2085, 0.025), 0.30225];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const corner = v(-half.x * cos - half.y * sin, -half.x * sin + half.y * cos);
  world.add({ type: 'static', shape: box(2 * half.x, 2 * half.y), angle });
  for (let x = -0.4; x < -0.378; x += 0.0001) {
    const shape = { type: 'capsule', radius, height: 2 * (radius + 0.014) };
    const hit = world.castShape({ shape, position: v(x, 0.147), direction: v(0, -1) });
    expectNear(0.147 - hit.distance - 0.014, corner.y + Math.sqrt(radius ** 2 - (x - corner.x) ** 2), 1e-6);
  }
});
