/** Each crossing of a sensor is reported, along the path that the body really took. */
import { describe, expect, test } from 'vitest';
import { kit, run, seeded } from '../support/fixture.ts';
import { FIRST_SEED, LONG } from '../support/long.ts';
import { SETUPS } from '../support/menagerie.ts';
import { SENSOR_FAMILIES } from './sensors-families.ts';

const SEEDS = LONG ? 1000 : 12;

describe.each(SETUPS)('in $dimensions D under the $solver solver', ({ dimensions, solver }) => {
  const { v, ball, box, spin, weightless, World } = kit(dimensions);
  function listen(world) {
    const heard = [];
    for (const name of ['sensorEnter', 'sensorExit'])
      world.on(name, ({ sensor }) => heard.push(`${name} ${sensor.name}`));
    return heard;
  }
  const visit = (name) => [`sensorEnter ${name}`, `sensorExit ${name}`];

  test.each(Object.keys(SENSOR_FAMILIES))(
    '%s',
    (name) => {
      for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
        const random = seeded(Math.imul(seed, 0x9e3779b1));
        const { heard, expected } = SENSOR_FAMILIES[name](kit(dimensions), solver, random);
        expect(heard, `KUULA_SEED=${seed}`).toEqual(expected);
      }
    },
    120_000,
  );

  test('a ball of radius 0.05 that bounces at 15 m/s off a wall with a 5 cm lining is reported at any phase', () => {
    for (let phase = 0; phase < 20; phase++) {
      const world = weightless({ solver });
      world.add({ type: 'static', shape: box(1, 4, 4), position: v(0.5) });
      world.add({ type: 'static', shape: box(0.05, 4, 4), position: v(-0.025), sensor: true, name: 'lining' });
      world.add({ shape: ball(0.05), position: v(-1.004 - phase / 80), velocity: v(15), restitution: 1 });
      const heard = listen(world);
      run(world, 0.2);
      expect(heard).toEqual(visit('lining'));
    }
  });

  test('a 2 m blade that swings at 20 rad/s through a small ball reports it at any phase', () => {
    for (let phase = 0; phase < 20; phase++) {
      const world = weightless({ solver });
      const shape = { ...box(2, 0.02, 0.2), offset: v(1) };
      world.add({
        type: 'kinematic',
        shape,
        sensor: true,
        angularVelocity: spin(20),
        localCenterOfMass: v(),
        name: 'blade',
      });
      const angle = 1 + phase / 60;
      world.add({ shape: ball(0.05), position: v(1.8 * Math.cos(angle), 1.8 * Math.sin(angle)) });
      const heard = listen(world);
      run(world, 0.1);
      expect(heard).toEqual(visit('blade'));
    }
  });

  test('a ball that whirls on an arm at 60 rad/s trips a sensor on its circle, and none just inside', () => {
    const world = weightless({ solver });
    const b = world.add({ shape: ball(0.01), position: v(1), velocity: v(0, 60), angularVelocity: spin(60) });
    world.addJoint({ type: 'hinge', b, anchor: v(), ...(dimensions === 3 && { axis: v(0, 0, 1) }) });
    for (const [name, radius] of Object.entries({ on: 1, inside: 0.98 })) {
      const position = v(radius * Math.cos(0.5), radius * Math.sin(0.5));
      world.add({ name, type: 'static', sensor: true, shape: ball(0.005), position });
    }
    const heard = listen(world);
    world.step();
    expect(heard).toEqual(visit('on'));
  });

  test('a body inside a sensor that is made kinematic stays in it', () => {
    const world = weightless({ solver });
    world.add({ type: 'static', shape: box(2), sensor: true });
    const body = world.add({ shape: ball(0.1) });
    world.step();
    const heard = listen(world);
    body.type = 'kinematic';
    run(world, 0.1);
    expect(heard).toEqual([]);
  });

  test('gates that are crossed in one step are reported in the order of the crossings', () => {
    const world = weightless({ solver });
    for (const x of [3, 1, 2])
      world.add({ type: 'static', shape: box(0.1), position: v(x), sensor: true, name: `${x}` });
    world.add({ shape: ball(0.05), velocity: v(240) });
    const heard = listen(world);
    world.step();
    expect(heard).toEqual([1, 2, 3].flatMap(visit));
  });

  test('a long step follows a throw through a sensor at its top, and past one on its chord', () => {
    const world = new World({ solver, gravity: v(0, -10) });
    world.add({ type: 'static', shape: box(0.1), position: v(1, 0.3125), sensor: true, name: 'top' });
    world.add({ type: 'static', shape: box(0.1), position: v(1), sensor: true, name: 'chord' });
    world.add({ shape: ball(0.05), velocity: v(4, 2.5) });
    const heard = listen(world);
    world.step(0.5);
    expect(heard).toEqual(visit('top'));
  });

  test('a crate that lands hard does not trip a sensor under the floor', () => {
    for (let phase = 0; phase < 20; phase++) {
      const world = new World({ solver });
      world.add({ type: 'static', shape: box(4, 0.02, 4), position: v(0, -0.01) });
      world.add({ type: 'static', shape: box(4, 1, 4), position: v(0, -0.52), sensor: true });
      world.add({ shape: box(0.3), position: v(0, 1 + phase / 60), velocity: v(0, -20) });
      const heard = listen(world);
      run(world, 0.2);
      expect(heard).toEqual([]);
    }
  });
});
