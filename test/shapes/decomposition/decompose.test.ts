import { describe, expect, test } from 'vitest';
import { quat, vec3, World } from '../../../src/3d.ts';
import { decompose } from '../../../src/decompose.ts';
import { kit, run } from '../../support/fixture.ts';
import { expectNear, expectWithin } from '../../support/near.ts';
import { chair, jack, meshOf, mug, pipe, ring, SPOILERS, stairs, volumeOf } from './props.ts';

const { v, ball, grounded } = kit(3);
const turn = quat.fromAxisAngle(v(1, 2, 3), 0.7);
/** In float32, as in a file. */
const turned = (t) =>
  [0, 3, 6].flatMap((i) => Object.values(quat.rotate(turn, v(...t.slice(i, i + 3)))).map(Math.fround));

describe.each(Object.entries(SPOILERS))('from a mesh that is %s', (_, spoil) => {
  test('a marble drops to the floor of a mug', async () => {
    const world = grounded();
    const cup = world.add({ shape: await decompose(meshOf(spoil(mug()))), mass: 0.3 });
    const marble = world.add({ shape: ball(0.025), position: v(0.002, 0.15), mass: 0.02, restitution: 0 });
    run(world, 1.5);
    expectNear(marble.position.y, 0.03, 0.002);
    expectNear(cup.position.y, 0, 0.001);
    expectWithin(cup.volume, volumeOf(mug()), 0.08);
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
  const world = new World();
  const body = world.add({ shape: await decompose(meshOf(SPOILERS[name](ring(24)).map(turned))) });
  expect(world.overlap({ shape: ball(0.75), position: v() })).toEqual([]);
  for (let angle = 0; angle < 6.3; angle += 0.1) {
    const out = quat.rotate(turn, v(Math.cos(angle), Math.sin(angle)));
    expectNear(world.castRay({ origin: vec3.scale(out, 2), direction: vec3.scale(out, -1) }).distance, 0.8, 0.04);
  }
  expectWithin(body.volume, volumeOf(ring(24)), 0.08);
});

test('a mug that is askew in its mesh weighs as it does upright, and is where the mesh is', async () => {
  const world = new World();
  expectWithin(world.add({ shape: await decompose(meshOf(mug().map(turned))) }).volume, volumeOf(mug()), 0.08);
  const up = quat.rotate(turn, v(0, 1));
  expectNear(world.castRay({ origin: up, direction: vec3.scale(up, -1) }).distance, 0.995, 0.002);
});

test('nothing closes the bore of a pipe', async () => {
  const world = new World();
  world.add({ shape: await decompose(meshOf(pipe())) });
  expect(world.castShape({ shape: ball(0.8), position: v(0, 7), direction: v(0, -1), maxDistance: 9 })).toBeNull();
});

test.each([
  ['upright', stairs()],
  ['askew', stairs().map(turned)],
])('four steps come back as four hulls, %s', async (_, triangles) => {
  const shape = await decompose(meshOf(triangles));
  expect(shape).toHaveLength(4);
  expectWithin(new World().add({ shape }).volume, 20, 1e-4);
});

test('bars that cross weigh as the seven cubes that they fill', async () => {
  const { mass, localCenterOfMass, inertia } = new World().add({ shape: await decompose(meshOf(jack())), density: 3 });
  expectWithin(mass, 3 * 7, 0.01);
  expectNear(vec3.length(localCenterOfMass), 0, 0.01);
  // Each cube has 1/6 about its own centre, and four are a metre from the axis.
  for (const k of [0, 4, 8]) expectWithin(inertia[k], 3 * (7 / 6 + 4), 0.01);
});

test('the hulls depend on the triangles alone, and are no more than asked for', async () => {
  const hulls = await decompose(meshOf(mug(12)), { maxHulls: 7 });
  expect(hulls).toHaveLength(7);
  expect(await decompose(meshOf(SPOILERS.doubled(SPOILERS['inside out'](mug(12)))), { maxHulls: 7 })).toEqual(hulls);
});

test('boxes come back as boxes, and a lone triangle gets a thickness', async () => {
  const corners = (await decompose(meshOf(chair()))).map(({ points }) => points.length);
  // The back takes in the strip of the seat that is under it.
  expect(corners).toEqual([8, 8, 8, 8, 8, expect.any(Number)]);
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
