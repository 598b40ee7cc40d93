/** Bodies rest where statics lets them, and nowhere else. */
import { describe, expect, test } from 'vitest';
import { quat } from '../../src/3d.ts';
import { DIMENSIONS, distance, G, kit, run, seeded } from '../support/fixture.ts';
import { SEEDS } from '../support/seeds.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, box, ball } = kit(dimensions);
  const floor = { type: 'static', shape: { type: 'plane', normal: v(0, 1) }, friction: 1 };
  const tilted = (angle) => (dimensions === 2 ? { angle } : { rotation: quat.fromAxisAngle(v(0, 0, 1), angle) });
  const tiltOf = (body) => (dimensions === 2 ? body.angle : 2 * Math.asin(body.rotation.z));

  test.each(SEEDS(4))('a slender box stands up to the slope of its width over its height (%i)', (seed) => {
    const random = seeded(seed + 1);
    const [height, slenderness] = [0.05 * 40 ** random(), 4 + 16 * random()];
    const falls = (share) => {
      const slope = Math.atan(share / slenderness);
      const world = new World({ gravity: v(G * Math.sin(slope), -G * Math.cos(slope)) });
      const width = height / slenderness;
      world.add(floor);
      const body = world.add({ shape: box(width, height, 2 * width), position: v(0, height / 2), friction: 1 });
      run(world, 4);
      return Math.abs(tiltOf(body)) > 0.5;
    };
    expect([falls(0.96), falls(1.02)]).toEqual([false, true]);
  });

  test.each([0.1, 0.2])('a weighted ball that rocks by %f rad still does after a minute', (angle) => {
    const world = new World();
    world.add(floor);
    const body = world.add({ shape: ball(0.5), position: v(0, 0.5), localCenterOfMass: v(0, -0.2), ...tilted(angle) });
    run(world, 57);
    let furthest = 0;
    for (let step = 0; step < 180; step++) {
      world.step();
      furthest = Math.max(furthest, Math.abs(tiltOf(body)));
    }
    expect(furthest / angle).toBeCloseTo(1, 1);
  });

  test.each(SEEDS(6))('a pendulum sleeps only within 3%% of its bob of the plumb line (%i)', (seed) => {
    const random = seeded(seed + 1);
    const [length, radius] = [0.5 * 10 ** random(), 0.05 + 0.25 * random()];
    const x = radius * (0.05 + 0.3 * random());
    const world = new World();
    const bob = world.add({ shape: ball(radius), position: v(x, -Math.sqrt(length * length - x * x)) });
    world.addJoint({ type: 'hinge', b: bob, anchor: v(0, 0), ...(dimensions === 3 && { axis: v(0, 0, 1) }) });
    run(world, 15);
    expect(bob.sleeping ? distance(bob.position, v(0, -length)) : 0).toBeLessThan(0.03 * 2 * radius);
  });

  test.each([0.03, 0.3])('a box of %f m stays put on a ramp that bobs at under half of gravity', (width) => {
    const world = new World();
    const fields = { friction: 0.8, ...tilted(0.128) };
    const ramp = world.add({ type: 'kinematic', shape: box(14 * width, width, 14 * width), ...fields });
    const body = world.add({
      shape: box(width, width / 2, width),
      position: ramp.toWorld(v(0, 0.75 * width)),
      ...fields,
    });
    world.on('beforeStep', ({ dt }) => ramp.moveTo({ position: v(0, 0.06 * (1 - Math.cos(8.7 * (world.time + dt)))) }));
    run(world, 15);
    expect(Math.abs(ramp.toLocal(body.position).x)).toBeLessThan(5e-4);
  });

  test('three small bars on hinges lose under 6% of their energy in 5 s', () => {
    const world = new World();
    const axis = dimensions === 3 && { axis: v(0, 0, 1) };
    for (let i = 0, a = null; i < 3; i++) {
      const b = world.add({ shape: box(0.1, 0.005, 0.005), position: v(0.1 * i + 0.05, 0), mass: 1, mask: 0 });
      world.addJoint({ type: 'hinge', a, b, anchor: v(0.1 * i, 0), ...axis });
      a = b;
    }
    run(world, 5);
    const { kinetic, potential } = world.energy();
    expect(Math.abs(kinetic + potential) / (3 * G * 0.15)).toBeLessThan(0.06);
  });
});
