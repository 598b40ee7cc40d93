import { expect, test } from 'vitest';
import { World } from '../../src/3d.ts';
import { run, totalEnergy } from '../support/fixture.ts';

const EXACT = { solver: 'exact', strict: true };

const deepestOf = (world) => Math.max(0, ...world.contacts().map(({ depth }) => depth));

test('a cone that lands on its tip on another slides off, and gains no energy', () => {
  // Its tip and its side touch at once as it lies down, which may be left to the time-stepper.
  const world = new World({ solver: 'exact' });
  world.add({ type: 'static', shape: { type: 'cone', radius: 0.3, height: 0.6 } });
  const cone = world.add({
    shape: { type: 'cone', radius: 0.2, height: 0.5 },
    position: { x: 0.2185824302956462, y: 1, z: 0 },
    rotation: { x: -0.15786463583841717, y: 0, z: -0.9873765471614326, w: 0.012896157069869062 },
  });
  const energy = totalEnergy(world);
  run(world, 1.2, () => expect(totalEnergy(world)).toBeLessThan(energy * (1 + 1e-9)));
  expect(world.stats.fallbacks).toBeLessThanOrEqual(1);
  expect(cone.position.y).toBeLessThan(-0.6);
});

const [EDGE, RIM] = [
  [
    {
      shape: { type: 'cone', radius: 0.331257, height: 0.219071 },
      mass: 5.210583,
      position: { x: 0, y: 0, z: 0 },
      rotation: { x: 0.695064, y: 0.542947, z: 0.377615, w: -0.28196 },
      velocity: { x: 0, y: 0, z: 0 },
      angularVelocity: { x: -2.861755, y: 1.722771, z: 3.313454 },
      friction: 0.033198,
      restitution: 0,
    },
    {
      shape: { type: 'box', width: 0.448293, height: 0.303325, depth: 0.539493 },
      mass: 6.39005,
      position: { x: 1.5, y: -0.037165, z: -0.045162 },
      rotation: { x: 0.380803, y: -0.378672, z: 0.088019, w: -0.838957 },
      velocity: { x: -2.479242, y: 0, z: 0 },
      angularVelocity: { x: 0.613892, y: 3.049943, z: 0.665994 },
      friction: 0.033198,
      restitution: 0,
    },
  ],
  [
    {
      shape: { type: 'cylinder', radius: 0.304941, height: 0.134462 },
      mass: 8.667343,
      position: { x: 0, y: 0, z: 0 },
      rotation: { x: 0.541936, y: 0.587832, z: 0.306055, w: -0.516807 },
      velocity: { x: 0, y: 0, z: 0 },
      angularVelocity: { x: 1.973059, y: 5.129039, z: 0.785878 },
      friction: 0.418726,
      restitution: 0.560061,
    },
    {
      shape: { type: 'cone', radius: 0.355969, height: 0.152247 },
      mass: 6.249915,
      position: { x: 1.5, y: 0.171262, z: 0.178939 },
      rotation: { x: 0.124731, y: -0.521455, z: -0.728477, w: 0.426436 },
      velocity: { x: -5.09774, y: 0, z: 0 },
      angularVelocity: { x: -0.790265, y: -4.628934, z: 5.699681 },
      friction: 0.418726,
      restitution: 0.560061,
    },
  ],
];

// Forces that act on both bodies at one point have no moment, so only an overlap could change the angular momentum.
test.each([
  ['an edge', EDGE],
  ['a rim', RIM],
])('%s that slides over the tip of a cone does not sink, and angular momentum is kept', (_, bodies) => {
  const world = new World({ ...EXACT, gravity: { x: 0, y: 0, z: 0 } });
  for (const body of bodies) world.add(body);
  const before = world.momentum().angular;
  const energy = totalEnergy(world);
  run(world, 0.75, () => expect(deepestOf(world)).toBeLessThan(1e-8));
  const { x, y, z } = world.momentum().angular;
  const change = Math.hypot(x - before.x, y - before.y, z - before.z);
  expect(change / Math.hypot(x, y, z)).toBeLessThan(1e-6);
  expect(totalEnergy(world)).toBeLessThan(0.99 * energy);
});
