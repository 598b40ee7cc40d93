import { describe, expect, test } from 'vitest';
import { G, kit, run } from '../support/fixture.ts';
import { SETUPS } from '../support/menagerie.ts';
import { expectNear, expectWithin } from '../support/near.ts';

/** The names of the events, as they come. */
function listen(target, ...names) {
  const heard = [];
  for (const name of names) target.on(name, () => heard.push(name));
  return heard;
}

describe.each(SETUPS)('$dimensions D, $solver', ({ dimensions, solver }) => {
  const { v, ball, box, grounded, weightless } = kit(dimensions);

  test('a contact begins once, lasts through sleep, and ends on removal', () => {
    const world = grounded({ solver });
    const body = world.add({ shape: box(1), position: v(0, 1) });
    const heard = listen(world, 'contactBegin', 'contactEnd', 'sleep', 'wake');
    run(world, 2);
    body.wake();
    world.step();
    world.remove(body);
    expect(heard).toEqual(['contactBegin', 'sleep', 'wake']);
    world.step();
    expect(heard.slice(3)).toEqual(['contactEnd']);
  });

  test('beforeStep comes first and afterStep last', () => {
    const world = grounded({ solver });
    world.add({ shape: ball(0.5), position: v(0, 0.5) });
    const heard = listen(world, 'afterStep', 'contactBegin', 'beforeStep');
    world.step();
    expect(heard).toEqual(['beforeStep', 'contactBegin', 'afterStep']);
  });

  test('an impact carries its place, speed, impulse and time, as each listener sees it', () => {
    const world = grounded({ solver });
    const shape = [{ ...ball(0.1), offset: v(0, 1) }, ball(0.5)];
    const body = world.add({ shape, position: v(2, 2.5), mass: 3, restitution: 0.5 });
    const [ofWorld, ofBody] = [[], []];
    world.on('impact', (event) => ofWorld.push(event));
    body.on('impact', (event) => ofBody.push(event));
    run(world, 0.9);
    expect([ofWorld.length, ofBody.length, world.stats.impacts]).toEqual([1, 1, 1]);
    const [{ a, b, shapeA, shapeB, point, normal, speed, impulse, time }] = ofWorld;
    expect([a.id, b.id, shapeA, shapeB, normal.y]).toEqual([1, body.id, 0, 1, expect.closeTo(1)]);
    expectNear(point.x, 2, 1e-6);
    expectNear(point.y, 0, 0.01);
    expectWithin(speed, Math.sqrt(4 * G), 0.015);
    expectWithin(impulse, 3 * 1.5 * Math.sqrt(4 * G), 0.03);
    expectNear(time, Math.sqrt(4 / G), 0.005);
    expect([ofBody[0].a.id, ofBody[0].shapeA, ofBody[0].normal.y]).toEqual([body.id, 1, expect.closeTo(-1)]);
  });

  test('resting and rolling are no impacts', () => {
    const world = grounded({ solver, sleep: false });
    world.add({ shape: ball(0.5), position: v(0, 0.5), velocity: v(3), restitution: 0.8 });
    world.add({ shape: box(1), position: v(-3, 0.5), restitution: 0.8 });
    const heard = listen(world, 'impact');
    run(world, 1);
    expect(heard).toEqual([]);
  });

  test('a handler that removes its own body, twice, hears one event and disturbs no other body', () => {
    const world = grounded({ solver });
    const feet = [-1, 1].map((x) => ({ ...ball(0.5), offset: v(x) }));
    const doomed = world.add({ shape: feet, position: v(0, 1) });
    const other = world.add({ shape: ball(0.5), position: v(9, 20) });
    let events = 0;
    doomed.on('contactBegin', ({ a }) => {
      events++;
      world.remove(a);
      world.remove(a);
    });
    run(world, 1);
    expect([events, doomed.removed, world.bodies.length]).toEqual([1, true, 2]);
    expectNear(other.velocity.y, -G, 1e-4);
  });

  test('a handler may add bodies, and add or remove handlers', () => {
    const world = weightless({ solver });
    const heard = [];
    const stopFirst = world.on('afterStep', () => {
      heard.push('first');
      stopFirst();
      stopSecond();
      world.on('afterStep', () => heard.push('third'));
      world.add({ shape: ball(1), velocity: v(60) });
    });
    const stopSecond = world.on('afterStep', () => heard.push('second'));
    run(world, 2 / 60);
    expect(heard).toEqual(['first', 'third']);
    expectNear(world.bodies[0].position.x, 1, 1e-6);
  });

  test('a ball at 100 m/s enters and leaves a thin sensor once, unhindered', () => {
    const world = weightless({ solver });
    const body = world.add({ shape: ball(0.05), velocity: v(100) });
    const shape = [{ ...box(1), offset: v(0, 9) }, box(0.1, 2, 2)];
    const sensor = world.add({ type: 'static', shape, position: v(5.7), sensor: true });
    const heard = listen(world, 'sensorEnter', 'sensorExit', 'contactBegin');
    const carried = [];
    body.on('sensorEnter', (event) => carried.push([event.sensor.id, event.sensorShape, event.body.id, event.shape]));
    run(world, 0.5);
    expect(heard).toEqual(['sensorEnter', 'sensorExit']);
    expect([carried, body.velocity]).toEqual([[[sensor.id, 1, body.id, 0]], v(100)]);
  });

  test('a sensor that is made solid is still the sensor in the exit', () => {
    for (const index of [0, 1]) {
      const world = weightless({ solver });
      const sensor = [0, 1].map((i) => world.add({ shape: ball(1), position: v(i), sensor: i === index }))[index];
      const named = [];
      for (const name of ['sensorEnter', 'sensorExit']) world.on(name, (event) => named.push(event.sensor.id));
      world.step();
      sensor.sensor = false;
      world.step();
      expect(named).toEqual([sensor.id, sensor.id]);
    }
  });

  test('a sensor notices kinematic and sleeping bodies, but not other sensors or, if static, static ones', () => {
    const world = weightless({ solver });
    const visitors = [{}, { type: 'kinematic' }, { type: 'static' }, { sensor: true }].map((fields, i) =>
      world.add({ shape: ball(0.5), position: v(2 * i), ...fields }),
    );
    run(world, 1);
    const [entered, left] = [[], []];
    world.on('sensorEnter', ({ body }) => entered.push(body.id));
    world.on('sensorExit', ({ body }) => left.push(body.id));
    const sensor = world.add({ type: 'static', shape: box(20), sensor: true });
    world.step();
    expect(visitors[0].sleeping).toBe(true);
    sensor.position = v(0, 99);
    world.step();
    for (const ids of [entered, left]) expect(ids.sort()).toEqual([1, 2]);
  });
});
