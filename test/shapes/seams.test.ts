import { describe, expect, test } from 'vitest';
import { quat } from '../../src/3d.ts';
import { DIMENSIONS, distance, G, kit, run } from '../support/fixture.ts';
import { expectNear, expectWithin } from '../support/near.ts';
import { grid, grounds, solids, xy } from './catalogue.ts';

test('a sphere rolls straight and level over a flat mesh', () => {
  const { World, v, ball } = kit(3);
  const world = new World();
  world.add({ type: 'static', shape: grid(40, 1) });
  const body = world.add({
    shape: ball(0.5),
    position: v(-15, 0.5, -5),
    velocity: v(3, 0, 1),
    angularVelocity: v(2, 0, -6),
  });
  run(world, 10, () => expect(Math.abs(body.velocity.y)).toBeLessThan(0.02));
  expect(distance(body.position, v(15, 0.5, 5))).toBeLessThan(0.05);
});

/** Level on top, with narrow notches, at which the cuts between its parts end. */
const comb = {
  type: 'polygon',
  points: xy(
    [-20, -2],
    [20, -2],
    ...Array.from({ length: 41 }, (_, i) => [
      [20 - i, 0],
      [19.8 - i, 0],
      [19.75 - i, -0.5],
      [19.7 - i, 0],
    ])
      .flat()
      .slice(0, -3),
  ),
};

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v } = kit(dimensions);
  const { plane: _, segment: __, ...seamed } = grounds(dimensions);
  const table = Object.entries(solids(dimensions)).flatMap(([name, shape]) =>
    Object.entries(seamed).flatMap(([under, ground]) =>
      [0.5, 8].map((speed) => ({ name, shape, under, ground, speed })),
    ),
  );

  test.each(table)('a $name glides over a $under at $speed m/s without a bump', ({ name, shape, ground, speed }) => {
    const world = new World();
    world.add({ type: 'static', shape: ground, friction: 0 });
    const body = world.add({ shape, position: v(-15, 0.5, -5), lockRotation: name === 'capsule' });
    run(world, 0.3);
    body.velocity = v(speed, 0, speed / 3);
    run(world, 3, () => expect(Math.abs(body.velocity.y)).toBeLessThan(0.02));
    expectWithin(body.velocity.x, speed, 0.002);
  });
});

test('a box glides over the cuts in a concave polygon', () => {
  const { World, v, box } = kit(2);
  const world = new World();
  world.add({ type: 'static', shape: comb, friction: 0 });
  const body = world.add({ shape: box(1), position: v(-15, 0.499), velocity: v(5) });
  run(world, 5);
  expectWithin(body.velocity.x, 5, 0.002);
});

test('a cylinder rolls down a sloping mesh at two thirds of g sin θ', () => {
  const { World, v } = kit(3);
  const slope = 0.2;
  const world = new World();
  world.add({ type: 'static', shape: grid(40, 1, (x) => -x * Math.tan(slope)) });
  const body = world.add({
    shape: { type: 'cylinder', radius: 0.5, height: 1.5, rotation: quat.fromAxisAngle(v(1), Math.PI / 2) },
    position: v(0, 0.5 / Math.cos(slope), 0.1),
  });
  run(world, 3);
  expectWithin(body.velocity.x / Math.cos(slope), (2 / 3) * G * Math.sin(slope) * 3, 0.01);
  expectNear(body.position.z, 0.1, 0.02);
});

test('a box balances on the ridge of a mesh, which is a true edge', () => {
  const { World, v, box } = kit(3);
  const world = new World();
  world.add({ type: 'static', shape: grid(4, 1, (x) => -Math.abs(x)) });
  const body = world.add({ shape: box(1), position: v(0, 0.6, 0.2), lockRotation: true });
  run(world, 2);
  expect(distance(body.position, v(0, 0.5, 0.2))).toBeLessThan(0.005);
});

test('a box glides from one mesh to another, and on to a slab', () => {
  const { World, v, box } = kit(3);
  const world = new World();
  const ground = { type: 'static', friction: 0 };
  for (const x of [-2, 2, 10]) world.add({ ...ground, shape: grid(8, 0.5), position: v(x) });
  world.add({ ...ground, shape: box(4), position: v(6, -2) });
  const body = world.add({ shape: box(1), position: v(-2, 0.5, 0.1) });
  run(world, 0.3);
  body.velocity = v(4);
  run(world, 3, () => expect(Math.abs(body.velocity.y)).toBeLessThan(0.02));
  expectWithin(body.velocity.x, 4, 0.002);
});

test.each([{ sensor: true }, { mask: 0 }])('a shape with %o hides no side of another on its body', (ghostly) => {
  const { World, v, box, ball } = kit(3);
  const world = new World({ gravity: v() });
  const beside = { ...box(1), offset: v(1), ...ghostly };
  const body = world.add({ shape: [box(1), beside], velocity: v(2) });
  world.add({ type: 'static', shape: ball(0.2), position: v(1.5, 0.4) });
  run(world, 0.6);
  expect(body.velocity.x).toBeLessThan(1.5);
});

test('a conveyor that is switched off stops its load', () => {
  const { World, v, box } = kit(3);
  const world = new World();
  const belt = world.add({ type: 'static', shape: box(20), position: v(0, -10), surfaceVelocity: v(1) });
  const load = world.add({ shape: box(1), position: v(0, 0.5) });
  run(world, 1);
  expectWithin(load.velocity.x, 1, 0.01);
  belt.surfaceVelocity = null;
  run(world, 1);
  expect(Math.abs(load.velocity.x)).toBeLessThan(0.001);
});
