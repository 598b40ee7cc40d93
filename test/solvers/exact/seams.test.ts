import { describe, expect, test } from 'vitest';
import { quat, vec3 } from '../../../src/3d.ts';
import { expectNear, expectWithin } from '../../support/near.ts';
import { G, lab } from './lab.ts';

const FLOORS = [
  {
    type: 'grid',
    size: 0.3,
    columns: 10,
    rows: 1,
    layers: 10,
    cells: Array(100).fill(1),
    offset: { x: -1.43, y: -0.3, z: -1.39 },
  },
  { type: 'heightfield', width: 3, depth: 3.2, columns: 10, rows: 8, heights: Array(80).fill(0) },
];

describe.for(FLOORS)('on a flat $type', (floor) => {
  test('a cone rolls round its tip at a constant rate', () => {
    const { world, fix, add, v, runTo } = lab(3, { friction: 1, restitution: 0, timeStep: 1 / 60 });
    fix(floor);
    const radius = 0.3;
    const rotation = quat.fromAxisAngle(v(0, 0, 1), Math.PI / 2 + Math.atan(radius));
    const [axis, spin] = [quat.rotate(rotation, v(0, 1)), v(-1 / radius)];
    const motion = { angularVelocity: spin, velocity: vec3.cross(spin, vec3.scale(axis, -0.75)) };
    const cone = add({ type: 'cone', radius, height: 1 }, { rotation, position: vec3.scale(axis, -0.5), ...motion });
    const { kinetic } = world.energy();
    runTo(0.4);
    expectWithin(Math.atan2(-cone.position.z, cone.position.x), 0.4, 1e-7);
    expectWithin(world.energy().kinetic, kinetic, 1e-7);
    expect(world.stats.creeps).toBe(0);
  });

  test('a spinning tile is braked at its corners, as on a plane', () => {
    const { fix, add, box, v, runTo } = lab(3, { friction: 0.3, restitution: 0, timeStep: 1 / 60 });
    fix(floor);
    const tile = add(box(0.5, 0.1, 0.5), { position: v(-0.3, 0.05, -0.2), angularVelocity: v(0, 8) });
    runTo(0.1);
    expectNear(tile.angularVelocity.y, 8 - (0.1 * 0.3 * G * Math.hypot(0.25, 0.25)) / (0.25 / 6), 1e-6);
  });
});

describe.each([2, 3])('in %iD', (dimensions) => {
  test.each([1e-5, 1e-3, 1e-2])('a box that has sunk by %f slides over tiles as far as friction lets it', (depth) => {
    const { fix, add, box, v, runTo, impacts } = lab(dimensions, { friction: 0.2, restitution: 0, timeStep: 1 / 60 });
    for (let i = 0; i < 4; i++) fix(box(1, 1, 4), { position: v(i, -0.5) });
    const crate = add(box(0.8), { position: v(0, 0.4 - depth), velocity: v(3) });
    runTo(2);
    expectWithin(crate.position.x, 9 / (2 * 0.2 * G), 1e-6);
    expect(impacts).toEqual([]);
  });
});

test.each([0.6, 0.99, 1.01, 1.5])(
  'a box whose corner meets that of an upright mesh, at a slope of %f, stays level',
  (slope) => {
    for (const indices of [
      [0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4],
      [0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4],
      [0, 1, 2, 1, 3, 2, 2, 3, 5, 2, 5, 4],
    ]) {
      const { fix, wall, add, box, v, runTo } = lab(3, { restitution: 0, timeStep: 1 / 60 });
      wall();
      fix({
        type: 'mesh',
        vertices: [
          [1, 0],
          [0, 0],
          [0, 1],
        ].flatMap(([x, z]) => [x, 0, z, x, 1, z]),
        indices,
      });
      const position = v(-0.35, 0.25, -0.25 - 0.1 * slope);
      const crate = add(box(0.5), { position, velocity: v(3, 0, 3 * slope), lockRotation: true });
      runTo(0.05);
      expectNear(crate.velocity.y, 0, 1e-6);
      // It loses the lesser part of its velocity, and slides along that wall.
      expectNear(vec3.length(crate.velocity), 3 * Math.max(slope, 1), 1e-6);
    }
  },
);
