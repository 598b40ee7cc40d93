import { describe, expect, test } from 'vitest';
import { quat } from '../../src/3d.ts';
import { DIMENSIONS, kit, run, size } from '../support/fixture.ts';
import { expectNear } from '../support/near.ts';
import { cubeCorners, grid, grounds, solids } from './catalogue.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v, turned } = kit(dimensions);
  const large = Object.entries(solids(dimensions, 4)).map(([name, shape]) => [name, { ...shape, offset: v(0, -2) }]);
  const below = [...large, ...Object.entries(grounds(dimensions))];
  const table = Object.entries(solids(dimensions)).flatMap(([name, shape]) =>
    below.map(([under, ground]) => ({ name, shape, under, ground })),
  );

  test.each(table)('a $name dropped on a $under comes to rest on top', ({ shape, ground }) => {
    const world = new World();
    world.add({ type: 'static', shape: ground });
    const body = world.add({ shape, position: v(0, 1.5), lockRotation: true });
    run(world, 1.5);
    // The arch has a notch, in which a round top sits a little.
    const curved = 'radius' in ground && ground.type !== 'cylinder' && shape.points?.length === 7;
    const sag = curved ? ground.radius - Math.sqrt(ground.radius ** 2 - 0.2 ** 2) : 0;
    expectNear(body.position.y, 0.5 - sag, 0.005);
    expect(body.sleeping).toBe(true);
  });

  test.each(table)('a $name shot at a $under does not get through', ({ shape, ground }) => {
    const world = new World();
    world.add({ type: 'static', shape: ground });
    const body = world.add({ shape, position: v(0, 7), velocity: v(0, -200), lockRotation: true });
    run(world, 0.1, () => expect(body.position.y).toBeGreaterThan(0.4));
  });

  const tumbles = table.filter(({ under }) => under in grounds(dimensions));
  test.each(tumbles)('a $name that tumbles onto a $under settles', ({ shape, ground }) => {
    const world = new World();
    world.add({ type: 'static', shape: ground });
    const body = world.add({
      shape,
      position: v(0.1, 2, 0.2),
      ...turned(0.6),
      rollingResistance: 0.1,
      angularDamping: 1,
    });
    run(world, 6, () => expect(body.position.y).toBeGreaterThan(0.25));
    expect(size(body.velocity)).toBeLessThan(0.01);
    expect(body.position.y).toBeLessThan(0.61);
  });

  test('a heap of all shapes in a rough bowl stays in it and falls asleep', () => {
    const heightAt = (x, z = 0) => 0.3 * Math.sin(2 * x) * Math.cos(2 * z) + (x * x + z * z) / 12;
    const points = Array.from({ length: 61 }, (_, i) => v(0.4 * i - 12, heightAt(0.4 * i - 12)));
    const world = new World();
    world.add({ type: 'static', shape: dimensions === 2 ? { type: 'chain', points } : grid(60, 0.4, heightAt) });
    const shapes = Object.values(solids(dimensions));
    const heap = Array.from({ length: 25 }, (_, i) =>
      world.add({
        shape: shapes[i % 5],
        position: v(1.5 * (i % 5) - 3, 3 + 1.6 * Math.floor(i / 5), Math.sin(i)),
        ...turned(i),
        rollingResistance: 0.05,
        spinResistance: 0.05,
      }),
    );
    run(world, 20);
    expect(world.stats.awake).toBe(0);
    for (const { position } of heap) expect(position.y).toBeGreaterThan(heightAt(position.x, position.z) + 0.2);
  });

  const flatTopped = Object.entries(solids(dimensions)).filter(([name]) => name !== 'ball' && name !== 'capsule');
  test.each(flatTopped)('five of a %s stand in a stack', (_, shape) => {
    const world = kit(dimensions).grounded();
    const stack = [0, 1, 2, 3, 4].map((i) => world.add({ shape, position: v(0.01 * (i % 2), 0.5 + 1.01 * i) }));
    run(world, 4);
    expectNear(stack[4].position.y, 4.5, 0.03);
    expectNear(stack[4].position.x, 0, 0.03);
    expect(stack[4].sleeping).toBe(true);
  });
});

const lying = quat.fromAxisAngle({ x: 0, y: 0, z: 1 }, Math.PI / 2);
test.each([
  ['box', { type: 'box', width: 1, height: 1, depth: 1 }, 0.5],
  ['hull', { type: 'hull', points: cubeCorners(0.5) }, 0.5],
  ['cylinder', { type: 'cylinder', radius: 0.5, height: 1 }, 0.5],
  ['lying capsule', { type: 'capsule', radius: 0.25, height: 1.5, rotation: lying }, 0.25],
])('a %s dropped on two triangles rests level at its half height', (_, shape, half) => {
  const { World, v } = kit(3);
  const world = new World();
  world.add({ type: 'static', shape: grid(1, 20) });
  const body = world.add({ shape, position: v(0, half + 1) });
  run(world, 3);
  expectNear(body.position.y, half, 0.01);
  expect(2 * Math.asin(Math.hypot(body.rotation.x, body.rotation.z))).toBeLessThan(Math.PI / 180);
});
