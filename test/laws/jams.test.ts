// What is made in a wall, torn from its joints, crushed or towed into something has no motion that obeys every constraint.
// It must still not be flung, and its steps must stay affordable.
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, G, kit, run, totalEnergy } from '../support/fixture.ts';
import { sum, times, v } from './algebra.ts';
import { APART, Draft } from './draft.ts';
import { ownEngine } from './engine.ts';
import { addRagdoll } from './ragdoll.ts';

const SEEDS = process.env.KUULA_LONG ? 200 : 4;
/** The speed at which overlap is undone. */
const PUSH_OUT = 1.5;
const HEIGHT = 1.8;

const figure = (s, x = 0, y = 0.6) => addRagdoll(s, HEIGHT, false, v(x, y));
const wall = (s, x, width) => s.fixed(s.box(width, 6, 6), v(x, 3));

/** A kinematic box that goes so far, and stops. */
function ram(s, shape, position, heading, way) {
  const speed = s.spread(1, 4);
  s.body({ type: 'kinematic', name: 'ram', shape, position, velocity: v(heading.x * speed, heading.y * speed) });
  return { speed, stop: way / speed };
}

const SCENES = {
  'a ragdoll that is made in a wall'(s) {
    figure(s);
    wall(s, s.within(0.6), s.pick(0.05, 0.2, 0.5, 2));
  },
  'ragdolls that are made in each other': (s) => void times(s.whole(2, 3), () => figure(s, s.within(0.1))),
  'a ragdoll with a limb that is put elsewhere'(s) {
    figure(s);
    wall(s, 2, 0.3);
    return { edit: (world) => Object.assign(world.bodies[s.whole(0, 9)], { position: s.kit.v(s.range(1, 4), 0.3) }) };
  },
  'a frame of rods whose lengths cannot all be met'(s) {
    const places = times(6, (i) => v(Math.cos(i), 9 + Math.sin(i), s.deep(s.within(0.3))));
    for (const [b, anchorB] of places.entries()) {
      s.body({ shape: s.box(0.3), position: anchorB, mass: s.spread(1, 30), ...APART });
      times(b, (a) => s.joint('distance', a, b, { anchorA: places[a], anchorB, length: s.spread(0.4, 2.5) }));
    }
  },
  'a ragdoll under a press'(s) {
    figure(s);
    return ram(s, s.box(s.pick(0.3, 1, 4), 1, 4), v(s.within(0.5), 2.8), v(0, -1), 2.3 - s.pick(0, 0.1));
  },
  'a ragdoll in a closing door'(s) {
    figure(s);
    wall(s, 1.7, 1);
    return ram(s, s.box(1, 3, s.pick(0.2, 4)), v(-1.7, 1.5), v(1, 0), 2.4);
  },
  'crates and balls in a closing door'(s) {
    times(s.whole(1, 4), (i) =>
      s.body({ shape: s.pick(s.ball(0.25), s.box(0.5)), position: v(0.55 * i - 0.8, 0.25, s.deep(s.within(0.1))) }),
    );
    wall(s, 1.7, 1);
    return ram(s, s.box(1, 3, 4), v(-1.6, 1.5), v(1, 0), 2.25);
  },
  'a ragdoll that is towed through a wall'(s) {
    figure(s);
    wall(s, 2, s.pick(0.2, 1));
    const limb = s.whole(0, 9);
    const { position } = s.bodies[limb];
    const towing = ram(s, s.ball(0.02), position, v(1, 0), 4);
    Object.assign(s.bodies.at(-1), APART);
    s.joint('ball', s.bodies.length - 1, limb, { anchor: position });
    return towing;
  },
};

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, weightless, box, ball, v: vector } = kit(dimensions);

  test.each(Object.keys(SCENES))('nothing is flung: %s', { timeout: 3000 * SEEDS }, (name) => {
    for (let seed = 0; seed < SEEDS; seed++) {
      const s = Object.assign(new Draft(dimensions, `${name} ${seed}`), { kit: kit(dimensions) });
      const { speed = 0, stop = 0, edit } = SCENES[name](s) ?? {};
      s.ground({ friction: 0.6 });
      const world = ownEngine.load(s.scene, {});
      edit?.(world);
      const [start, driver] = [totalEnergy(world), world.bodies.find((body) => body.name === 'ram')];
      const mass = sum(world.bodies, (body) => (body.type === 'dynamic' ? body.mass : 0));
      // It may be lifted by its own height, and squeezed out at four times the speeds that drive it.
      const allowed = G * HEIGHT + 0.5 * (4 * (speed + PUSH_OUT)) ** 2;
      run(world, stop + 1, () => {
        if (driver && world.time + world.timeStep > stop) driver.velocity = vector(0);
        expect((totalEnergy(world) - start) / mass, `seed ${seed}`).toBeLessThan(allowed);
        // A ragdoll's landing takes about 20,000.
        expect(ownEngine.work(world), `seed ${seed}`).toBeLessThan(1e6);
      });
    }
  });

  test('a press leaves a crate on the floor, and when it lifts the crate is where it was', () => {
    const world = new World();
    world.add({ type: 'static', shape: box(4, 0.1, 4), position: vector(0, -0.05) });
    const crate = world.add({ shape: box(1), position: vector(0, 0.5) });
    const press = world.add({ type: 'kinematic', shape: box(2), position: vector(0, 2.1), velocity: vector(0, -1) });
    run(world, 0.8, () => expect(crate.position.y).toBeGreaterThan(0.45));
    press.velocity = vector(0, 1);
    run(world, 2);
    expect(crate.position.x).toBeCloseTo(0, 2);
    expect(crate.position.y).toBeCloseTo(0.5, 2);
  });

  test('a press on a pile of 80 crates and balls pushes none through a thin floor', () => {
    const world = new World();
    world.add({ type: 'static', shape: box(200, 0.05, 200), position: vector(0, -0.025) });
    const [across, layer] = dimensions === 2 ? [12, 12] : [4, 16];
    const pile = times(80, (i) => {
      const [x, z] = [i % across, Math.floor(i / across) % across].map((place) => 0.45 * (place - across / 2));
      const position = vector(x + 0.02 * Math.sin(i), 0.2 + 0.41 * Math.floor(i / layer), z);
      return world.add({ shape: i % 3 ? box(0.4) : ball(0.2), position });
    });
    const press = world.add({
      type: 'kinematic',
      shape: box(8, 2, 8),
      position: vector(0, 4),
      velocity: vector(0, -2),
    });
    run(world, 1.45);
    press.velocity = vector(0, 2);
    run(world, 0.5);
    expect(Math.min(...pile.map(({ position }) => position.y))).toBeGreaterThan(0);
  });

  test.each([0.5, 3])(
    'a press that stops deep in a crate, from %f m/s, does not ease it through the floor',
    (speed) => {
      const world = new World();
      world.add({ type: 'static', shape: box(9, 0.05, 9), position: vector(0, -0.025) });
      const crate = world.add({ shape: box(1.6, 0.5, 4), position: vector(0, 0.25) });
      const press = world.add({ type: 'kinematic', shape: box(4, 1, 4), position: vector(0, 1.2) });
      run(world, 4, () => {
        press.velocity = vector(0, press.position.y > 0.62 ? -speed : 0);
        expect(crate.position.y).toBeGreaterThan(0.24);
      });
    },
  );

  test.each([1, 2, 3])(
    'a rough blade at %i m/s pushes a crate over a rougher floor, and does not pass through',
    (speed) => {
      const world = new World();
      world.add({ type: 'static', shape: box(20, 2, 20), position: vector(0, -1), friction: 2 });
      const crate = world.add({ shape: box(0.5), position: vector(0, 0.25), friction: 2 });
      const shape = box(0.4, 2, 4);
      const blade = world.add({
        type: 'kinematic',
        shape,
        position: vector(-0.5, 1),
        velocity: vector(speed),
        friction: 1,
      });
      run(world, 2 / speed, () => expect(crate.position.x - blade.position.x).toBeGreaterThan(0.43));
    },
  );

  const axis = dimensions === 3 ? { axis: vector(0, 0, 1) } : {};

  test.each([0.3, 1.5])('a pin at %f m/s turns a door from a tenth of its width, and does not sink in', (speed) => {
    const world = weightless();
    const door = world.add({ shape: box(1, 0.05, 2), position: vector(0.5), mass: 20 });
    world.addJoint({ type: 'hinge', b: door, anchor: vector(), ...axis });
    world.add({ type: 'kinematic', shape: ball(0.03), position: vector(0.1, -0.06), velocity: vector(0, speed) });
    run(world, 0.05 / speed, () =>
      expect(Math.max(0, ...world.contacts().map(({ depth }) => depth))).toBeLessThan(0.005),
    );
    expect(door.position.y).toBeGreaterThan(0.15);
  });

  test.each([0.7, 0.8, 1.2])('a flipper that turns 0.9 rad in a step throws a lever with an arm of %f m', (arm) => {
    const world = new World({ timeStep: 1 / 30 });
    const blade = { ...box(1, 0.1, 0.3), offset: vector(0.5) };
    const flipper = world.add({ type: 'kinematic', shape: blade });
    const lever = world.add({ shape: box(2, 0.1, 0.3), position: vector(1.5, 0.1) });
    const hinge = world.addJoint({ type: 'hinge', b: lever, anchor: vector(1 + arm, 0.1), ...axis });
    world.step();
    flipper.angularVelocity = dimensions === 3 ? vector(0, 0, 28) : 28;
    world.step();
    expect(Math.max(0, ...world.contacts().map(({ depth }) => depth))).toBeLessThan(0.005);
    expect(hinge.angle).toBeLessThan(-0.3);
  });

  test('a slow ram breaks a light post that is strongly welded', () => {
    const world = new World();
    world.add({ type: 'static', shape: box(4, 1, 4), position: vector(0, -0.5) });
    const post = world.add({ shape: box(0.2, 1, 0.2), position: vector(0, 0.5), mass: 1 });
    const weld = world.addJoint({ type: 'weld', b: post, anchor: vector(), breakForce: 2e4 });
    world.add({ type: 'kinematic', shape: box(0.2), position: vector(-0.25, 0.15), velocity: vector(0.5) });
    run(world, 1);
    expect(world.joints).not.toContain(weld);
    expect(post.position.x).toBeGreaterThan(0.3);
  });
});
