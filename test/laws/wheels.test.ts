import { expect, test } from 'vitest';
import { World } from '../../src/3d.ts';
import { loadScene, saveScene } from '../../src/scene/index.ts';
import { G, kit, run, size } from '../support/fixture.ts';
import { expectNear, expectWithin } from '../support/near.ts';
import { SEEDS } from '../support/seeds.ts';
import { addCar, addThing, approach, drawing, KINDS, runOver } from './wheels-scenes.ts';

const { v, ball, box, grounded } = kit(3);
const MASS = 1200;

test.for(Object.keys(KINDS))(
  'a car that runs over a scene of the kind %s adds no energy, and shoots nothing',
  (kind) => {
    // The long form has no more of these: about one scene in a hundred misses, as docs/vehicles.md says.
    for (let seed = 0; seed < 12; seed++) {
      const { gain, haste } = runOver(approach(kind, seed));
      expect(gain, `seed ${seed}`).toBeLessThan(0.01);
      expect(haste, `seed ${seed}`).toBeLessThan(1);
    }
  },
);

test.for(['fast', 'exact'])('under the %s solver a light ball leaves a wheel at under twice its speed', (solver) => {
  for (const mass of [0.01, 0.5, 2])
    for (const speed of [3, 10]) {
      const world = grounded({ solver }, { friction: 1 });
      const struck = world.add({ shape: ball(0.1), mass, position: v(0.8, 0.1, -2.5) });
      addCar(world, { mass: MASS, speed });
      let fastest = 0;
      run(world, 2 / speed, () => {
        fastest = Math.max(fastest, size(struck.velocity));
      });
      expect(fastest / speed).toBeGreaterThan(0.5);
      expect(fastest / speed).toBeLessThan(2);
    }
});

test.for(SEEDS(12))('on ice a car and what it runs over keep their momentum, seed %i', (seed) => {
  const draw = drawing(seed, { combine: { friction: 'min' } });
  const { world, spread, between, pick } = draw;
  world.add({ type: 'static', shape: { type: 'plane', normal: v(0, 1) }, friction: 0 });
  const thing = addThing(draw, between(0.7, 0.9), 0, -2.5);
  const speed = spread(2, 30);
  addCar(world, { mass: MASS, speed, ...pick([{}, { brake: 1000 }, { torque: 300 }]) });
  run(world, 5 / speed);
  const { x, z } = world.momentum().linear;
  expect(size(thing.velocity)).toBeGreaterThan(0);
  expectNear(Math.hypot(x, z + MASS * speed) / (MASS * speed), 0, 1e-4);
});

test.for(SEEDS(12))('a slab under a parked wheel stays, and hands its load to the road, seed %i', (seed) => {
  const { world, spread, between, pick } = drawing(seed);
  world.add({ type: 'static', shape: { type: 'plane', normal: v(0, 1) }, friction: 1 });
  const [height, mass] = [between(0.04, 0.1), spread(0.01, 1000)];
  const shape = pick([box(0.3, height, 0.3), { type: 'cylinder', radius: 0.15, height }]);
  const position = v(between(0.77, 0.83), height / 2, -between(1.25, 1.35));
  const slab = world.add({ shape, mass, position });
  const { chassis, wheels } = addCar(world, { mass: MASS, brake: 2000, level: height });
  run(world, 5);
  expect([wheels[1].ground === slab, chassis.sleeping, slab.sleeping]).toEqual([true, true, true]);
  for (const axis of ['x', 'y', 'z']) expectNear(slab.position[axis], position[axis], 0.005);
  const total = (list, key) => list.reduce((sum, item) => sum + item[key], 0);
  expectWithin(total(wheels, 'load'), MASS * G, 0.01);
  expectWithin(total(slab.contacts(), 'force'), wheels[1].load + mass * G, 0.02);
});

test.for(['lying', 'heap', 'seesaw', 'ferry'])('a snapshot from any step over a %s goes on to the bit', (kind) => {
  const { world, speed } = approach(kind, 1);
  for (let time = 0; time < 6 / speed; time += 5 * world.timeStep) {
    const copy = World.fromSnapshot(world.snapshot());
    for (let step = 0; step < 5; step++) for (const each of [world, copy]) each.step();
    expect(copy.hash()).toBe(world.hash());
  }
});

test('a car that is saved in a scene while it stands on a board stays at its height', () => {
  const world = grounded();
  world.add({ shape: box(3, 0.1, 6), mass: 30, position: v(0, 0.05) });
  const { chassis } = addCar(world, { mass: MASS, level: 0.1 });
  run(world, 0.2);
  const loaded = loadScene(saveScene(world));
  run(loaded, 0.5, () => expectNear(loaded.vehicles[0].chassis.position.y, chassis.position.y, 0.003));
});
