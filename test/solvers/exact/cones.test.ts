import { expect, test } from 'vitest';
import { World } from '../../../src/3d.ts';
import { ownEngine } from '../../laws/engine.ts';
import { seededTrial } from '../../laws/judge.ts';
import { run as runTrial } from '../../laws/run.ts';
import { run, totalEnergy } from '../../support/fixture.ts';
import { LONG } from '../../support/long.ts';
import { collision, coneOnCone, drop } from './curved-scenes.ts';

const EXACT = { solver: 'exact', strict: true };

const deepestOf = (world) => Math.max(0, ...world.contacts().map(({ depth }) => depth));

/** It is strict, so a fallback throws. Creep may leave a little overlap. */
function expectSound(world, seconds) {
  const start = totalEnergy(world);
  let before = start;
  run(world, seconds, () => {
    expect(totalEnergy(world) - before).toBeLessThan(1e-5 * start);
    expect(deepestOf(world)).toBeLessThan(5e-5);
    before = totalEnergy(world);
  });
}

const seedsOr = (chosen) => (LONG ? Array.from({ length: 500 }, (_, seed) => seed) : chosen);

// Its tip passes the other's rim or tip, or its side comes down nearly parallel to the other's.
test.each(seedsOr([160, 164, 227, 233, 298, 379]))('a cone slides off another (seed %i)', (seed) => {
  expectSound(coneOnCone(seed), 0.8);
});

test.each(seedsOr([84, 812, 816, 920]))('a curved body tumbles into any other (seed %i)', (seed) => {
  expectSound(collision(seed), 0.75);
});

test.each(seedsOr([0, 7, 12, 15, 1952]))('a curved body falls on any other (seed %i)', (seed) => {
  expectSound(drop(seed), 1.3);
});

test('a cone whose tip is driven into a crease between the cells of a grid stays out of them', () => {
  const record = runTrial(ownEngine, { ...seededTrial('rubble', 3, 301), seconds: 1 }, { solver: 'exact' });
  expect(record.fallbacks).toBe(0);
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
