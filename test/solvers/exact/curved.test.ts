import { expect, test } from 'vitest';
import { quat } from '../../../src/3d.ts';
import { G, kit, run, seeded, totalEnergy } from '../../support/fixture.ts';
import { expectNear, expectWithin } from '../../support/near.ts';

const EXACT = { solver: 'exact', strict: true };

test.each(['plane', 'box'])('a cylinder rolls down a %s at two thirds of g sin θ', (ground) => {
  const { World, v, box } = kit(3);
  const world = new World({ ...EXACT, gravity: v(G * Math.sin(0.3), -G * Math.cos(0.3)) });
  if (ground === 'box') world.add({ type: 'static', shape: box(20, 1, 4), position: v(0, -0.5) });
  else world.add({ type: 'static', shape: { type: 'plane', normal: v(0, 1) } });
  const rotation = quat.fromAxisAngle(v(1), Math.PI / 2);
  const body = world.add({ shape: { type: 'cylinder', radius: 0.2, height: 0.6 }, position: v(0, 0.2), rotation });
  run(world, 2);
  expectWithin(body.velocity.x, 2 * (2 / 3) * G * Math.sin(0.3), 1e-9);
});

test('a tilted cylinder lands on its rim when geometry says', () => {
  const { v, grounded } = kit(3);
  const world = grounded(EXACT);
  const rotation = quat.fromAxisAngle(v(0.6, 0, 0.8), 0.4);
  world.add({ shape: { type: 'cylinder', radius: 0.2, height: 0.6 }, position: v(0, 1), rotation, restitution: 1 });
  const times = [];
  world.on('impact', ({ time }) => times.push(time));
  run(world, 0.5);
  expectWithin(times[0], Math.sqrt((2 * (1 - 0.3 * Math.cos(0.4) - 0.2 * Math.sin(0.4))) / G), 1e-9);
});

const PAIRINGS = [
  ...['box', 'ball', 'capsule'].map((other) => [2, 'capsule', other]),
  ...['capsule', 'cylinder'].flatMap((type) => ['box', 'ball', 'capsule', 'cylinder'].map((other) => [3, type, other])),
];

test.each(PAIRINGS)(
  'in %iD an elastic %s bounces off a %s at any angle, and keeps its energy',
  (dimensions, type, other) => {
    const { World, v, box, ball, turned } = kit(dimensions);
    const random = seeded(7);
    const anyhow = () =>
      dimensions === 2
        ? turned(6 * random())
        : { rotation: quat.fromAxisAngle(v(random() - 0.5, random() - 0.5, random() - 0.5), 6 * random()) };
    const shape = { box: box(1, 0.4, 1), ball: ball(0.5) }[other] ?? { type: other, radius: 0.3, height: 1.2 };
    for (let trial = 0; trial < 8; trial++) {
      const world = new World(EXACT);
      world.add({ type: 'static', shape, ...anyhow() });
      const position = v(0.2 * random(), 1.5, 0.2 * random());
      world.add({
        shape: { type, radius: 0.15, height: 0.7 },
        position,
        mass: 1,
        friction: 0,
        restitution: 1,
        ...anyhow(),
      });
      let impacts = 0;
      world.on('impact', () => impacts++);
      run(world, 2, () => expectNear(totalEnergy(world), 1.5 * G, 1e-9));
      expect(impacts).toBeGreaterThan(0);
    }
  },
);
