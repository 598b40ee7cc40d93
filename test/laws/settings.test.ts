/** A body's own gravity, its locks, its sleep and a surface's velocity, each held to mechanics. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, G, kit, run, seeded, totalEnergy } from '../support/fixture.ts';

const SEEDS = [1, 2, 3, 4];

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { v, ball, box, grounded, aboutZ } = kit(dimensions);

  test('a ball that is struck as it is about to sleep slides away', () => {
    const [speed, radius] = [2, 0.4];
    for (let step = 25; step < 40; step++) {
      const world = grounded();
      const smooth = { shape: ball(radius), friction: 0, restitution: 1 };
      const struck = world.add({ ...smooth, mass: 15, position: v(0, radius) });
      world.add({
        ...smooth,
        mass: 1,
        position: v(-2 * radius - (speed * (step + 0.5)) / 60, radius),
        velocity: v(speed),
      });
      run(world, 1);
      expect(struck.velocity.x).toBeCloseTo((2 * speed) / (1 + 15), 2);
    }
  });

  test.each([0.005, 0.02])('a belt at %f m/s goes on turning a tethered roller', (speed) => {
    const [world, radius] = [grounded({}, { surfaceVelocity: v(speed) }), 0.4];
    const b = world.add({ shape: ball(radius), position: v(0, radius) });
    world.addJoint({ type: 'distance', b, anchorA: v(-3, radius), anchorB: b.position });
    run(world, 3);
    expect((aboutZ(b.angularVelocity) * radius) / speed).toBeCloseTo(1, 2);
  });

  test.each(SEEDS)('a box with very little inertia stands at its height, and sleeps (seed %i)', (seed) => {
    const [world, random] = [grounded(), seeded(1000 * seed)];
    const side = 0.1 + 0.4 * random();
    const moment = side * side * 0.005 * 0.1 ** random();
    const inertia = dimensions === 2 ? moment : [moment, 0, 0, 0, moment, 0, 0, 0, moment];
    const b = world.add({ shape: box(side), mass: 1, inertia, position: v(0, 0.52 * side) });
    run(world, 2);
    expect(b.position.y / side).toBeCloseTo(0.5, 2);
    expect(b.sleeping).toBe(true);
  });

  /** Each gives a body of 1 kg ten times its weight, as the options of its world, its own fields, and a field. */
  const sources = {
    'a gravity scale': [{}, { gravityScale: 10 }],
    'an acceleration': [{ gravity: v() }, { acceleration: v(0, -10 * G) }],
    'a field': [{ gravity: v() }, {}, () => v(0, -10 * G)],
  };

  describe.each(Object.entries(sources))('a tower under %s', (_, [options, own, field]) => {
    test.each([8, 16])('of %i boxes keeps its height, and sleeps', (count) => {
      const [world, side] = [grounded(options), 0.3];
      if (field) world.addField(field);
      const boxes = Array.from({ length: count }, (_, i) =>
        world.add({ shape: box(side), mass: 1, position: v(0.03 * side * (i % 2), side * (i + 0.5)), ...own }),
      );
      run(world, 1.5, () =>
        expect(Math.abs(boxes.at(-1).position.y / side - (count - 0.5))).toBeLessThan(0.01 * count),
      );
      expect(boxes[0].sleeping).toBe(true);
    });
  });
});

describe('in 3D', () => {
  const { World, v, box, weightless } = kit(3);

  test.each(SEEDS)('a lock about one axis does no work on a body that tumbles on a joint (seed %i)', (seed) => {
    const [world, random] = [weightless(), seeded(seed)];
    const any = () => 2 * random() - 1;
    const b = world.add({
      shape: box(0.2, 0.5, 1),
      rotation: { x: any(), y: any(), z: any(), w: any() },
      lockRotation: { x: true },
      angularVelocity: v(0, 8 + any(), 5 * any()),
    });
    world.addJoint({ type: 'ball', b, anchor: v(), axis: v(0, 1) });
    const energy = totalEnergy(world);
    run(world, 10, () => expect(b.angularVelocity.x).toBe(0));
    expect(Math.abs(totalEnergy(world) / energy - 1)).toBeLessThan(0.01);
  });

  const floors = {
    belts: (speed) => ({ type: 'static', surfaceVelocity: v(speed) }),
    'moving plates': (speed) => ({ type: 'kinematic', velocity: v(speed) }),
  };

  describe.each(Object.entries(floors))('a box across two %s that go opposite ways', (_, moving) => {
    test.each(SEEDS)('is turned by their friction (seed %i)', (seed) => {
      const [world, random] = [new World(), seeded(seed)];
      const [side, speed] = [0.4 + 0.4 * random(), 0.5 + 0.5 * random()];
      for (const z of [-1, 1]) world.add({ shape: box(20, 0.2, 2), position: v(0, -0.1, z), ...moving(z * speed) });
      const crate = world.add({ shape: box(side, side / 3, side), position: v(0, side / 6) });
      run(world, 0.3);
      // Friction's torque on an even pressure vanishes at 1.7 speed/side, and at less with the load on its corners.
      const rate = (crate.angularVelocity.y * side) / speed;
      expect(rate).toBeGreaterThan(0.5);
      expect(rate).toBeLessThan(2);
    });
  });

  test.each(SEEDS)('a plank on two belts that run towards each other swings, and does not turn (seed %i)', (seed) => {
    const [world, random] = [new World(), seeded(1000 * seed)];
    const [half, friction] = [0.4 + 0.4 * random(), 0.2 + 0.2 * random()];
    for (const side of [-1, 1]) {
      const belt = { shape: box(0.02, 0.2, 2), position: v(side * half, -0.1), surfaceVelocity: v(-2 * side) };
      world.add({ type: 'static', friction, ...belt });
    }
    const plank = world.add({ shape: box(4 * half, 0.05, 0.5), position: v(0.1 * half, 0.025), friction });
    // The belt that is nearer to its middle bears more of it, and pulls harder.
    const rate = Math.sqrt((friction * G) / (half - 0.025 * friction));
    run(world, Math.PI / rate);
    expect(plank.position.x / (0.1 * half)).toBeCloseTo(-1, 1);
    run(world, 3);
    expect(plank.angularVelocity.y).toBeCloseTo(0, 3);
  });
});
