import { describe, expect, test } from 'vitest';
import { quat, vec3, World } from '../../src/3d.ts';
import { decompose } from '../../src/decompose.ts';
import { kit, run } from '../support/fixture.ts';
import { expectNear, expectWithin } from '../support/near.ts';
import { chair, meshOf, mug, ring, SPOILERS } from './props.ts';

const { v, ball, grounded } = kit(3);

describe.each(Object.entries(SPOILERS))('from a mesh that is %s', (_, spoil) => {
  test('a marble drops to the floor of a mug', async () => {
    const world = grounded();
    const cup = world.add({ shape: await decompose(meshOf(spoil(mug()))), mass: 0.3 });
    const marble = world.add({ shape: ball(0.025), position: v(0.002, 0.15), mass: 0.02, restitution: 0 });
    run(world, 1.5);
    expectNear(marble.position.y, 0.03, 0.002);
    expectNear(cup.position.y, 0, 0.001);
  });

  test('a chair stands on its legs, and bears a ball', async () => {
    const world = grounded();
    const seat = world.add({ shape: await decompose(meshOf(spoil(chair()))), mass: 4, position: v(0, 0.05) });
    const load = world.add({ shape: ball(0.1), position: v(0.01, 0.7, 0.02), mass: 1, restitution: 0 });
    run(world, 1);
    expectNear(seat.position.y, 0, 0.003);
    expectNear(seat.rotation.w, 1, 1e-4);
    expect(load.position.y).toBeGreaterThan(0.52);
    expect(world.overlap({ shape: ball(0.17), position: v(0, 0.22) })).toEqual([]);
  });
});

test.each(['clean', 'open'])('a %s ring keeps its hole and about its volume, however it is turned', async (name) => {
  const turn = quat.fromAxisAngle(v(1, 2, 3), 0.7);
  const turned = (t) => [0, 3, 6].flatMap((i) => Object.values(quat.rotate(turn, v(...t.slice(i, i + 3)))));
  const world = new World();
  const body = world.add({ shape: await decompose(meshOf(SPOILERS[name](ring(24)).map(turned))) });
  expect(world.overlap({ shape: ball(0.75), position: v() })).toEqual([]);
  for (let angle = 0; angle < 6.3; angle += 0.1) {
    const out = quat.rotate(turn, v(Math.cos(angle), Math.sin(angle)));
    expectNear(world.castRay({ origin: vec3.scale(out, 2), direction: vec3.scale(out, -1) }).distance, 0.8, 0.04);
  }
  expectWithin(body.volume, 2 * Math.PI ** 2 * 0.04, 0.25);
});

test('the hulls depend on the triangles alone, and are no more than asked for', async () => {
  const hulls = await decompose(meshOf(mug(12)), { maxHulls: 7 });
  expect(hulls).toHaveLength(7);
  expect(await decompose(meshOf(SPOILERS.doubled(SPOILERS['inside out'](mug(12)))), { maxHulls: 7 })).toEqual(hulls);
});

test('boxes come back as boxes, and a lone triangle gets a thickness', async () => {
  expect((await decompose(meshOf(chair()))).map(({ points }) => points.length)).toEqual([8, 8, 8, 8, 8, 8]);
  const shape = await decompose({ vertices: [0, 0, 0, 1, 0, 0, 0, 0, 1] });
  expect(new World().add({ shape }).volume).toBeLessThan(0.005);
});

test.each([
  [undefined, {}, /mesh.vertices/],
  [{ vertices: [0, 0, 0, 1, 1, 1, 2, 2, 2] }, {}, /mesh must be triangles that have an area/],
  [{ vertices: [0, 0, 0], indices: [0, 0, 1] }, {}, /mesh.indices\[2\]/],
  [{ vertices: new Float32Array(9e6) }, {}, /mesh.vertices must be at most/],
  [meshOf(chair()), { maxHulls: 0 }, /options.maxHulls/],
  [meshOf(chair()), { tolerence: 1 }, /tolerence/],
])('bad input %# is refused', async (mesh, options, message) => {
  await expect(decompose(mesh, options)).rejects.toThrow(message);
});
