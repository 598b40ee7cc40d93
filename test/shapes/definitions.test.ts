import { describe, expect, test } from 'vitest';
import { quat, vec3 } from '../../src/3d.ts';
import { DIMENSIONS, distance, kit, seeded } from '../support/fixture.ts';
import { expectNear, expectWithin } from '../support/near.ts';
import { cubeCorners, grid, xy } from './catalogue.ts';
import { lift, oracle, randomShapes, randomTurn, randomVector, signedDistance } from './oracle.ts';

const adding =
  (dimensions, shape, type = 'static') =>
  () =>
    new (kit(dimensions).World)().add({ type, shape });

/** The midpoint rule on a grid. A cell that the surface cuts counts by how far in its middle is. */
function integrate(distanceTo, dimensions) {
  const [reach, cell] = dimensions === 2 ? [1.6, 0.01] : [1.1, 0.04];
  const ticks = Array.from({ length: Math.round((2 * reach) / cell) }, (_, i) => (i + 0.5) * cell - reach);
  let mass = 0;
  const [first, second] = [[0, 0, 0], new Array(9).fill(0)];
  for (const z of dimensions === 2 ? [0] : ticks) {
    for (const y of ticks) {
      for (let i = 0; i < ticks.length; i++) {
        const point = [ticks[i], y, z];
        const away = distanceTo({ x: ticks[i], y, z }) / cell;
        if (away > 2) i += Math.floor(away) - 1;
        if (away >= 0.5) continue;
        const share = Math.min(1, 0.5 - away) * cell ** dimensions;
        mass += share;
        for (let k = 0; k < 3; k++) first[k] += share * point[k];
        for (let k = 0; k < 9; k++) second[k] += share * point[k % 3] * point[Math.floor(k / 3)];
      }
    }
  }
  const center = first.map((moment) => moment / mass);
  const central = second.map((moment, k) => moment - mass * center[k % 3] * center[Math.floor(k / 3)]);
  const inertia = central.map((moment, k) => (k % 4 ? 0 : central[0] + central[4] + central[8]) - moment);
  return { mass, center: { x: center[0], y: center[1], z: center[2] }, inertia };
}

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, v } = kit(dimensions);
  const random = seeded(11);
  const { convex, others } = randomShapes(dimensions, random);
  // The grid is too coarse for a hull or cone that happens to be thin.
  const cone = () => ({ type: 'cone', radius: 0.6, topRadius: 0.1, height: 1 });
  const hull = () => ({
    type: 'hull',
    points: Array.from({ length: 12 }, () => vec3.normalize(randomVector(3, random))),
  });
  const makers = Object.entries({ ...convex, ...(dimensions === 2 ? { star: others.star } : { hull, cone }) });

  test.each(makers)('a turned and offset %s weighs what numerical integration says', (_, make) => {
    const [shape, turn, offset] = [make(), randomTurn(dimensions, random), v(0.05, -0.03, 0.02)];
    const body = new World().add({ shape: { ...shape, ...turn, offset } });
    const { mass, center, inertia } = integrate(oracle({ shape, ...turn, position: offset }).distance, dimensions);
    const share = dimensions === 2 ? 0.002 : 0.015;
    expectWithin(body.mass, mass, share);
    expect(distance(body.centerOfMass, center)).toBeLessThan(0.002);
    if (dimensions === 2) expectWithin(body.inertia, inertia[8], share);
    else for (let k = 0; k < 9; k++) expectNear(body.inertia[k], inertia[k], share * (inertia[0] + inertia[4]));
  });

  test('a capsule is at least as high as it is wide, and is then a ball', () => {
    expect(adding(dimensions, { type: 'capsule', radius: 1, height: 1 })).toThrow(
      /shape\.height must be at least twice the radius/,
    );
    const [capsule, ball] = [{ type: 'capsule', radius: 1, height: 2 }, kit(dimensions).ball(1)].map((shape) =>
      adding(dimensions, shape, 'dynamic')(),
    );
    expectWithin(capsule.mass, ball.mass, 1e-12);
  });
});

describe('a polygon', () => {
  const { World, v } = kit(2);
  const dart = xy([0, 0], [6, 2.4], [0, 4.8], [1, 2.4]);
  const square = (half, x = 0) => xy([x - half, -half], [x + half, -half], [x + half, half], [x - half, half]);
  const polygon = (points, holes) => adding(2, { type: 'polygon', points, holes }, 'dynamic');

  test.each([
    ['counter-clockwise', dart],
    ['clockwise', dart.toReversed()],
    [
      'with repeated, collinear and closing points',
      xy([3, 1.2], [6, 2.4], [6, 2.4], [0, 4.8], [1, 2.4], [0, 0], [1.5, 0.6], [3, 1.2]),
    ],
  ])('that is concave and %s has its mass, its notch and its sides', (_, points) => {
    const world = new World();
    const body = world.add({ shape: { type: 'polygon', points } });
    expectNear(body.mass, 12, 1e-9);
    expect(distance(body.centerOfMass, v(7 / 3, 2.4))).toBeLessThan(1e-9);
    expectNear(body.inertia, 32.1867, 1e-4);
    expect(world.bodiesAt(v(0.5, 2.4))).toEqual([]);
    expect(world.bodiesAt(v(3, 2.4))).toHaveLength(1);
    expect(distance(world.castRay({ origin: v(-1, 1.2), direction: v(1) }).point, v(0.5, 1.2))).toBeLessThan(1e-9);
    expect(world.castRay({ origin: v(2, 2), direction: v(0, 1) })).toBeNull();
  });

  test('with holes in rows, whose corners line up, is filled exactly and drawn without inner edges', () => {
    const holes = [-3, 0, 3].flatMap((x) => [-3, 0, 3].map((up) => square(1, x).map(({ x, y }) => ({ x, y: y + up }))));
    const shape = { type: 'polygon', points: square(5), holes };
    const [world, inside, random] = [new World(), signedDistance(shape), seeded(2)];
    expectNear(world.add({ shape }).mass, 64, 1e-9);
    for (let i = 0; i < 1000; i++) {
      const point = vec3.scale(randomVector(2, random), 5.5);
      expect(world.bodiesAt(point)).toHaveLength(+(inside(point) < 0));
    }
    const { vertices } = world.debugLines();
    let drawn = 0;
    for (let i = 0; i < vertices.length; i += 4)
      drawn += Math.hypot(vertices[i + 2] - vertices[i], vertices[i + 3] - vertices[i + 1]);
    expectNear(drawn, 40 + 9 * 8, 1e-4);
  });

  test('that is no simple outline is refused with the place and the remedy', () => {
    expect(polygon(xy([0, 0], [2, 2], [2, 0], [0, 2]))).toThrow(
      /shape\.points crosses or touches itself: the side from.*in order/,
    );
    expect(polygon(xy([0, 0], [1, 1], [2, 2]))).toThrow(/shape\.points all lie on one line/);
    expect(polygon(square(2), [square(1, 2)])).toThrow(/holes\[0\] crosses or touches body\.shape\.points/);
    expect(polygon(square(2), [square(1, 9)])).toThrow(/holes\[0\] lies outside/);
    expect(polygon(square(3), [square(2), square(1)])).toThrow(/holes\[1\] lies inside body\.shape\.holes\[0\]/);
  });
});

describe('a hull', () => {
  const { World, v } = kit(3);
  const edgesOf = (points) => {
    const world = new World();
    return { body: world.add({ shape: { type: 'hull', points } }), edges: world.debugLines().vertices.length / 6 };
  };

  test('of a turned lattice, with repeated, coplanar and inner points, is a cube', () => {
    const ticks = [-1, -0.5, 0, 0.5, 1, 1];
    const lattice = ticks.flatMap((x) => ticks.flatMap((y) => ticks.map((z) => v(x, y, z))));
    for (const angle of [0, 0.3, 1, 2]) {
      const turn = quat.fromAxisAngle(v(1, 2, 3), angle);
      const { body, edges } = edgesOf(lattice.map((point) => vec3.add(quat.rotate(turn, point), v(100))));
      expectNear(body.mass, 8, 1e-9);
      expect(edges).toBe(12);
    }
  });

  test('whose numbers were rounded keeps its flat faces whole', () => {
    const turn = quat.fromAxisAngle(v(3, 1, 2), 1);
    const rounded = cubeCorners(1).map((corner) => v(...Object.values(quat.rotate(turn, corner)).map(Math.fround)));
    expect(edgesOf(rounded).edges).toBe(12);
  });

  test('of many points on a sphere is nearly that sphere', () => {
    const random = seeded(8);
    const { body } = edgesOf(Array.from({ length: 3000 }, () => vec3.normalize(randomVector(3, random))));
    expectWithin(body.mass, (4 / 3) * Math.PI, 0.01);
  });

  test('of many corners reaches as far as its furthest point in every direction', () => {
    const random = seeded(12);
    const points = Array.from({ length: 400 }, () => vec3.normalize(randomVector(3, random))).map(({ x, y, z }) =>
      v(3 * x, y, Math.min(z, 0.8)),
    );
    const shape = { type: 'hull', points };
    for (let i = 0; i < 20; i++) {
      const [world, direction] = [new World(), i === 0 ? v(0, 0, 1) : vec3.normalize(randomVector(3, random))];
      world.add({
        type: 'static',
        shape: { type: 'plane', normal: vec3.negate(direction) },
        position: vec3.scale(direction, 5),
      });
      const reach = Math.max(...points.map((point) => vec3.dot(point, direction)));
      expectNear(world.castShape({ shape, direction }).distance, 5 - reach, 1e-6);
    }
  });

  test('that is flat is refused', () => {
    const flat = xy([0, 0], [1, 0], [0, 1], [1, 1], [3, 2]).map(({ x, y }) => v(x, y, 0.1 * x + 0.3 * y));
    for (const points of [flat, new Array(4).fill(v(1))])
      expect(() => edgesOf(points)).toThrow(/shape\.points all lie in one plane.*thin box/);
  });
});

describe('a mesh', () => {
  const { World, v } = kit(3);

  test('has its vertices welded, and loses triangles that are degenerate or repeated', () => {
    const [a, b, c, d] = [v(0), v(1), v(0, 0, 1), v(1, 0, 1)];
    const soup = [a, b, c, v(1 + 1e-13), c, d, a, a, b, a, v(0.5), b, c, b, a];
    const world = new World();
    world.add({ type: 'static', shape: { type: 'mesh', vertices: new Float64Array(soup.flatMap(Object.values)) } });
    expect(world.debugLines().vertices).toHaveLength(5 * 6);
    expect(world.castRay({ origin: v(0.5, -2, 0.5), direction: v(0, 1) })).toMatchObject({
      distance: 2,
      normal: v(0, -1),
    });
  });

  test('made from heights has its columns along x, centred', () => {
    const world = new World();
    world.add({
      type: 'static',
      shape: { type: 'heightfield', heights: [0, 1, 2, 10, 11, 12], columns: 3, rows: 2, width: 4, depth: 2 },
    });
    const heightAt = (x, z) => world.castRay({ origin: v(x, 20, z), direction: v(0, -1) })?.point.y;
    for (const [x, z] of [
      [-2, -1],
      [2, -1],
      [0, 1],
      [0.7, 0.3],
    ])
      expectNear(heightAt(x, z), 6 + x / 2 + 5 * z, 1e-9);
    expect(heightAt(2.1, 0)).toBeUndefined();
  });

  test('that is malformed is refused with the place and the remedy', () => {
    const { vertices } = grid(1, 1);
    const mesh = (fields, type) => adding(3, { type: 'mesh', vertices, ...fields }, type);
    expect(mesh({ indices: [0, 1, 4] })).toThrow(/shape\.indices\[2\] must be a whole number from 0 to 3.*got 4/);
    expect(mesh({ indices: [0, 1] })).toThrow(/shape\.indices must be a flat array with 3 for each/);
    expect(mesh({})).toThrow(/shape\.vertices must be nine numbers for each triangle/);
    expect(mesh({ indices: [0, 1, 1] })).toThrow(/no triangle with an area/);
    expect(mesh({ vertices: [0, Number.NaN, 0] })).toThrow(/shape\.vertices\[1\]/);
    expect(mesh({ vertices: cubeCorners(1).slice(0, 3).map(lift) })).toThrow(
      /shape\.vertices\[0\] must be a finite number/,
    );
    expect(mesh({ indices: [0, 1, 2] }, 'dynamic')).toThrow(/mesh, which has no mass.*'static' or 'kinematic'/);
    expect(adding(3, { type: 'heightfield', heights: [0, 0, 0], columns: 2, rows: 2, width: 1, depth: 1 })).toThrow(
      /columns × rows = 4/,
    );
  });
});

test('a chain that loops is closed, and may repeat its points', () => {
  const { World, v } = kit(2);
  const points = xy([1, 1], [-1, 1], [-1, 1], [-1, -1], [1, -1]);
  for (const [fields, reach] of [
    [{ points }, undefined],
    [{ points, loop: true }, 1],
    [{ points: [...points, points[0]], loop: true }, 1],
  ]) {
    const world = new World();
    world.add({ type: 'static', shape: { type: 'chain', ...fields } });
    expect(world.castRay({ origin: v(), direction: v(1) })?.distance).toBe(reach);
  }
  expect(adding(2, { type: 'chain', points: xy([1, 1], [1, 1]) })).toThrow(/all the same point/);
});

test('a shape past its limit is refused before any of it is read', () => {
  // The holes in these arrays would be errors of their own.
  expect(adding(3, { type: 'mesh', vertices: new Array(36_000_003) })).toThrow(/12000000 vertices/);
  expect(adding(3, { ...grid(1, 1), indices: new Array(12_000_003) })).toThrow(/4000000 triangles/);
  expect(adding(3, { type: 'hull', points: new Array(100_001) })).toThrow(/at most 100000/);
  expect(adding(2, { type: 'polygon', points: new Array(20_001) })).toThrow(/at most 20000/);
  expect(adding(2, { type: 'chain', points: new Array(1_000_001) })).toThrow(/at most 1000000/);
});
