import { describe, expect, test } from 'vitest';
import { kit, run } from '../support/fixture.ts';
import { menagerie, play, readAll, SETUPS } from '../support/menagerie.ts';

describe.each(SETUPS)('$dimensions D, $solver', ({ dimensions, solver }) => {
  const { World, v, ball, box, grounded, weightless, spin } = kit(dimensions);

  test('from any step, a restored world and a new one go on to the bit', () => {
    const world = menagerie(dimensions, { solver });
    const [snapshots, hashes] = [[], []];
    for (let step = 0; step < 90; step++) {
      snapshots.push(world.snapshot());
      hashes.push(world.hash());
      play(world, 1);
    }
    const end = readAll(world);
    expect(new Set(hashes).size).toBe(hashes.length);
    for (const from of [70, 0, 28, 14, 50, 40, 80]) {
      world.restore(snapshots[from]);
      const copy = World.fromSnapshot(snapshots[from]);
      for (let step = from; step < from + 10; step++) {
        expect([world.hash(), copy.hash()], `step ${step} from ${from}`).toEqual([hashes[step], hashes[step]]);
        play(world, 1);
        play(copy, 1);
      }
    }
    expect(readAll(world)).toEqual(end);
  });

  test('a snapshot of a restored world is the same bytes', () => {
    const world = play(menagerie(dimensions, { solver }), 40);
    const bytes = world.snapshot();
    expect(Buffer.compare(World.fromSnapshot(bytes).snapshot(), bytes)).toBe(0);
    play(world, 20).restore(bytes);
    expect(Buffer.compare(world.snapshot(), bytes)).toBe(0);
  });

  test('a ring of snapshots can reuse its buffers, also as the world grows', () => {
    const world = grounded({ solver });
    const [ring, hashes, reuses] = [[], [], []];
    for (let step = 0; step < 40; step++) {
      if (step < 20) world.add({ shape: ball(0.5), position: v(2 * step, 0.5) });
      world.step();
      const spare = ring[step % 2]?.buffer;
      ring[step % 2] = world.snapshot(spare);
      hashes[step % 2] = world.hash();
      reuses.push(ring[step % 2].buffer === spare);
      expect(reuses[step]).toBe(spare?.byteLength >= ring[step % 2].length);
      expect(Buffer.compare(ring[step % 2], world.snapshot())).toBe(0);
    }
    expect(new Set(reuses.slice(2))).toEqual(new Set([true, false]));
    for (const slot of [0, 1]) {
      world.restore(ring[slot]);
      expect(world.hash()).toBe(hashes[slot]);
    }
    expect(() => world.snapshot(ring[0])).toThrow(/spare must be the buffer of a snapshot/);
  });

  test('handles that were removed since are revived, and later ones are removed', () => {
    const world = grounded({ solver });
    const old = world.add({ shape: ball(0.5), position: v(0, 1), name: 'old', userData: { sprite: 1 } });
    const rod = world.addJoint({ type: 'distance', b: old, anchorA: v(0, 3), anchorB: v(0, 1) });
    const before = world.snapshot();
    old.name = 'renamed';
    world.remove(old);
    const late = world.add({ shape: box(1), position: v(5, 1) });
    const lateJoint = world.addJoint({ type: 'weld', b: late, anchor: v(5, 1) });
    world.restore(before);
    expect([old.removed, rod.removed, late.removed, lateJoint.removed]).toEqual([false, false, true, true]);
    expect([old.name, old.userData, old.position, rod.currentLength]).toEqual(['old', { sprite: 1 }, v(0, 1), 2]);
    expect(world.body(old.id)).toBe(old);
    expect(world.joints[0]).toBe(rod);
    expect(() => late.position).toThrow(/was removed/);
  });

  test('a handle from an abandoned future never names the body that gets its id', () => {
    const world = weightless({ solver });
    const start = world.snapshot();
    const first = world.add({ shape: ball(1) });
    const withFirst = world.snapshot();
    world.restore(start);
    const second = world.add({ shape: box(1) });
    expect(second.id).toBe(first.id);
    world.remove(first);
    expect([first.removed, second.removed]).toEqual([true, false]);
    world.restore(withFirst.slice());
    expect([first.removed, second.removed]).toEqual([false, true]);
  });

  test("another peer's snapshot finds the handles by id", () => {
    const client = weightless({ solver });
    const [kept, lost] = [0, 5].map((x) => client.add({ shape: ball(1), position: v(x), velocity: v(0, 1) }));
    const server = World.fromSnapshot(client.snapshot());
    server.add({ shape: ball(1), position: v(10), name: 'new' });
    server.step(1);
    client.remove(lost);
    client.restore(server.snapshot());
    for (const body of [kept, lost]) expect(body.position.y).toBeCloseTo(1);
    expect(client.bodies[2].name).toBe('new');
    expect(client.hash()).toBe(server.hash());
  });

  test('listeners and fields stay, also those of a revived body, and restoring fires nothing', () => {
    const world = grounded({ solver, gravity: v() });
    const body = world.add({ shape: ball(0.5), position: v(0, 1), mass: 1 });
    const heard = [];
    body.on('contactBegin', () => heard.push('begin'));
    world.on('contactEnd', () => heard.push('end'));
    world.addField(() => v(0, -10));
    const bytes = world.snapshot();
    run(world, 1);
    world.remove(body);
    world.restore(bytes);
    expect(heard).toEqual(['begin']);
    run(world, 1);
    expect(heard).toEqual(['begin', 'begin']);
  });

  test('an event that was due when the snapshot was taken is due again', () => {
    const world = grounded({ solver });
    const body = world.add({ shape: ball(0.5), position: v(0, 0.5) });
    const ended = [];
    world.on('contactEnd', ({ b }) => ended.push(b.id));
    world.step();
    world.remove(body);
    const bytes = world.snapshot();
    world.step();
    world.restore(bytes);
    world.step();
    expect(ended).toEqual([body.id, body.id]);
  });

  test('it holds options, pending forces, targets and the time that advance has yet to step', () => {
    const world = weightless({ solver, timeStep: 0.1, substeps: 3, backend: 'js' });
    const body = world.add({ shape: ball(1), mass: 2, velocity: v(0, 1) });
    const lift = world.add({ type: 'kinematic', shape: box(1), position: v(9) });
    world.advance(0.16);
    body.applyForce(v(4));
    body.applyTorque(spin(1));
    lift.moveTo({ position: v(10) });
    const copy = World.fromSnapshot(world.snapshot());
    expect(copy.options).toEqual(world.options);
    expect(copy.body(body.id).renderPosition).toEqual(body.renderPosition);
    expect(copy.advance(0.05)).toBe(1);
    expect(copy.body(body.id).velocity.x).toBeCloseTo(0.2, 6);
    expect(copy.body(lift.id).position).toEqual(v(10));
    world.gravity = v(1);
    world.restore(copy.snapshot());
    expect(world.gravity).toEqual(v());
  });

  test('queries and contacts are right at once', () => {
    const world = grounded({ solver });
    const body = world.add({ shape: box(1), position: v(0, 0.5) });
    run(world, 1);
    const [bytes, points] = [world.snapshot(), world.contacts().map(({ point, force }) => [point, force])];
    body.position = v(20, 5);
    world.step();
    world.restore(bytes);
    for (const each of [world, World.fromSnapshot(bytes)]) {
      expect(each.castRay({ origin: v(0, 3), direction: v(0, -1) }).distance).toBeCloseTo(2, 2);
      expect(each.bodiesAt(v(20, 5))).toEqual([]);
      expect(each.contacts().map(({ point, force }) => [point, force])).toEqual(points);
      expect(each.body(body.id).sleeping).toBe(true);
    }
  });

  test('the remover of an ignore works again when the call stands again, and not when it never happened', () => {
    const world = weightless({ solver });
    const [a, b] = [0, 5].map((x) => world.add({ shape: ball(1), position: v(x) }));
    const before = world.snapshot();
    const undo = a.ignore(b);
    const during = world.snapshot();
    undo();
    world.restore(during);
    expect(a.ignored).toHaveLength(1);
    undo();
    expect(a.ignored).toHaveLength(0);
    world.restore(during);
    world.restore(before);
    a.ignore(b);
    undo();
    expect(a.ignored).toHaveLength(1);
  });

  test('characters come and go with their bodies', () => {
    const world = grounded({ solver });
    const walker = world.addCharacter({ radius: 0.3, height: 1, position: v(0, 0.5) });
    const bytes = world.snapshot();
    world.remove(walker);
    expect(world.characters).toHaveLength(0);
    world.restore(bytes);
    expect(world.characters[0]).toBe(walker);
    expect(World.fromSnapshot(bytes).characters[0].definition).toEqual(walker.definition);
  });

  test('a handler may take a snapshot but not restore one, and a field may do neither', () => {
    const world = weightless({ solver });
    world.add({ shape: ball(1), velocity: v(1) });
    let bytes = null;
    const stop = world.on('afterStep', () => {
      bytes = world.snapshot();
      world.restore(bytes);
    });
    expect(() => world.step()).toThrow(/world.restore cannot be called from a handler/);
    expect(World.fromSnapshot(bytes).hash()).toBe(world.hash());
    stop();
    world.addField(() => void world.snapshot());
    expect(() => world.step()).toThrow(/world.snapshot cannot be called from a field/);
  });

  test('a snapshot of the other solver brings that solver', () => {
    const other = play(menagerie(dimensions, { solver: solver === 'fast' ? 'exact' : 'fast' }), 5);
    const world = play(menagerie(dimensions, { solver }), 5);
    world.restore(other.snapshot());
    expect(play(world, 5).hash()).toBe(play(other, 5).hash());
  });
});
