import { describe, expect, test } from 'vitest';
import { addScaled, distance, halfExtents, length, triple } from '../../bench/engines/geometry.ts';
import { bystanders, widePile } from '../../scenes/crowds.ts';
import { scenarios } from '../../scenes/index.ts';
import { isDynamic } from '../../scenes/parts.ts';

function boundingRadius(shape) {
  if (Array.isArray(shape))
    return Math.max(
      ...shape.map((part) =>
        Math.hypot(...halfExtents(part).map((half, axis) => half + Math.abs(triple(part.offset)[axis]))),
      ),
    );
  if (shape.type === 'hull') return Math.max(...shape.points.map(length));
  return shape.type === 'box' ? Math.hypot(...halfExtents(shape)) : reach({ shape })[1];
}

/** Half the size of a body's bounding box along each axis. */
function reach({ shape, rotation }) {
  if (rotation) return Array(3).fill(boundingRadius(shape));
  if (shape.type === 'box') return halfExtents(shape);
  if (shape.type === 'hull')
    return [0, 1, 2].map((axis) => Math.max(...shape.points.map((p) => Math.abs(triple(p)[axis]))));
  return [shape.radius, shape.height ? shape.height / 2 : shape.radius, shape.radius];
}

/** Pairs that start inside each other, but for those that are joined or both immovable. */
function overlaps({ dimensions, bodies, joints }) {
  const joined = new Set(joints.map(({ a, b }) => `${a} ${b}`));
  const solids = bodies.flatMap((body, index) =>
    body.shape.type === 'mesh'
      ? []
      : { index, moves: isDynamic(body), center: triple(body.position), half: reach(body) },
  );
  const found = [];
  for (const [i, a] of solids.entries()) {
    for (let j = i + 1; j < solids.length; j++) {
      const b = solids[j];
      let axis = 0;
      while (axis < dimensions && Math.abs(a.center[axis] - b.center[axis]) < a.half[axis] + b.half[axis] - 1e-9)
        axis++;
      const pair = axis === dimensions && (a.moves || b.moves) && `${a.index} ${b.index}`;
      if (pair && !joined.has(pair)) found.push(pair);
    }
  }
  return found;
}

describe.each(Object.entries(scenarios))('%s', (_, scenario) => {
  const scene = scenario.build();

  test('is plain data of its dimension, and the same every time', () => {
    const text = JSON.stringify(scene);
    expect(text === JSON.stringify(scenario.build())).toBe(true);
    expect(text.includes('null')).toBe(false);
    expect(scene.dimensions).toBe(scenario.dimensions);
    expect(/"(z|depth)"/.test(text)).toBe(scene.dimensions === 3);
  });

  test('starts with no body inside another', () => {
    expect(overlaps(scene).slice(0, 3)).toEqual([]);
  });
});

test.each([
  ['pyramid-2d', (100 * 101) / 2, 0],
  ['pyramid-3d', (50 * 51) / 2, 0],
  ['marbles-4096', 16 ** 3, 0],
  ['net-2d', 59 * 60, 59 * 60 + 59 * 59],
  ['ragdolls-2d', 300 * 11, 300 * 10],
  ['ragdolls-3d', 300 * 11, 300 * 10],
  ['chains-3d', 50 * 20, 50 * 20],
  ['hulls-3d', 2000, 0],
  ['rocks-3d', 500, 0],
  ['furniture-3d', 200, 0],
  ['props-3d', 600, 0],
  ['level-3d', 60, 0],
  ['respawn-3d', 600, 0],
  ['pegs-2d', 3000, 0],
  ['rays-3d', 5000, 0],
])('%s has %i dynamic bodies and %i joints', (name, bodyCount, jointCount) => {
  const { bodies, joints } = scenarios[name].build();
  expect([bodies.filter(isDynamic).length, joints.length]).toEqual([bodyCount, jointCount]);
});

test.each(['ragdolls-2d', 'ragdolls-3d'])('each joint of %s is at both of its bones', (name) => {
  const { bodies, joints } = scenarios[name].build();
  const gaps = joints.flatMap(({ a, b, anchor }) =>
    [bodies[a], bodies[b]].map(({ position, shape }) => distance(anchor, position) - shape.height / 2),
  );
  expect(Math.max(...gaps)).toBeLessThan(0.1);
});

test('the hills are 100,000 triangles that face up', () => {
  const { vertices, indices } = scenarios['hulls-3d'].build().bodies[0].shape;
  const corner = (i) => ({ x: vertices[3 * indices[i]], y: 0, z: vertices[3 * indices[i] + 2] });
  let facingUp = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [u, v] = [1, 2].map((k) => addScaled(corner(i + k), corner(i), -1));
    if (u.z * v.x - u.x * v.z > 0) facingUp++;
  }
  expect([indices.length / 3, facingUp]).toEqual([100_000, 100_000]);
});

test.each(['sizes-2d', 'sizes-3d'])('the largest body of %s is a hundred times the smallest', (name) => {
  const sizes = scenarios[name]
    .build()
    .bodies.filter(isDynamic)
    .map((body) => reach(body)[0]);
  expect(Math.max(...sizes) / Math.min(...sizes)).toBeCloseTo(100);
});

test.each(['rays-2d', 'rays-3d'])('the rays of %s have unit directions and start outside the bodies', (name) => {
  const { dimensions, bodies } = scenarios[name].build();
  const rays = scenarios[name].rays();
  expect(rays).toHaveLength(10_000);
  expect(rays.filter(({ direction }) => Math.abs(length(direction) - 1) > 1e-12)).toEqual([]);
  const dots = rays.slice(0, 500).map(({ origin }) => ({ type: 'static', position: origin, shape: { radius: 0 } }));
  expect(overlaps({ dimensions, bodies: [...bodies, ...dots], joints: [] })).toEqual([]);
});

test.each(['churn-2d', 'churn-3d'])('the bodies that arrive in %s fall clear of each other', (name) => {
  const scene = scenarios[name].build();
  const steps = 60;
  const falling = Array.from({ length: steps }, (_, step) =>
    scenarios[name].arrivals(step).map((body) => {
      const time = (steps - 1 - step) / 60;
      return {
        ...body,
        position: addScaled(addScaled(body.position, body.velocity, time), scene.world.gravity, time ** 2 / 2),
      };
    }),
  );
  expect(overlaps({ ...scene, bodies: falling.flat() })).toEqual([]);
  expect(overlaps({ ...scene, bodies: [...scene.bodies, ...falling.at(-1)] })).toEqual([]);
});

test.each([2, 3])('crowds in %iD have the size asked for, and start apart', (dimensions) => {
  expect(widePile(dimensions, 5000).bodies.filter(isDynamic)).toHaveLength(5000);
  for (const kind of ['static', 'sleeping']) {
    const crowd = bystanders(dimensions, kind, 2500);
    expect(crowd.bodies.filter(isDynamic)).toHaveLength(kind === 'static' ? 100 : 2600);
    expect(overlaps(crowd)).toEqual([]);
  }
});
