import { describe, expect, test } from 'vitest';
import { distance, G, kit, run, totalEnergy } from '../support/fixture.ts';
import { SETUPS } from '../support/menagerie.ts';
import { expectNear, expectWithin } from '../support/near.ts';

describe.each(SETUPS)('$dimensions D, $solver', ({ dimensions, solver }) => {
  const { World, v, ball, box, spin, aboutZ, turned, grounded, weightless, ballInertia } = kit(dimensions);

  test('the options have their defaults, scaled by unitsPerMeter', () => {
    const world = new World({ solver, unitsPerMeter: 50 });
    expect(world.gravity).toEqual(v(0, -G * 50));
    expect([world.timeStep, world.substeps, world.time]).toEqual([1 / 60, solver === 'fast' ? 4 : 1, 0]);
  });

  test('bodies are listed in creation order, whichever rows they have', () => {
    const world = weightless({ solver });
    const [a, b, c] = [0, 3, 6].map((x) => world.add({ shape: ball(1), position: v(x) }));
    world.remove(a);
    const d = world.add({ shape: ball(1) });
    expect(world.bodies.map((body) => body.id)).toEqual([b.id, c.id, d.id]);
    expect(world.body(d.id)).toBe(d);
    expect(world.stats).toMatchObject({ bodies: 3, awake: 3, contacts: 0, impacts: 0, fallbacks: 0 });
  });

  test('step(0) does nothing, and other steps add up', () => {
    const world = new World({ solver });
    world.add({ shape: ball(1) }).applyForce(v(1));
    const [hash, steps] = [world.hash(), []];
    world.on('beforeStep', ({ dt }) => steps.push(dt));
    world.step(0);
    expect(world.hash()).toBe(hash);
    world.step(0.5);
    world.step();
    expect([steps, world.time]).toEqual([[0.5, 1 / 60], 0.5 + 1 / 60]);
  });

  test('assigning gravity wakes all', () => {
    const world = grounded({ solver });
    const body = world.add({ shape: box(1), position: v(0, 0.5) });
    run(world, 1);
    world.gravity = v(0, 2);
    run(world, 1);
    expectWithin(body.velocity.y, 2, 0.02);
  });

  test('advance gives the same bits at every frame rate', () => {
    const runs = [30, 60, 144, 240].map((rate) => {
      const world = weightless({ solver });
      const body = world.add({ shape: ball(1), mass: 2 });
      const hashes = [];
      world.on('beforeStep', () => body.applyForce(v(4)));
      world.on('afterStep', () => hashes.push(world.hash()));
      let steps = 0;
      for (let frame = 0; frame < 3 * rate; frame++) steps += world.advance(1 / rate);
      expectNear(steps, 180, 1);
      expectNear(body.velocity.x, (2 * steps) / 60, 1e-4);
      return hashes.slice(0, 179);
    });
    for (const hashes of runs) expect(hashes).toEqual(runs[0]);
  });

  test('advance catches up at most a quarter of a second', () => {
    const world = weightless({ solver });
    expect([world.advance(60), world.advance(0), world.advance(1 / 60)]).toEqual([15, 0, 1]);
  });

  test('render poses move evenly, one step behind, and readTransforms writes them', () => {
    const world = weightless({ solver });
    const body = world.add({ shape: ball(1), velocity: v(6, 0, 1), angularVelocity: spin(3) });
    const out = new Float64Array(7);
    world.advance(1 / 60);
    for (let frame = 1; frame < 30; frame++) {
      world.advance(1 / 144);
      const time = frame / 144;
      const turn = dimensions === 2 ? [body.renderAngle] : Object.values(body.renderRotation);
      expectNear(distance(body.renderPosition, v(6 * time, 0, time)), 0, 1e-6);
      expectNear(dimensions === 2 ? turn[0] : 2 * Math.asin(turn[2]), 3 * time, 1e-4);
      const pose = [...Object.values(body.renderPosition), ...turn];
      expect([...world.readTransforms(out)].slice(0, pose.length)).toEqual(pose.map((x) => expect.closeTo(x, 12)));
    }
    body.position = v(50);
    expect(body.renderPosition).toEqual(v(50));
    world.step();
    expect(body.renderPosition).toEqual(body.position);
  });

  test('readTransforms takes the bodies that it is given, in their order', () => {
    const world = weightless({ solver });
    const [a, b] = [1, 5].map((x) => world.add({ shape: ball(1), position: v(x, 2, 3), ...turned(0) }));
    const rest = dimensions === 2 ? [2, 0] : [2, 3, 0, 0, 0, 1];
    const out = world.readTransforms(new Float32Array(2 + 2 * rest.length), [b, a]);
    expect([...out]).toEqual([5, ...rest, 1, ...rest]);
  });

  test('energy and momentum are those of the dynamic bodies', () => {
    const world = new World({ solver });
    world.add({ shape: ball(1), mass: 2, position: v(0, 3), velocity: v(4), angularVelocity: spin(5) });
    world.add({ type: 'kinematic', shape: ball(1), position: v(9, 9), velocity: v(1) });
    expectNear(world.energy().kinetic, 16 + 25 * ballInertia, 1e-12);
    expectNear(world.energy().potential, 6 * G, 1e-12);
    expect(world.momentum().linear).toEqual(v(8));
    expectNear(aboutZ(world.momentum().angular), 10 * ballInertia - 24, 1e-12);
  });

  test('the contacts of a sleeping box carry its weight, and point from a to b', () => {
    const world = grounded({ solver });
    const body = world.add({ shape: box(1), position: v(0, 0.5), mass: 3 });
    run(world, 1.5);
    const contacts = world.contacts();
    expect([body.sleeping, contacts.length, world.stats.contacts]).toEqual([
      true,
      ...Array(2).fill(2 * dimensions - 2),
    ]);
    expectWithin(
      contacts.reduce((total, { force }) => total + force, 0),
      3 * G,
      0.01,
    );
    for (const { b, normal, point } of contacts) {
      expect([b.id, normal.y]).toEqual([body.id, expect.closeTo(1)]);
      expectNear(distance({ ...point, y: 0 }, v()), Math.sqrt(dimensions - 1) / 2, 0.001);
    }
    for (const { a, normal } of body.contacts()) expect([a.id, normal.y]).toEqual([body.id, expect.closeTo(-1)]);
  });

  describe('fields', () => {
    test('a spring between two bodies keeps their momentum and, with its potential, their energy', () => {
      const world = weightless({ solver, sleep: false });
      const [a, b] = [-1, 1].map((x) => world.add({ shape: ball(0.1), mass: 1, position: v(x), mask: 0 }));
      const stretch = ({ body, position, positionOf }) => positionOf(body === a ? b : a).x - position.x;
      world.addField((sample) => v(2 * stretch(sample)), { potential: (sample) => stretch(sample) ** 2 / 2 });
      expect(totalEnergy(world)).toBe(4);
      run(world, 1);
      expectNear(b.position.x, Math.cos(2), 0.01);
      expectNear(world.momentum().linear.x, 0, 1e-6);
      expectWithin(totalEnergy(world), 4, 0.01);
    });

    test('fields add up, see the clock, skip other than dynamic bodies, and can be removed', () => {
      const world = weightless({ solver });
      const body = world.add({ shape: ball(1), mass: 1 });
      world.add({ type: 'kinematic', shape: ball(1), position: v(0, 9), velocity: v(1) });
      const asked = new Set();
      world.addField(({ body: each }) => void asked.add(each.id));
      const stop = world.addField((_, time) => v(2 * time));
      world.addField(() => v(0, -1));
      run(world, 1);
      stop();
      stop();
      run(world, 1);
      expectNear(distance(body.velocity, v(1, -2)), 0, 0.01);
      expect([...asked]).toEqual([body.id]);
    });

    test('a body in a drag falls asleep and stays so', () => {
      const world = grounded({ solver });
      const body = world.add({ shape: box(1), position: v(0, 0.6), velocity: v(1) });
      world.addField(({ velocity }) => v(-velocity.x, -velocity.y, -velocity.z));
      let wakings = 0;
      body.on('wake', () => wakings++);
      run(world, 3);
      expect([body.sleeping, wakings]).toEqual([true, 0]);
    });

    test('a sleeping body wakes when a field comes, changes or goes, but not for one that leaves it be', () => {
      const world = grounded({ solver });
      const body = world.add({ shape: box(1), position: v(0, 0.5) });
      let push = 1;
      const wakes = (change) => {
        run(world, 1);
        expect(body.sleeping).toBe(true);
        change();
        world.step();
        return !body.sleeping;
      };
      const stops = [];
      expect(wakes(() => stops.push(world.addField(() => null)))).toBe(false);
      expect(wakes(stops[0])).toBe(false);
      expect(wakes(() => stops.push(world.addField(() => v(push))))).toBe(true);
      expect(wakes(() => push++)).toBe(true);
      expect(wakes(stops[1])).toBe(true);
    });

    test('a world made from a snapshot and given the same field goes on to the bit', () => {
      const wind = ({ velocity }) => v(1 - velocity.x);
      const world = grounded({ solver });
      for (const y of [0.5, 30]) world.add({ shape: box(1), position: v(0, y) });
      world.addField(wind);
      run(world, 1);
      const copy = World.fromSnapshot(world.snapshot());
      copy.addField(wind);
      for (const each of [world, copy]) run(each, 0.2);
      expect(copy.hash()).toBe(world.hash());
    });

    test('what a field adds, changes or removes takes effect when the step is over', () => {
      const world = weightless({ solver });
      const [doomed, kept] = [0, 5].map((x) => world.add({ shape: ball(1), position: v(x) }));
      const stop = world.addField(({ body }) => {
        if (body !== doomed) return;
        stop();
        world.remove(doomed);
        kept.velocity = v(1);
        if (!kept.userData) kept.userData = world.add({ shape: ball(1), position: v(9) });
      });
      world.step();
      expect([doomed.removed, kept.position, kept.velocity, kept.userData.position]).toEqual([true, v(5), v(1), v(9)]);
    });
  });
});
