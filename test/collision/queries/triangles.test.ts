import { expect, test } from 'vitest';
import { IntList } from '../../../src/math/int-list.ts';
import { addScaled, copy, loaded, normalize, ORIGIN, Vec, vec } from '../../../src/math/vec.ts';
import { Segments } from '../../../src/shapes/2d/segments.ts';
import { Triangles } from '../../../src/shapes/3d/triangles.ts';
import { Ray } from '../../../src/shapes/ray.ts';
import { seeded } from '../../support/fixture.ts';

test.for([
  [1, 1],
  [3, 1e-6],
  [40, 1e6],
  [2000, 1],
])('%i triangles, %f across, are found through the packed tree as through the plain one', ([count, size]) => {
  const random = seeded(count);
  const around = (reach) => reach * (2 * random() - 1);
  const vertices = new Float64Array(9 * count);
  for (let at = 0; at < vertices.length; at++) {
    // Every third one is level, so that its box is flat.
    const reach = at % 27 < 9 && at % 3 === 1 ? 0 : size / 5;
    vertices[at] = at % 9 < 3 ? around(size) : vertices[at - 3] + around(reach);
  }
  const indices = Int32Array.from({ length: 3 * count }, (_, i) => i);
  const both = [Triangles, Segments].map((Surface) => new Surface(vertices, indices, 3, ORIGIN));
  let hits = 0;
  for (let trial = 0; trial < 300; trial++) {
    // At a corner or beside one, along an axis or askew, from near or from far.
    const corner = loaded(vertices, Math.floor(3 * count * random()));
    const target = addScaled(new Vec(), corner, vec(around(1), around(1), around(1)), trial % 2 ? size / 20 : 0);
    const direction = trial % 3 ? vec(around(1), around(1), around(1)) : vec(0, -1, 0);
    const [packed, plain] = both.map((surface) => {
      const [ray, near] = [new Ray(), new IntList()];
      addScaled(
        ray.origin,
        target,
        copy(ray.direction, normalize(new Vec(), direction)),
        -size * (trial % 5 ? 0.3 : 1e3),
      );
      ray.distance = Number.POSITIVE_INFINITY;
      const { x, y, z } = target;
      surface.query(Float64Array.of(x, y, z, x + size / 3, y + size / 3, z + size / 3), near);
      return { hit: surface.castRay(ray) && ray, near: near.items.slice(0, near.count) };
    });
    expect(packed).toEqual(plain);
    hits += +(plain.hit !== false);
  }
  expect(hits).toBeGreaterThan(100);
});

test('a box that is swept through the packed tree meets every triangle that it does in the plain one', () => {
  const random = seeded(1);
  const around = (reach) => reach * (2 * random() - 1);
  const vertices = new Float64Array(9 * 500);
  for (let at = 0; at < vertices.length; at++) vertices[at] = at % 9 < 3 ? around(1) : vertices[at - 3] + around(0.1);
  const indices = Int32Array.from({ length: 3 * 500 }, (_, i) => i);
  const both = [Triangles, Segments].map((Surface) => new Surface(vertices, indices, 3, ORIGIN));
  for (let trial = 0; trial < 100; trial++) {
    const [ray, half] = [new Ray(), vec(0.3 * random(), 0.3 * random(), 0.3 * random())];
    copy(ray.origin, vec(around(1), around(1), around(1)));
    normalize(ray.direction, trial % 3 ? vec(around(1), around(1), around(1)) : vec(0, -1, 0));
    ray.distance = trial % 5 ? random() : 0;
    const [packed, plain] = both.map((surface) => {
      const met = [];
      surface.sweep(ray, half, (child) => met.push(child));
      return met;
    });
    expect(packed).toEqual(expect.arrayContaining(plain));
    expect(packed.length).toBeLessThan(200);
  }
});
